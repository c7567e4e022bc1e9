// An attachment that is not cut with its character, and shares the fate of its bone.
#pragma once

#include "Components/PrimitiveComponent.h"
#include "CoreMinimal.h"

namespace Kerf
{
class FRider
{
public:
	/** Notes where it hangs on the character. */
	FRider(USceneComponent& InComponent, int32 InBone);

	/** Null once the game has destroyed it or taken it off. It is then left alone. */
	USceneComponent* Get() const;
	bool HasLimb() const { return Limb.IsValid(); }
	bool IsOn(const USceneComponent& Piece) const { return Get() && Limb.Get() == &Piece; }

	/** Attaches it, where it is, to one of a limb's bodies. */
	void Mount(USceneComponent& Piece, USceneComponent& Body);
	/** Puts it back on the character as it was. */
	void Return();
	/** Returns it hidden and without collision. It is not destroyed, since a stored state may bring it back. */
	void Vanish();

	const int32 Bone;

private:
	struct FHidden
	{
		TWeakObjectPtr<USceneComponent> Component;
		bool bWasVisible = false;
		FName Profile;
		ECollisionEnabled::Type Collision = ECollisionEnabled::NoCollision;
	};

	void Reveal();

	TWeakObjectPtr<USceneComponent> Component, Limb;
	/** What it was last attached to here. */
	TWeakObjectPtr<USceneComponent> Carrier;
	/** It and all that hangs on it, while it has vanished. */
	TArray<FHidden> Hidden;

	// Where it hung on the character.
	TWeakObjectPtr<USceneComponent> Parent;
	FName Socket;
	FTransform Relative;
};
}
