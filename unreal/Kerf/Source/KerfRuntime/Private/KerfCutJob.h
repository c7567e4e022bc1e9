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
	using FMaker = UProceduralMeshComponent* (*)(UObject* Outer);

	/** Before Prepare: cuts this shape in bind space, as it stands in a pose, in place of what the component holds. */
	void UsePose(const FShapePtr& BindShape, const TArray<FMatrix44f>& InJoints, FMaker InMaker);

	/** Takes the component's shape. With a transform the cut is given in the world, and else in the component's space.
	 */
	bool Prepare(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options, const FTransform* Transform);

	// Each of these cuts, and converts the pieces. They touch no UObject.
	bool Slice(const KerfPlane& Plane, KerfSide Keep = KERF_SIDE_BOTH);
	bool Sever(KerfBlade Blade);
	/** The cells are in the component's space. */
	bool Fracture(const FKerfFractureOptions& Cells);

	/** Finds the pieces' volumes and the outlines, which ApplyPieces needs. It touches no UObject. */
	bool Measure();

	/** Whether the component still holds what was cut. */
	bool IsCurrent(UProceduralMeshComponent& Component) const;

	/** As the engine's node does: the positive side stays. Gives the other half if one is wanted. */
	UProceduralMeshComponent* ApplyHalves(
		UProceduralMeshComponent& Component, UMaterialInterface* CapMaterial, bool bCreateOtherHalf);

	void ApplyPieces(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options, FKerfSliceResult& Result);

	/** After a cut in a pose: a piece of the result in bind space, and its sections' vertices as numbers in that. */
	FShapePtr TakeBindShape(int32 Piece, TArray<TArray<uint32>>& OutSources);

private:
	struct FPart
	{
		FShapePtr BindShape;
		TArray<TArray<uint32>> Sources;
		FShapePtr Shape;
		FGeometry Geometry;
		bool bIsFront = true;
		KerfMassInfo Mass = {};
	};

	const KerfSliceDesc* CompleteDesc();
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
	bool bIsByPlane = false;
	bool bMakesHulls = false;
	TArray<FMatrix44f> Joints;
	KerfPoseDesc Pose = {};
	FMaker Maker = nullptr;

	FOwnedCut Cut;
	KerfCutInfo Info = {};
	TArray<FPart> Parts;
	double WholeVolume = 0.0;
	TArray<FKerfOutlineLoop> LocalOutlines;
	TArray<KerfCutContact> Contacts;
};

/** All three steps at once, with the cut given in the world. */
bool CutIntoPieces(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options,
	TFunctionRef<bool(FCutJob&)> Cut, FKerfSliceResult& Result);

FKerfFractureOptions ToLocal(const FKerfFractureOptions& Cells, const FTransform& ToWorld);

/** Puts this thread's latest failure in the result, and returns false. */
bool FailedWith(FKerfSliceResult& Result);
}
