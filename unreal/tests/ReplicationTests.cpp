#include "KerfBladeSwing.h"
#include "KerfCutRecords.h"
#include "KerfSliceAsync.h"
#include "KerfWorldSubsystem.h"
#include "Network.h"
#include "Props.h"

static bool Slice(
	UProceduralMeshComponent* Piece, const FVector& Position, const FVector& Normal, FKerfSliceResult& Result)
{
	return UKerfSliceLibrary::SliceIntoPieces(Piece, Position, Normal, {}, Result);
}

static void Replicate(const UKerfSliceableComponent* Server, UKerfSliceableComponent* Client)
{
	Client->Log = Server->Log;
	Client->OnRep_Log();
}

static int32 CountEqualPieces(UKerfSliceableComponent* Server, UKerfSliceableComponent* Client)
{
	int32 Count = 0;
	for (int32 Id = 0; Id < 200; ++Id)
	{
		UProceduralMeshComponent *const Own = Server->GetPiece(Id), *const Theirs = Client->GetPiece(Id);
		EXPECT(!Theirs || (Own && HoldTheSame(*Own, *Theirs) && Client->GetPieceId(Theirs) == Id));
		Count += Theirs != nullptr;
	}
	return Count;
}

TEST(LaggingClientsAndLateJoinersGetTheSamePieces)
{
	const FStage LaggingStage, LateStage;
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FarPlace(), true);
	UKerfSliceableComponent* const Lagging = NewSliceable(LaggingStage, FTransform(FVector(7, 8, 9)), false);
	Server->RegisterComponent();
	Lagging->RegisterComponent();

	FKerfSliceResult Result;
	const FTransform Place = FarPlace();
	EXPECT(Slice(Server, Place.TransformPosition(FVector(20, 0, 0)), WorldNormal(Place, FVector(1, 0.2, 0.1)), Result));
	EXPECT_NEAR(MeshVolume(*Server), 1.3e6, 1);
	for (int32 Cut = 1; Cut < 12; ++Cut)
	{
		// Each piece has flown off on its own when it is cut again.
		const FKerfPiece Target = Result.Pieces[Cut % 2];
		const FVector Center = Target.Component->GetComponentTransform().InverseTransformPosition(Target.CenterOfMass);
		const FTransform Flown(FQuat(AxisY, Cut), FVector(Cut * 1e4, 0, 0), Place.GetScale3D());
		Target.Component->SetWorldTransform(Flown);
		EXPECT(Slice(
			Target.Component, Flown.TransformPosition(Center), FVector(std::sin(Cut), 0.4, std::cos(3 * Cut)), Result));
		REQUIRE(Result.Pieces.Num() == 2 && Result.Pieces[0].Id == Target.Id && Result.Pieces[1].Id == Cut + 1);
		Replicate(Server, Lagging);
	}
	EXPECT(CountEqualPieces(Server, Lagging) == 13);
	EXPECT(Slice(Server, FVector(1e7), AxisX, Result) && !Result.bWasCut && Server->Log.Records.Num() == 13);
	EXPECT(Server->RemovePiece(Server->GetPiece(5)) && Server->RemovePiece(Server));
	EXPECT(!Server->GetPiece(5) && TriangleCount(*Server) == 0);

	// A late joiner gets the history before play begins.
	UKerfSliceableComponent* const Late = NewSliceable(LateStage, FTransform::Identity, false);
	int32 Events = 0;
	Late->OnCut.AddLambda([&Events](const FKerfSliceResult&) { ++Events; });
	Replicate(Server, Late);
	Late->RegisterComponent();
	EXPECT(CountEqualPieces(Server, Late) == 12 && Events == 12);
}

