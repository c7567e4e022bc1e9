#include "KerfBladeSwing.h"
#include "KerfPickSubsystem.h"
#include "Props.h"

static const FVector WallSize(400, 20, 300);
static constexpr double WallVolume = 400 * 20 * 300;

static UStaticMeshComponent* RealMeshOf(const FStage& Stage)
{
	return Stage.Actor->FindComponentByClass<UStaticMeshComponent>();
}

TEST(ADestructibleKeepsItsRealMeshUntilItIsHit)
{
	const FTransform Place = FarPlace();
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize, Place);
	UStaticMeshComponent* const Real = RealMeshOf(Stage);
	Real->SetCollisionProfileName(L"BlockAll");
	Wall->Options.CapMaterial = Stage.New<UMaterialInterface>();
	TArray<FKerfPiece> Announced;
	Wall->OnPiece.AddLambda([&](const FKerfPiece& Piece) { Announced.Add(Piece); });
	FKerfSliceResult Result;
	EXPECT(LiveHandles() == 0 && Wall->Hit(FVector(0.0), 30, FVector(0.0), Result) && !Result.bWasCut);
	EXPECT(Real->IsVisible() && Real->GetCollisionProfileName() == L"BlockAll" && Wall->GetPieces().Num() == 0);

	// A slice low down leaves the foot standing, though the top is larger.
	Real->SetMaterial(0, Stage.New<UMaterialInterface>());
	REQUIRE(Wall->Slice(Place.TransformPosition(AxisZ * 100), WorldNormal(Place, AxisZ), Result, Real)
		&& Announced.Num() == 2);
	UProceduralMeshComponent *const Foot = Announced[0].Component, *const Top = Announced[1].Component;
	EXPECT(!Real->IsVisible() && Real->GetCollisionEnabled() == ECollisionEnabled::NoCollision);
	EXPECT(Foot == Wall->GetPiece(0) && Foot->GetAttachParent() == Real && !Foot->IsSimulatingPhysics()
		&& Top->IsSimulatingPhysics());
	EXPECT(Foot->CanEverAffectNavigation() && !Top->CanEverAffectNavigation()
		&& Top->GetCollisionProfileName() == L"BlockAll");
	EXPECT(Top->GetMaterial(0) == Real->GetMaterial(0) && Top->GetMaterial(1) == Wall->Options.CapMaterial);
	EXPECT(Foot->StandInCookedTriangles + Top->StandInCookedTriangles == 0 && IsClosed(*Foot) && IsClosed(*Top));
	EXPECT_NEAR(FVector(MeshVolume(*Foot), HullsVolume(*Top), Top->GetMass() * 1000 / 1.5),
		FVector(1, 2, 2) * (WallVolume / 3), 5);

	// Debris is cut by the usual nodes, and by a blade.
	EXPECT(UKerfSliceLibrary::SliceIntoPieces(Top, Place.GetTranslation(), WorldNormal(Place, AxisX), {}, Result)
		&& Result.Pieces[1].Id == 2);
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	for (const double Y : {-60.0, 0.0, 60.0})
	{
		EXPECT(Swing->Sweep(Wall, Place.TransformPosition(FVector(150, Y, -50)),
			Place.TransformPosition(FVector(150, Y, 350)), {}, Result));
	}
	EXPECT_NEAR(VolumeOfPieces(Wall, false), 350 * 20 * 100, 20);
	EXPECT(Wall->GetPieces().Num() == 4);
}

