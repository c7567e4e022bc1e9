// Characters that are cut with one node, and how their pieces are posed.

#include "CallCounter.h"
#include "KerfClothComponent.h"
#include "KerfClothState.h"
#include "KerfPickSubsystem.h"
#include "KerfSkinnedComponent.h"
#include "Network.h"
#include "PhysicsEngine/PhysicsConstraintComponent.h"
#include "PhysicsEngine/PhysicsConstraintTemplate.h"
#include "Totem.h"

TEST(OneNodeCutsACharacterWithItsPartsAndDropsTheLimb)
{
	const FTransform Place = FarPlace(FVector(1.0));
	const FTotem Totem(Stage, Place);
	Totem.Lean(30);
	Totem.Body->ComponentVelocity = AxisX * 200;
	FKerfSliceResult Result;
	const FVector Up = Place.TransformVector(AxisZ);
	EXPECT(Totem.Cuts->Slice(Place.TransformPosition(AxisZ * 900), Up, Result) && !Result.bWasCut
		&& Totem.Body->IsVisible());
	// The cut goes through the chest's lower end, and through the sleeve.
	REQUIRE(Totem.Cuts->Slice(Place.TransformPosition(AxisZ * 125), Up, Result) && Result.Pieces.Num() == 2);
	UProceduralMeshComponent *const Stump = Result.Pieces[0].Component, *const Limb = Result.Pieces[1].Component;
	EXPECT(
		!Totem.Body->IsVisible() && !Totem.Sleeve->IsVisible() && !Totem.Hat->IsVisible() && Totem.Lamp->IsVisible());
	EXPECT(TrianglesIn(Stump, 1) > 0 && TrianglesIn(Limb, 1) > 0 && TrianglesIn(Stump, 2) == 0
		&& TrianglesIn(Limb, 2) == 12);
	EXPECT(Limb->GetMaterial(1) == Totem.Sleeve->GetMaterial(0) && Limb->GetMaterial(2) == Totem.Hat->GetMaterial(0));
	EXPECT_NEAR(Limb->GetProcMeshSection(2)->SectionLocalBox.Max, FVector(40, 10, 320), 1e-2);
	EXPECT_NEAR(Limb->GetProcMeshSection(1)->SectionLocalBox.Min.X, 30 - 20.1 / std::sqrt(2), 1e-2);
	EXPECT(Stump->GetAttachParent() == Totem.Body && !Stump->IsSimulatingPhysics()
		&& Stump->GetCollisionEnabled() == ECollisionEnabled::NoCollision);
	const auto& Bones = Totem.Body->StandInBones;
	EXPECT(!Bones[0].bHasLostBody && Bones[1].bHasLostBody && Bones[2].bHasLostBody);

	// The limb has the chest's body, trimmed, and the head's on a joint.
	UPhysicsConstraintComponent* const Neck = Stage.Actor->FindComponentByClass<UPhysicsConstraintComponent>();
	REQUIRE(Neck && Neck->StandInBodies[1] == Limb && Neck->StandInProfile().StandInLimits == FVector(45.0)
		&& !Neck->StandInProfile().bStandInCollides);
	UProceduralMeshComponent* const Head = Cast<UProceduralMeshComponent>(Neck->StandInBodies[0]);
	EXPECT_NEAR(Neck->GetComponentTransform().GetTranslation(), Place.TransformPosition(FVector(30, 0, 200)), 1e-2);
	EXPECT_NEAR(FVector(HullsVolume(*Limb), HullsVolume(*Head), 0), FVector(75, 100, 0) * 900, 5);
	EXPECT(Limb->IsSimulatingPhysics() && Head->IsSimulatingPhysics() && !Head->IsVisible()
		&& Head->GetCollisionProfileName() == L"Ragdoll");
	EXPECT(Head->GetPhysicsLinearVelocity() == AxisX * 200 && Totem.Lamp->GetAttachParent() == Head);
	EXPECT_NEAR(Limb->GetMass() + Head->GetMass(), Result.Pieces[1].Mass, 1e-3);
	EXPECT(Limb->StandInCookedTriangles + Stump->StandInCookedTriangles == 0);

	// The limb follows its bodies, and the stump the animation.
	Head->SetWorldLocation(Place.TransformPosition(AxisZ * 50));
	Totem.Lean(-40);
	Stage.World->StandInTick(1e-6f);
	EXPECT_NEAR(Limb->GetProcMeshSection(2)->SectionLocalBox.Max, FVector(40, 10, 370), 1e-2);
	EXPECT_NEAR(Stump->GetProcMeshSection(1)->SectionLocalBox.Min.X, -40 - 20.1 / std::sqrt(2), 1e-2);

	EXPECT_FAILURE(L"planes and blades alone", UKerfSliceLibrary::FractureIntoPieces(Limb, {}, {}, Result));
	EXPECT(UKerfSliceLibrary::SliceIntoPieces(Limb, Place.TransformPosition(AxisZ * 300), Up, {}, Result)
		&& Result.Pieces.Num() == 2);
	EXPECT(!IsValid(Head) && !IsValid(Neck) && Result.Pieces[1].Component->IsSimulatingPhysics());
	EXPECT_FAILURE(L"radius", Totem.Cuts->Slice(FVector(0.0), Up, Result, -1));
}

