#include "KerfDestructibleComponent.h"

#include "KerfDestructibleSet.h"

UKerfDestructibleComponent::UKerfDestructibleComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

TSharedPtr<Kerf::FPieceSet> UKerfDestructibleComponent::NewSet()
{
	return MakeShared<Kerf::FDestructibleSet>(*this);
}

bool UKerfDestructibleComponent::Slice(
	FVector PlanePosition, FVector PlaneNormal, FKerfSliceResult& Result, UPrimitiveComponent* Piece)
{
	const auto Make = [&](const FTransform& Frame, int32) { return Kerf::RecordOf(PlanePosition, PlaneNormal, Frame); };
	return Cut(TEXT("Slice"), Piece, Make, Result);
}

bool UKerfDestructibleComponent::Break(const TCHAR* Node, const FVector& Impact, float ImpactRadius,
	const FVector& Velocity, bool bIsLocal, const UPrimitiveComponent* Piece, FKerfSliceResult& Result)
{
	const auto Make = [&](const FTransform& Frame, int32 Count)
	{
		FKerfFractureOptions Own = Cells;
		Own.Seed = static_cast<int64>(static_cast<uint64>(Cells.Seed) + static_cast<uint64>(Count));
		Own.Impact = Impact;
		Own.ImpactRadius = ImpactRadius;
		Own.bLocal = bIsLocal;
		Own.Points.Reset();
		// Debris cannot simulate without a hull.
		Own.MaxHulls = Cells.MaxHulls == 0 ? 1 : Cells.MaxHulls;
		return Kerf::RecordOf(Own, Velocity, Frame);
	};
	return Cut(Node, Piece, Make, Result);
}

bool UKerfDestructibleComponent::Fracture(
	FVector Impact, float ImpactRadius, FVector Velocity, FKerfSliceResult& Result, UPrimitiveComponent* Piece)
{
	return Break(TEXT("Fracture"), Impact, ImpactRadius, Velocity, false, Piece, Result);
}

bool UKerfDestructibleComponent::Hit(
	FVector Impact, float ImpactRadius, FVector Velocity, FKerfSliceResult& Result, UPrimitiveComponent* Piece)
{
	return Break(TEXT("Hit"), Impact, ImpactRadius, Velocity, true, Piece, Result);
}

bool UKerfDestructibleComponent::Carve(const FKerfCarveTool& Tool, FKerfSliceResult& Result, UPrimitiveComponent* Piece)
{
	const auto Make = [&](const FTransform& Frame, int32) { return Kerf::RecordOf(Tool, Frame); };
	return Cut(TEXT("Carve"), Piece, Make, Result);
}
