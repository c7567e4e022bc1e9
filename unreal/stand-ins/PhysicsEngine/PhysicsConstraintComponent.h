#pragma once

#include "Components/PrimitiveComponent.h"
#include "PhysicsEngine/ConstraintInstance.h"

enum EAngularConstraintMotion
{
	ACM_Free,
	ACM_Limited,
};

/** It only records what it was given. */
class UPhysicsConstraintComponent : public USceneComponent
{
public:
	/** As in the engine, it puts both frames where the component is. */
	void SetConstrainedComponents(UPrimitiveComponent* First, FName, UPrimitiveComponent* Second, FName)
	{
		StandInBodies = {First, Second};
		for (int32 Index = 0; Index < 2; ++Index)
		{
			const FTransform& Body = StandInBodies[Index]->GetComponentTransform();
			ConstraintInstance.StandInFrames[Index] =
				GetComponentTransform().GetRelativeTransform(FTransform(Body.GetRotation(), Body.GetTranslation()));
		}
	}
	void SetConstraintReferenceFrame(EConstraintFrame::Type Frame, const FTransform& RefFrame)
	{
		ConstraintInstance.StandInFrames[Frame] = RefFrame;
	}
	void SetAngularSwing1Limit(EAngularConstraintMotion, float Degrees) { StandInProfile().StandInLimits.X = Degrees; }
	void SetAngularSwing2Limit(EAngularConstraintMotion, float Degrees) { StandInProfile().StandInLimits.Y = Degrees; }
	void SetAngularTwistLimit(EAngularConstraintMotion, float Degrees) { StandInProfile().StandInLimits.Z = Degrees; }
	void SetDisableCollision(bool bDisable) { StandInProfile().bStandInCollides = !bDisable; }

	FConstraintProfileProperties& StandInProfile() { return ConstraintInstance.ProfileInstance; }

	FConstraintInstance ConstraintInstance;
	TArray<UPrimitiveComponent*> StandInBodies;
};