TEST(ADestructibleIsChippedCarvedAndShattered)
{
	const FTransform Place = FarPlace(FVector(2.0));
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize, Place);
	FKerfSliceResult Result;
	const FVector Impact = Place.TransformPosition(FVector(100, 10, 150)), Push(30, 40, 50);
	REQUIRE(Wall->Hit(Impact, 60, Push, Result) && Result.Pieces.Num() > 3 && Result.Pieces[0].Id == 0);
	for (int32 Index = 1; Index < Result.Pieces.Num(); ++Index)
	{
		EXPECT((Result.Pieces[Index].CenterOfMass - Impact).Size() < 60
			&& Result.Pieces[Index].Component->IsSimulatingPhysics());
		EXPECT_NEAR(Result.Pieces[Index].Component->GetPhysicsLinearVelocity(), Push, 1e-3);
	}
	const double Chipped = VolumeOfPieces(Wall, false);
	EXPECT(Chipped < WallVolume - 5000 && Chipped > WallVolume - M_PI * 30 * 30 * 20);
	EXPECT_NEAR(Chipped + VolumeOfPieces(Wall, true), WallVolume, 20);

	// A cylinder of twelve sides has three times its radius squared as its section.
	UKerfDestructibleComponent* const Upright = AddDestructible(Stage, WallSize);
	TArray<UStaticMeshComponent*> Meshes;
	Stage.Actor->GetComponents(Meshes);
	Upright->MeshName = Meshes[1]->GetFName();
	EXPECT(Upright->Carve(
		{EKerfToolShape::Cylinder, FVector(0, 0, 150), FRotator(0, 0, 90), FVector(80, 80, 100), 12}, Result));
	EXPECT_NEAR(VolumeOfPieces(Upright, false), WallVolume - 3 * 40 * 40 * 20, 20);

	Wall->Cells.Pattern = EKerfPattern::Wood;
	Wall->Cells.Direction = AxisZ;
	REQUIRE(Wall->Fracture(Impact, 0, FVector(0.0), Result) && Result.Pieces.Num() >= 12);
	FVector Sizes(0.0);
	for (const FKerfPiece& Piece : Result.Pieces)
	{
		Sizes = Sizes + Piece.Component->StandInLocalBox.Max - Piece.Component->StandInLocalBox.Min;
	}
	EXPECT(Sizes.Z > 2 * Sizes.X && VolumeOfPieces(Wall, false) == 0);
	EXPECT_NEAR(VolumeOfPieces(Wall, true), WallVolume, 20);
}

TEST(ASimulatingDestructibleSharesItsMassAndMotion)
{
	UKerfDestructibleComponent* const Crate = AddDestructible(Stage, FVector(100.0));
	UStaticMeshComponent* const Real = RealMeshOf(Stage);
	Real->SetSimulatePhysics(true);
	Real->SetMassOverrideInKg(NAME_None, 40, true);
	Real->SetPhysicsLinearVelocity(AxisX * 500);
	Real->SetPhysicsAngularVelocityInRadians(AxisZ);
	FKerfSliceResult Result;
	const int64 Before = UProceduralMeshComponent::StandInAllCookedTriangles;
	REQUIRE(Crate->Slice(AxisX * 25, AxisX, Result) && Result.Pieces.Num() == 2 && !Real->IsSimulatingPhysics());
	EXPECT(UProceduralMeshComponent::StandInAllCookedTriangles == Before);
	for (const FKerfPiece& Piece : Result.Pieces)
	{
		EXPECT_NEAR(Piece.Component->GetMass(), Piece.Id == 0 ? 30 : 10, 1e-3);
		EXPECT_NEAR(Piece.Component->GetPhysicsLinearVelocity(), FVector(500, Piece.Id == 0 ? -12.5 : 37.5, 0), 1e-3);
	}
}

TEST(AMeshWithoutHullsStandsByItsTrianglesAndItsDebrisGetsSome)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize);
	RealMeshOf(Stage)->StandInMesh->StandInBody = nullptr;
	FKerfSliceResult Result;
	REQUIRE(Wall->Slice(AxisZ * 200, AxisZ, Result) && Result.Pieces.Num() == 2);
	UProceduralMeshComponent *const Foot = Result.Pieces[0].Component, *const Top = Result.Pieces[1].Component;
	EXPECT(Foot->bUseComplexAsSimpleCollision && Foot->StandInCookedTriangles == TriangleCount(*Foot));
	EXPECT(Top->IsSimulatingPhysics() && Top->StandInCookedTriangles == 0);
}

TEST(WhatLosesItsPathToAnAnchorFalls)
{
	for (const int32 Cells : {1, 16})
	{
		const FStage Own;
		UKerfDestructibleComponent* const Wall = AddDestructible(Own, WallSize);
		Wall->bAnchorBottom = true;
		Wall->SupportCells = Cells;
		FKerfSliceResult Result;
		// A slot through all but 40 cm of the width leaves the top held, and the rest of it does not.
		EXPECT(Wall->Carve(BoxTool(FVector(-30, 0, 200), FVector(380, 40, 10)), Result) && Result.bWasCut);
		Own.World->StandInTick(1.0f / 60, 20);
		EXPECT_NEAR(VolumeOfPieces(Wall, false), WallVolume - 360 * 20 * 10, 50);
		EXPECT(Wall->Carve(BoxTool(FVector(180, 0, 200), FVector(60, 40, 10)), Result));
		EXPECT_NEAR(
			FVector(VolumeOfPieces(Wall, false), VolumeOfPieces(Wall, true), 0), FVector(195, 95, 0) * (400 * 20), 50);
		EXPECT(Wall->Fracture(FVector(0.0), 0, FVector(0.0), Result) && Result.Pieces.Num() > 1
			&& VolumeOfPieces(Wall, false) == 0);
		EXPECT_NEAR(VolumeOfPieces(Wall, true), 290 * 400 * 20, 50);
	}
}

