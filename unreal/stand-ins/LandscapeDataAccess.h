#pragma once

#include "LandscapeComponent.h"

struct FLandscapeComponentDataInterface
{
	FLandscapeComponentDataInterface(ULandscapeComponent* InComponent, int32, bool) : Component(InComponent) {}
	uint16 GetHeight(int32 X, int32 Y) const
	{
		return Component->StandInHeights[Y * (Component->ComponentSizeQuads + 1) + X];
	}

	ULandscapeComponent* Component;
};
