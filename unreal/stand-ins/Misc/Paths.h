#pragma once

#include "CoreMinimal.h"

struct FPaths
{
	template <typename... Parts>
	static FString Combine(const Parts&... Given)
	{
		return FString::Join({FString(Given)...}, L"/");
	}

	static bool IsRelative(const FString& Path) { return (*Path)[0] != L'/'; }
	static FString ConvertRelativePathToFull(const FString& Path);
	static FString GetPath(const FString& Path);
	static FString ProjectContentDir();
	static bool FileExists(const FString& Path);
};