TEST(AnchorBottomHoldsTheSideThatFacesDown)
{
	const FVector Tilt(0.6, 0.8, 0);
	const FQuat Turns[] = {
		FQuat(AxisX, M_PI), FQuat(AxisY, M_PI / 2), FQuat(Tilt, 0.2) * FQuat(AxisX, -M_PI / 2), FQuat::Identity};
	for (int32 Scene = 0; Scene < 8; ++Scene)
	{
		const FStage Own;
		const FTransform Place(Turns[Scene / 2], FVector(500, 0, 0), FVector(Scene % 2 == 0 ? 2 : -2));
		UKerfDestructibleComponent* const Block = AddDestructible(Own, FVector(100.0), Place);
		Block->bAnchorBottom = true;
		// Level, and half a metre above the middle of a cube of two metres.
		FKerfSliceResult Result;
		const double Height = Place.TransformPosition(AxisZ * 50).Z + 50;
		REQUIRE(Block->Slice(FVector(0, 0, Height), AxisZ, Result));
		Own.World->StandInTick(1.0f / 60, 30);
		for (UProceduralMeshComponent* const Piece : Block->GetPieces())
		{
			EXPECT(Piece->IsSimulatingPhysics()
				|| Place.TransformPosition(Piece->GetProcMeshSection(1)->ProcVertexBuffer[0].Position).Z
					< Height + 0.01);
		}
		EXPECT_NEAR(VolumeOfPieces(Block, false), 1e6 * (0.5 + 0.25 / std::cos(Scene / 2 == 2 ? 0.2 : 0)), 50);
	}
}

TEST(PickingSeesThePiecesInPlaceOfTheRealMesh)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize);
	UKerfPickSubsystem* const Picking = Stage.World->GetSubsystem<UKerfPickSubsystem>();
	FKerfSliceResult Result;
	FKerfPickHit Hit;
	TArray<uint8> Uncut;
	REQUIRE(Picking->AddPickable(RealMeshOf(Stage)) && Wall->SaveState(Uncut));
	REQUIRE(Wall->Carve(BoxTool(AxisZ * 150, FVector(40.0)), Result));
	EXPECT(!Picking->Raycast(FVector(1, -90, 150), AxisY, {}, Hit));
	EXPECT(Picking->Raycast(FVector(1, -90, 50), AxisY, {}, Hit) && Hit.Component == Wall->GetPiece(0));
	UProceduralMeshComponent* Half = nullptr;
	EXPECT_FAILURE(L"Slice Into Pieces",
		UKerfSliceLibrary::SliceProceduralMesh(Wall->GetPiece(0), FVector(0.0), AxisX, true, Half, NewCap, nullptr));
	EXPECT(Wall->RestoreState(Uncut) && Picking->Raycast(FVector(1, -90, 150), AxisY, {}, Hit)
		&& Hit.Component == RealMeshOf(Stage));
}

TEST(ABeamSnapsUnderItsWeightAtAboutTheStrengthOfBeamTheory)
{
	// The stress at the root of a beam 4 m long and 0.2 m deep is 3 rho g L^2 / h, or 2.35 MPa of water's weight.
	for (const float Strength : {4.7f, 1.17f})
	{
		const FStage Own;
		UKerfDestructibleComponent* const Beam =
			AddDestructible(Own, FVector(200, 10, 10), FTransform(FQuat::Identity, FVector(0.0), FVector(2.0)));
		Beam->Anchors = {FBox(FVector(-110, -10, -10), FVector(-100, 10, 20))};
		Beam->Strength = Strength;
		Beam->SupportCells = 40;
		int32 Falls = 0;
		FKerfSliceResult Result;
		EXPECT(Beam->Carve(BoxTool(FVector(200, 10, 20), FVector(2.0)), Result) && VolumeOfPieces(Beam, true) == 0);
		Beam->OnPiece.AddLambda([&Falls](const FKerfPiece& Piece) { Falls += Piece.Component->IsSimulatingPhysics(); });
		Own.World->StandInTick(1.0f / 60, 120);
		EXPECT(Strength > 2.35f ? Falls == 0 : Falls > 0 && VolumeOfPieces(Beam, true) > 200 * 10 * 10 / 2);
	}
}