TEST(ARadiusCutsOnlyWhatIsWithinIt)
{
	const FTotem Totem(Stage);
	Totem.Body->StandInPhysics = nullptr;
	FKerfSliceResult Result;
	EXPECT(Totem.Cuts->Slice(FVector(100, 0, 250), AxisZ, Result, 40) && !Result.bWasCut);
	REQUIRE(Totem.Cuts->Slice(FVector(0, 0, 250), AxisZ, Result, 40) && Result.Pieces.Num() == 2);
	EXPECT_NEAR(Result.Pieces[1].Volume, 50 * 800 + 8000, 5);
	EXPECT(Result.Pieces[1].Component->IsSimulatingPhysics());
}

TEST(ADedicatedServerCutsFromAnAssetAndClientsFollowInTheirOwnPose)
{
	const FStage ClientStage, LateStage;
	Stage.World->StandInNetMode = NM_DedicatedServer;
	FConnection Connection(Stage, ClientStage);
	const FTotem Server(Stage), Client(ClientStage, FarPlace(FVector(1.0))), Late(LateStage);
	Connection.Pair(Server.Cuts, Client.Cuts);
	UKerfCharacterAsset* const Asset = Stage.New<UKerfCharacterAsset>();
	Asset->SkeletalMeshes = {Server.Body->StandInMesh, Server.Sleeve->StandInMesh};
	Asset->StaticMeshes = {Server.Hat->StandInMesh};
	Asset->Bake();
	Server.Body->StandInMesh->StandInRenderData.Reset();
	Server.Hat->StandInMesh->StandInRenderData.Reset();
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"needs a Kerf Character Asset", Server.Cuts->Slice(AxisZ * 150, AxisZ, Result));
	Server.Cuts->SourceAsset = Asset;

	Server.Lean(30);
	Client.Lean(-10);
	REQUIRE(Server.Cuts->Slice(FVector(30, 0, 150), FVector(1, 0, 1), Result) && Result.Pieces.Num() == 2);
	Connection.Run(1);
	REQUIRE(Client.Cuts->GetPiece(1));
	EXPECT(
		HoldTheSame(*Server.Cuts->GetPiece(1), *Client.Cuts->GetPiece(1)) && Client.Body->StandInBones[2].bHasLostBody);
	EXPECT_NEAR(Client.Cuts->GetPiece(0)->StandInLocalBox.Min.X, -10 - 20.1 / std::sqrt(2), 1e-2);

	TArray<uint8> State;
	Late.Lean(30);
	REQUIRE(Server.Cuts->SaveState(State) && Late.Cuts->RestoreState(State) && Late.Cuts->GetPiece(1));
	EXPECT(
		HaveTheSamePieces(Server.Cuts, Late.Cuts) && Late.Body->StandInBones[2].bHasLostBody && !Late.Hat->IsVisible());
	EXPECT_NEAR(Late.Cuts->GetPiece(1)->GetMass(), Server.Cuts->GetPiece(1)->GetMass(), 1e-3);
	Late.Hat->DestroyComponent();
	EXPECT_FAILURE(L"lacks a mesh", Late.Cuts->RestoreState(State));
}

