#pragma once

#include "UObject/Object.h"

class UPhysicsConstraintTemplate;
class USkeletalBodySetup;

class UPhysicsAsset : public UObject
{
public:
	TArray<TObjectPtr<USkeletalBodySetup>> SkeletalBodySetups;
	TArray<TObjectPtr<UPhysicsConstraintTemplate>> ConstraintSetup;
};