TEST(BakedPiecesNeedNoRenderData)
{
	for (const bool bIsAnchored : {false, true})
	{
		const FStage Own;
		UKerfDestructibleComponent* const Wall = AddDestructible(Own, WallSize);
		UKerfFractureAsset* const Asset = Wall->FractureAsset = Own.New<UKerfFractureAsset>();
		Wall->bAnchorBottom = bIsAnchored;
		FKerfSliceResult Result;
		EXPECT_FAILURE(L"has not been baked", Wall->Fracture(FVector(0.0), 0, FVector(0.0), Result));
		Asset->Bake();
		EXPECT(WasLogged(L"null") && !Asset->bStandInIsModified);
		Asset->SourceMesh = RealMeshOf(Own)->StandInMesh;
		Asset->SourceMesh->bAllowCPUAccess = false;
		Asset->Cells.Points = {FVector(-100, 0, 150), FVector(0, 0, 150), FVector(200, 0, 150)};
		Asset->Bake();
		Asset->SourceMesh->StandInRenderData.Reset();
		RealMeshOf(Own)->SetMaterial(0, Own.New<UMaterialInterface>());
		REQUIRE(Wall->Fracture(FVector(0.0), 0, FVector(0.0), Result) && Result.Pieces.Num() == 3
			&& Wall->GetPieces().Num() == 3);
		EXPECT_NEAR(FVector(Result.Pieces[0].Volume, Result.Pieces[1].Volume, MeshVolume(*Result.Pieces[2].Component)),
			FVector(150, 150, 100) * (20 * 300), 5);
		EXPECT(Result.Pieces[1].Component->GetMaterial(0) == RealMeshOf(Own)->GetMaterial(0));
	}
}

TEST(DebrisHasABudgetAndALifetime)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize);
	Stage.World->GetSubsystem<UKerfWorldSubsystem>()->MaxDebris = 3;
	Wall->Debris.Lifetime = 2;
	FKerfSliceResult Result;
	for (int32 Cut = 1; Cut <= 5; ++Cut)
	{
		EXPECT(Wall->Slice(AxisZ * (300 - Cut * 10), AxisZ, Result));
		Stage.World->StandInTick(0.25f);
	}
	EXPECT(Wall->GetPieces().Num() == 4 && !Wall->GetPiece(2) && Wall->GetPiece(3));
	Stage.World->StandInTick(0.25f, 6);
	EXPECT(Wall->GetPieces().Num() == 2 && Wall->GetPiece(5));
	Stage.World->StandInTick(0.25f);
	EXPECT(Wall->GetPieces().Num() == 1 && Wall->GetPiece(0));
}

TEST(DebrisMayOutliveItsOwner)
{
	UKerfDestructibleComponent* const Vase = AddDestructible(Stage, FVector(50.0));
	Vase->Debris = {1, true};
	FKerfSliceResult Result;
	// As a game does that destroys the actor when it breaks.
	Vase->OnCut.AddLambda([&Stage](const FKerfSliceResult&) { Stage.Actor->Destroy(); });
	REQUIRE(Vase->Fracture(FVector(0.0), 0, FVector(0.0), Result) && Result.Pieces.Num() == 12 && !IsValid(Vase));
	UProceduralMeshComponent* const Shard = Result.Pieces[0].Component;
	AActor* const Actor = Shard->GetOwner();
	Stage.World->StandInTick(0.25f, 3);
	EXPECT(IsValid(Shard) && Actor->StandInRoot == Shard && Actor != Result.Pieces[1].Component->GetOwner());
	Stage.World->StandInTick(0.25f);
	EXPECT(!IsValid(Shard) && !IsValid(Actor));
}