TEST(FracturesReplicate)
{
	const FStage ClientStage;
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FarPlace(), true);
	UKerfSliceableComponent* const Client = NewSliceable(ClientStage, FTransform::Identity, false);
	Server->RegisterComponent();
	Client->RegisterComponent();
	FKerfSliceResult Result;
	const FTransform Place = FarPlace();
	const auto Fracture = [&Result](UProceduralMeshComponent* Piece, const FKerfFractureOptions& Cells)
	{ return UKerfSliceLibrary::FractureIntoPieces(Piece, Cells, {}, Result); };
	EXPECT(Fracture(Server,
		{0, 0, FVector(0.0), 0, {Place.TransformPosition(AxisX * -140), Place.TransformPosition(AxisX * -60)}, 0}));
	EXPECT_NEAR(FVector(MeshVolume(*Server), HullsVolume(*Server), 0), FVector(2.5e6, 0, 0), 5);
	EXPECT(Fracture(Server, {10, 7ll << 40, Place.TransformPosition(AxisX * 100), 50, {}, 1}));
	UKerfSliceAsync::SliceIntoPiecesAsync(Server, Result.Pieces[4].Component, Result.Pieces[4].CenterOfMass, AxisZ, {})
		->Activate();
	EXPECT(Fracture(Server->GetPiece(11), {3, -1, FVector(0.0), 0, {}, 1}));
	EXPECT_FAILURE(L"0 cells", Fracture(Server, {0, 0, FVector(0.0), 0, {}, 1}));
	Replicate(Server, Client);
	EXPECT(CountEqualPieces(Server, Client) == 14);
}

TEST(BladeCutsReplicateAsStrokes)
{
	const FStage LaggingStage, LateStage;
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FarPlace(), true);
	UKerfSliceableComponent* const Lagging = NewSliceable(LaggingStage, FTransform(FVector(7, 8, 9)), false);
	Server->RegisterComponent();
	Lagging->RegisterComponent();
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	FKerfSliceResult Result;
	// From far off and through the bar at X, while the piece tumbles. The tip leans by Twist for each step along Y.
	const auto SwingThrough = [&](UProceduralMeshComponent* Piece, double X, double Twist)
	{
		int32 Cuts = 0;
		for (double Y = -603; Y < 90; Y += 20)
		{
			const FTransform Place = FarPlace() * FTransform(FQuat(AxisZ, Y / 500), FVector(Y * 40, 0, Y));
			Piece->SetWorldTransform(Place);
			EXPECT(Swing->Sweep(Piece, Place.TransformPosition(FVector(X, Y, -90)),
				Place.TransformPosition(FVector(X + Twist * Y, Y, 90)), {}, Result));
			Cuts += Result.bWasCut;
			Replicate(Server, Lagging);
		}
		EXPECT(Swing->EndSwing() && Cuts == 1);
	};
	SwingThrough(Server, 30, 0);
	// The start, and a stroke without what came before the edge neared the bounds. It had 34 positions.
	REQUIRE(Server->Log.Records.Num() == 2 && Server->Log.Records[1].Floats.Num() < 34 * 6 && Lagging->GetPiece(1));
	EXPECT_NEAR(FVector(MeshVolume(*Lagging), MeshVolume(*Lagging->GetPiece(1)), HullsVolume(*Lagging)),
		FVector(1.8e6, 1.2e6, 1.8e6), 20);
	SwingThrough(Server->GetPiece(1), 100, 0.1);
	EXPECT(Slice(Server, Server->GetComponentTransform().GetTranslation(), AxisZ, Result));
	EXPECT(Server->Log.Records.Num() == 4);
	Replicate(Server, Lagging);
	EXPECT(CountEqualPieces(Server, Lagging) == 4 && IsClosed(*Lagging->GetPiece(2)));

	UKerfSliceableComponent* const Late = NewSliceable(LateStage, FTransform::Identity, false);
	Replicate(Server, Late);
	Late->RegisterComponent();
	EXPECT(CountEqualPieces(Server, Late) == 4);
	EXPECT_FAILURE(L"only the server", Swing->Sweep(Late->GetPiece(1), AxisX * -150, AxisX * 150, {}, Result));
}