TEST(PiecesArePosedOnAWorkerAndNotAtAllWhenUnseen)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	UKerfSkinnedComponent* const Body = Stage.Add<UKerfSkinnedComponent>();
	REQUIRE(Body->CopyCharacter(Character));
	const TCallCounter<&Kerf::FApi::mesh_read_posed_vertices> Poses;
	Body->bStandInIsOnScreen = false;
	Character->StandInBones[2].Pose = FTransform(AxisX * 400);
	Stage.World->StandInTick(0.016f, 3);
	EXPECT(Poses.OnWorkers == 0 && Body->StandInUpdates == 0);
	// Once for each of its two sections, and not again in the same pose.
	Body->bStandInIsOnScreen = true;
	Stage.World->StandInTick(0.016f, 3);
	EXPECT(Poses.OnWorkers == 2 && Poses.OnGameThread == 0 && Body->StandInLocalBox.Max.X == 400);

	// It may go while the worker runs.
	Character->StandInBones[2].Pose = FTransform(AxisX * 300);
	Body->TickComponent(0.016f, LEVELTICK_All, nullptr);
	Body->DestroyComponent();
	Stage.World->StandInTick(0.016f);
}

TEST(ACharacterThatHasLostItsMeshRefusesACutWithinARadius)
{
	const FTotem Totem(Stage);
	FKerfSliceResult Result;
	REQUIRE(Totem.Cuts->Slice(AxisZ * 250, AxisZ, Result));
	Totem.Sleeve->DestroyComponent();
	Totem.Body->DestroyComponent();
	EXPECT_FAILURE(L"has been destroyed", Totem.Cuts->Slice(AxisZ * 50, AxisZ, Result, 40));
}

TEST(AMeshThatIsAddedLaterDoesNotTakeTheCharactersPlace)
{
	const FTotem Totem(Stage, FTransform(FQuat(AxisZ, 1), FVector(0.0), FVector(2.0)));
	FKerfSliceResult Result;
	TArray<uint8> State;
	REQUIRE(Totem.Cuts->Slice(AxisZ * 500, AxisZ, Result) && Totem.Cuts->SaveState(State));
	USkeletalMeshComponent* const Axe = AddSkinnedBar(Stage);
	Axe->StandInName = L"Axe";
	Axe->SetWorldLocation(AxisX * 900);
	EXPECT(Totem.Cuts->Slice(AxisZ * 100, AxisZ, Result, 80) && Result.Pieces.Num() == 2);
	EXPECT(Totem.Cuts->RestoreState(State) && Totem.Cuts->GetPieces().Num() == 2 && Axe->IsVisible());
}

TEST(AnAttachmentStaysWithItsBoneThroughLaterCutsAndRestorings)
{
	const FTotem Totem(Stage);
	FKerfSliceResult Result;
	TArray<uint8> Uncut, Cut;
	REQUIRE(Totem.Cuts->SaveState(Uncut) && Totem.Cuts->Slice(AxisZ * 125, AxisZ, Result));
	REQUIRE(Totem.Cuts->SaveState(Cut));
	REQUIRE(UKerfSliceLibrary::SliceIntoPieces(Result.Pieces[1].Component, AxisZ * 190, AxisZ, {}, Result));
	const auto IsOnAFallenBody = [&Totem]
	{
		const UPrimitiveComponent* const Carrier = Cast<UPrimitiveComponent>(Totem.Lamp->GetAttachParent());
		return Carrier && Carrier->IsSimulatingPhysics();
	};
	EXPECT(IsOnAFallenBody());
	Stage.World->StandInTick(0.5f);
	EXPECT(Totem.Cuts->RestoreState(Cut) && IsOnAFallenBody());
	EXPECT_NEAR(Totem.Lamp->GetComponentTransform().GetTranslation(), AxisZ * 310, 1e-3);
	Stage.World->StandInTick(0.5f);

	// A limb that is loaded far from the character takes the lamp there.
	const double Fallen = Totem.Lamp->GetComponentTransform().GetTranslation().Z;
	EXPECT(Fallen < 300 && Totem.Cuts->SaveState(Cut) && Totem.Cuts->RestoreState(Uncut));
	EXPECT(Totem.Lamp->GetAttachParent() == Totem.Body && Totem.Lamp->GetAttachSocketName() == L"head");
	EXPECT_NEAR(Totem.Lamp->GetComponentTransform().GetTranslation(), AxisZ * 310, 1e-3);
	EXPECT(Totem.Cuts->RestoreState(Cut) && IsOnAFallenBody());
	EXPECT_NEAR(Totem.Lamp->GetComponentTransform().GetTranslation(), AxisZ * Fallen, 1e-2);
}

