#pragma once

#include "UObject/Object.h"

class UBlueprintAsyncActionBase : public UObject
{
public:
	virtual void Activate() {}
	virtual void RegisterWithGameInstance(const UObject*) {}
	virtual void SetReadyToDestroy() { bStandInIsGarbage = true; }
};