TEST(ClientsCopeWithGapsAndWithPiecesThatTheyDestroyed)
{
	const FStage ClientStage;
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FTransform::Identity, true);
	UKerfSliceableComponent* const Client = NewSliceable(ClientStage, FTransform::Identity, false);
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"not begun", Slice(Server, FVector(0.0), AxisX, Result));
	Server->RegisterComponent();
	Client->RegisterComponent();
	Slice(Server, FVector(0.0), AxisX, Result);
	Slice(Server->GetPiece(1), FVector(0.0), AxisY, Result);
	Slice(Server, FVector(0.0), AxisZ, Result);
	// The second cut has lost a packet, and holds a number of whatever was there before.
	Client->Log = Server->Log;
	Client->Log.Records[2].Floats[3] = 20;
	Client->OnRep_Log();
	REQUIRE(Client->GetPiece(1) && !Client->GetPiece(2) && !Client->GetPiece(3));
	Client->GetPiece(1)->DestroyComponent();
	Replicate(Server, Client);
	EXPECT(CountEqualPieces(Server, Client) == 2 && Client->GetPiece(3));

	EXPECT_FAILURE(L"only the server", Slice(Client, FVector(0.0), AxisY, Result));
	EXPECT_FAILURE(L"no piece", Server->RemovePiece(AddBar(Stage)));
	EXPECT(Slice(AddBar(Stage), FVector(0.0), AxisY, Result) && Result.Pieces[0].Id == -1);
	EXPECT_FAILURE(L"normal", Slice(Server, FVector(0.0), FVector(0.0), Result));
	EXPECT(Server->Log.Records.Num() == 4);

	// A record that lacks its numbers changes nothing.
	FKerfCutRecord& Bare = Client->Log.Records.AddDefaulted_GetRef();
	Bare.Kind = EKerfCutKind::Fracture;
	Bare.Sequence = 4;
	Bare.Checksum = Kerf::ChecksumOf(Bare);
	Client->OnRep_Log();
	EXPECT(WasLogged(L"does not know") && CountEqualPieces(Server, Client) == 2);
}

TEST(CutsWakeADormantActorAndLeaveItsPhysicsAlone)
{
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FTransform::Identity, true);
	UKerfSliceableComponent* const Client = NewSliceable(ClientStage, FTransform(AxisZ * 7), false);
	Server->RegisterComponent();
	Client->RegisterComponent();
	Connection.Pair(Server, Client);
	Connection.bCarriesMulticasts = false;
	Stage.Actor->bStandInIsDormant = true;
	FKerfSliceResult Result;
	EXPECT(Slice(Server, FVector(0.0), AxisX, Result) && Stage.Actor->StandInForcedUpdates > 0);
	Connection.Run(1);
	EXPECT(CountEqualPieces(Server, Client) == 2 && Client->GetComponentTransform().GetTranslation() == AxisZ * 7);
}

TEST(AnActorsComponentsShareOneBunch)
{
	// Each fracture is a record of 230 numbers, and each component's 40 would fill most of a bunch.
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	Connection.bCarriesMulticasts = false;
	TArray<UKerfSliceableComponent*> Servers, Clients;
	for (int32 Index = 0; Index < 3; ++Index)
	{
		Servers.Add(NewSliceable(Stage, FTransform::Identity, true));
		Clients.Add(NewSliceable(ClientStage, FTransform::Identity, false));
		Servers.Last()->RegisterComponent();
		Clients.Last()->RegisterComponent();
		Connection.Pair(Servers.Last(), Clients.Last());
	}
	FKerfFractureOptions Cells;
	FKerfSliceResult Result;
	for (int32 Cut = 0; Cut < 120; ++Cut)
	{
		Cells.Points.Init(AxisX * (143 - Cut / 3 * 5), 69);
		Cells.Points.Add(AxisX * (147 - Cut / 3 * 5));
		EXPECT(UKerfSliceLibrary::FractureIntoPieces(Servers[Cut % 3], Cells, {}, Result) && Result.Pieces.Num() == 2);
		Connection.Run(1);
	}
	EXPECT(CountEqualPieces(Servers[0], Clients[0]) == 41 && CountEqualPieces(Servers[2], Clients[2]) == 41
		&& Connection.StreamedBytes == 0);

	// A record that no bunch could hold goes as a state.
	Cells.Points.Init(AxisZ, 1023);
	Cells.Points.Add(-AxisZ);
	EXPECT(UKerfSliceLibrary::FractureIntoPieces(Servers[1], Cells, {}, Result) && Result.Pieces.Num() == 2);
	Stage.World->GetSubsystem<UKerfWorldSubsystem>()->StateBytesPerSecond *= 20;
	Connection.Run(200);
	EXPECT(CountEqualPieces(Servers[1], Clients[1]) == 42 && Connection.StreamedBytes > 0);
}

