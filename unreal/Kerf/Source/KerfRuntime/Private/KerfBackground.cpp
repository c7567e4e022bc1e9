#include "KerfBackground.h"

#include "Async/Async.h"
#include "HAL/PlatformProcess.h"

#include <atomic>

namespace Kerf
{
static std::atomic<int32> RunningWork{0};

void RunInBackground(TFunction<void()> Work, TFunction<void()> Finish)
{
	++RunningWork;
	AsyncTask(ENamedThreads::AnyBackgroundThreadNormalTask,
		[First = MoveTemp(Work), Then = MoveTemp(Finish)]() mutable
		{
			First();
			First = nullptr;
			AsyncTask(ENamedThreads::GameThread, MoveTemp(Then));
			--RunningWork;
		});
}

void WaitForBackgroundWork()
{
	while (RunningWork.load() > 0)
	{
		FPlatformProcess::Sleep(0.001f);
	}
}
}
