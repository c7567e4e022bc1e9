// Destructibles over a connection.

#include "KerfStreamComponent.h"
#include "Network.h"
#include "Props.h"

static UKerfDestructibleComponent* AddWall(const FStage& Stage, bool bIsAnchored)
{
	UKerfDestructibleComponent* const Wall = AddDestructible(Stage, FVector(400, 20, 300));
	Wall->bAnchorBottom = bIsAnchored;
	return Wall;
}

TEST(HitsCarvingsFallsAndDebrisReplicate)
{
	for (const bool bIsAnchored : {false, true})
	{
		const FStage ServerStage, ClientStage;
		FConnection Connection(ServerStage, ClientStage);
		UKerfDestructibleComponent *const Server = AddWall(ServerStage, bIsAnchored),
										  *const Client = AddWall(ClientStage, bIsAnchored);
		Server->Strength = Client->Strength = 0.1f;
		Server->Debris.Lifetime = 1.5;
		Connection.Pair(Server, Client);
		int32 Events[2] = {};
		Server->OnPiece.AddLambda([&Events](const FKerfPiece&) { ++Events[0]; });
		Client->OnPiece.AddLambda([&Events](const FKerfPiece&) { ++Events[1]; });
		FKerfSliceResult Result;
		EXPECT(Server->Hit(FVector(50, 10, 80), 40, FVector(0.0), Result));
		EXPECT(Server->Fracture(FVector(0.0), 0, FVector(0.0), Result, Result.Pieces[bIsAnchored ? 0 : 1].Component));
		// What this slot leaves of the width cannot bear the top.
		EXPECT(Server->Carve(BoxTool(FVector(-15, 0, 200), FVector(400, 40, 10)), Result));
		const double Held = VolumeOfPieces(Server, false);
		Connection.Run(60);
		EXPECT((VolumeOfPieces(Server, false) < Held - 4e5) == bIsAnchored);
		EXPECT(HaveTheSamePieces(Server, Client) && Events[0] == Events[1] && Connection.StreamedBytes == 0);
		Connection.Run(100);
		EXPECT(HaveTheSamePieces(Server, Client) && VolumeOfPieces(Client, true) == 0);
	}
}

TEST(AnActorThatIsDestroyedAsItBreaksLeavesItsDebrisOnClients)
{
	for (const bool bIsAnchored : {false, true})
	{
		const FStage ServerStage, ClientStage;
		FConnection Connection(ServerStage, ClientStage);
		UKerfDestructibleComponent *const Server = AddWall(ServerStage, bIsAnchored),
										  *const Client = AddWall(ClientStage, bIsAnchored);
		Server->Debris = Client->Debris = {1, true};
		Connection.Pair(Server, Client);
		FKerfSliceResult Result, Seen;
		Server->OnCut.AddLambda([&ServerStage](const FKerfSliceResult&) { ServerStage.Actor->Destroy(); });
		Client->OnCut.AddLambda([&Seen](const FKerfSliceResult& Cut) { Seen = Cut; });
		REQUIRE(Server->Fracture(FVector(0.0), 0, FVector(0.0), Result) && !IsValid(Server));
		Connection.Run(30);
		REQUIRE(!IsValid(Client) && Seen.Pieces.Num() >= 12 && Seen.Pieces.Num() == Result.Pieces.Num());
		for (int32 Index = 0; Index < Seen.Pieces.Num(); ++Index)
		{
			EXPECT(IsValid(Seen.Pieces[Index].Component)
				&& HoldTheSame(*Seen.Pieces[Index].Component, *Result.Pieces[Index].Component));
		}
		Connection.Run(40);
		EXPECT(!IsValid(Seen.Pieces[0].Component));
	}
}

TEST(ABurstOfCutsDoesNotFloodTheReliableChannel)
{
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	UKerfDestructibleComponent *const Server = AddWall(Stage, false), *const Client = AddWall(ClientStage, false);
	Connection.Pair(Server, Client);
	FKerfSliceResult Result;
	for (int32 Cut = 1; Cut <= 200; ++Cut)
	{
		EXPECT(Server->Slice(AxisZ * (300 - Cut), AxisZ, Result) && Result.bWasCut);
	}
	EXPECT(Connection.MulticastCount == 128);
	Connection.Run(5);
	EXPECT(HaveTheSamePieces(Server, Client) && Connection.StreamedBytes == 0);
	EXPECT(Server->Slice(AxisZ * 50, AxisZ, Result) && Connection.MulticastCount == 129);
}

