#pragma once

#include "LandscapeComponent.h"

class ULandscapeInfo : public UObject
{
public:
	bool GetLandscapeExtent(int32& MinX, int32& MinY, int32& MaxX, int32& MaxY) const;

	TMap<FIntPoint, ULandscapeComponent*> XYtoComponentMap;
};
