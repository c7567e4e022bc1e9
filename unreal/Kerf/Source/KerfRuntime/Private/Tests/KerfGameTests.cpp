// Destruction with the engine's own meshes, physics and net driver.

#include "CoreMinimal.h"
#include "Misc/AutomationTest.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Components/SkeletalMeshComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "KerfDestructibleComponent.h"
#include "KerfDismemberableComponent.h"
#include "KerfSliceLibrary.h"
#include "KerfTestWorld.h"
#include "PhysicsEngine/BodySetup.h"

namespace Kerf
{
/** The engine's cube, one metre across. It is baked, since it need not have CPU access. */
static UKerfDestructibleComponent* AddDestructibleCube(FTestWorld& Test, UStaticMeshComponent*& OutReal)
{
	UKerfMeshAsset* const Asset = NewObject<UKerfMeshAsset>(Test.Actor);
	Asset->SourceMesh = LoadObject<UStaticMesh>(Test.Actor, TEXT("/Engine/BasicShapes/Cube.Cube"));
	Asset->Bake();
	OutReal = NewObject<UStaticMeshComponent>(Test.Actor);
	OutReal->SetStaticMesh(Asset->SourceMesh);
	OutReal->RegisterComponent();
	UKerfDestructibleComponent* const Cube = Test.Add<UKerfDestructibleComponent>();
	Cube->SourceAsset = Asset;
	return Cube;
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FKerfStaticMeshTest, "Kerf.BreaksAStaticMesh", KERF_TEST_FLAGS)

bool FKerfStaticMeshTest::RunTest(const FString&)
{
	Kerf::FTestWorld Test;
	Test.BeginPlay();
	UStaticMeshComponent* Real = nullptr;
	FKerfSliceResult Result;
	Kerf::AddDestructibleCube(Test, Real)->Slice(FVector(0.0, 0.0, 25.0), FVector(0.0, 0.0, 1.0), Result);
	if (!TestTrue(TEXT("There are two pieces"), Result.Pieces.Num() == 2))
	{
		return false;
	}
	TestTrue(TEXT("The real mesh is hidden"), !Real->IsVisible());
	TestTrue(TEXT("Three quarters stand"),
		FMath::Abs(Result.Pieces[0].Volume - 750000.0) < 7500.0 && !Result.Pieces[0].Component->IsSimulatingPhysics());
	TestTrue(TEXT("The top is debris"), Result.Pieces[1].Component->IsSimulatingPhysics());
	TestTrue(TEXT("It has the mesh's material"), Result.Pieces[1].Component->GetMaterial(0) == Real->GetMaterial(0));
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FKerfSkeletalMeshTest, "Kerf.DismembersASkeletalMesh", KERF_TEST_FLAGS)

bool FKerfSkeletalMeshTest::RunTest(const FString&)
{
	Kerf::FTestWorld Test;
	Test.BeginPlay();
	USkeletalMesh* const Mesh =
		LoadObject<USkeletalMesh>(Test.Actor, TEXT("/Engine/EngineMeshes/SkeletalCube.SkeletalCube"));
	UKerfCharacterAsset* const Asset = NewObject<UKerfCharacterAsset>(Test.Actor);
	Asset->SkeletalMeshes.Add(Mesh);
	Asset->Bake();
	USkeletalMeshComponent* const Real = NewObject<USkeletalMeshComponent>(Test.Actor);
	Real->SetSkeletalMeshAsset(Mesh);
	Real->RegisterComponent();
	UKerfDismemberableComponent* const Character = Test.Add<UKerfDismemberableComponent>();
	Character->SourceAsset = Asset;
	FKerfSliceResult Result;
	Character->Slice(Real->Bounds.Origin, FVector(0.0, 0.0, 1.0), Result);
	if (!TestTrue(TEXT("There are two pieces"), Result.Pieces.Num() == 2))
	{
		return false;
	}
	Test.Tick();
	TestTrue(TEXT("One follows the hidden mesh"),
		Result.Pieces[0].Component->GetAttachParent() == Real && !Real->IsVisible());
	TestTrue(
		TEXT("The other simulates"), Result.Pieces[1].Component->IsSimulatingPhysics() && Result.Pieces[1].Mass > 0.0);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FKerfSimulatingTest, "Kerf.CutsASimulatingBody", KERF_TEST_FLAGS)

bool FKerfSimulatingTest::RunTest(const FString&)
{
	Kerf::FTestWorld Test;
	Test.BeginPlay();
	UProceduralMeshComponent* const Box = Test.AddBox();
	Box->bUseAsyncCooking = true;
	Box->SetEnableGravity(false);
	Box->SetSimulatePhysics(true);
	Box->SetMassOverrideInKg(NAME_None, 40.0f, true);
	Box->SetPhysicsLinearVelocity(FVector(0.0, 600.0, 0.0));
	FKerfSliceResult Result;
	UKerfSliceLibrary::SliceIntoPieces(Box, FVector::ZeroVector, FVector(1.0, 0.0, 0.0), FKerfSliceOptions(), Result);
	if (!TestTrue(TEXT("There are two pieces"), Result.Pieces.Num() == 2))
	{
		return false;
	}
	for (int32 Frame = 0; Frame < 30; ++Frame)
	{
		Test.Tick();
	}
	for (const FKerfPiece& Piece : Result.Pieces)
	{
		UProceduralMeshComponent* const Half = Piece.Component;
		const FVector Moved = Half->GetComponentTransform().GetTranslation();
		TestTrue(TEXT("Each half flies on, neither falling nor pushed aside"),
			(Moved - FVector(0.0, 300.0, 0.0)).Size() < 30.0);
		TestTrue(TEXT("It has half the mass"), FMath::Abs(Half->GetMass() - 20.0f) < 0.1f);
		TestTrue(TEXT("It has a hull and no triangles to cook"),
			Half->GetBodySetup()->AggGeom.ConvexElems.Num() == 1 && !Half->GetProcMeshSection(0)->bEnableCollision);
	}
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FKerfListenServerTest, "Kerf.HitsOnAListenServer", KERF_TEST_FLAGS)

bool FKerfListenServerTest::RunTest(const FString&)
{
	Kerf::FTestWorld Server, Joiner;
	FURL Address;
	Address.Port = 0;
	if (!TestTrue(TEXT("The world listens"), Server.World->Listen(Address)))
	{
		return false;
	}
	Server.BeginPlay();
	Joiner.BeginPlay();
	Server.Actor->SetReplicates(true);
	UStaticMeshComponent* Real = nullptr;
	UKerfDestructibleComponent* const Cube = Kerf::AddDestructibleCube(Server, Real);
	UKerfDestructibleComponent* const Copy = Kerf::AddDestructibleCube(Joiner, Real);
	Cube->bReplicateMotion = true;
	TestTrue(
		TEXT("It replicates from a listen server"), Cube->GetNetMode() == NM_ListenServer && Cube->GetIsReplicated());
	FKerfSliceResult Result;
	TestTrue(TEXT("The hit breaks shards out"),
		Cube->Hit(FVector(50.0, 50.0, 50.0), 30.0f, FVector::ZeroVector, Result) && Result.Pieces.Num() > 1);
	Server.Tick();
	TArray<uint8> State;
	TestTrue(TEXT("Another world takes the state that a late joiner gets"),
		Cube->SaveState(State) && Copy->RestoreState(State));
	TestTrue(TEXT("It has the same pieces"), Copy->GetPieces().Num() == Result.Pieces.Num());
	return true;
}
#endif
