// What happens at the end of a world's frame, once its actors have ticked.
#pragma once

#include "CoreMinimal.h"
#include "Engine/World.h"
#include "ProceduralMeshComponent.h"

class UKerfWorldSubsystem;

namespace Kerf
{
class FHistory;

class FWorldState
{
public:
	/** Made on first use. Null where the world has no subsystems, as in a preview. */
	static FWorldState* Of(const UObject& Object);

	static void EndFrameOf(UWorld& World, float Seconds);

	/** Runs it at the end of this frame, or at once where there is no such state. */
	static void AtFrameEnd(const UObject& Object, TFunction<void()> Action);

	/** A lifetime of zero is endless. */
	void AddDebris(UProceduralMeshComponent& Piece, const TWeakPtr<FHistory>& History, float Lifetime, bool bIsActor);

	/** Those that have been cut. */
	TArray<TWeakPtr<FHistory>> Histories;

private:
	struct FDebris
	{
		TWeakObjectPtr<UProceduralMeshComponent> Piece;
		TWeakPtr<FHistory> History;
		double End = 0.0;
		bool bIsActor = false;
	};

	void EndFrame(UWorld& World, const UKerfWorldSubsystem& Budgets, float Seconds);
	void ExpireDebris(int32 MaxDebris);

	TArray<TFunction<void()>> Actions;
	/** The oldest first. */
	TArray<FDebris> Debris;
	double Time = 0.0;
};

/** With its actor, if it has one of its own. */
void DestroyPiece(UProceduralMeshComponent& Piece, bool bIsActor);
}
