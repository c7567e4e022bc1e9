#pragma once

#include "GameFramework/Actor.h"

class ULandscapeInfo;
class ULandscapeLayerInfoObject;

class ALandscapeProxy : public AActor
{
public:
	ULandscapeInfo* GetLandscapeInfo() const { return StandInInfo; }
	FTransform LandscapeActorToWorld() const { return StandInTransform; }

	static inline ULandscapeLayerInfoObject* VisibilityLayer = nullptr;

	ULandscapeInfo* StandInInfo = nullptr;
	FTransform StandInTransform;
};
