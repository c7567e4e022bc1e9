#pragma once

#include "UObject/Object.h"

class UWorldSubsystem : public UObject
{
public:
	virtual void Deinitialize() {}
};
