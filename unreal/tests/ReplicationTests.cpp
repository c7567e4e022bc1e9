#include "KerfSliceableComponent.h"
#include "Net/UnrealNetwork.h"
#include "Shapes.h"

static UKerfSliceableComponent* NewSliceable(const FStage& Stage, const FTransform& Place, bool bIsServer)
{
	Stage.Actor->bStandInHasAuthority = bIsServer;
	UKerfSliceableComponent* const Sliceable = Stage.New<UKerfSliceableComponent>();
	Sliceable->SourceMesh = NewBarMesh(Stage);
	Sliceable->SourceMesh->StandInBody = Stage.New<UBodySetup>();
	Sliceable->SourceMesh->StandInBody->AggGeom.BoxElems.Add({{}, 300, 100, 100});
	Sliceable->SetWorldTransform(Place);
	return Sliceable;
}

static void Replicate(const UKerfSliceableComponent* Server, UKerfSliceableComponent* Client)
{
	Client->Cuts = Server->Cuts;
	Client->OnRep_Cuts();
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
	TArray<FLifetimeProperty> Replicated;
	Server->GetLifetimeReplicatedProps(Replicated);
	EXPECT(Server->GetIsReplicated() && Replicated.Num() == 1 && Replicated[0].StandInName == L"Cuts");

	FKerfSliceResult Result;
	const FTransform Place = FarPlace();
	EXPECT(Server->SlicePiece(
		Server, Place.TransformPosition(FVector(20, 0, 0)), WorldNormal(Place, FVector(1, 0.2, 0.1)), Result));
	EXPECT_NEAR(MeshVolume(*Server), 1.3e6, 1);
	for (int32 Cut = 1; Cut < 12; ++Cut)
	{
		// Each piece has flown off on its own when it is cut again.
		const FKerfPiece Target = Result.Pieces[Cut % 2];
		const FVector Center = Target.Component->GetComponentTransform().InverseTransformPosition(Target.CenterOfMass);
		const FTransform Flown(FQuat(AxisY, Cut), FVector(Cut * 1e4, 0, 0), Place.GetScale3D());
		Target.Component->SetWorldTransform(Flown);
		EXPECT(Server->SlicePiece(
			Target.Component, Flown.TransformPosition(Center), FVector(std::sin(Cut), 0.4, std::cos(3 * Cut)), Result));
		REQUIRE(Result.Pieces.Num() == 2 && Result.Pieces[0].Id == Target.Id && Result.Pieces[1].Id == Cut + 1);
		Replicate(Server, Lagging);
	}
	EXPECT(CountEqualPieces(Server, Lagging) == 13);
	EXPECT(Server->SlicePiece(Server, FVector(1e7), AxisX, Result) && !Result.bWasCut && Server->Cuts.Num() == 12);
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
	EXPECT(Server->FracturePiece(Server, 10, 7, FarPlace().TransformPosition(AxisX * 100), 50, Result));
	EXPECT(Server->SlicePiece(Server->GetPiece(4), Result.Pieces[4].CenterOfMass, AxisZ, Result));
	EXPECT(Server->FracturePiece(Server->GetPiece(10), 3, -1, FVector(0.0), 0, Result));
	EXPECT_FAILURE(L"0 cells", Server->FracturePiece(Server, 0, 0, FVector(0.0), 0, Result));
	Replicate(Server, Client);
	EXPECT(CountEqualPieces(Server, Client) == 13);
}

TEST(ClientsCopeWithGapsAndWithPiecesThatTheyDestroyed)
{
	const FStage ClientStage;
	UKerfSliceableComponent* const Server = NewSliceable(Stage, FTransform::Identity, true);
	UKerfSliceableComponent* const Client = NewSliceable(ClientStage, FTransform::Identity, false);
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"not begun", Server->SlicePiece(Server, FVector(0.0), AxisX, Result));
	Server->RegisterComponent();
	Client->RegisterComponent();
	Server->SlicePiece(Server, FVector(0.0), AxisX, Result);
	Server->SlicePiece(Server->GetPiece(1), FVector(0.0), AxisY, Result);
	Server->SlicePiece(Server, FVector(0.0), AxisZ, Result);
	Client->Cuts = {Server->Cuts[0], FKerfCutRecord(), Server->Cuts[2]};
	Client->OnRep_Cuts();
	REQUIRE(Client->GetPiece(1) && !Client->GetPiece(2) && !Client->GetPiece(3));
	Client->GetPiece(1)->DestroyComponent();
	Replicate(Server, Client);
	EXPECT(CountEqualPieces(Server, Client) == 2 && Client->GetPiece(3));

	EXPECT_FAILURE(L"only the server", Client->SlicePiece(Client, FVector(0.0), AxisY, Result));
	EXPECT_FAILURE(L"no piece", Server->SlicePiece(AddBar(Stage), FVector(0.0), AxisY, Result));
	EXPECT_FAILURE(L"normal", Server->SlicePiece(Server, FVector(0.0), FVector(0.0), Result));
	EXPECT(Server->Cuts.Num() == 3);
	Server->Cuts.SetNum(UKerfSliceableComponent::MaxCuts);
	EXPECT_FAILURE(L"limit of 1024", Server->SlicePiece(Server, FVector(0.0), AxisY, Result));
}
