#pragma once

#include "CoreMinimal.h"

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#define CPUPROFILERTRACE_ENABLED (!UE_BUILD_SHIPPING)

#if CPUPROFILERTRACE_ENABLED
inline std::atomic<bool> CpuChannel{false};
/** Switches the channel each time that it has been asked. */
inline bool bStandInChannelFlickers = false;
#define UE_TRACE_CHANNELEXPR_IS_ENABLED(Channel) \
	(bStandInChannelFlickers ? (Channel).exchange(!(Channel)) : (Channel).load())

/** As in the engine, a type that is made while the channel is off has no name, and events do not ask the channel. */
struct FCpuProfilerTrace
{
	static uint32 OutputEventType(const char* Name)
	{
		const std::lock_guard<std::mutex> Lock(StandInMutex);
		StandInTypes.push_back(CpuChannel ? Name : "");
		return static_cast<uint32>(StandInTypes.size());
	}

	static void OutputBeginEvent(uint32 Type)
	{
		const std::lock_guard<std::mutex> Lock(StandInMutex);
		check(Type >= 1 && Type <= StandInTypes.size());
		StandInEvents.push_back(StandInTypes[Type - 1]);
		++StandInDepths[std::this_thread::get_id()];
	}

	static void OutputEndEvent()
	{
		const std::lock_guard<std::mutex> Lock(StandInMutex);
		check(StandInDepths[std::this_thread::get_id()]-- > 0);
	}

	static inline std::mutex StandInMutex;
	static inline std::vector<std::string> StandInTypes, StandInEvents;
	static inline std::map<std::thread::id, int32> StandInDepths;
};
#endif
