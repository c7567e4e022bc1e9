#pragma once

#include "Components/ActorComponent.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/UObjectGlobals.h"

namespace EWorldType
{
enum Type
{
	Game
};
}

class APlayerController;

struct FURL
{
	int32 Port = 7777;
};

struct FConstPlayerControllerIterator
{
	explicit operator bool() const { return StandInAt < StandInAll.Num(); }
	void operator++() { ++StandInAt; }
	const TWeakObjectPtr<APlayerController>* operator->() const { return &StandInAll[StandInAt]; }

	TArray<TWeakObjectPtr<APlayerController>> StandInAll;
	int32 StandInAt = 0;
};

struct FWorldDelegates
{
	static inline TMulticastDelegate<UWorld*, ELevelTick, float> OnWorldPostActorTick;
};

inline uint64 GFrameCounter = 0;

class UWorld : public UObject
{
public:
	static UWorld* CreateWorld(EWorldType::Type, bool) { return NewObject<UWorld>(nullptr, L"World"); }
	void DestroyWorld(bool);
	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	float GetGravityZ() const { return -980.0f; }

	template <typename T>
	T* SpawnActor()
	{
		return NewObject<T>(this);
	}

	template <typename T>
	T* GetSubsystem() const
	{
		for (UWorldSubsystem* const Subsystem : StandInSubsystems)
		{
			if (Cast<T>(Subsystem))
			{
				return Cast<T>(Subsystem);
			}
		}
		StandInSubsystems.Add(NewObject<T>(GetWorld()));
		return Cast<T>(StandInSubsystems.Last());
	}

	FConstPlayerControllerIterator GetPlayerControllerIterator() const;
	void InitializeActorsForPlay(const FURL&) { bStandInIsPlaying = true; }
	/** It opens no socket. */
	bool Listen(FURL&) { return StandInNetMode = NM_ListenServer, true; }
	void Tick(ELevelTick, float Seconds) { StandInTick(Seconds); }

	/** Moves bodies, ticks components, and then ends the frame. */
	void StandInTick(float Seconds, int32 Frames = 1);

	TArray<FVector> ViewLocationsRenderedLastFrame;

	struct FStandInLine
	{
		FVector Start, End;
		FColor Color;
	};

	/** The debug lines of the latest frame. */
	mutable TArray<FStandInLine> StandInLines;
	mutable TArray<UWorldSubsystem*> StandInSubsystems;
	ENetMode StandInNetMode = NM_Standalone;
	bool bStandInIsPlaying = false;
};
