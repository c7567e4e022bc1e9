// The bodies of a severed limb: the physics asset's, as the cut has trimmed them.
#pragma once

#include "CoreMinimal.h"
#include "KerfPieces.h"
#include "KerfRig.h"

class UPhysicsAsset;
class UPhysicsConstraintComponent;

namespace Kerf
{
/** The limb's component is its first body. The others are hidden components, which start with its transform. */
class FRagdoll
{
public:
	/** Gives the part the first body's hulls. */
	bool Plan(const FRig& Rig, const FPose& Pose, FPart& Part);

	/** Once the limb is registered, makes all its bodies simulate, on the joints of the asset if there is one. */
	void Release(const FRig& Rig, const FKerfPiece& Limb, const UPhysicsAsset* Asset);

	void ReadPose(const UProceduralMeshComponent& Limb, FPose& Pose) const;

	/** Null is the limb itself. */
	UProceduralMeshComponent* BodyOf(int32 Joint) const { return Bodies[BodyOfJoint[Joint]].Component.Get(); }

	/** Takes the other bodies along, before the limb is put there. */
	void Move(const UProceduralMeshComponent& Limb, const FTransform& ToWorld) const;

	void Destroy();

	/** Of all its bodies. */
	double Mass = 0.0;

private:
	struct FBody
	{
		int32 Joint = 0;
		FHullPoints Hulls;
		double Volume = 0.0;
		TWeakObjectPtr<UProceduralMeshComponent> Component;
		TWeakObjectPtr<UActorComponent> Constraint;
	};

	/** From a joint's space to the limb's, as it came off. */
	FMatrix RestOf(const FRig& Rig, int32 Joint) const { return Rig.BindOf(Joint) * FMatrix(Rest.Joints[Joint]); }
	/** False if the asset does not join those two. */
	bool CopyLimits(const FRig& Rig, const UPhysicsAsset& Asset, int32 Child, int32 Parent, const FVector& Scale,
		UPhysicsConstraintComponent& Constraint) const;

	FPose Rest;
	/** By ascending joint, so a parent comes first. */
	TArray<FBody> Bodies;
	TArray<int32> BodyOfJoint;
};
}