TEST(AnAttachmentIsLoadedOntoItsLimbWhateverThePoseIsNow)
{
	const FStage Later;
	const FTotem Saved(Stage, FarPlace(FVector(2.0))),
		Loaded(Later, FTransform(FQuat::Identity, FVector(0.0), FVector(2.0)));
	Saved.Body->StandInBones[2].Pose = FTransform(FQuat(FVector(0.6, 0.8, 0), 0.4), AxisZ * 200);
	Saved.Body->SetWorldTransform(Saved.Body->GetComponentTransform());
	const FVector Worn = Saved.Lamp->GetComponentTransform().GetTranslation();
	const FTransform& Place = Saved.Body->GetComponentTransform();
	FKerfSliceResult Result;
	TArray<uint8> State;
	REQUIRE(Saved.Cuts->Slice(Place.TransformPosition(AxisZ * 125), Place.TransformVector(AxisZ), Result));
	REQUIRE(Saved.Cuts->SaveState(State) && Loaded.Cuts->RestoreState(State));
	EXPECT_NEAR(Saved.Lamp->GetComponentTransform().GetTranslation(), Worn, 1e-2);
	EXPECT_NEAR(Loaded.Lamp->GetComponentTransform().GetTranslation(), Worn, 1e-2);

	// One that the game has taken off is left alone.
	Loaded.Lamp->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
	const FVector Neck = Place.TransformPosition(AxisZ * 160);
	EXPECT(
		UKerfSliceLibrary::SliceIntoPieces(Loaded.Cuts->GetPiece(1), Neck, Place.TransformVector(AxisZ), {}, Result));
	EXPECT(Result.bWasCut && !Loaded.Lamp->GetAttachParent());
}

/** An actor of its own, on the head. */
static UPrimitiveComponent* AddHorn(const FStage& Stage, const FTotem& Totem)
{
	UPrimitiveComponent* const Horn = NewObject<UPrimitiveComponent>(Stage.World->SpawnActor<AActor>());
	Horn->RegisterComponent();
	Horn->SetCollisionProfileName(L"Trigger");
	Horn->AttachToComponent(Totem.Body, FAttachmentTransformRules::SnapToTargetIncludingScale, L"head");
	return Horn;
}

TEST(AttachmentsGoWithALimbThatExpiresAndComeBackWithAState)
{
	for (const bool bAreActors : {false, true})
	{
		const FStage Own, Later;
		const FTotem Totem(Own), Loaded(Later);
		Totem.Cuts->Debris = {1, bAreActors};
		UPrimitiveComponent *const Horn = AddHorn(Own, Totem), *const Taken = AddHorn(Own, Totem);
		USceneComponent *const Glow = Own.Add<USceneComponent>(), *const Unlit = Own.Add<USceneComponent>(),
							   *const Belt = Own.Add<USceneComponent>();
		Glow->AttachToComponent(Totem.Lamp, FAttachmentTransformRules::KeepWorldTransform);
		Unlit->AttachToComponent(Totem.Lamp, FAttachmentTransformRules::KeepWorldTransform);
		Unlit->SetVisibility(false);
		Belt->AttachToComponent(Totem.Body, FAttachmentTransformRules::KeepWorldTransform, L"hips");
		FKerfSliceResult Result;
		TArray<uint8> Uncut, Cut, Expired;
		REQUIRE(Totem.Cuts->SaveState(Uncut) && Totem.Cuts->Slice(AxisZ * 125, AxisZ, Result)
			&& Totem.Cuts->SaveState(Cut));
		Taken->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
		Own.World->StandInTick(0.25f, 3);
		EXPECT(Totem.Lamp->IsVisible() && Horn->IsVisible());
		Own.World->StandInTick(0.25f);
		REQUIRE(Totem.Cuts->GetPieces().Num() == 1 && Totem.Cuts->SaveState(Expired));
		EXPECT(!Totem.Lamp->IsVisible() && !Glow->IsVisible() && !Horn->IsVisible()
			&& Horn->GetCollisionEnabled() == ECollisionEnabled::NoCollision);
		EXPECT(Belt->IsVisible() && Taken->IsVisible() && !Taken->GetAttachParent());

		// One that never saw the limb does not leave them in the air either.
		EXPECT(Loaded.Cuts->RestoreState(Expired) && !Loaded.Lamp->IsVisible());
		EXPECT(Loaded.Cuts->RestoreState(Cut) && Loaded.Lamp->IsVisible()
			&& Loaded.Lamp->GetAttachParent() != Loaded.Body);

		EXPECT(Totem.Cuts->RestoreState(Uncut) && Totem.Lamp->IsVisible() && Glow->IsVisible() && !Unlit->IsVisible());
		EXPECT(Horn->IsVisible() && Horn->GetCollisionProfileName() == L"Trigger"
			&& Horn->GetAttachParent() == Totem.Body);
		EXPECT_NEAR(Totem.Lamp->GetComponentTransform().GetTranslation(), AxisZ * 310, 1e-3);
	}
}

