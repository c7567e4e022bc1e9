// How tests drive the stand-ins.
#pragma once

#include "CoreMinimal.h"

#include <atomic>

namespace StandIn
{
extern TArray<FString> LogLines;
extern FString PluginFolder, ContentFolder;
/** Blocks from FMemory::Malloc that have not been freed. */
extern std::atomic<int64> LiveBlocks;

/** Takes a multicast to the copies of the object that clients have. */
inline void (*OnMulticast)(UObject& From, const TFunction<void(UObject&)>& Receive) = nullptr;

/** Every object that has not been collected, oldest first. */
TArray<UObject*> AllObjects();

/** Deletes what was destroyed. Nothing is traced, and pointers to it are left as they are. */
void CollectGarbage();

/** Waits for the workers that are running, and leaves what they sent to the game thread in its queue. */
void JoinWorkers();

/** Runs workers and the game thread's queue until both are idle. */
void FinishTasks();
}