TEST(AClientThatJoinsAfter5000HitsHasTheServersWall)
{
	const FStage ClientStage;
	UKerfDestructibleComponent* const Server = AddDestructible(Stage, FVector(2000, 20, 300));
	Server->bAnchorBottom = true;
	Server->SupportCells = 300;
	Server->Cells.CellCount = 2;
	Stage.World->GetSubsystem<UKerfWorldSubsystem>()->MaxDebris = 16;
	// A gun walks along the top of the wall, and a row lower each time. Only hits that break something count.
	int32 Shots = 0;
	const auto Shoot = [&]
	{
		FKerfSliceResult Result;
		while (!Result.bWasCut && EXPECT(Shots < 9000))
		{
			const FVector Impact(Shots % 250 * 8 - 996, 0, 298 - Shots / 250 * 8);
			EXPECT(++Shots % 5 == 0 ? Server->Carve(BoxTool(Impact, FVector(12, 30, 12)), Result)
									: Server->Hit(Impact, 14, FVector(0.0), Result));
		}
	};
	for (int32 Hits = 1; Hits <= 5000; ++Hits)
	{
		Shoot();
		if (Hits % 20 == 0)
		{
			Stage.World->StandInTick(1.0f / 60);
			StandIn::CollectGarbage();
		}
	}
	const double Standing = VolumeOfPieces(Server, false);
	EXPECT(Standing < 2000 * 20 * 150 && Standing > 2000 * 20 * 10);

	FConnection Connection(Stage, ClientStage);
	UKerfDestructibleComponent* const Client = AddDestructible(ClientStage, FVector(2000, 20, 300));
	Connection.Pair(Server, Client);
	int32 Restores = 0, Frames = 0;
	Client->OnRestored.AddLambda([&Restores] { ++Restores; });
	Stage.World->GetSubsystem<UKerfWorldSubsystem>()->StateBytesPerSecond *= 20;
	// The shooting goes on while the state is on its way.
	for (; Restores == 0 && Frames < 2000; ++Frames)
	{
		Shoot();
		Shoot();
		Connection.Run(1);
	}
	Connection.Run(30);
	EXPECT(Restores == 1 && HaveTheSamePieces(Server, Client) && Connection.MostCallsInFlight <= 64);
}

TEST(AStateIsSentAtItsRateAndARestoringReachesClients)
{
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	UKerfDestructibleComponent *const Server = AddWall(Stage, true), *const Client = AddWall(ClientStage, true);
	Connection.Pair(Server, Client);
	TArray<uint8> Saved;
	FKerfSliceResult Result;
	EXPECT(Server->Hit(FVector(0, 10, 150), 40, FVector(0.0), Result) && Server->SaveState(Saved));
	EXPECT(Server->Fracture(FVector(0.0), 0, FVector(0.0), Result));
	Connection.Run(2);
	REQUIRE(VolumeOfPieces(Client, false) == 0 && Server->RestoreState(Saved) && Saved.Num() > 40000);
	Connection.Run(30);
	EXPECT_NEAR(Connection.StreamedBytes, 49152 / 2, 3000);
	Connection.Run(Saved.Num() / 800);
	EXPECT(HaveTheSamePieces(Server, Client) && VolumeOfPieces(Client, false) > 2e6);
	EXPECT_FAILURE(L"only the server", Client->RestoreState(Saved));

	// Chunks that make no state change nothing.
	UKerfStreamComponent* const Stream =
		ClientStage.World->GetPlayerControllerIterator()->Get()->FindComponentByClass<UKerfStreamComponent>();
	Stream->ClientReceiveChunk_Implementation(Client, 99, MAX_int32, 5000, 3, {1, 2, 3});
	EXPECT(WasLogged(L"does not follow"));
	Stream->ClientReceiveChunk_Implementation(Client, 99, 2, 0, 2, {1, 2, 3});
	EXPECT(WasLogged(L"damaged"));
	Stream->ClientReceiveChunk_Implementation(Client, 99, 3, 0, 3, {1, 2, 3});
	EXPECT(WasLogged(L"no state"));
	Cast<UKerfStreamComponent>(Connection.Counterpart(Stream))->ServerRequestState_Implementation(AddBar(Stage));
	EXPECT(WasLogged(L"no cuts to store") && HaveTheSamePieces(Server, Client));
}

TEST(PiecesMotionReplicatesOnRequest)
{
	for (const bool bReplicates : {false, true})
	{
		const FStage ServerStage, ClientStage;
		FConnection Connection(ServerStage, ClientStage);
		UKerfDestructibleComponent *const Server = AddWall(ServerStage, false),
										  *const Client = AddWall(ClientStage, false);
		Server->bReplicateMotion = bReplicates;
		ServerStage.Actor->bStandInIsDormant = true;
		Connection.Pair(Server, Client);
		FKerfSliceResult Result;
		REQUIRE(Server->Slice(AxisZ * 200, AxisZ, Result));
		// Something that only the server has kicks it.
		Server->GetPiece(1)->SetPhysicsLinearVelocity(AxisY * 600);
		Connection.Run(30);
		// The client is a frame ahead, as this connection takes no time.
		EXPECT_NEAR(Client->GetPiece(1)->GetComponentTransform().GetTranslation().Y, bReplicates ? 310 : 0, 0.01);

		Server->GetPiece(1)->SetEnableGravity(false);
		Server->GetPiece(1)->SetPhysicsLinearVelocity(FVector(0.0));
		Connection.Run(10);
		const int32 Updates = ServerStage.Actor->StandInForcedUpdates;
		Connection.Run(30);
		EXPECT(ServerStage.Actor->StandInForcedUpdates == Updates);
	}
}
