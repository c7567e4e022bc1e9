#pragma once

#include "UObject/Object.h"

class AActor;

enum ELevelTick
{
	LEVELTICK_All
};

enum ETickingGroup
{
	TG_DuringPhysics,
	TG_PostPhysics,
};

enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
};

namespace EEndPlayReason
{
enum Type
{
	Destroyed,
	RemovedFromWorld,
};
}

struct FActorComponentTickFunction
{
	bool bCanEverTick = false;
	ETickingGroup TickGroup = TG_DuringPhysics;
};

class UActorComponent : public UObject
{
public:
	UActorComponent() = default;
	explicit UActorComponent(const FObjectInitializer&) {}

	AActor* GetOwner() const;
	void RegisterComponent() { RegisterComponentWithWorld(GetWorld()); }
	void RegisterComponentWithWorld(UWorld* World);
	void DestroyComponent();
	bool IsRegistered() const { return bRegistered; }
	bool HasBegunPlay() const { return bHasBegunPlay; }
	bool GetIsReplicated() const { return bReplicates; }
	ENetMode GetNetMode() const;
	bool CanEverAffectNavigation() const { return bAffectsNavigation; }
	void SetCanEverAffectNavigation(bool bAffects) { bAffectsNavigation = bAffects; }
	void AddTickPrerequisiteComponent(UActorComponent* Other) { StandInTicksAfter.Add(Other); }

	virtual void StandInSimulate(float) {}
	virtual void BeginPlay() { bHasBegunPlay = true; }
	virtual void EndPlay(const EEndPlayReason::Type) { bHasBegunPlay = false; }
	virtual void OnComponentDestroyed(bool) {}
	virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction*) { check(bRegistered); }

	FActorComponentTickFunction PrimaryComponentTick;
	TArray<UActorComponent*> StandInTicksAfter;
	/** Its collision has changed since navigation last read it. */
	bool bStandInIsNavigationStale = false;

protected:
	void SetIsReplicatedByDefault(bool bInReplicates) { bReplicates = bInReplicates; }

private:
	bool bRegistered = false, bHasBegunPlay = false, bReplicates = false, bAffectsNavigation = true;
};
