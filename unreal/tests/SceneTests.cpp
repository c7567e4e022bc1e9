// What a game may do to a component beside cutting it.

#include "KerfSliceableComponent.h"
#include "KerfStoredState.h"
#include "Network.h"
#include "Props.h"

static const FVector PillarSize(40, 40, 300);

TEST(WhatIsLowestInTheWorldStaysHoweverTheMeshIsTurned)
{
	for (const FQuat& Turn : {FQuat::Identity, FQuat(AxisX, M_PI), FQuat(AxisX, M_PI / 2), FQuat(AxisY, -M_PI / 2)})
	{
		for (const FVector& Scale : {FVector(2, 3, 1), FVector(-2, -3, -1)})
		{
			const FStage Own, Later;
			const FTransform Place(Turn, FVector(500, 0, 0), Scale);
			UKerfDestructibleComponent *const Pillar = AddDestructible(Own, PillarSize, Place),
											  *const Loaded = AddDestructible(Later, PillarSize, Place);
			const FVector Middle = Place.TransformPosition(AxisZ * 150);
			FKerfSliceResult Result;
			TArray<uint8> State;
			REQUIRE(Pillar->Slice(Middle, AxisZ, Result) && Result.Pieces.Num() == 2);
			EXPECT(Result.Pieces[0].CenterOfMass.Z < Middle.Z && !Result.Pieces[0].Component->IsSimulatingPhysics());
			// The part above this cut is the larger.
			const FVector Low = Result.Pieces[0].CenterOfMass - AxisZ * 5;
			REQUIRE(Pillar->SaveState(State) && Loaded->RestoreState(State) && Loaded->Slice(Low, AxisZ, Result));
			EXPECT(Result.Pieces.Num() == 2 && Result.Pieces[0].CenterOfMass.Z < Low.Z);
		}
	}
}

TEST(DebrisThatTheServersGameDestroysGoesEverywhere)
{
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	UKerfDestructibleComponent *const Server = AddDestructible(Stage, PillarSize),
									  *const Client = AddDestructible(ClientStage, PillarSize);
	Server->Debris.bAreActors = true;
	Connection.Pair(Server, Client);
	FKerfSliceResult Result;
	REQUIRE(Server->Slice(AxisZ * 100, AxisZ, Result));
	Connection.Run(1);
	REQUIRE(Client->GetPiece(1));
	// As the engine does to an actor that falls out of the world.
	Server->GetPiece(1)->GetOwner()->Destroy();
	StandIn::CollectGarbage();
	const int32 Handles = LiveHandles();
	Connection.Run(1);
	EXPECT(!Client->GetPiece(1) && HaveTheSamePieces(Server, Client) && LiveHandles() == Handles - 2);
}

TEST(ADestructibleRestsWhileItsLevelIsStreamedOut)
{
	UKerfDestructibleComponent* const Pillar = AddDestructible(Stage, PillarSize);
	Pillar->Debris = {1, true};
	Pillar->bAnchorBottom = true;
	Pillar->Strength = 0.01f;
	FKerfSliceResult Result;
	REQUIRE(Pillar->Slice(AxisZ * 280, AxisZ, Result) && VolumeOfPieces(Pillar, true) > 0);
	REQUIRE(Pillar->Carve(BoxTool(FVector(-8, 0, 100), FVector(48, 60, 10)), Result));
	const double Standing = VolumeOfPieces(Pillar, false);
	// The engine ends play, and destroys nothing until the level is collected.
	Pillar->bHasBegunPlay = false;
	Stage.World->StandInTick(0.25f, 60);
	EXPECT(VolumeOfPieces(Pillar, false) == Standing && VolumeOfPieces(Pillar, true) == 0);
	EXPECT(StandIn::LogLines.Num() == 0);
	Pillar->BeginPlay();
	Stage.World->StandInTick(0.25f, 60);
	EXPECT(VolumeOfPieces(Pillar, false) < Standing);
}

TEST(ASliceableIsStillCutWhenItsLevelIsStreamedBackIn)
{
	UKerfSliceableComponent* const Bar = Stage.New<UKerfSliceableComponent>();
	Bar->SourceMesh = NewBarMesh(Stage);
	Bar->RegisterComponent();
	FKerfSliceResult Result;
	REQUIRE(UKerfSliceLibrary::SliceIntoPieces(Bar, AxisX * 10, AxisX, {}, Result) && Result.bWasCut);
	const double Volume = MeshVolume(*Bar);
	Bar->bHasBegunPlay = false;
	Bar->BeginPlay();
	EXPECT(MeshVolume(*Bar) == Volume);
}

TEST(AListenerMayCutRestoreOrDestroyInTheMiddleOfACut)
{
	for (int32 Scene = 0; Scene < 8; ++Scene)
	{
		const FStage Own;
		UKerfDestructibleComponent* const Pillar = AddDestructible(Own, PillarSize, FarPlace());
		Pillar->bAnchorBottom = Scene >= 4;
		const FVector Impact = FarPlace().TransformPosition(AxisZ * 250);
		TArray<uint8> Uncut;
		bool bHasActed = false;
		Pillar->OnPiece.AddLambda(
			[&](const FKerfPiece&)
			{
				FKerfSliceResult Inner;
				if (!std::exchange(bHasActed, true))
				{
					EXPECT(Scene % 4 == 0	 ? Pillar->Fracture(Impact, 0, FVector(0.0), Inner) && Inner.bWasCut
							: Scene % 4 == 1 ? Pillar->RestoreState(Uncut)
							: Scene % 4 == 2 ? (Pillar->DestroyComponent(), true)
											 : Own.Actor->Destroy());
				}
			});
		FKerfSliceResult Result;
		REQUIRE(Pillar->SaveState(Uncut) && Pillar->Hit(Impact, 40, FVector(0.0), Result) && bHasActed);
		if (Scene % 4 < 2)
		{
			EXPECT_NEAR(VolumeOfPieces(Pillar, true), Scene % 4 == 0 ? 40 * 40 * 300 : 0, 20);
		}
		// All debris expires, whatever has become of its component.
		Own.World->StandInTick(20, 3);
		for (UObject* const Object : StandIn::AllObjects())
		{
			const UProceduralMeshComponent* const Piece = Cast<UProceduralMeshComponent>(Object);
			EXPECT(!IsValid(Piece) || !Piece->IsSimulatingPhysics());
		}
	}
}

