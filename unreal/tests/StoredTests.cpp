// Opens the saved games and the assets in abi/unreal, which docs/promises.md describes.

#include "Animation/MorphTarget.h"
#include "Misc/FileHelper.h"
#include "Totem.h"

#include <algorithm>

static TArray<uint8> ReadFixture(const TCHAR* Name)
{
	TArray<uint8> Bytes;
	EXPECT(FFileHelper::LoadFileToArray(Bytes, *(FString(KERF_FIXTURES) + Name)));
	return Bytes;
}

/** An asset's arrays, each after its length in bytes. */
struct FStoredFields
{
	template <typename Element>
	void Read(TArray<Element>& Field)
	{
		int32 Size = 0;
		REQUIRE(At + 4 <= Bytes.Num());
		std::memcpy(&Size, Bytes.GetData() + At, 4);
		REQUIRE(Size % sizeof(Element) == 0 && Size <= Bytes.Num() - At - 4);
		Field.SetNum(Size / static_cast<int32>(sizeof(Element)));
		std::copy_n(Bytes.GetData() + At + 4, Size, reinterpret_cast<uint8*>(Field.GetData()));
		At += 4 + Size;
	}

	TArray<uint8> Bytes;
	int32 At = 0;
};

TEST(AStoredSliceableOpensWithItsPiecesAndTheirMotion)
{
	UKerfSliceableComponent* const Bar = NewSliceable(Stage, FTransform::Identity, true);
	Bar->RegisterComponent();
	REQUIRE(Bar->RestoreState(ReadFixture(L"sliceable.1.state")));
	const double Lengths[] = {100, 150, 40};
	for (int32 Id = 0; Id < 3; ++Id)
	{
		UProceduralMeshComponent* const Piece = Bar->GetPiece(Id);
		REQUIRE(Piece && Piece->IsSimulatingPhysics() && IsClosed(*Piece) && FacesFollowNormals(*Piece));
		EXPECT_NEAR(FVector(MeshVolume(*Piece), HullsVolume(*Piece), 0), FVector(1e4, 1e4, 0) * Lengths[Id], 5);
		EXPECT_NEAR(Piece->GetMass(), 60 * Lengths[Id] / 300, 1e-3);
	}
	UProceduralMeshComponent* const End = Bar->GetPiece(2);
	EXPECT_NEAR(End->GetComponentTransform().TransformPosition(AxisX * 10), FVector(1, 12, 3), 1e-6);
	EXPECT(End->GetPhysicsLinearVelocity() == FVector(4, 5, 6)
		&& End->GetPhysicsAngularVelocityInRadians() == FVector(7, 8, 9));

	// Piece 3 was removed, and its id is not given again.
	FKerfSliceResult Result;
	REQUIRE(!Bar->GetPiece(3) && UKerfSliceLibrary::SliceIntoPieces(Bar, FVector(0.0), AxisZ, {}, Result));
	EXPECT(Result.Pieces.Num() == 2 && Result.Pieces[1].Id == 4);
}

TEST(AStoredDestructibleOpensWithItsDebrisAndStandsOnItsAnchor)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, FVector(400, 20, 300));
	Wall->bAnchorBottom = true;
	REQUIRE(Wall->RestoreState(ReadFixture(L"destructible.1.state")));
	const auto Heights = [Wall]
	{ return FVector(VolumeOfPieces(Wall, false), VolumeOfPieces(Wall, true), 0) / (400 * 20); };
	EXPECT_NEAR(Heights(), FVector(200, 100, 0), 0.01);
	double Mass = 0;
	for (UProceduralMeshComponent* const Piece : Wall->GetPieces())
	{
		Mass += Piece->IsSimulatingPhysics() ? Piece->GetMass() : 0;
		EXPECT(!Piece->IsSimulatingPhysics() || Piece->GetPhysicsLinearVelocity() == AxisY * 100);
	}
	EXPECT_NEAR(Mass, 800, 0.1);

	// The top one of its three cells reaches the ground only through its bond.
	Stage.World->StandInTick(1.0f / 60, 20);
	EXPECT_NEAR(Heights(), FVector(200, 100, 0), 0.01);
	FKerfSliceResult Result;
	REQUIRE(Wall->Slice(AxisZ * 30, AxisZ, Result));
	EXPECT_NEAR(Heights(), FVector(30, 270, 0), 0.01);
}

