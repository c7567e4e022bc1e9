#pragma once

#include "CoreMinimal.h"

namespace ENamedThreads
{
enum Type
{
	GameThread,
	AnyBackgroundThreadNormalTask,
};
}

void AsyncTask(ENamedThreads::Type Thread, TFunction<void()> Function);