TEST(AttachmentsGoWithALimbThatHasOutlivedItsCharacterOrWasTooSmallToKeep)
{
	const FStage Other;
	const FTotem Totem(Stage), Chipped(Other);
	Totem.Cuts->Debris = {1, true};
	UPrimitiveComponent* const Horn = AddHorn(Stage, Totem);
	FKerfSliceResult Result;
	REQUIRE(Totem.Cuts->Slice(AxisZ * 125, AxisZ, Result) && Stage.Actor->Destroy());
	// Freezing takes away the body that it hung on.
	EXPECT(Cast<UKerfSkinnedComponent>(Result.Pieces[1].Component.Get())->Freeze());
	Stage.World->StandInTick(0.25f, 3);
	EXPECT(Horn->IsVisible() && Horn->GetAttachParent() == Result.Pieces[1].Component);
	Stage.World->StandInTick(0.25f);
	EXPECT(!Horn->IsVisible());

	Chipped.Cuts->Options.MinVolume = 200 * 800;
	EXPECT(Chipped.Cuts->Slice(AxisZ * 170, AxisZ, Result) && Result.Pieces.Num() == 1 && !Chipped.Lamp->IsVisible());
}

TEST(AnAttachmentOnABoneThatMovesNoSkinStaysWithTheCharacter)
{
	const FTotem Totem(Stage);
	Totem.Body->StandInBones.Add({L"camera", {}, {}});
	Totem.Body->StandInBind();
	Totem.Lamp->AttachToComponent(Totem.Body, FAttachmentTransformRules::KeepWorldTransform, L"camera");
	FKerfSliceResult Result;
	EXPECT(Totem.Cuts->Slice(AxisZ * 125, AxisZ, Result) && Result.bWasCut);
	EXPECT(Totem.Lamp->IsVisible() && Totem.Lamp->GetAttachParent() == Totem.Body);
}

TEST(ALimbsJointsHaveThePhysicsAssetsLimitsAndFrames)
{
	const FTransform Place = FarPlace(FVector(2.0));
	const FTotem Totem(Stage, Place);
	UPhysicsConstraintTemplate* const Setup = Stage.New<UPhysicsConstraintTemplate>();
	const FTransform InHead(FQuat(AxisZ, 0.3), FVector(0.0)), InChest(FQuat(AxisY, -0.7), AxisZ * 100);
	Setup->DefaultInstance = {L"head", L"chest", {FVector(5, 60, 10), true}, {InHead, InChest}};
	Totem.Body->StandInPhysics->ConstraintSetup.Add(Setup);
	Totem.Body->StandInBones[2].Pose = FTransform(FQuat(AxisX, 0.4), AxisZ * 200);
	FKerfSliceResult Result;
	REQUIRE(Totem.Cuts->Slice(Place.TransformPosition(AxisZ * 125), Place.TransformVector(AxisZ), Result));
	UPhysicsConstraintComponent* const Neck = Stage.Actor->FindComponentByClass<UPhysicsConstraintComponent>();
	REQUIRE(
		Neck && Neck->StandInProfile().StandInLimits == FVector(5, 60, 10) && !Neck->StandInProfile().bStandInCollides);
	// In the world, each frame is where the character's own ragdoll would have it.
	const FTransform Wanted[] = {
		InHead * Totem.Body->GetSocketTransform(L"head"), InChest * Totem.Body->GetSocketTransform(L"chest")};
	for (int32 Side = 0; Side < 2; ++Side)
	{
		const FTransform& Body = Neck->StandInBodies[Side]->GetComponentTransform();
		const FTransform Frame =
			Neck->ConstraintInstance.StandInFrames[Side] * FTransform(Body.GetRotation(), Body.GetTranslation());
		EXPECT_NEAR(Frame.GetTranslation(), Wanted[Side].GetTranslation(), 1e-2);
		EXPECT_NEAR(Frame.TransformVector(AxisX), Wanted[Side].TransformVectorNoScale(AxisX), 1e-5);
		EXPECT_NEAR(Frame.TransformVector(AxisY), Wanted[Side].TransformVectorNoScale(AxisY), 1e-5);
	}
}

