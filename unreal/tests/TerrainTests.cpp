#include "Engine/Texture2D.h"
#include "KerfPickSubsystem.h"
#include "KerfTerrainAsset.h"
#include "KerfTerrainComponent.h"
#include "LandscapeInfo.h"
#include "LandscapeProxy.h"
#include "Shapes.h"

static double GroundAt(const UKerfTerrainComponent* Terrain, double X, double Y)
{
	FVector Ground, Normal;
	return Terrain->GetSurface(FVector(X, Y, 0), Ground, Normal) ? Ground.Z : INFINITY;
}

static int32 TilesTriangles(const UKerfTerrainComponent* Terrain)
{
	return TriangleCount(*Terrain->Tiles[0]) + TriangleCount(*Terrain->Tiles[1]);
}

TEST(ShowsAndPicksTerrainFromAnArray)
{
	// A slope of z = x / 2 + y / 4, over two tiles.
	TArray<float> Heights;
	for (int32 At = 0; At < 140 * 4; ++At)
	{
		Heights.Add(At % 140 * 5.0f + At / 140 * 2.5f);
	}
	const FTransform Place = FarPlace();
	UKerfTerrainComponent* const Terrain = Stage.Add<UKerfTerrainComponent>(Place);
	Terrain->bShowMesh = true;
	Terrain->MeshMaterial = Stage.New<UMaterialInterface>();
	REQUIRE(Terrain->SetHeights(Heights, 140, 10) && Terrain->Tiles.Num() == 2);
	const FVector Up = FVector(-0.5, -0.25, 1).GetSafeNormal(), Point(333, 12, 169.5);
	UProceduralMeshComponent *const Near = Terrain->Tiles[0], *const Far = Terrain->Tiles[1];
	EXPECT(
		FacesFollowNormals(*Near) && Far->GetAttachParent() == Terrain && Far->GetMaterial(0) == Terrain->MeshMaterial);
	EXPECT_NEAR(MeshArea(*Near) + MeshArea(*Far), 1390 * 30 / Up.Z, 0.1);
	for (const FProcMeshVertex& Vertex : Far->GetProcMeshSection(0)->ProcVertexBuffer)
	{
		EXPECT_NEAR(Vertex.Position,
			FVector(Vertex.UV0.X * 1390, Vertex.UV0.Y * 30, Vertex.Position.X / 2 + Vertex.Position.Y / 4), 1e-3);
		EXPECT_NEAR(Vertex.Normal, Up, 1e-5);
		EXPECT(Vertex.UV1.X == Vertex.Position.X / 10 - 128 && Vertex.UV1.Y == Vertex.Position.Y / 10);
		EXPECT_NEAR(Vertex.Tangent.TangentX, FVector(1, 0, 0.5).GetSafeNormal(), 1e-5);
	}
	FKerfPickHit Hit;
	FVector Ground, Normal;
	const FVector Above = Place.TransformPosition(Point + AxisZ * 900);
	EXPECT(Stage.World->GetSubsystem<UKerfPickSubsystem>()->Raycast(Above, Place.TransformVector(-AxisZ), {}, Hit));
	EXPECT(Hit.Component == Terrain && !Hit.bIsBackFace && Terrain->GetSurface(Above, Ground, Normal));
	for (const auto& Found : {std::pair(Hit.Location, Hit.Normal), std::pair(Ground, Normal)})
	{
		EXPECT_NEAR(Found.first, Place.TransformPosition(Point), 1e-2);
		EXPECT_NEAR(Found.second, WorldNormal(Place, Up).GetSafeNormal(), 1e-5);
	}

	Terrain->SetWorldTransform(FTransform::Identity);
	const FProcMeshVertex* const Untouched = Far->GetProcMeshSection(0)->ProcVertexBuffer.GetData();
	EXPECT(Terrain->EditHeights(3, 1, {2000, 1000}, 2) && Terrain->EditHoles(10, 0, {1, 0, 1}, 1));
	EXPECT(GroundAt(Terrain, 35, 10) == 1500 && Near->StandInLocalBox.Max.Z == 2000);
	EXPECT(GroundAt(Terrain, 105, 25) == INFINITY && GroundAt(Terrain, 105, 15) < INFINITY
		&& TilesTriangles(Terrain) == 139 * 6 - 4);
	EXPECT(Far->GetProcMeshSection(0)->ProcVertexBuffer.GetData() == Untouched);
	EXPECT_FAILURE(L"5 values do not make rows of 2", Terrain->SetHeights({1, 2, 3, 4, 5}, 2));
	EXPECT_FAILURE(L"height at (1, 1) is NaN", Terrain->SetHeights({1, 2, 3, NAN}, 2));
	// What overhangs is left out, and the rest is drawn.
	EXPECT(Terrain->EditHeights(-1, -1, {9000, 9000, 9000, 3000}, 2) && Terrain->EditHeights(-1, 0, {9000}, 1));
	EXPECT(GroundAt(Terrain, 0, 0) == 3000 && Near->StandInLocalBox.Max.Z == 3000);
	EXPECT(Terrain->EditHoles(-1, 2, {1, 1}, 2) && TilesTriangles(Terrain) == 139 * 6 - 6);
	Heights.SetNumZeroed(4096 * 2049);
	EXPECT_FAILURE(L"cannot show its mesh", Terrain->SetHeights(Heights, 4096));
	EXPECT(GroundAt(Terrain, 35, 10) == 1500 && Terrain->Tiles.Num() == 2);
}

