// What the server and its clients share. The rest is in KerfHistoryServer.cpp and KerfHistoryClient.cpp.

#include "KerfHistory.h"

#include "GameFramework/Actor.h"
#include "KerfBreakableComponent.h"
#include "KerfSliceableComponent.h"
#include "KerfWorldState.h"

namespace Kerf
{
TSharedPtr<FHistory> FHistory::Create(FHistoryHost&& Host)
{
	const TSharedPtr<FHistory> History = MakeShared<FHistory>();
	History->Host = MoveTemp(Host);
	History->Self = History;
	return History;
}

TSharedPtr<FHistory> FHistory::Of(UActorComponent* Component)
{
	if (UKerfSliceableComponent* const Sliceable =
			IsValid(Component) ? Cast<UKerfSliceableComponent>(Component) : nullptr)
	{
		return Sliceable->GetHistory();
	}
	UKerfBreakableComponent* const Breakable = IsValid(Component) ? Cast<UKerfBreakableComponent>(Component) : nullptr;
	return Breakable ? Breakable->GetHistory() : TSharedPtr<FHistory>();
}

TSharedPtr<FHistory> FHistory::OwnerOf(UProceduralMeshComponent& Piece)
{
	const FWorldState* const State = FWorldState::Of(Piece);
	for (int32 Index = 0; State && Index < State->Histories.Num(); ++Index)
	{
		const TSharedPtr<FHistory> History = State->Histories[Index].Pin();
		if (History.IsValid() && History->IdOf(&Piece) != INDEX_NONE)
		{
			return History;
		}
	}
	return Of(&Piece);
}

bool FHistory::IsOnServer() const
{
	const AActor* const Actor = Host.Component->GetOwner();
	return !Actor || Actor->HasAuthority();
}

void FHistory::Activate()
{
	if (FWorldState* const State = bIsActive ? nullptr : FWorldState::Of(*Host.Component))
	{
		State->Histories.Add(Self);
		bIsActive = true;
	}
}

TSharedPtr<FPieceSet> FHistory::NewSet() const
{
	const TSharedPtr<FPieceSet> Made = Host.NewSet();
	Made->History = Self;
	if (Set.IsValid() && Set->bIsCut)
	{
		Made->TakeRealMeshOf(*Set);
	}
	return Made;
}

UProceduralMeshComponent* FHistory::PieceOf(int32 Id) const
{
	const FPieceSet::FPiece* const Piece = Set.IsValid() && Id != MainPiece ? Set->Find(Id) : nullptr;
	return Piece ? Piece->Component.Get() : nullptr;
}

int32 FHistory::IdOf(const UPrimitiveComponent* Piece) const
{
	return Set.IsValid() ? Set->IdOf(Piece) : INDEX_NONE;
}

TArray<UProceduralMeshComponent*> FHistory::AllPieces() const
{
	TArray<UProceduralMeshComponent*> All;
	for (int32 Index = 0; Set.IsValid() && Index < Set->Pieces.Num(); ++Index)
	{
		if (UProceduralMeshComponent* const Piece = Set->Pieces[Index].Component.Get())
		{
			All.Add(Piece);
		}
	}
	return All;
}

UPrimitiveComponent* FHistory::FindMainBody()
{
	const FPieceSet::FPiece* const Main = Set.IsValid() ? Set->Find(MainPiece) : nullptr;
	UPrimitiveComponent* const Piece = Main ? Main->Component.Get() : nullptr;
	return Piece && Piece->IsSimulatingPhysics() ? Piece : (Set.IsValid() ? Set : NewSet())->FindRealMesh();
}

bool FHistory::Save(TArray<uint8>& Bytes, int32& OutSequence)
{
	AppendSteps();
	FStoredState State;
	State.Kind = NewSet()->Kind;
	if (Set.IsValid() && Set->bIsCut && !Set->Save(State))
	{
		return false;
	}
	State.Write(Bytes);
	OutSequence = Performed;
	return true;
}

bool FHistory::Load(const TArray<uint8>& Bytes)
{
	FStoredState State;
	const TSharedPtr<FPieceSet> Loaded = NewSet();
	if (!State.Read(Bytes) || !(State.Kind == Loaded->Kind || Fail(TEXT("another kind of component saved this state")))
		|| (State.NextId > 0 && !Loaded->Load(State)))
	{
		return false;
	}
	if (Set.IsValid())
	{
		Set->Clear();
	}
	Set = State.NextId > 0 ? Loaded : TSharedPtr<FPieceSet>();
	if (Set.IsValid())
	{
		Set->ShowLoaded(State);
	}
	Activate();
	return true;
}

void FHistory::Tick(float Seconds)
{
	if (!IsPlaying())
	{
		return;
	}
	if (!IsOnServer())
	{
		RequestDelay -= Seconds;
		CatchUp();
		return;
	}
	const FCall Call(TEXT("Stepping"), Host.Component);
	RegainPackets(Seconds);
	RemoveDestroyedDebris();
	FKerfSliceResult Result;
	if (Set.IsValid() && Set->bIsCut && Set->Step(Result))
	{
		// A client takes a record's steps in one frame, so there must be few.
		constexpr int32 MaxUnsentSteps = 8;
		if (++UnsentSteps == MaxUnsentSteps || Result.bWasCut)
		{
			AppendSteps();
		}
	}
	MotionDelay -= Seconds;
	if (*Host.bReplicatesMotion && MotionDelay <= 0.0f)
	{
		MotionDelay = 0.1f;
		SendMotions();
	}
	if (Result.bWasCut)
	{
		Host.OnCut(Result);
	}
}
}
