#pragma once

#include "CoreMinimal.h"

namespace EConstraintFrame
{
enum Type
{
	Frame1,
	Frame2,
};
}

struct FConstraintProfileProperties
{
	/** Of the two swings and the twist, in degrees. */
	FVector StandInLimits = FVector(180.0);
	bool bStandInCollides = true;
};

/** The first bone is the child. Each frame is in the space of its body, without the scale. */
struct FConstraintInstance
{
	FTransform GetRefFrame(EConstraintFrame::Type Frame) const { return StandInFrames[Frame]; }
	void CopyProfilePropertiesFrom(const FConstraintProfileProperties& From) { ProfileInstance = From; }

	FName ConstraintBone1, ConstraintBone2;
	FConstraintProfileProperties ProfileInstance;
	FTransform StandInFrames[2];
};