TEST(AStretchedWallOnADedicatedServerIsTheSameForAClientThatJoinsMidway)
{
	for (int32 Scene = 0; Scene < 4; ++Scene)
	{
		const FStage ServerStage, ClientStage;
		ServerStage.World->StandInNetMode = NM_DedicatedServer;
		const FTransform Place(FQuat(AxisZ, 2), FVector(9000, 0, 0), FVector(Scene < 2 ? 4 : -4, 0.5, 1.5));
		UKerfDestructibleComponent *const Server = AddDestructible(ServerStage, PillarSize, Place),
										  *const Client = AddDestructible(ClientStage, PillarSize, Place);
		Server->bAnchorBottom = Client->bAnchorBottom = Scene % 2 == 0;
		Server->Debris.bAreActors = Client->Debris.bAreActors = Scene >= 2;
		Server->Cells.CellCount = 3;
		UKerfMeshAsset* const Asset = Server->SourceAsset = Client->SourceAsset = ServerStage.New<UKerfMeshAsset>();
		Asset->SourceMesh = ServerStage.Actor->FindComponentByClass<UStaticMeshComponent>()->StandInMesh;
		Asset->Bake();
		Asset->SourceMesh->StandInRenderData.Reset();
		FConnection Connection(ServerStage, ClientStage);
		TArray<uint8> State;
		for (int32 Shot = 0; Shot < 16; ++Shot)
		{
			FKerfSliceResult Result;
			const FVector Impact = Place.TransformPosition(FVector(Shot % 2 * 40 - 20, 0, 290 - Shot * 15));
			EXPECT(Server->Hit(Impact, 30, AxisY * 100, Result));
			UProceduralMeshComponent* const Last = Server->GetPieces().Last();
			const FVector Middle = Last->GetComponentTransform().TransformPosition(
				(Last->StandInLocalBox.Min + Last->StandInLocalBox.Max) / 2);
			EXPECT(Server->Slice(Middle, AxisZ, Result, Last));
			if (Shot == 6)
			{
				// Restoring drops the log, so the client must take a state.
				EXPECT(Server->SaveState(State) && Server->RestoreState(State));
				Connection.Pair(Server, Client);
			}
			Connection.Run(2);
			StandIn::CollectGarbage();
		}
		// By default a state is sent at over 800 bytes a frame.
		REQUIRE(Server->SaveState(State));
		Connection.Run(State.Num() / 800 + 30);
		EXPECT(Connection.StreamedBytes > 0 && HaveTheSamePieces(Server, Client));
		EXPECT_NEAR(VolumeOfPieces(Client, false) + VolumeOfPieces(Client, true), 40 * 40 * 300, 20);
	}
}

static Kerf::FStoredPiece& DebrisOf(Kerf::FStoredState& State)
{
	int32 Index = 0;
	while (!State.Pieces[Index].bIsDebris)
	{
		++Index;
	}
	return State.Pieces[Index];
}

TEST(AStateWithAFieldOutOfRangeIsRefusedDespiteItsChecksum)
{
	for (const bool bIsAnchored : {false, true})
	{
		const FStage Own;
		UKerfDestructibleComponent* const Pillar = AddDestructible(Own, PillarSize);
		Pillar->bAnchorBottom = bIsAnchored;
		Pillar->SupportCells = 2;
		FKerfSliceResult Result;
		TArray<uint8> Saved;
		REQUIRE(Pillar->Slice(AxisZ * 200, AxisZ, Result) && Pillar->SaveState(Saved));
		const TArray<TFunction<void(Kerf::FStoredState&)>> Changes = {
			[](Kerf::FStoredState& State) { State.Start.Floats[0] = NAN; },
			[](Kerf::FStoredState& State) { State.Start.Floats[1] = 0; },
			[](Kerf::FStoredState& State) { State.Start.Floats.SetNum(2); },
			[](Kerf::FStoredState& State) { DebrisOf(State).Member = 9999; },
			[](Kerf::FStoredState& State) { DebrisOf(State).SectionCount = 0; },
			[](Kerf::FStoredState& State) { DebrisOf(State).Compound.SetNum(40); },
			[](Kerf::FStoredState& State) { State.Structure.SetNum(40); },
		};
		for (const TFunction<void(Kerf::FStoredState&)>& Change : Changes)
		{
			Kerf::FStoredState State;
			TArray<uint8> Bytes;
			REQUIRE(State.Read(Saved));
			Change(State);
			State.Write(Bytes);
			const UProceduralMeshComponent* const First = Pillar->GetPieces()[0];
			EXPECT_FAILURE(L"", Pillar->RestoreState(Bytes));
			EXPECT(Pillar->GetPieces()[0] == First);
		}
	}
}
