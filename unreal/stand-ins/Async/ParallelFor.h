#pragma once

#include "CoreMinimal.h"

void ParallelFor(int32 Count, TFunctionRef<void(int32)> Body);
