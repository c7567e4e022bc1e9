#include "KerfBladeSwing.h"

#include "KerfClothComponent.h"
#include "KerfCutJob.h"
#include "KerfSkinnedComponent.h"
#include "KerfSpace.h"

namespace Kerf
{
struct FStroke
{
	TWeakObjectPtr<UProceduralMeshComponent> Target;
	FOwnedBlade Blade;

	KerfBladeInfo Info() const
	{
		KerfBladeInfo Result = Sized<KerfBladeInfo>();
		Ok(Api().blade_get_info(Blade, &Result));
		return Result;
	}

	bool MoveTo(const FVector& Hilt, const FVector& Tip, const FTransform& Place) const
	{
		double Ends[6];
		Store(Hilt, Ends);
		Store(Tip, Ends + 3);
		const KerfTransform Transform = ToKerf(Place);
		return Ok(Api().blade_move(Blade, Ends, Ends + 3, &Transform));
	}
};
}

bool UKerfBladeSwing::Sweep(UProceduralMeshComponent* Target, FVector Hilt, FVector Tip,
	const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Sweep"), Target);
	Result = FKerfSliceResult();
	if (!Call.IsReady() || !Kerf::CheckComponent(Target))
	{
		return Kerf::FailedWith(Result);
	}
	Strokes.RemoveAll([](const TSharedPtr<Kerf::FStroke>& Old) { return !Old->Target.IsValid(); });
	TSharedPtr<Kerf::FStroke> Stroke;
	for (const TSharedPtr<Kerf::FStroke>& Old : Strokes)
	{
		Stroke = Old->Target.Get() == Target ? Old : Stroke;
	}
	if (!Stroke.IsValid())
	{
		Stroke = MakeShared<Kerf::FStroke>();
		Stroke->Target = Target;
		if (!Kerf::Ok(Kerf::Api().blade_create(Kerf::Context(), Stroke->Blade.Out())))
		{
			return Kerf::FailedWith(Result);
		}
		Strokes.Add(Stroke);
	}

	const bool bIsCloth = Cast<UKerfClothComponent>(Target) != nullptr;
	const FTransform Place =
		bIsCloth ? Kerf::WithoutScale(Target->GetComponentTransform()) : Target->GetComponentTransform();
	if (!Stroke->MoveTo(Hilt, Tip, Place))
	{
		return Kerf::FailedWith(Result);
	}
	if (bIsCloth || Stroke->Info().area == 0.0)
	{
		return true;
	}
	const auto Sever = [&Stroke](Kerf::FCutJob& Job) { return Job.Sever(Stroke->Blade); };
	UKerfSkinnedComponent* const Skinned = Cast<UKerfSkinnedComponent>(Target);
	if (!(Skinned ? Skinned->CutInPose(Options, Sever, Result) : Kerf::CutIntoPieces(*Target, Options, Sever, Result)))
	{
		return false;
	}
	// The swing goes on from here with a new stroke.
	return !Result.bWasCut || (Kerf::Ok(Kerf::Api().blade_reset(Stroke->Blade)) && Stroke->MoveTo(Hilt, Tip, Place));
}

bool UKerfBladeSwing::EndSwing()
{
	bool bAreCut = true;
	for (const TSharedPtr<Kerf::FStroke>& Stroke : Strokes)
	{
		UKerfClothComponent* const Cloth = Cast<UKerfClothComponent>(Stroke->Target.Get());
		if (Cloth && Stroke->Info().area > 0.0)
		{
			bAreCut = Cloth->CutAlongStroke(Stroke->Blade) && bAreCut;
		}
	}
	Strokes.Reset();
	return bAreCut;
}
