#pragma once

#include "UObject/Object.h"

class ULandscapeLayerInfoObject;

class ULandscapeComponent : public UObject
{
public:
	FIntPoint GetSectionBase() const { return StandInBase; }

	int32 ComponentSizeQuads = 0;

	FIntPoint StandInBase = {0, 0};
	TArray<uint16> StandInHeights;
	/** Empty if no hole is painted. It has two subsections a side, so the middle row and column come twice. */
	TArray<uint8> StandInVisibility;
};
