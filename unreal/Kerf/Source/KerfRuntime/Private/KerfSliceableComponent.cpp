#include "KerfSliceableComponent.h"

#include "KerfHistory.h"
#include "KerfStaticMesh.h"
#include "Net/UnrealNetwork.h"
#include "UObject/UnrealType.h"

namespace Kerf
{
/** The component is its own real mesh, and piece 0. */
class FSliceableSet : public FPieceSet
{
public:
	explicit FSliceableSet(UKerfSliceableComponent& InOwn) : FPieceSet(InOwn, 1, InOwn.Options, nullptr), Own(InOwn) {}

	virtual UPrimitiveComponent* FindRealMesh() override { return &Own; }

protected:
	virtual FShapePtr LoadWhole(const FKerfCutRecord&) override { return ShapeOf(Own); }

	virtual UProceduralMeshComponent* HideRealMesh() override
	{
		Uncut = GeometryOf(Own);
		return &Own;
	}

	virtual void ShowRealMesh() override { Install(Own, MoveTemp(Uncut)); }

	/** A game may edit a piece's sections between cuts. */
	virtual bool Prepare(FPiece& Piece, const FKerfCutRecord& Record, FCutJob& Job) override
	{
		const FShapePtr Shape = ShapeOf(*Piece.Component.Get());
		Piece.Shape = Shape.IsValid() ? Shape : Piece.Shape;
		return Shape.IsValid() && FPieceSet::Prepare(Piece, Record, Job);
	}

	virtual void Destroy(const FPiece& Piece) override
	{
		if (Piece.Component.Get() != &Own)
		{
			FPieceSet::Destroy(Piece);
			return;
		}
		FPart Nothing;
		Fill(Own, Own, Nothing, nullptr);
	}

private:
	UKerfSliceableComponent& Own;
	/** For a state that was saved before the first cut. */
	FGeometry Uncut;
};
}

UKerfSliceableComponent::UKerfSliceableComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UKerfSliceableComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UKerfSliceableComponent, Log);
	// They would fight the client's physics, and for piece 0 alone.
	DISABLE_REPLICATED_PRIVATE_PROPERTY(USceneComponent, RelativeLocation);
	DISABLE_REPLICATED_PRIVATE_PROPERTY(USceneComponent, RelativeRotation);
}

void UKerfSliceableComponent::LoadSource()
{
	const Kerf::FCall Call(TEXT("Loading the source"), this);
	Kerf::FModel Model;
	if ((SourceAsset || SourceMesh) && Call.IsReady() && Kerf::ReadAssetOrMesh(SourceAsset, SourceMesh, Model))
	{
		Kerf::KeepMaterials(*this, Model);
		Kerf::InstallModel(*this, MoveTemp(Model));
	}
}

void UKerfSliceableComponent::BeginPlay()
{
	// Play begins again when a level is streamed back in.
	if (GetHistory()->Length() == 0)
	{
		LoadSource();
	}
	Super::BeginPlay();
	CatchUp();
}

#if WITH_EDITOR
void UKerfSliceableComponent::PostEditChangeProperty(FPropertyChangedEvent& Event)
{
	const FName Changed = Event.GetPropertyName();
	if (!HasBegunPlay()
		&& (Changed == GET_MEMBER_NAME_CHECKED(UKerfSliceableComponent, SourceAsset)
			|| Changed == GET_MEMBER_NAME_CHECKED(UKerfSliceableComponent, SourceMesh)))
	{
		EmptyOverrideMaterials();
		LoadSource();
	}
	Super::PostEditChangeProperty(Event);
}
#endif

void UKerfSliceableComponent::OnComponentDestroyed(bool bDestroyingHierarchy)
{
	History.Reset();
	Super::OnComponentDestroyed(bDestroyingHierarchy);
}

TSharedPtr<Kerf::FHistory> UKerfSliceableComponent::GetHistory()
{
	if (!History.IsValid())
	{
		History = Kerf::FHistory::Create({this, &Log, &bReplicateMotion,
			[this]() -> TSharedPtr<Kerf::FPieceSet> { return MakeShared<Kerf::FSliceableSet>(*this); },
			[this](const FKerfSliceResult& Result) { OnCut.Broadcast(Result); }, [this] { OnRestored.Broadcast(); },
			[this](const FKerfCutRecord& Part) { MulticastRecord(Part); }});
	}
	return History;
}

UProceduralMeshComponent* UKerfSliceableComponent::GetPiece(int32 Id)
{
	return Id == 0 ? this : GetHistory()->PieceOf(Id);
}

int32 UKerfSliceableComponent::GetPieceId(const UProceduralMeshComponent* Piece) const
{
	return Piece == this ? 0 : History.IsValid() ? History->IdOf(Piece) : INDEX_NONE;
}

bool UKerfSliceableComponent::RemovePiece(UProceduralMeshComponent* Piece)
{
	const Kerf::FCall Call(TEXT("Remove Piece"), this);
	return Call.IsReady() && Kerf::CheckComponent(Piece) && GetHistory()->Remove({Piece});
}

bool UKerfSliceableComponent::SaveState(TArray<uint8>& State)
{
	const Kerf::FCall Call(TEXT("Save State"), this);
	int32 Sequence = 0;
	State.Reset();
	return Call.IsReady() && GetHistory()->Save(State, Sequence);
}

bool UKerfSliceableComponent::RestoreState(const TArray<uint8>& State)
{
	const Kerf::FCall Call(TEXT("Restore State"), this);
	return Call.IsReady() && GetHistory()->Restore(State);
}

void UKerfSliceableComponent::MulticastRecord_Implementation(const FKerfCutRecord& Part)
{
	GetHistory()->Receive(Part);
}

void UKerfSliceableComponent::OnRep_Log()
{
	CatchUp();
}

void UKerfSliceableComponent::CatchUp()
{
	GetHistory()->CatchUp();
}
