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
	FClothColliders();
	~FClothColliders();

	bool Create(UPrimitiveComponent& Component);

	/** Moves the shapes to where their bones are now. False once the component is gone. */
	bool Follow(bool bTeleport);

	/** Reads the shapes again if a cut has changed them. True if so. */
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
	bool AddBody(const FBodyShapes& Placed);
	bool AddShapes(UPrimitiveComponent& Component);
	/** A procedural mesh's, or those of the pieces that stand in a real mesh's place. */
	FHullPoints CurrentHulls() const;
	void OnReplaced(UPrimitiveComponent* Component, const TArray<FName>& Bones);

	TWeakObjectPtr<UPrimitiveComponent> Owner;
	TArray<FPlaced> Shapes;
	/** Of the current hulls, when the shapes were read. */
	uint64 Fingerprint = 0;
	/** The bones whose bodies have given way to pieces. */
	TArray<FName> Replaced;
	bool bIsStale = false;
};
}
