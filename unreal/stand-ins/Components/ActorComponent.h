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

struct FActorComponentTickFunction
{
	bool bCanEverTick = false;
	ETickingGroup TickGroup = TG_DuringPhysics;
};

class UActorComponent : public UObject
{
public:
	AActor* GetOwner() const;
	void RegisterComponent() { RegisterComponentWithWorld(GetWorld()); }
	void RegisterComponentWithWorld(UWorld* World);
	void DestroyComponent();
	bool IsRegistered() const { return bRegistered; }
	bool HasBegunPlay() const { return bHasBegunPlay; }
	bool GetIsReplicated() const { return bReplicates; }
	void AddTickPrerequisiteComponent(UActorComponent* Other) { StandInTicksAfter.Add(Other); }

	virtual void BeginPlay() { bHasBegunPlay = true; }
	virtual void OnComponentDestroyed(bool) {}
	virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction*) { check(bRegistered); }

	FActorComponentTickFunction PrimaryComponentTick;
	TArray<UActorComponent*> StandInTicksAfter;

protected:
	void SetIsReplicatedByDefault(bool bInReplicates) { bReplicates = bInReplicates; }

private:
	bool bRegistered = false, bHasBegunPlay = false, bReplicates = false;
};
