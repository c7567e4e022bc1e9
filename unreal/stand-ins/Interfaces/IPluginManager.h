#pragma once

#include "CoreMinimal.h"

class IPlugin
{
public:
	FString GetBaseDir() const;
};

class IPluginManager
{
public:
	static IPluginManager Get() { return {}; }
	TSharedPtr<IPlugin> FindPlugin(const FString& Name) { return Name == L"Kerf" ? MakeShared<IPlugin>() : nullptr; }
};
