#include "KerfBreakableComponent.h"

#include "KerfHistory.h"
#include "Net/UnrealNetwork.h"

UKerfBreakableComponent::UKerfBreakableComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UKerfBreakableComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UKerfBreakableComponent, Log);
}

void UKerfBreakableComponent::BeginPlay()
{
	Super::BeginPlay();
	OnRep_Log();
}

void UKerfBreakableComponent::OnComponentDestroyed(bool bDestroyingHierarchy)
{
	History.Reset();
	Super::OnComponentDestroyed(bDestroyingHierarchy);
}

/** The engine makes an object of an abstract class too, so this cannot be pure. */
TSharedPtr<Kerf::FPieceSet> UKerfBreakableComponent::NewSet()
{
	return nullptr;
}

TSharedPtr<Kerf::FHistory> UKerfBreakableComponent::GetHistory()
{
	if (!History.IsValid())
	{
		const auto Announce = [this](const FKerfSliceResult& Result)
		{
			for (const FKerfPiece& Piece : Result.Pieces)
			{
				OnPiece.Broadcast(Piece);
			}
			OnCut.Broadcast(Result);
		};
		History = Kerf::FHistory::Create({this, &Log, &bReplicateMotion, [this] { return NewSet(); }, Announce,
			[this] { OnRestored.Broadcast(); }, [this](const FKerfCutRecord& Part) { MulticastRecord(Part); }});
	}
	return History;
}

void UKerfBreakableComponent::MulticastRecord_Implementation(const FKerfCutRecord& Part)
{
	GetHistory()->Receive(Part);
}

void UKerfBreakableComponent::OnRep_Log()
{
	GetHistory()->CatchUp();
}

bool UKerfBreakableComponent::Cut(const TCHAR* Node, const UPrimitiveComponent* Piece,
	TFunctionRef<FKerfCutRecord(const FTransform&, int32)> Make, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(Node, this);
	Result = FKerfSliceResult();
	const auto MakeNext = [&](const FTransform& Frame) { return Make(Frame, GetHistory()->Length()); };
	return (Call.IsReady() && Kerf::CheckComponent(this) && GetHistory()->Cut(Piece, MakeNext, Result))
		|| Kerf::FailedWith(Result);
}

bool UKerfBreakableComponent::PrepareCuts()
{
	const Kerf::FCall Call(TEXT("Prepare Cuts"), this);
	return Call.IsReady() && GetHistory()->Prepare();
}

bool UKerfBreakableComponent::RemovePiece(UProceduralMeshComponent* Piece)
{
	const Kerf::FCall Call(TEXT("Remove Piece"), this);
	return Call.IsReady() && Kerf::CheckComponent(Piece) && GetHistory()->Remove({Piece});
}

TArray<UProceduralMeshComponent*> UKerfBreakableComponent::GetPieces()
{
	return GetHistory()->AllPieces();
}

UProceduralMeshComponent* UKerfBreakableComponent::GetPiece(int32 Id) const
{
	return History.IsValid() ? History->PieceOf(Id) : nullptr;
}

int32 UKerfBreakableComponent::GetPieceId(const UProceduralMeshComponent* Piece) const
{
	return History.IsValid() ? History->IdOf(Piece) : INDEX_NONE;
}

bool UKerfBreakableComponent::SaveState(TArray<uint8>& State)
{
	const Kerf::FCall Call(TEXT("Save State"), this);
	int32 Sequence = 0;
	State.Reset();
	return Call.IsReady() && GetHistory()->Save(State, Sequence);
}

bool UKerfBreakableComponent::RestoreState(const TArray<uint8>& State)
{
	const Kerf::FCall Call(TEXT("Restore State"), this);
	return Call.IsReady() && GetHistory()->Restore(State);
}
