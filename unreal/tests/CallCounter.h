#pragma once

#include "KerfApi.h"
#include "StandIn/Control.h"

#include <thread>

/** Counts the calls of one of the library's functions, by taking its place in the plugin's table. */
template <auto Member>
struct TCallCounter
{
	TCallCounter()
	{
		GameThread = std::this_thread::get_id();
		OnWorkers = OnGameThread = 0;
		Real = std::exchange(Slot(),
			[](auto... Given)
			{
				++(std::this_thread::get_id() == GameThread ? OnGameThread : OnWorkers);
				return Real(Given...);
			});
	}

	~TCallCounter()
	{
		StandIn::JoinWorkers();
		Slot() = Real;
	}

	static auto& Slot() { return const_cast<Kerf::FApi&>(Kerf::Api()).*Member; }

	static inline std::remove_reference_t<decltype(Kerf::FApi().*Member)> Real;
	static inline std::thread::id GameThread;
	static inline std::atomic<int32> OnWorkers, OnGameThread;
};
