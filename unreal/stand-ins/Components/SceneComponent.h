#pragma once

#include "Components/ActorComponent.h"

enum class EUpdateTransformFlags
{
	None
};

enum class ETeleportType
{
	None,
	TeleportPhysics,
};

enum class FAttachmentTransformRules
{
	KeepWorldTransform,
	SnapToTargetIncludingScale,
};

enum class FDetachmentTransformRules
{
	KeepWorldTransform
};

struct FHitResult;

class USceneComponent : public UActorComponent
{
public:
	const FTransform& GetComponentTransform() const { return ComponentToWorld; }
	void SetWorldTransform(const FTransform& Transform, bool bSweep = false, FHitResult* Hit = nullptr,
		ETeleportType Teleport = ETeleportType::None);
	void SetWorldLocation(FVector Location);
	void SetRelativeTransform(const FTransform& Transform);
	void SetupAttachment(USceneComponent* Parent);
	bool AttachToComponent(USceneComponent* Parent, FAttachmentTransformRules Rules, FName Socket = NAME_None);
	void DetachFromComponent(FDetachmentTransformRules)
	{
		AttachToComponent(nullptr, FAttachmentTransformRules::KeepWorldTransform);
	}
	USceneComponent* GetAttachParent() const { return AttachParent.Get(); }
	FName GetAttachSocketName() const { return AttachSocket; }
	void GetChildrenComponents(bool bIncludeAllDescendants, TArray<USceneComponent*>& Children) const;
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	void SetVisibility(bool bInVisible) { bVisible = bInVisible; }
	bool IsVisible() const { return bVisible; }
	bool GetVisibleFlag() const { return bVisible; }
	FVector GetComponentVelocity() const { return ComponentVelocity; }
	virtual bool DoesSocketExist(FName) const { return false; }
	virtual FTransform GetSocketTransform(FName) const { return ComponentToWorld; }

	FVector GetSocketLocation(FName Name) const { return GetSocketTransform(Name).GetTranslation(); }

	TMulticastDelegate<USceneComponent*, EUpdateTransformFlags, ETeleportType> TransformUpdated;
	FBoxSphereBounds Bounds;
	FVector ComponentVelocity = FVector(0.0);
	bool bUseAttachParentBound = false;

	FBox StandInLocalBox;

protected:
	void UpdateBounds();

private:
	void SetParent(USceneComponent* Parent, FName Socket);
	FTransform ParentToWorld() const;

	FTransform ComponentToWorld, StandInRelative;
	TWeakObjectPtr<USceneComponent> AttachParent;
	TArray<TWeakObjectPtr<USceneComponent>> AttachChildren;
	FName AttachSocket;
	bool bVisible = true;
};
