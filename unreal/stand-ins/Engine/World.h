#pragma once

#include "Subsystems/WorldSubsystem.h"
#include "UObject/UObjectGlobals.h"

namespace EWorldType
{
enum Type
{
	Game
};
}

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

	/** The plugin has one. */
	template <typename T>
	T* GetSubsystem() const
	{
		StandInSubsystem = StandInSubsystem ? StandInSubsystem : NewObject<T>(GetWorld());
		return static_cast<T*>(StandInSubsystem);
	}

	void StandInTick(float Seconds, int32 Frames = 1);

	mutable UWorldSubsystem* StandInSubsystem = nullptr;
	bool bStandInIsPlaying = false;
};
