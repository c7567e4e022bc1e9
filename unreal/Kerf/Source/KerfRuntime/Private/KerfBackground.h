#pragma once

#include "CoreMinimal.h"

namespace Kerf
{
/** Runs Work on a worker, which must touch no UObject, and then Finish on the game thread. */
void RunInBackground(TFunction<void()> Work, TFunction<void()> Finish);

/** Returns once no worker is in the module's code. */
void WaitForBackgroundWork();
}
