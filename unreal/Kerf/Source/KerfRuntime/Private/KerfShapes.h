// Keeps Kerf's copy of each component's mesh and hulls, so that a second cut need not make it again.
#pragma once

#include "CoreMinimal.h"
#include "KerfApi.h"
#include "KerfGeometry.h"

namespace Kerf
{
/** Immutable once it is shared, so a worker may hold it. */
struct FShape
{
	FOwnedMesh Mesh;
	TArray<FOwnedHull> Hulls;
	/** Of the sections and hulls that it stands for. */
	uint64 Fingerprint = 0;
};

using FShapePtr = TSharedPtr<const FShape>;

uint64 FingerprintOf(const FGeometry& Geometry);
uint64 FingerprintOf(UProceduralMeshComponent& Component);

// The rest is for the game thread.

/** The shape of what the component holds now, or null after a failure. */
FShapePtr ShapeOf(UProceduralMeshComponent& Component);

/** A null shape forgets the component. */
void RememberShape(UProceduralMeshComponent& Component, const FShapePtr& Shape);

void ForgetCollectedShapes();
void ForgetAllShapes();
}
