#include "HAL/IConsoleManager.h"
#include "KerfApi.h"
#include "KerfClothComponent.h"
#include "PhysicsEngine/BodySetup.h"
#include "Props.h"

using FLines = TArray<UWorld::FStandInLine>;

/** Those of one frame. */
static FLines LinesOf(const FStage& Stage, int32 Kinds, float Seconds = 1e-6f)
{
	int32& Variable = IConsoleManager::Get().FindConsoleVariable(L"Kerf.DebugLines")->StandInValue;
	Variable = Kinds;
	Stage.World->StandInTick(Seconds);
	Variable = 0;
	return Stage.World->StandInLines;
}

static FBox BoundsIn(const FTransform& Place, const FLines& Lines)
{
	FBox Box(ForceInit);
	for (const UWorld::FStandInLine& Line : Lines)
	{
		Box += Place.InverseTransformPosition(Line.Start);
		Box += Place.InverseTransformPosition(Line.End);
	}
	return Box;
}

TEST(HullsAreDrawnWhereTheirComponentsAreInTheirOwnWorld)
{
	const FStage Other;
	const FTransform Place = FarPlace(FVector(2.0, -0.5, 1.5));
	UProceduralMeshComponent* const Bar = AddBar(Stage, Place);
	AddBar(Other);
	AddBar(Stage)->DestroyComponent();
	AddBar(Stage)->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	EXPECT(LinesOf(Stage, 0).Num() == 0 && LinesOf(Stage, 30).Num() == 0);
	// Three cubes of twelve edges.
	FLines Lines = LinesOf(Stage, 1);
	EXPECT(Lines.Num() == 36 && LinesOf(Stage, -1).Num() == 36);
	for (const UWorld::FStandInLine& Line : Lines)
	{
		EXPECT_NEAR(
			(Place.InverseTransformPosition(Line.End) - Place.InverseTransformPosition(Line.Start)).Size(), 100, 1e-3);
	}
	EXPECT_NEAR(BoundsIn(Place, Lines).Min, FVector(-150, -50, -50), 1e-3);

	FKerfSliceResult Result;
	REQUIRE(UKerfSliceLibrary::SliceIntoPieces(Bar, Place.GetTranslation(), WorldNormal(Place, AxisX), {}, Result));
	Result.Pieces[1].Component->SetWorldLocation(Place.TransformPosition(AxisZ * 200));
	Lines = LinesOf(Stage, 1);
	EXPECT(Lines.Num() == 48);
	EXPECT_NEAR(BoundsIn(Place, Lines).Max, FVector(150, 50, 250), 1e-3);
}

TEST(BondsAreDrawnInAStructureThatIsScaledAndHasMoved)
{
	UKerfDestructibleComponent* const Pillar = AddDestructible(Stage, FVector(40, 40, 300), FarPlace());
	UStaticMeshComponent* const Real = Stage.Actor->FindComponentByClass<UStaticMeshComponent>();
	UKerfFractureAsset* const Asset = Pillar->FractureAsset = Stage.New<UKerfFractureAsset>();
	Asset->SourceMesh = Real->StandInMesh;
	Asset->Cells.Points = {AxisZ * 50, AxisZ * 150};
	Asset->Bake();
	Pillar->Anchors = {FBox(FVector(-30, -30, -5), FVector(30, 30, 5))};
	EXPECT(LinesOf(Stage, 31).Num() == 0 && Pillar->PrepareCuts());
	for (const bool bIsCut : {false, true})
	{
		const FTransform Place = bIsCut ? FTransform(FQuat(AxisX, 1), AxisY * 700, FVector(3.0)) : FarPlace();
		FKerfSliceResult Result;
		Real->SetWorldTransform(Place);
		REQUIRE(!bIsCut
			|| (Pillar->Slice(Place.TransformPosition(AxisZ * 250), WorldNormal(Place, AxisZ), Result)
				&& Pillar->RemovePiece(Result.Pieces[0].Component)));
		const FLines Hulls = LinesOf(Stage, 1), Bonds = LinesOf(Stage, 4);
		EXPECT(Hulls.Num() == 24);
		EXPECT_NEAR(BoundsIn(Place, Hulls).Max, FVector(20, 20, bIsCut ? 250 : 300), 1e-2);
		// The one bond lies between the two cells' centres.
		REQUIRE(Bonds.Num() > 0);
		EXPECT_NEAR(BoundsIn(Place, Bonds).Min, AxisZ * 50, 1e-2);
		EXPECT_NEAR(BoundsIn(Place, Bonds).Max, AxisZ * (bIsCut ? 175 : 200), 1e-2);
	}
}

TEST(AClothsCollidersContactsAndTethersAreDrawnInCentimetres)
{
	// A stretched sheet, pinned along one edge, lies level on a bar.
	const FVector Far(200000, -3000, 500);
	UKerfClothComponent* const Cloth = Stage.New<UKerfClothComponent>();
	Cloth->GridVertices = FIntPoint(6, 6);
	Cloth->PinChannel = EKerfColorChannel::Red;
	Cloth->SetWorldTransform(FTransform(FQuat(AxisY, M_PI / 2), Far + FVector(100, -25, 51), FVector(1, 0.5, 2)));
	Cloth->RegisterComponent();
	REQUIRE(Cloth->AddCollider(AddBar(Stage, FTransform(Far))));
	Stage.World->StandInTick(1.0f / 60, 10);

	const FBox Colliders = BoundsIn(FTransform(Far), LinesOf(Stage, 8, 1.0f / 60));
	EXPECT_NEAR(Colliders.Min, FVector(-150, -50, -50), 0.05);
	EXPECT_NEAR(Colliders.Max, FVector(150, 50, 50), 0.05);
	const FBox Tethers = BoundsIn(FTransform(Far), LinesOf(Stage, 16, 1.0f / 60));
	EXPECT_NEAR(Tethers.Min, FVector(-100, -25, 50.3), 0.5);
	EXPECT_NEAR(Tethers.Max, FVector(100, 25, 51), 0.5);
	const FLines Contacts = LinesOf(Stage, 2, 1.0f / 60);
	EXPECT(Contacts.Num() > 0);
	for (const UWorld::FStandInLine& Line : Contacts)
	{
		const FVector At = Line.Start - Far;
		EXPECT(std::fabs(At.X) < 101 && std::fabs(At.Y) < 26 && IsNear(At.Z, 50, 1.1) && Line.End.Z > Line.Start.Z);
	}
}
