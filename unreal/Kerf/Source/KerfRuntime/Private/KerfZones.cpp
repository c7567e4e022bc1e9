#include "KerfZones.h"

#include "KerfApi.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"

#include <atomic>
#include <mutex>

namespace Kerf
{
#if CPUPROFILERTRACE_ENABLED
/** Read ahead, as a hook must not call the library. */
static TArray<const char*> ZoneNames;
static TArray<uint32> ZoneTypes;
static std::atomic<bool> bHasZoneTypes{false};
static std::mutex ZoneTypesMutex;

/** The trace drops the name of a type that is made while its channel is off. So all are made when it is first on. */
static bool IsTracing()
{
	if (!UE_TRACE_CHANNELEXPR_IS_ENABLED(CpuChannel))
	{
		return false;
	}
	if (!bHasZoneTypes.load())
	{
		const std::lock_guard<std::mutex> Lock(ZoneTypesMutex);
		while (ZoneTypes.Num() < ZoneNames.Num())
		{
			ZoneTypes.Add(FCpuProfilerTrace::OutputEventType(ZoneNames[ZoneTypes.Num()]));
		}
		bHasZoneTypes.store(true);
	}
	return true;
}

static uint64_t BeginZone(void*, uint32_t Zone)
{
	if (!IsTracing())
	{
		return 0;
	}
	FCpuProfilerTrace::OutputBeginEvent(ZoneTypes[static_cast<int32>(Zone)]);
	return 1;
}

/** It goes by what the beginning did, since the channel may have been switched meanwhile. */
static void EndZone(void*, uint32_t, uint64_t HasBegun)
{
	if (HasBegun != 0)
	{
		FCpuProfilerTrace::OutputEndEvent();
	}
}

void StartTracingZones()
{
	bHasZoneTypes.store(false);
	ZoneTypes.Reset();
	ZoneNames.Reset();
	for (uint32 Zone = 0; Api().zone_name(Zone); ++Zone)
	{
		ZoneNames.Add(Api().zone_name(Zone));
	}
	IsTracing();
	Ok(Api().profiler_set(&BeginZone, &EndZone, nullptr));
}

void StopTracingZones()
{
	// The library stays loaded, and must not call into a module that is gone.
	Api().profiler_set(nullptr, nullptr, nullptr);
}
#else
void StartTracingZones() {}

void StopTracingZones() {}
#endif
}
