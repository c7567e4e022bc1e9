#pragma once

#include "UObject/Object.h"

class ULandscapeComponent : public UObject
{
public:
	FIntPoint GetSectionBase() const { return StandInBase; }

	int32 ComponentSizeQuads = 0;

	FIntPoint StandInBase = {0, 0};
	TArray<uint16> StandInHeights;
};
