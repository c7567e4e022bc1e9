#include "KerfBladeSwing.h"

#include "KerfClothComponent.h"
#include "KerfCuts.h"
#include "KerfHistory.h"

namespace Kerf
{
struct FSwept
{
	TWeakObjectPtr<UActorComponent> Component;
	FKerfCutRecord Stroke;
	bool bWasNear = false;

	/** The place takes the stroke to the world. */
	bool MoveTo(const FTransform& Place, const FVector& Hilt, const FVector& Tip)
	{
		FKerfCutRecord Edge;
		AddPoint(Edge, Place.InverseTransformPosition(Hilt));
		AddPoint(Edge, Place.InverseTransformPosition(Tip));
		if (ToVector(&Edge.Floats[0]).ContainsNaN() || ToVector(&Edge.Floats[3]).ContainsNaN())
		{
			return Fail(TEXT("the hilt or the tip is not finite"));
		}
		const int32 Last = Stroke.Floats.Num() - 6;
		if (Last < 0 || FMemory::Memcmp(&Stroke.Floats[Last], Edge.Floats.GetData(), 6 * sizeof(float)) != 0)
		{
			Stroke.Floats.Append(Edge.Floats);
		}
		return true;
	}

	void KeepLast(int32 Positions) { Stroke.Floats.RemoveAt(0, FMath::Max(Stroke.Floats.Num() - 6 * Positions, 0)); }

	/** Moves the edge, and cuts if it is near. The wind-up is dropped, so that it is neither cut with nor sent. */
	bool Swing(const USceneComponent& Target, const FVector& Hilt, const FVector& Tip, FKerfSliceResult& Result,
		TFunctionRef<bool(FRecordMaker)> Cut)
	{
		const FTransform Place = Target.GetComponentTransform();
		if (!MoveTo(Place, Hilt, Tip))
		{
			return false;
		}
		FBox Step(ForceInit);
		for (int32 At = FMath::Max(Stroke.Floats.Num() - 12, 0); At < Stroke.Floats.Num(); At += 3)
		{
			Step += Place.TransformPosition(ToVector(&Stroke.Floats[At]));
		}
		const bool bIsNear = Step.Intersect(Target.Bounds.GetBox()), bMayCut = bIsNear || bWasNear;
		bWasNear = bIsNear;
		if (bMayCut && !Cut([this](const FTransform&) { return Stroke; }))
		{
			return false;
		}
		if (Result.bWasCut || !bMayCut)
		{
			// A stroke that twists is laid flat, which may take a step to spare.
			KeepLast(Result.bWasCut ? 1 : 2);
		}
		return true;
	}
};
}

TSharedPtr<Kerf::FSwept> UKerfBladeSwing::EntryOf(UActorComponent& Component)
{
	Swept.RemoveAll([](const TSharedPtr<Kerf::FSwept>& Old) { return !Old->Component.IsValid(); });
	for (const TSharedPtr<Kerf::FSwept>& Old : Swept)
	{
		if (Old->Component.Get() == &Component)
		{
			return Old;
		}
	}
	const TSharedPtr<Kerf::FSwept> Entry = MakeShared<Kerf::FSwept>();
	Entry->Component = &Component;
	Entry->Stroke.Kind = EKerfCutKind::Stroke;
	Swept.Add(Entry);
	return Entry;
}

bool UKerfBladeSwing::Sweep(
	UActorComponent* Component, FVector Hilt, FVector Tip, const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Sweep"), Component);
	Result = FKerfSliceResult();
	if (!Call.IsReady() || !Kerf::CheckComponent(Component))
	{
		return Kerf::FailedWith(Result);
	}
	UProceduralMeshComponent* const Mesh = Cast<UProceduralMeshComponent>(Component);
	if (Cast<UKerfClothComponent>(Mesh))
	{
		return EntryOf(*Mesh)->MoveTo(Kerf::WithoutScale(Mesh->GetComponentTransform()), Hilt, Tip)
			|| Kerf::FailedWith(Result);
	}
	const TSharedPtr<Kerf::FHistory> History = Kerf::FHistory::Of(Component);
	if (!Mesh && !History.IsValid())
	{
		Kerf::Fail(TEXT("a blade cuts procedural meshes, destructibles and dismemberables, and this is none of them"));
		return Kerf::FailedWith(Result);
	}
	const USceneComponent* const Target = Mesh ? Mesh : History->FindMainBody();
	const auto Cut = [&](Kerf::FRecordMaker Make)
	{ return Mesh ? Kerf::FCuts::Cut(Call, Mesh, Make, Options, Result) : History->Cut(nullptr, Make, Result); };
	return (Target && EntryOf(*Component)->Swing(*Target, Hilt, Tip, Result, Cut)) || Kerf::FailedWith(Result);
}

bool UKerfBladeSwing::EndSwing()
{
	bool bAreCut = true;
	for (const TSharedPtr<Kerf::FSwept>& Entry : Swept)
	{
		UKerfClothComponent* const Cloth = Cast<UKerfClothComponent>(Entry->Component.Get());
		bAreCut = (!Cloth || Cloth->CutAlong(Entry->Stroke)) && bAreCut;
	}
	Swept.Reset();
	return bAreCut;
}
