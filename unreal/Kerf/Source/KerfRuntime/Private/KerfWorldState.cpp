#include "KerfWorldState.h"

#include "GameFramework/Actor.h"
#include "KerfHistory.h"
#include "KerfStreamComponent.h"
#include "KerfWorldSubsystem.h"

void UKerfWorldSubsystem::Deinitialize()
{
	State.Reset();
	Super::Deinitialize();
}

namespace Kerf
{
FWorldState* FWorldState::Of(const UObject& Object)
{
	const UWorld* const World = Object.GetWorld();
	UKerfWorldSubsystem* const Subsystem = World ? World->GetSubsystem<UKerfWorldSubsystem>() : nullptr;
	if (Subsystem && !Subsystem->State.IsValid())
	{
		Subsystem->State = MakeShared<FWorldState>();
	}
	return Subsystem ? Subsystem->State.Get() : nullptr;
}

void FWorldState::EndFrameOf(UWorld& World, float Seconds)
{
	const UKerfWorldSubsystem* const Subsystem = World.GetSubsystem<UKerfWorldSubsystem>();
	if (const TSharedPtr<FWorldState> State = Subsystem ? Subsystem->State : TSharedPtr<FWorldState>())
	{
		State->EndFrame(World, *Subsystem, Seconds);
	}
}

void FWorldState::AtFrameEnd(const UObject& Object, TFunction<void()> Action)
{
	if (FWorldState* const State = Of(Object))
	{
		State->Actions.Add(MoveTemp(Action));
	}
	else
	{
		Action();
	}
}

void FWorldState::EndFrame(UWorld& World, const UKerfWorldSubsystem& Budgets, float Seconds)
{
	Time += Seconds;
	Histories.RemoveAll([](const TWeakPtr<FHistory>& History) { return !History.Pin().IsValid(); });
	// By number, as an event may add to the list.
	for (int32 Index = 0; Index < Histories.Num(); ++Index)
	{
		if (const TSharedPtr<FHistory> History = Histories[Index].Pin())
		{
			History->Tick(Seconds);
		}
	}
	ExpireDebris(Budgets.MaxDebris);
	if (Histories.Num() > 0)
	{
		UKerfStreamComponent::ServeAll(World, Budgets.StateBytesPerSecond * Seconds);
	}
	// Last, which gives the workers that they wait for the most time.
	const TArray<TFunction<void()>> Due = MoveTemp(Actions);
	for (const TFunction<void()>& Action : Due)
	{
		Action();
	}
}

void FWorldState::AddDebris(
	UProceduralMeshComponent& Piece, const TWeakPtr<FHistory>& History, float Lifetime, bool bIsActor)
{
	Debris.Add(FDebris{&Piece, History, Lifetime > 0.0f ? Time + Lifetime : MAX_flt, bIsActor});
}

void DestroyPiece(UProceduralMeshComponent& Piece, bool bIsActor)
{
	if (bIsActor && Piece.GetOwner())
	{
		Piece.GetOwner()->Destroy();
	}
	else
	{
		Piece.DestroyComponent();
	}
}

void FWorldState::ExpireDebris(int32 MaxDebris)
{
	Debris.RemoveAll([](const FDebris& Entry) { return !Entry.Piece.IsValid(); });
	const int32 Excess = Debris.Num() - FMath::Max(MaxDebris, 0);
	TArray<FDebris> Due;
	for (int32 Index = 0; Index < Debris.Num(); ++Index)
	{
		if (Index < Excess || Debris[Index].End <= Time)
		{
			Due.Add(Debris[Index]);
		}
	}
	// One record takes all that a component loses in this frame.
	for (int32 Index = 0; Index < Due.Num(); ++Index)
	{
		const TSharedPtr<FHistory> History = Due[Index].History.Pin();
		UProceduralMeshComponent* const Piece = Due[Index].Piece.Get();
		if (Piece && !(History.IsValid() && History->IsPlaying()))
		{
			DestroyPiece(*Piece, Due[Index].bIsActor);
		}
		else if (Piece && History->IsOnServer())
		{
			TArray<const UProceduralMeshComponent*> Pieces;
			for (int32 Other = Index; Other < Due.Num(); ++Other)
			{
				if (Due[Other].History.Pin() == History && Due[Other].Piece.IsValid())
				{
					Pieces.Add(Due[Other].Piece.Get());
				}
			}
			History->Remove(Pieces);
		}
	}
}
}
