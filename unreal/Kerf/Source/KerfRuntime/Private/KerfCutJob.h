// One cut of a component in three steps, of which the middle one may run on any thread.
#pragma once

#include "CoreMinimal.h"
#include "KerfShapes.h"
#include "KerfSliceTypes.h"

namespace Kerf
{
class FCutJob
{
public:
	/** Takes the component's shape. With a transform the cut is given in the world, and else in the component's space.
	 */
	bool Prepare(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options, const FTransform* Transform);

	/** Cuts, and converts the pieces. It touches no UObject. */
	bool Slice(const KerfPlane& Plane, KerfSide Keep = KERF_SIDE_BOTH);

	/** Finds the pieces' volumes and the outlines, which ApplyPieces needs. It touches no UObject. */
	bool Measure();

	/** Whether the component still holds what was cut. */
	bool IsCurrent(UProceduralMeshComponent& Component) const;

	/** As the engine's node does: the positive side stays. Gives the other half if one is wanted. */
	UProceduralMeshComponent* ApplyHalves(
		UProceduralMeshComponent& Component, UMaterialInterface* CapMaterial, bool bCreateOtherHalf);

	void ApplyPieces(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options, FKerfSliceResult& Result);

private:
	struct FPart
	{
		FShapePtr Shape;
		FGeometry Geometry;
		bool bIsFront = true;
		KerfMassInfo Mass = {};
	};

	bool ReadPieces();
	void Dress(UProceduralMeshComponent& Original, UProceduralMeshComponent& Target, FPart& Part,
		UMaterialInterface* CapMaterial) const;
	UProceduralMeshComponent* Spawn(
		UProceduralMeshComponent& Original, FPart& Part, UMaterialInterface* CapMaterial) const;
	void Replace(UProceduralMeshComponent& Original, FPart& Part, UMaterialInterface* CapMaterial) const;

	FShapePtr Source;
	TArray<KerfHull> SourceHulls;
	KerfSliceDesc Desc = {};
	KerfTransform Placement = {};
	bool bIsInWorld = false;

	FOwnedCut Cut;
	KerfCutInfo Info = {};
	TArray<FPart> Parts;
	double WholeVolume = 0.0;
	TArray<FKerfOutlineLoop> LocalOutlines;
};

/** Puts this thread's latest failure in the result, and returns false. */
bool FailedWith(FKerfSliceResult& Result);
}