TEST(AStoredCharacterOpensWithItsLimbsPosedAndItsStumpSkinned)
{
	const FTotem Totem(Stage);
	REQUIRE(Totem.Cuts->RestoreState(ReadFixture(L"character.1.state")) && Totem.Cuts->GetPieces().Num() == 3);
	UProceduralMeshComponent *const Stump = Totem.Cuts->GetPiece(0), *const Top = Totem.Cuts->GetPiece(1),
									*const Chest = Totem.Cuts->GetPiece(2);
	REQUIRE(Stump && Top && Chest && Top->IsSimulatingPhysics() && Chest->IsSimulatingPhysics());
	EXPECT_NEAR(MeshVolume(*Top), 50 * 800 + 8000, 5);
	EXPECT_NEAR(Top->GetMass(), 48, 0.01);
	EXPECT_NEAR(Top->GetProcMeshSection(2)->SectionLocalBox.Max, FVector(40, 10, 320), 1e-2);
	EXPECT_NEAR(HullsVolume(*Chest), 75 * 900, 5);
	EXPECT(!Totem.Hat->IsVisible() && !Totem.Body->StandInBones[0].bHasLostBody
		&& Totem.Body->StandInBones[2].bHasLostBody);

	Totem.Lean(-40);
	Stage.World->StandInTick(1e-6f);
	const FBox Sleeve = Stump->GetProcMeshSection(1)->SectionLocalBox;
	EXPECT_NEAR(FVector(Sleeve.Min.X, Sleeve.Min.Z, Sleeve.Max.Z), FVector(-40 - 20.1 / std::sqrt(2), 110, 125), 1e-2);
}

TEST(AStoredFractureAssetOpensWithItsPieces)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, FVector(400, 20, 300));
	UStaticMeshComponent* const Real = Stage.Actor->FindComponentByClass<UStaticMeshComponent>();
	UKerfFractureAsset* const Asset = Wall->FractureAsset = Stage.New<UKerfFractureAsset>();
	Asset->Materials = {Real->StandInMesh->GetMaterial(0)};
	Asset->bHasHulls = true;
	FStoredFields Fields{ReadFixture(L"fracture-asset.1.bin")};
	Fields.Read(Asset->Whole.Bytes);
	Asset->Pieces.SetNum(3);
	for (FKerfBakedCompound& Piece : Asset->Pieces)
	{
		Fields.Read(Piece.Bytes);
	}
	Real->StandInMesh->StandInRenderData.Reset();

	FKerfSliceResult Result;
	REQUIRE(Wall->Fracture(FVector(0.0), 0, FVector(0.0), Result) && Result.Pieces.Num() == 3);
	const double Widths[] = {100, 125, 175};
	for (int32 Index = 0; Index < 3; ++Index)
	{
		UProceduralMeshComponent& Piece = *Result.Pieces[Index].Component;
		EXPECT(IsClosed(Piece) && FacesFollowNormals(Piece) && TrianglesIn(&Piece, 1) > 0);
		EXPECT_NEAR(FVector(MeshVolume(Piece), HullsVolume(Piece), Piece.GetMass() * 1000),
			FVector(Widths[Index] * 20 * 300), 5);
	}
}

TEST(AStoredCharacterAssetOpensWithItsSkinsAndItsMorph)
{
	const FTotem Totem(Stage);
	UKerfCharacterAsset* const Asset = Totem.Cuts->SourceAsset = Stage.New<UKerfCharacterAsset>();
	FStoredFields Fields{ReadFixture(L"character-asset.1.bin")};
	UObject* const Meshes[] = {Totem.Body->StandInMesh, Totem.Sleeve->StandInMesh, Totem.Hat->StandInMesh};
	for (UObject* const Mesh : Meshes)
	{
		FKerfBakedPart& Part = Asset->Parts.AddDefaulted_GetRef();
		Part.Mesh = Mesh;
		Fields.Read(Part.VertexBytes);
		Fields.Read(Part.Indices);
		Fields.Read(Part.Sections);
		Fields.Read(Part.Joints);
		Fields.Read(Part.Weights);
	}
	FKerfBakedMorph& Wide = Asset->Parts[0].Morphs.AddDefaulted_GetRef();
	Wide.Name = L"wide";
	Fields.Read(Wide.Vertices);
	Fields.Read(Wide.PositionDeltas);
	Fields.Read(Wide.NormalDeltas);
	Totem.Body->StandInMesh->StandInRenderData.Reset();
	Totem.Sleeve->StandInMesh->StandInRenderData.Reset();
	Totem.Hat->StandInMesh->StandInRenderData.Reset();

	// The target doubles the post's width along X.
	UMorphTarget* const OnGPU = Stage.New<UMorphTarget>();
	OnGPU->StandInName = L"wide";
	Totem.Body->StandInMesh->StandInMorphs.Add(OnGPU);
	Totem.Body->ActiveMorphTargets.Add(OnGPU, 0);
	Totem.Body->MorphTargetWeights = {1.0f};
	Totem.Cuts->MorphTargets = {L"wide"};
	Totem.Lean(30);
	FKerfSliceResult Result;
	REQUIRE(Totem.Cuts->Slice(AxisZ * 250, AxisZ, Result) && Result.Pieces.Num() == 2);
	UProceduralMeshComponent *const Stump = Result.Pieces[0].Component, *const Top = Result.Pieces[1].Component;
	EXPECT_NEAR(MeshVolume(*Top), 2 * 50 * 800 + 8000, 5);
	EXPECT(TrianglesIn(Stump, 1) == 24 && TrianglesIn(Top, 2) == 12);
	const FBox Post = Stump->GetProcMeshSection(0)->SectionLocalBox;
	EXPECT_NEAR(FVector(Post.Min.X, Post.Max.X, Stump->GetProcMeshSection(1)->SectionLocalBox.Max.X),
		FVector(-40, 40, 20.1) / std::sqrt(2) + FVector(0, 30, 30), 1e-2);
}
