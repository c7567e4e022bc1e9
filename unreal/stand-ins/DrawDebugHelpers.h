#pragma once

#include "Engine/World.h"

#define ENABLE_DRAW_DEBUG (!UE_BUILD_SHIPPING)

enum ESceneDepthPriorityGroup
{
	SDPG_World,
	SDPG_Foreground,
};

#if ENABLE_DRAW_DEBUG
inline void DrawDebugLine(const UWorld* World, const FVector& Start, const FVector& End, const FColor& Color,
	bool bIsPersistent, float LifeTime, uint8)
{
	check(!bIsPersistent && LifeTime < 0);
	World->StandInLines.Add({Start, End, Color});
}
#endif
