#pragma once

#include "CoreMinimal.h"

class IModuleInterface
{
public:
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
	virtual bool SupportsDynamicReloading() { return true; }
};

IModuleInterface& StandInModule();

#define IMPLEMENT_MODULE(Class, Name) \
	IModuleInterface& StandInModule() \
	{ \
		static Class Module; \
		return Module; \
	}