TEST(ARecordOfAnyLengthOutlivesItsActor)
{
	const FStage ClientStage;
	FConnection Connection(Stage, ClientStage);
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FTransform::Identity, true);
	UKerfSliceableComponent* const Client = NewSliceable(ClientStage, FTransform::Identity, false);
	Server->RegisterComponent();
	Client->RegisterComponent();
	Connection.Pair(Server, Client);
	TArray<double> Volumes;
	Client->OnCut.AddLambda([&Volumes](const FKerfSliceResult& Cut) { Volumes.Add(Cut.Pieces[1].Volume); });
	// The point that parts the bar is the last of 3,083 numbers.
	FKerfFractureOptions Cells;
	Cells.Points.Init(AxisX * 40, 1023);
	Cells.Points.Add(AxisX * 60);
	FKerfSliceResult Result;
	REQUIRE(UKerfSliceLibrary::FractureIntoPieces(Server, Cells, {}, Result) && Stage.Actor->Destroy());
	Connection.Run(1);
	REQUIRE(Volumes.Num() == 1 && !IsValid(Client));
	EXPECT_NEAR(Volumes[0], 1e6, 5);
	// The start, and two parts.
	EXPECT(Connection.MulticastCount == 3);
}

TEST(ABladeMayLingerInAPieceForAnyNumberOfFrames)
{
	UProceduralMeshComponent* const Bar = AddBar(Stage);
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	FKerfSliceResult Result;
	int32 Frames = 0;
	for (double Y = -60; Y < 60 && !Result.bWasCut; Y += 0.1, ++Frames)
	{
		REQUIRE(Swing->Sweep(Bar, FVector(50, Y, -90), FVector(50, Y, 90), {}, Result));
	}
	EXPECT(Frames > 1090 && IsNear(MeshVolume(*Bar), 2e6, 20));
	EXPECT_FAILURE(L"none of them", Swing->Sweep(Stage.Add<USceneComponent>(), AxisX, AxisY, {}, Result));
}

TEST(ASliceableIsSavedBeforeAndAfterItsCuts)
{
	UKerfSliceableComponent* const Bar = NewSliceable(Stage, FarPlace(), true);
	Bar->RegisterComponent();
	TArray<uint8> Uncut, Cut;
	FKerfSliceResult Result;
	EXPECT(Bar->SaveState(Uncut)
		&& Slice(Bar, FarPlace().TransformPosition(AxisX * 50), WorldNormal(FarPlace(), AxisX), Result));
	Bar->GetPiece(1)->SetWorldLocation(FVector(1, 2, 3));
	EXPECT(
		Bar->SaveState(Cut) && Bar->RestoreState(Uncut) && !Bar->GetPiece(1) && !IsValid(Result.Pieces[1].Component));
	EXPECT_NEAR(FVector(MeshVolume(*Bar), HullsVolume(*Bar), 3e6), FVector(3e6), 5);
	REQUIRE(Bar->RestoreState(Cut) && Bar->GetPiece(1));
	EXPECT_NEAR(FVector(MeshVolume(*Bar), MeshVolume(*Bar->GetPiece(1)), HullsVolume(*Bar)), FVector(1e6, 2e6, 1e6), 5);
	EXPECT(Bar->GetPiece(1)->GetComponentTransform().GetTranslation() == FVector(1, 2, 3));
}
