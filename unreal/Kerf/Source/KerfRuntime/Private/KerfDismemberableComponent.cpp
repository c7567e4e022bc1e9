#include "KerfDismemberableComponent.h"

#include "KerfCharacterSet.h"
#include "KerfHistory.h"

UKerfDismemberableComponent::UKerfDismemberableComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

TSharedPtr<Kerf::FPieceSet> UKerfDismemberableComponent::NewSet()
{
	return MakeShared<Kerf::FCharacterSet>(*this);
}

void UKerfDismemberableComponent::BeginPlay()
{
	// Nothing is drawn there, so the bones that the server cuts by would never move.
	const Kerf::FCall Call(TEXT("Begin Play"), this);
	if (UPrimitiveComponent* const Mesh = GetNetMode() == NM_DedicatedServer ? NewSet()->FindRealMesh() : nullptr)
	{
		Kerf::KeepPosing(*Cast<USkeletalMeshComponent>(Mesh), 0);
	}
	Super::BeginPlay();
}

/** An edge that sweeps a square in the plane. */
static FKerfCutRecord KerfSquareStroke(
	const FVector& Middle, const FVector& Normal, double Radius, const FTransform& ToWorld)
{
	const FVector Unit = Normal / Normal.Size();
	const FVector Other = FMath::Abs(Unit.Z) < 0.5 ? FVector(0.0, 0.0, 1.0) : FVector(1.0, 0.0, 0.0);
	const FVector Along = FVector::CrossProduct(Unit, Other).GetSafeNormal() * Radius,
				  Across = FVector::CrossProduct(Unit, Along);
	FKerfCutRecord Record;
	Record.Kind = EKerfCutKind::Stroke;
	// The last step is short, since a blade waits for whatever its next steps would reach.
	for (const double Share : {-1.0, 0.99, 1.0})
	{
		Kerf::AddPoint(Record, ToWorld.InverseTransformPosition(Middle + Across * Share - Along));
		Kerf::AddPoint(Record, ToWorld.InverseTransformPosition(Middle + Across * Share + Along));
	}
	return Record;
}

bool UKerfDismemberableComponent::Slice(
	FVector PlanePosition, FVector PlaneNormal, FKerfSliceResult& Result, float Radius)
{
	const Kerf::FCall Call(TEXT("Slice"), this);
	Result = FKerfSliceResult();
	if (!(Radius >= 0.0f && Radius <= MAX_flt) || !(PlaneNormal.Size() > 0.0))
	{
		Kerf::Fail(TEXT("the radius must be zero or more, and the normal must have a length"));
		return Kerf::FailedWith(Result);
	}
	const UPrimitiveComponent* const Mesh =
		Call.IsReady() && Kerf::CheckComponent(this) ? Kerf::FHistory::Of(this)->FindMainBody() : nullptr;
	const auto Make = [&](const FTransform& Frame, int32)
	{
		return Radius > 0.0f ? KerfSquareStroke(PlanePosition, PlaneNormal, Radius, Mesh->GetComponentTransform())
							 : Kerf::RecordOf(PlanePosition, PlaneNormal, Frame);
	};
	return Mesh ? Cut(TEXT("Slice"), nullptr, Make, Result) : Kerf::FailedWith(Result);
}
