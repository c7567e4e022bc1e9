#pragma once

#include "GameFramework/Actor.h"

class ULandscapeInfo;

class ALandscapeProxy : public AActor
{
public:
	ULandscapeInfo* GetLandscapeInfo() const { return StandInInfo; }
	FTransform LandscapeActorToWorld() const { return StandInTransform; }

	ULandscapeInfo* StandInInfo = nullptr;
	FTransform StandInTransform;
};
