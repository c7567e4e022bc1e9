// What the engine does that a build does not show: cooking, freed buffers, hidden meshes, navigation and the like.

#include "Components/InstancedStaticMeshComponent.h"
#include "Components/SplineMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "Engine/SkinnedAssetCommon.h"
#include "HAL/IConsoleManager.h"
#include "KerfCaveComponent.h"
#include "KerfClothComponent.h"
#include "KerfMeshLibrary.h"
#include "KerfPickSubsystem.h"
#include "KerfSkinnedComponent.h"
#include "KerfTerrainComponent.h"
#include "PhysicalMaterials/PhysicalMaterial.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "Shapes.h"

static UProceduralMeshComponent* CutOffEnd(UProceduralMeshComponent* Bar)
{
	FKerfSliceResult Result;
	UKerfSliceLibrary::SliceIntoPieces(Bar, FVector(0.0), AxisX, {}, Result);
	return EXPECT(Result.Pieces.Num() == 2) ? Result.Pieces[1].Component.Get() : Bar;
}

TEST(ASimulatingCutCooksNoTriangle)
{
	UProceduralMeshComponent *const Bar = AddBar(Stage), *const Wall = AddBar(Stage);
	Bar->SetSimulatePhysics(true);
	const int64 Before = UProceduralMeshComponent::StandInAllCookedTriangles;
	FKerfSliceResult Result;
	EXPECT(UKerfSliceLibrary::FractureIntoPieces(CutOffEnd(Bar), {}, {}, Result) && Result.Pieces.Num() == 12);
	EXPECT(UProceduralMeshComponent::StandInAllCookedTriangles == Before);

	// What collides by its triangles still does.
	Wall->bUseComplexAsSimpleCollision = true;
	UProceduralMeshComponent* const End = CutOffEnd(Wall);
	EXPECT(End->StandInCookedTriangles == TriangleCount(*End) && Wall->StandInCookedTriangles == TriangleCount(*Wall));
}

TEST(AsyncCookingKeepsNeitherTheOldHullsNorLosesTheVelocity)
{
	UProceduralMeshComponent* const Bar = AddBar(Stage);
	Bar->bUseAsyncCooking = true;
	Bar->SetEnableGravity(false);
	Bar->SetSimulatePhysics(true);
	Bar->SetPhysicsLinearVelocity(AxisY * 300);
	Bar->SetPhysicsAngularVelocityInRadians(AxisX);
	CutOffEnd(Bar);
	EXPECT(Bar->GetBodySetup()->AggGeom.ConvexElems.Num() == 2 && Bar->bUseAsyncCooking);
	Stage.World->StandInTick(0.016f);
	EXPECT_NEAR(Bar->GetPhysicsLinearVelocity(), AxisY * 300, 1e-3);
	EXPECT(Bar->GetPhysicsAngularVelocityInRadians() == AxisX);
}

TEST(FreedColoursAreNotRead)
{
	UStaticMesh* const Mesh = NewBarMesh(Stage);
	FColorVertexBuffer& Colors = Mesh->StandInRenderData->LODResources[0].VertexBuffers.ColorVertexBuffer;
	Colors.bStandInAllowsAccess = false;
	Colors.bStandInIsFreed = true;
	UProceduralMeshComponent* const Copy = Stage.Add<UProceduralMeshComponent>();
	REQUIRE(UKerfMeshLibrary::CopyStaticMesh(Copy, Mesh));
	EXPECT(Copy->GetProcMeshSection(0)->ProcVertexBuffer[0].Color == FColor(255, 255, 255, 255));

	IConsoleVariable& FreesBuffers = *IConsoleManager::Get().FindConsoleVariable(L"r.FreeSkeletalMeshBuffers");
	FreesBuffers.StandInValue = 1;
	EXPECT_FAILURE(
		L"r.FreeSkeletalMeshBuffers", Stage.Add<UKerfSkinnedComponent>()->CopyCharacter(AddSkinnedBar(Stage)));
	FreesBuffers.StandInValue = 0;
}

TEST(TheEditorRefusesASkinThatAPackagedGameCouldNotRead)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	Character->StandInMesh->StandInInfo.bAllowCPUAccess = false;
	EXPECT_FAILURE(L"no CPU access", Stage.Add<UKerfSkinnedComponent>()->CopyCharacter(Character));
}

