#include "KerfBladeSwing.h"
#include "KerfCaveComponent.h"
#include "KerfClothComponent.h"
#include "KerfDismemberableComponent.h"
#include "KerfLevelLibrary.h"
#include "KerfPickSubsystem.h"
#include "KerfSkinnedComponent.h"
#include "KerfSliceAsync.h"
#include "KerfSliceableComponent.h"
#include "KerfStatusLibrary.h"
#include "KerfTerrainComponent.h"
#include "KerfWorldSubsystem.h"
#include "Props.h"

void ExpectEveryNodeToFail(FStage& Stage, const TCHAR* Reason)
{
	UProceduralMeshComponent *const Bar = AddBar(Stage), *Other = Bar;
	const FVector Zero(0.0);
	FKerfSliceResult Result;
	EXPECT_FAILURE(Reason, UKerfSliceLibrary::SliceProceduralMesh(Bar, Zero, AxisX, true, Other, NewCap, nullptr));
	EXPECT_FAILURE(Reason, UKerfSliceLibrary::SliceIntoPieces(Bar, Zero, AxisX, {}, Result));
	EXPECT(!Other && Result.Error.Contains(Reason));
	UKerfSliceAsync::SliceIntoPiecesAsync(Bar, Bar, Zero, AxisX, {})->Activate();
	EXPECT(WasLogged(Reason) && Bar->StandInRebuilds == 0);
	UKerfSliceableComponent* const Sliceable = Stage.Add<UKerfSliceableComponent>();
	EXPECT_FAILURE(Reason, UKerfSliceLibrary::SliceIntoPieces(Sliceable, Zero, AxisX, {}, Result));
	EXPECT_FAILURE(Reason, UKerfSliceLibrary::FractureIntoPieces(Bar, {}, {}, Result));
	EXPECT_FAILURE(Reason, Stage.New<UKerfBladeSwing>()->Sweep(Bar, Zero, AxisX, {}, Result));
	UKerfSkinnedComponent* const Skinned = Stage.Add<UKerfSkinnedComponent>();
	EXPECT_FAILURE(Reason, Skinned->CopyCharacter(nullptr));
	EXPECT_FAILURE(Reason, Skinned->Freeze());
	EXPECT_FAILURE(Reason, UKerfSliceLibrary::CarveIntoPieces(Bar, {}, {}, Result));

	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, FVector(100.0));
	TArray<uint8> State;
	EXPECT_FAILURE(Reason, Wall->PrepareCuts());
	EXPECT_FAILURE(Reason, Wall->Hit(Zero, 10, Zero, Result));
	EXPECT_FAILURE(Reason, Wall->Carve({}, Result));
	EXPECT_FAILURE(Reason, Wall->SaveState(State));
	EXPECT_FAILURE(Reason, Wall->RestoreState(State));
	EXPECT_FAILURE(Reason, Stage.Add<UKerfDismemberableComponent>()->Slice(Zero, AxisX, Result));

	UKerfPickSubsystem* const Picking = Stage.World->GetSubsystem<UKerfPickSubsystem>();
	FKerfPickHit Hit;
	TArray<FKerfLevelCollider> Parts;
	EXPECT_FAILURE(Reason, Picking->AddPickable(Bar));
	EXPECT_FAILURE(Reason, Picking->Raycast(Zero, AxisX, {}, Hit));
	EXPECT_FAILURE(Reason, UKerfLevelLibrary::LoadColliders(Bar, L"level.glb", {}, Parts));

	// These three report it when play begins too.
	UKerfTerrainComponent* const Terrain = Stage.Add<UKerfTerrainComponent>();
	EXPECT(WasLogged(Reason));
	EXPECT_FAILURE(Reason, Terrain->SetHeights({0, 0, 0, 0}, 2));
	EXPECT_FAILURE(L"no heights", Terrain->EditHeights(0, 0, {1}, 1));
	UKerfCaveComponent* const Cave = Stage.Add<UKerfCaveComponent>();
	EXPECT(WasLogged(Reason));
	EXPECT_FAILURE(Reason, Cave->SetMap({0, 1, 0, 1}, 2));
	TArray<float> Samples;
	int32 Columns = 0;
	EXPECT_FAILURE(L"no map", Cave->Dig(Zero, 10));
	EXPECT_FAILURE(L"no map", Cave->GetMap(Samples, Columns));
	UKerfClothComponent* const Cloth = Stage.Add<UKerfClothComponent>();
	EXPECT(WasLogged(Reason));
	EXPECT_FAILURE(Reason, Cloth->SetPinned({0}));
	Stage.World->StandInTick(0.016f);
	int32 Objects = 0;
	int64 Bytes = 0;
	EXPECT_FAILURE(Reason, UKerfStatusLibrary::GetKerfMemory(Objects, Bytes));
}

TEST(RefusesBadCutsAndChangesNothing)
{
	UProceduralMeshComponent *const Bar = AddBar(Stage), *const Whole = AddBar(Stage), *const Gone = AddBar(Stage);
	Bar->StandInName = L"Bar%s%n";
	Gone->DestroyComponent();
	Stage.World->GetSubsystem<UKerfWorldSubsystem>();
	const int32 Objects = StandIn::AllObjects().Num();
	const auto Cut = [Bar](UProceduralMeshComponent* Component, const FVector& Position, const FVector& Normal)
	{
		UProceduralMeshComponent* Other = Bar;
		return UKerfSliceLibrary::SliceProceduralMesh(Component, Position, Normal, true, Other, NewCap, nullptr)
			|| Other;
	};
	const FVector Zero(0.0);
	EXPECT_FAILURE(L"null", Cut(nullptr, Zero, AxisX));
	EXPECT_FAILURE(L"destroyed", Cut(Gone, Zero, AxisX));
	EXPECT(!Cut(Bar, Zero, Zero));
	EXPECT(StandIn::LogLines[0].Contains(L"Slice Procedural Mesh (Kerf) on World.")
		&& StandIn::LogLines[0].Contains(L"Bar%s%n: "));
	EXPECT(WasLogged(L"normal"));
	EXPECT_FAILURE(L"plane", Cut(Bar, FVector(NAN), AxisX));
	Bar->SetWorldTransform(FarPlace(FVector(1, 0, 1)));
	EXPECT_FAILURE(L"transform", Cut(Bar, Zero, AxisX));
	Bar->SetWorldTransform(FTransform::Identity);

	FKerfSliceOptions Options;
	FKerfSliceResult Result;
	Options.Density = NAN;
	EXPECT_FAILURE(L"Density", UKerfSliceLibrary::SliceIntoPieces(Bar, Zero, AxisX, Options, Result));
	Options = {};
	Options.MaxHullVertices = 3;
	EXPECT_FAILURE(L"MaxHullVertices is 3", UKerfSliceLibrary::SliceIntoPieces(Bar, Zero, AxisX, Options, Result));
	EXPECT(Result.Error.Contains(L"MaxHullVertices is 3") && HoldTheSame(*Bar, *Whole));

	Bar->GetProcMeshSection(0)->ProcIndexBuffer[4] = 12;
	EXPECT_FAILURE(L"index 4 of section 0 is 12, out of range for 12 vertices", Cut(Bar, Zero, AxisX));
	Whole->GetProcMeshSection(1)->ProcVertexBuffer[2].Position.Y = INFINITY;
	EXPECT_FAILURE(L"position", Cut(Whole, Zero, AxisX));
	EXPECT(Bar->StandInRebuilds + Whole->StandInRebuilds == 0 && StandIn::AllObjects().Num() == Objects);
}
