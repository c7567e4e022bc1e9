#include "KerfShapes.h"

#include "KerfFingerprint.h"
#include "KerfMeshes.h"
#include "UObject/ObjectKey.h"

namespace Kerf
{
static TMap<FObjectKey, FShapePtr> KnownShapes;

template <typename Element>
static void AddArray(FFingerprint& Fingerprint, const TArray<Element>& Array)
{
	Fingerprint.Add(Array.GetData(), static_cast<size_t>(Array.Num()) * sizeof(Element));
}

template <typename Getter>
static uint64 FingerprintOfParts(int32 SectionCount, Getter SectionAt, const FHullPoints& Hulls)
{
	FFingerprint Fingerprint;
	Fingerprint.Add(&SectionCount, sizeof SectionCount);
	for (int32 Index = 0; Index < SectionCount; ++Index)
	{
		AddArray(Fingerprint, SectionAt(Index)->ProcVertexBuffer);
		AddArray(Fingerprint, SectionAt(Index)->ProcIndexBuffer);
	}
	for (const TArray<FVector>& Hull : Hulls)
	{
		for (const FVector& Point : Hull)
		{
			// A hull comes back through its transform, which turns a negative zero into a positive one.
			const double Parts[] = {Point.X == 0 ? 0 : Point.X, Point.Y == 0 ? 0 : Point.Y, Point.Z == 0 ? 0 : Point.Z};
			Fingerprint.Add(Parts, sizeof Parts);
		}
		Fingerprint.Add(nullptr, 0);
	}
	return Fingerprint.Value();
}

uint64 FingerprintOf(const FGeometry& Geometry)
{
	const auto SectionAt = [&Geometry](int32 Index) { return &Geometry.Sections[Index]; };
	return FingerprintOfParts(Geometry.Sections.Num(), SectionAt, Geometry.Hulls);
}

uint64 FingerprintOf(UProceduralMeshComponent& Component)
{
	const auto SectionAt = [&Component](int32 Index) { return Component.GetProcMeshSection(Index); };
	return FingerprintOfParts(Component.GetNumSections(), SectionAt, HullsOf(Component));
}

FShapePtr ShapeOf(UProceduralMeshComponent& Component)
{
	const uint64 Fingerprint = FingerprintOf(Component);
	const FShapePtr* const Known = KnownShapes.Find(FObjectKey(&Component));
	if (Known && (*Known)->Fingerprint == Fingerprint)
	{
		return *Known;
	}

	const TSharedPtr<FShape> Shape = MakeShared<FShape>();
	Shape->Fingerprint = Fingerprint;
	FPooledMesh Pooled;
	for (int32 Index = 0; Index < Component.GetNumSections(); ++Index)
	{
		if (!Pooled.Append(*Component.GetProcMeshSection(Index)))
		{
			return nullptr;
		}
	}
	if (!Pooled.Create(Shape->Mesh))
	{
		return nullptr;
	}
	for (const TArray<FVector>& Points : HullsOf(Component))
	{
		if (!CreateHull(Points, Shape->Hulls.AddDefaulted_GetRef()))
		{
			return nullptr;
		}
	}
	RememberShape(Component, Shape);
	return Shape;
}

void RememberShape(UProceduralMeshComponent& Component, const FShapePtr& Shape)
{
	if (Shape.IsValid())
	{
		KnownShapes.Add(FObjectKey(&Component), Shape);
	}
	else
	{
		KnownShapes.Remove(FObjectKey(&Component));
	}
}

void ForgetCollectedShapes()
{
	for (auto Entry = KnownShapes.CreateIterator(); Entry; ++Entry)
	{
		if (!Entry.Key().ResolveObjectPtr())
		{
			Entry.RemoveCurrent();
		}
	}
}

void ForgetAllShapes()
{
	KnownShapes.Empty();
}
}
