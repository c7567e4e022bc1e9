#pragma once

#include "Engine/World.h"

struct FWorldContext
{
	void SetCurrentWorld(UWorld*) {}
};

class UEngine
{
public:
	FWorldContext CreateNewWorldContext(EWorldType::Type) { return {}; }
	void DestroyWorldContext(UWorld*) {}
};

extern UEngine* GEngine;
