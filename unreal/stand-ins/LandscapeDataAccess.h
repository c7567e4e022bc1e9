#pragma once

#include "LandscapeComponent.h"

struct FLandscapeComponentDataInterface
{
	FLandscapeComponentDataInterface(ULandscapeComponent* InComponent, int32, bool) : Component(InComponent) {}
	uint16 GetHeight(int32 X, int32 Y) const
	{
		return Component->StandInHeights[Y * (Component->ComponentSizeQuads + 1) + X];
	}
	bool GetWeightmapTextureData(ULandscapeLayerInfoObject*, TArray<uint8>& OutData)
	{
		OutData = Component->StandInVisibility;
		return OutData.Num() > 0;
	}
	void VertexXYToTexelXY(int32 X, int32 Y, int32& OutX, int32& OutY) const
	{
		OutX = X + (X > Component->ComponentSizeQuads / 2);
		OutY = Y + (Y > Component->ComponentSizeQuads / 2);
	}
	int32 TexelXYToIndex(int32 X, int32 Y) const { return Y * (Component->ComponentSizeQuads + 2) + X; }

	ULandscapeComponent* Component;
};
