// The shapes of one component that cloth stays outside of.
#pragma once

#include "Components/PrimitiveComponent.h"
#include "CoreMinimal.h"
#include "KerfApi.h"
#include "KerfCollision.h"

namespace Kerf
{
class FClothColliders
{
public:
	bool Create(UPrimitiveComponent& Component);

	/** Moves the shapes to where their bones are now. False once the component is gone. */
	bool Follow(bool bTeleport);

	/** Reads a procedural mesh's hulls again if they have changed, as a cut changes them. True if so. */
	bool Refresh();

	bool IsOf(const UPrimitiveComponent* Component) const { return Owner.Get() == Component; }
	void AppendTo(TArray<KerfCollider>& All) const;

private:
	struct FPlaced
	{
		FOwnedCollider Collider;
		FTransform ToBone;
		/** None for the component itself. */
		FName Bone;
		bool bIsYUp = false;
	};

	bool Add(KerfColliderDesc& Desc, const FTransform& ToBone, FName Bone);
	bool AddHull(const TArray<FVector>& Points, const FTransform& ToBone, FName Bone);
	bool AddOwnHulls(const FHullPoints& Hulls);
	bool AddBody(const FBodyShapes& Placed);

	TWeakObjectPtr<UPrimitiveComponent> Owner;
	TArray<FPlaced> Shapes;
	/** Of the hulls, if they are a procedural mesh's. */
	uint64 Fingerprint = 0;
	bool bHasOwnHulls = false;
};
}