TEST(ReadsTerrainFromTextures)
{
	UKerfTerrainComponent* const Terrain = Stage.Add<UKerfTerrainComponent>();
	UTexture2D* const Texture = Stage.New<UTexture2D>();
	FTexturePlatformData& Data = Texture->StandInData;
	// Each pixel stands for a fifth, or for a quarter in floating point.
	const std::pair<EPixelFormat, TArray<uint8>> Pixels[] = {{PF_G8, {51}}, {PF_G16, {51, 51}},
		{PF_B8G8R8A8, {1, 2, 51, 255}}, {PF_R16F, {0, 0x34}}, {PF_FloatRGBA, {0, 0x34, 0, 1, 0, 2, 0, 3}},
		{PF_R32_FLOAT, {0, 0, 0x80, 0x3E}}};
	const ERawImageFormat::Type Formats[] = {ERawImageFormat::G8, ERawImageFormat::G16, ERawImageFormat::BGRA8,
		ERawImageFormat::R16F, ERawImageFormat::RGBA16F, ERawImageFormat::R32F};
	for (const auto& Pixel : Pixels)
	{
		Data.PixelFormat = Pixel.first;
		Data.Mips = {{3, 2, {}}};
		Data.Mips[0].BulkData.StandInBytes.SetNumZeroed(5 * Pixel.second.Num());
		Data.Mips[0].BulkData.StandInBytes.Append(Pixel.second);
		EXPECT(Terrain->SetHeightsFromTexture(Texture, 50, 1000) && GroundAt(Terrain, 100, 0) == 0);
		EXPECT_NEAR(GroundAt(Terrain, 100, 50), &Pixel < Pixels + 3 ? 200 : 250, 1e-3);
		EXPECT(WasWarned(L"a packaged game may drop"));

		// As in a packaged game.
		Texture->StandInCopy =
			MakeShared<FImage>(FImage{3, 2, Formats[&Pixel - Pixels], MoveTemp(Data.Mips[0].BulkData.StandInBytes)});
		EXPECT(Terrain->SetHeightsFromTexture(Texture, 50, 2000));
		EXPECT_NEAR(GroundAt(Terrain, 100, 50), &Pixel < Pixels + 3 ? 400 : 500, 1e-3);
		Texture->StandInCopy.Reset();
	}
	EXPECT_FAILURE(L"not in memory", Terrain->SetHeightsFromTexture(Texture));
	EXPECT(Data.Mips[0].BulkData.StandInLocks == 0 && Terrain->Tiles.Num() == 0);
	Data.PixelFormat = PF_DXT1;
	EXPECT_FAILURE(L"compressed", Terrain->SetHeightsFromTexture(Texture));
	EXPECT_FAILURE(L"null", Terrain->SetHeightsFromTexture(nullptr));
}

TEST(BakesALandscape)
{
	// Three of four components are loaded. The height is x + 2y in the Landscape's own units.
	ALandscapeProxy* const Landscape = Stage.World->SpawnActor<ALandscapeProxy>();
	Landscape->StandInTransform = FTransform(FQuat(AxisZ, 0.5), FVector(200000, 0, 100), FVector(100, 50, 25));
	Landscape->StandInInfo = Stage.New<ULandscapeInfo>();
	for (const FIntPoint& Key : {FIntPoint(-1, 2), FIntPoint(0, 2), FIntPoint(0, 3)})
	{
		ULandscapeComponent* const Part =
			Landscape->StandInInfo->XYtoComponentMap.Add(Key, Stage.New<ULandscapeComponent>());
		Part->ComponentSizeQuads = 7;
		Part->StandInBase = FIntPoint(Key.X * 7, Key.Y * 7);
		for (int32 At = 0; At < 64; ++At)
		{
			Part->StandInHeights.Add(
				static_cast<uint16>(32768 + 128 * (Key.X * 7 + At % 8 + 2 * (Key.Y * 7 + At / 8))));
		}
	}
	// A hole is painted at (5, 18), and half of one at (3, 27). Texels past the middle are one further on.
	for (const int32 Row : {2, 3})
	{
		TArray<uint8>& Paint = Landscape->StandInInfo->XYtoComponentMap[FIntPoint(0, Row)]->StandInVisibility;
		Paint.Init(0, 81);
		Paint[Row == 2 ? 5 * 9 + 6 : 7 * 9 + 3] = Row == 2 ? 255 : 128;
	}
	UKerfTerrainComponent* const Terrain = Stage.New<UKerfTerrainComponent>();
	Terrain->SourceAsset = Stage.New<UKerfTerrainAsset>();
	EXPECT_FAILURE(L"not been baked", Terrain->SetHeightsFromAsset(Terrain->SourceAsset));
	EXPECT_FAILURE(L"Landscape is null", Terrain->SourceAsset->Bake(nullptr));
	Terrain->SourceLandscape = Landscape;
	Terrain->BakeLandscape();
	Terrain->RegisterComponent();
	for (const FVector& Local : {FVector(-6.5, 14.25, 22), FVector(3.5, 27.5, 58.5), FVector(-3, 25, INFINITY),
			 FVector(5.5, 18.5, INFINITY), FVector(6.5, 18.5, 43.5), FVector(5.5, 19.5, 44.5)})
	{
		const FVector World = Landscape->StandInTransform.TransformPosition(FVector(Local.X, Local.Y, 0));
		const double Ground = GroundAt(Terrain, World.X, World.Y);
		EXPECT(Local.Z == INFINITY ? Ground == INFINITY : IsNear(Ground, 100 + 25 * Local.Z, 1e-2));
	}
}
