#include "KerfSliceableComponent.h"

#include "GameFramework/Actor.h"
#include "KerfCutJob.h"
#include "KerfSpace.h"
#include "KerfStaticMesh.h"
#include "Net/UnrealNetwork.h"
#include "UObject/UnrealType.h"

UKerfSliceableComponent::UKerfSliceableComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UKerfSliceableComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UKerfSliceableComponent, Cuts);
}

void UKerfSliceableComponent::LoadSource()
{
	const Kerf::FCall Call(TEXT("Loading the source"), this);
	Kerf::FModel Model;
	if ((SourceAsset || SourceMesh) && Kerf::ReadAssetOrMesh(SourceAsset, SourceMesh, Model))
	{
		Kerf::KeepMaterials(*this, Model);
		Kerf::InstallModel(*this, MoveTemp(Model));
	}
}

void UKerfSliceableComponent::BeginPlay()
{
	LoadSource();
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

UProceduralMeshComponent* UKerfSliceableComponent::GetPiece(int32 Id)
{
	UProceduralMeshComponent* const Piece = Id == 0 ? this : Offcuts.FindRef(Id).Get();
	return IsValid(Piece) ? Piece : nullptr;
}

int32 UKerfSliceableComponent::GetPieceId(const UProceduralMeshComponent* Piece) const
{
	for (const auto& Offcut : Offcuts)
	{
		if (Piece && Offcut.Value.Get() == Piece)
		{
			return Offcut.Key;
		}
	}
	return Piece == this ? 0 : INDEX_NONE;
}

static FKerfCutRecord KerfRecordOf(EKerfCutKind Kind, const FVector& Vector, double Length)
{
	FKerfCutRecord Record;
	Record.Kind = Kind;
	Record.X = static_cast<float>(Vector.X);
	Record.Y = static_cast<float>(Vector.Y);
	Record.Z = static_cast<float>(Vector.Z);
	Record.W = static_cast<float>(Length);
	return Record;
}

bool UKerfSliceableComponent::SlicePiece(
	UProceduralMeshComponent* Piece, FVector PlanePosition, FVector PlaneNormal, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Slice Piece"), this);
	if (!Kerf::CheckComponent(Piece))
	{
		return Kerf::FailedWith(Result);
	}
	const KerfPlane Plane = Kerf::ToLocalPlane(Piece->GetComponentTransform(), PlanePosition, PlaneNormal);
	const FKerfCutRecord Record = KerfRecordOf(EKerfCutKind::Plane, Kerf::ToVector(Plane.normal), Plane.distance);
	return Commit(Record, Piece, Result) || Kerf::FailedWith(Result);
}

bool UKerfSliceableComponent::FracturePiece(UProceduralMeshComponent* Piece, int32 CellCount, int32 Seed,
	FVector Impact, float ImpactRadius, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Fracture Piece"), this);
	if (!Kerf::CheckComponent(Piece))
	{
		return Kerf::FailedWith(Result);
	}
	FKerfFractureOptions Cells;
	Cells.Impact = Impact;
	Cells.ImpactRadius = ImpactRadius;
	Cells = Kerf::ToLocal(Cells, Piece->GetComponentTransform());
	FKerfCutRecord Record = KerfRecordOf(EKerfCutKind::Fracture, Cells.Impact, Cells.ImpactRadius);
	Record.CellCount = CellCount;
	Record.Seed = Seed;
	return Commit(Record, Piece, Result) || Kerf::FailedWith(Result);
}

bool UKerfSliceableComponent::RemovePiece(UProceduralMeshComponent* Piece)
{
	const Kerf::FCall Call(TEXT("Remove Piece"), this);
	FKerfCutRecord Record;
	Record.Kind = EKerfCutKind::Removal;
	FKerfSliceResult Result;
	return Kerf::CheckComponent(Piece) && Commit(Record, Piece, Result);
}

/** The server performs the very record that it sends. */
bool UKerfSliceableComponent::Commit(
	FKerfCutRecord Record, const UProceduralMeshComponent* Piece, FKerfSliceResult& Result)
{
	Record.PieceId = GetPieceId(Piece);
	Record.FirstNewId = NextId;
	if (GetOwner() && !GetOwner()->HasAuthority())
	{
		return Kerf::Fail(TEXT("only the server may cut a sliceable component"));
	}
	if (!HasBegunPlay())
	{
		return Kerf::Fail(TEXT("play has not begun"));
	}
	if (Record.PieceId == INDEX_NONE)
	{
		return Kerf::Fail(FString::Printf(TEXT("%s is no piece of this component"), *Piece->GetName()));
	}
	if (Cuts.Num() >= MaxCuts)
	{
		return Kerf::Fail(FString::Printf(TEXT("it has reached its limit of %d cuts and removals"), MaxCuts));
	}
	if (!Perform(Record, Result))
	{
		return false;
	}
	if (Result.bWasCut || Record.Kind == EKerfCutKind::Removal)
	{
		Cuts.Add(Record);
		PerformedCuts = Cuts.Num();
	}
	if (Result.bWasCut)
	{
		OnCut.Broadcast(Result);
	}
	return true;
}

bool UKerfSliceableComponent::Perform(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	UProceduralMeshComponent* const Piece = GetPiece(Record.PieceId);
	if (!Piece)
	{
		return true;
	}
	if (Record.Kind == EKerfCutKind::Removal)
	{
		Kerf::RememberShape(*Piece, nullptr);
		if (Offcuts.Remove(Record.PieceId) > 0)
		{
			Piece->DestroyComponent();
		}
		else
		{
			Kerf::FGeometry Empty;
			Empty.Sections.SetNum(GetNumSections());
			Kerf::Install(*this, MoveTemp(Empty));
		}
		return true;
	}

	const Kerf::FCall Call(TEXT("Cutting"), Piece);
	FKerfFractureOptions Cells;
	Cells.CellCount = Record.CellCount;
	Cells.Seed = Record.Seed;
	Cells.Impact = FVector(Record.X, Record.Y, Record.Z);
	Cells.ImpactRadius = Record.W;
	const KerfPlane Plane = {{Record.X, Record.Y, Record.Z}, Record.W};
	Kerf::FCutJob Job;
	if (!Call.IsReady() || !Job.Prepare(*Piece, Options, nullptr)
		|| !(Record.Kind == EKerfCutKind::Fracture ? Job.Fracture(Cells) : Job.Slice(Plane)) || !Job.Measure())
	{
		return false;
	}
	Job.ApplyPieces(*Piece, Options, Result);
	NextId = Record.FirstNewId;
	for (FKerfPiece& Made : Result.Pieces)
	{
		Made.Id = Made.Component.Get() == Piece ? Record.PieceId : NextId++;
		if (Made.Id != 0)
		{
			Offcuts.Add(Made.Id, Made.Component);
		}
	}
	return true;
}

void UKerfSliceableComponent::OnRep_Cuts()
{
	CatchUp();
}

void UKerfSliceableComponent::CatchUp()
{
	// After a lost packet, later records can arrive before earlier ones.
	while (HasBegunPlay() && GetNumSections() > 0 && PerformedCuts < Cuts.Num()
		&& Cuts[PerformedCuts].Kind != EKerfCutKind::Pending)
	{
		const FKerfCutRecord Record = Cuts[PerformedCuts++];
		FKerfSliceResult Result;
		if (Perform(Record, Result) && Result.bWasCut)
		{
			OnCut.Broadcast(Result);
		}
	}
}