TEST(AModularPartMayHaveAReferencePoseOfItsOwn)
{
	// The sleeve was made on a chest that lay 30 cm lower and was turned by 45 degrees.
	const FTotem Totem(Stage);
	Totem.Sleeve->StandInBones[0].Reference = FTransform(FQuat(AxisZ, M_PI / 4), AxisZ * 70);
	Totem.Sleeve->StandInBind();
	FKerfSliceResult Result;
	REQUIRE(Totem.Cuts->Slice(AxisZ * 280, AxisZ, Result) && Result.bWasCut);
	const FProcMeshSection& Sleeve = *Totem.Cuts->GetPiece(0)->GetProcMeshSection(1);
	EXPECT_NEAR(Sleeve.SectionLocalBox.Max, FVector(20.1, 20.1, 220), 1e-3);
	for (const FProcMeshVertex& Vertex : Sleeve.ProcVertexBuffer)
	{
		EXPECT_NEAR(FVector::CrossProduct(Vertex.Normal, Vertex.Position).Z, 0, 1e-3);
	}
}

TEST(PickingSeesAnUnseenPieceInItsPoseAndNoBodyThatWasLost)
{
	UKerfPickSubsystem* const Picking = Stage.World->GetSubsystem<UKerfPickSubsystem>();
	const FTotem Totem(Stage);
	FKerfSliceResult Result;
	FKerfPickHit Hit;
	REQUIRE(Picking->AddPickable(Totem.Body, EKerfPickShape::SimpleCollision));
	REQUIRE(Totem.Cuts->Slice(AxisZ * 190, AxisZ, Result) && Totem.Cuts->RemovePiece(Totem.Cuts->GetPiece(1)));
	EXPECT(!Picking->Raycast(FVector(1, -90, 250), AxisY, {}, Hit));
	EXPECT(Picking->Raycast(FVector(1, -90, 150), AxisY, {}, Hit) && Hit.Component == Totem.Body);

	UProceduralMeshComponent* const Stump = Totem.Cuts->GetPiece(0);
	Picking->RemovePickable(Totem.Body);
	REQUIRE(Picking->AddPickable(Stump));
	Stump->bStandInIsOnScreen = false;
	Totem.Lean(100);
	Stage.World->StandInTick(0.016f);
	EXPECT(!Picking->Raycast(FVector(1, -90, 150), AxisY, {}, Hit));
	EXPECT(Picking->Raycast(FVector(101, -90, 150), AxisY, {}, Hit) && Hit.Component == Stump);
}

TEST(ACapeStopsCollidingWithABodyThatWasLost)
{
	const FTotem Totem(Stage);
	UKerfClothComponent* const Cape = Stage.New<UKerfClothComponent>();
	Cape->SetupAttachment(Totem.Body);
	Cape->RegisterComponent();
	const auto CountColliders = [&]
	{
		Stage.World->StandInTick(0.016f);
		return Cape->Running->Colliders[0]->Shapes.Num();
	};
	FKerfSliceResult Result;
	TArray<uint8> Uncut;
	EXPECT(Totem.Cuts->SaveState(Uncut) && CountColliders() == 3);
	EXPECT(Totem.Cuts->Slice(AxisZ * 190, AxisZ, Result) && CountColliders() == 2);
	EXPECT(Totem.Cuts->RestoreState(Uncut) && CountColliders() == 3);
}