TEST(ASavedWallComesBackAndBreaksAlike)
{
	const FStage Later;
	UKerfDestructibleComponent *const Wall = AddDestructible(Stage, WallSize),
									  *const Loaded = AddDestructible(Later, WallSize);
	Wall->bAnchorBottom = Loaded->bAnchorBottom = true;
	TArray<uint8> Uncut, Broken;
	FKerfSliceResult Result;
	EXPECT(Wall->SaveState(Uncut) && Wall->Hit(FVector(0, 10, 150), 50, AxisY * 100, Result));
	Stage.World->StandInTick(1.0f / 60, 5);
	int32 Restores = 0;
	Loaded->OnRestored.AddLambda([&Restores] { ++Restores; });
	REQUIRE(
		Wall->SaveState(Broken) && Loaded->RestoreState(Broken) && HaveTheSamePieces(Wall, Loaded) && Restores == 1);
	for (UProceduralMeshComponent* const Piece : Wall->GetPieces())
	{
		UProceduralMeshComponent* const Other = Loaded->GetPiece(Wall->GetPieceId(Piece));
		EXPECT(Other->GetComponentTransform().GetTranslation() == Piece->GetComponentTransform().GetTranslation());
		EXPECT(Other->GetPhysicsLinearVelocity() == Piece->GetPhysicsLinearVelocity()
			&& Other->GetMass() == Piece->GetMass());
	}
	EXPECT(Wall->Slice(AxisZ * 250, AxisZ, Result) && Loaded->Slice(AxisZ * 250, AxisZ, Result)
		&& HaveTheSamePieces(Wall, Loaded));

	for (int32 At = 0; At < Broken.Num(); At += At < 200 ? 7 : Broken.Num() / 9)
	{
		TArray<uint8> Damaged = Broken;
		Damaged[At] ^= 0x80;
		EXPECT_FAILURE(L"state", Loaded->RestoreState(Damaged));
		Damaged = Broken;
		Damaged.SetNum(At);
		EXPECT_FAILURE(L"state", Loaded->RestoreState(Damaged));
	}
	RealMeshOf(Later)->StandInMesh->StandInName = L"SM_Other";
	EXPECT_FAILURE(L"another mesh", Loaded->RestoreState(Broken));
	EXPECT(HaveTheSamePieces(Wall, Loaded) && Restores == 1);
	EXPECT(Loaded->RestoreState(Uncut) && Loaded->GetPieces().Num() == 0 && RealMeshOf(Later)->IsVisible());
	EXPECT(RealMeshOf(Later)->GetCollisionProfileName() == L"BlockAllDynamic");
}

TEST(ADestructibleRefusesBadInputAndStaysWhole)
{
	FKerfSliceResult Result;
	const FVector Zero(0.0), Middle(0, 0, 150);
	EXPECT_FAILURE(L"no plain static mesh", Stage.Add<UKerfDestructibleComponent>()->Slice(Zero, AxisX, Result));
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, WallSize);
	for (const bool bIsAnchored : {false, true})
	{
		Wall->bAnchorBottom = bIsAnchored;
		EXPECT_FAILURE(L"normal", Wall->Slice(Zero, Zero, Result));
		EXPECT_FAILURE(L"radius", Wall->Hit(Middle, -1, Zero, Result));
		EXPECT_FAILURE(L"impact", Wall->Hit(FVector(NAN), 30, Zero, Result));
		EXPECT_FAILURE(L"velocity", Wall->Fracture(Middle, 0, FVector(INFINITY), Result));
		EXPECT_FAILURE(L"radius", Wall->Fracture(Middle, NAN, Zero, Result));
		EXPECT_FAILURE(L"tool is flat", Wall->Carve(BoxTool(Middle, Zero), Result));
		EXPECT_FAILURE(L"no piece", Wall->Slice(Zero, AxisX, Result, AddBar(Stage)));
		EXPECT(Result.Error.Contains(L"no piece"));
	}
	UKerfDestructibleComponent* const Weak = Stage.Add<UKerfDestructibleComponent>();
	Weak->bAnchorBottom = true;
	Weak->Strength = -1;
	EXPECT_FAILURE(L"strength", Weak->Slice(Zero, AxisX, Result));
	RealMeshOf(Stage)->StandInMesh->bAllowCPUAccess = false;
	EXPECT_FAILURE(L"no CPU access", Weak->PrepareCuts());
	Stage.Actor->bStandInHasAuthority = false;
	EXPECT_FAILURE(L"only the server", Wall->Slice(Zero, AxisX, Result));
	EXPECT(RealMeshOf(Stage)->IsVisible() && Wall->GetPieces().Num() == 0 && Wall->Log.Records.Num() == 0);
}