TEST(ACapeFollowsBonesThatMoveNoSkin)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	Character->SetWorldTransform(FTransform::Identity);
	UKerfClothComponent* const Cape = Stage.Add<UKerfClothComponent>();
	TArray<FName> Bones;
	TArray<float> Weights, Distances;
	Bones.Init(L"spare", 441);
	Weights.Init(1, 441);
	Distances.Init(0, 441);
	EXPECT(Cape->BindSkin(Character, Bones, Weights) && Cape->Paint(EKerfClothPaint::MaxDistance, Distances));
	Character->StandInBones[1].bMovesSkin = false;
	Character->StandInBones[1].Pose = FTransform(AxisX * 20);
	Stage.World->StandInTick(0.016f, 3);
	EXPECT_NEAR(Cape->StandInLocalBox.Min.X, 20, 0.01);
}

TEST(AHiddenCharacterKeepsAllItsBonesMoving)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	Character->StandInDrawnLOD = 2;
	Character->StandInBones[2].LastLOD = 1;
	UKerfSkinnedComponent* const Body = Stage.Add<UKerfSkinnedComponent>();
	REQUIRE(Body->CopyCharacter(Character));
	Character->SetVisibility(false);
	Character->StandInBones[2].Pose = FTransform(AxisX * 400);
	Stage.World->StandInTick(0.016f);
	EXPECT_NEAR(Body->StandInLocalBox.Max.X, 400, 1e-3);
}

TEST(ALODsMaterialMapOverridesItsSections)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	Character->SetMaterial(0, Stage.New<UMaterialInterface>());
	Character->SetMaterial(2, Stage.New<UMaterialInterface>());
	Character->StandInMesh->StandInInfo.LODMaterialMap = {2, INDEX_NONE};
	UKerfSkinnedComponent* const Body = Stage.Add<UKerfSkinnedComponent>();
	EXPECT(Body->CopyCharacter(Character) && Body->GetMaterial(0) == Character->GetMaterial(2)
		&& Body->GetMaterial(1) == Character->GetMaterial(0));
}

TEST(NavigationHearsOfCutsAndDigsButNotOfDebrisOrCloth)
{
	UProceduralMeshComponent *const Wall = AddBar(Stage), *const Bar = AddBar(Stage);
	EXPECT(CutOffEnd(Wall)->CanEverAffectNavigation() && !Wall->bStandInIsNavigationStale);
	UKerfCaveComponent* const Cave = Stage.Add<UKerfCaveComponent>();
	EXPECT(Cave->Dig(FVector(0.0), 300) && !Cave->Chunks[0]->bStandInIsNavigationStale);
	Bar->SetSimulatePhysics(true);
	EXPECT(!CutOffEnd(Bar)->CanEverAffectNavigation() && !Stage.Add<UKerfClothComponent>()->CanEverAffectNavigation());
}

TEST(ACavesUVsFitSixteenBitsFarFromItsOrigin)
{
	UKerfCaveComponent* const Cave = Stage.New<UKerfCaveComponent>();
	Cave->Recipe.Columns = 1100;
	Cave->Recipe.Rows = 12;
	Cave->RegisterComponent();
	UProceduralMeshComponent* const Last = Cave->Chunks.Last();
	REQUIRE(Last->GetProcMeshSection(0)->ProcVertexBuffer.Num() > 0);
	// Under 16, a 16-bit float steps by a 128th of a repeat or less. Whole repeats do not show.
	for (const FProcMeshVertex& Vertex : Last->GetProcMeshSection(0)->ProcVertexBuffer)
	{
		EXPECT(std::fabs(Vertex.UV0.X) < 16);
		EXPECT_NEAR(std::remainder(Vertex.UV0.X - Vertex.Position.X / 200, 1.0), 0, 1e-3);
	}
}

TEST(ATerrainsEditRebuildsOneTile)
{
	UKerfTerrainComponent* const Terrain = Stage.Add<UKerfTerrainComponent>();
	Terrain->bShowMesh = Terrain->bMeshCollides = true;
	TArray<float> Heights;
	Heights.SetNumZeroed(641 * 3);
	EXPECT(Terrain->SetHeights(Heights, 641));
	const int64 Cooked = UProceduralMeshComponent::StandInAllCookedTriangles,
				Uploaded = UProceduralMeshComponent::StandInAllUploadedVertices;
	EXPECT(Terrain->EditHeights(300, 1, {50}, 1));
	EXPECT(UProceduralMeshComponent::StandInAllCookedTriangles - Cooked == 128 * 2 * 2);
	EXPECT(UProceduralMeshComponent::StandInAllUploadedVertices - Uploaded == 129 * 3);
}

static double HeightOfHit(const FStage& Stage, double X)
{
	FKerfPickHit Hit;
	return Stage.World->GetSubsystem<UKerfPickSubsystem>()->Raycast(FVector(X, 1, 900), -AxisZ, {}, Hit)
		? std::round(Hit.Location.Z)
		: INFINITY;
}

TEST(PickingSeesEachBodyOfACharacterInItsPose)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	Character->SetWorldTransform(FTransform::Identity);
	Character->StandInPhysics = Stage.New<UPhysicsAsset>();
	for (const TCHAR* const Bone : {L"hand", L"root"})
	{
		USkeletalBodySetup* const Body = Stage.New<USkeletalBodySetup>();
		Body->BoneName = Bone;
		Body->AggGeom.BoxElems.Add({{}, 40, 40, Body->BoneName == L"hand" ? 20.0f : 60.0f});
		Character->StandInPhysics->SkeletalBodySetups.Add(Body);
	}
	EXPECT(Stage.World->GetSubsystem<UKerfPickSubsystem>()->AddPickable(Character, EKerfPickShape::SimpleCollision));
	EXPECT(HeightOfHit(Stage, 0) == 30 && HeightOfHit(Stage, 150) == 10);
	Character->StandInBones[2].Pose = FTransform(FVector(300, 0, 5));
	EXPECT(HeightOfHit(Stage, 150) == INFINITY && HeightOfHit(Stage, 300) == 15);
}

TEST(PickingSeesEachInstanceAndABentBody)
{
	UKerfPickSubsystem* const Picking = Stage.World->GetSubsystem<UKerfPickSubsystem>();
	UInstancedStaticMeshComponent* const Bars = Stage.Add<UInstancedStaticMeshComponent>(FTransform(AxisZ * 5));
	Bars->StandInMesh = NewBarMesh(Stage);
	Bars->StandInMesh->StandInBody = Stage.New<UBodySetup>();
	Bars->StandInMesh->StandInBody->AggGeom.BoxElems.Add({{}, 300, 100, 100});
	Bars->StandInInstances = {FTransform(AxisX * 1000), FTransform(FVector(2000, 0, 100))};
	for (const EKerfPickShape Shape : {EKerfPickShape::Triangles, EKerfPickShape::SimpleCollision})
	{
		EXPECT(Picking->AddPickable(Bars, Shape));
		EXPECT(HeightOfHit(Stage, 0) == INFINITY && HeightOfHit(Stage, 1000) == 55 && HeightOfHit(Stage, 2000) == 155);
	}
	USplineMeshComponent* const Pipe = Stage.Add<USplineMeshComponent>();
	Pipe->StandInMesh = Bars->StandInMesh;
	Pipe->StandInBentBody = Stage.New<UBodySetup>();
	Pipe->StandInBentBody->AggGeom.BoxElems.Add({{FTransform(AxisX * -500)}, 100, 100, 20});
	EXPECT_FAILURE(L"use Simple Collision", Picking->AddPickable(Pipe));
	EXPECT(Picking->AddPickable(Pipe, EKerfPickShape::SimpleCollision) && HeightOfHit(Stage, -500) == 10);
}

TEST(PiecesInheritPhysicsAndRendering)
{
	UProceduralMeshComponent* const Bar = AddBar(Stage);
	UPhysicalMaterial* const Ice = Stage.New<UPhysicalMaterial>();
	Bar->SetEnableGravity(false);
	Bar->SetLinearDamping(2);
	Bar->SetAngularDamping(3);
	Bar->SetPhysMaterialOverride(Ice);
	Bar->SetNotifyRigidBodyCollision(true);
	Bar->SetGenerateOverlapEvents(false);
	Bar->CastShadow = Bar->bReceivesDecals = false;
	Bar->bRenderCustomDepth = Bar->bOwnerNoSee = Bar->LightingChannels.bChannel1 = true;
	Bar->CustomDepthStencilValue = 9;
	const UProceduralMeshComponent* const End = CutOffEnd(Bar);
	EXPECT(!End->IsGravityEnabled() && End->GetLinearDamping() == 2 && End->GetAngularDamping() == 3);
	EXPECT(End->BodyInstance.GetSimplePhysicalMaterial() == Ice && End->BodyInstance.bNotifyRigidBodyCollision
		&& !End->GetGenerateOverlapEvents());
	EXPECT(!End->CastShadow && !End->bReceivesDecals && End->bRenderCustomDepth && End->bOwnerNoSee);
	EXPECT(End->LightingChannels.bChannel1 && End->CustomDepthStencilValue == 9);
}

TEST(MemoryComesFromTheEngine)
{
	const int64 Before = StandIn::LiveBlocks;
	CutOffEnd(AddBar(Stage));
	EXPECT(StandIn::LiveBlocks > Before);
}
