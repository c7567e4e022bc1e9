#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "KerfCutLog.h"
#include "KerfSliceTypes.h"
#include "KerfBreakableComponent.generated.h"

namespace Kerf
{
class FHistory;
class FPieceSet;
}

/** What becomes of the pieces that come off. Their number is limited in the Kerf World Subsystem. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfDebrisOptions
{
	GENERATED_BODY()

	/** In seconds. Zero is endless. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Lifetime = 30.0f;

	/** Gives each piece an actor of its own, so that it outlives the one that it came from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bAreActors = false;
};

/**
 * What destructibles and characters share. The actor's real mesh is drawn until the first cut, and pieces from then on.
 * Only the server may cut. Its cuts replicate if the actor does.
 */
UCLASS(Abstract)
class KERFRUNTIME_API UKerfBreakableComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UKerfBreakableComponent(const FObjectInitializer& ObjectInitializer);

	/** The name of the actor's mesh component. With none it is the first of its kind, by name. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	FName MeshName;

	/** For every cut of it and of its pieces. Equal on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	FKerfSliceOptions Options;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FKerfDebrisOptions Debris;

	/** Sends where the simulating pieces are, ten times a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bReplicateMotion = false;

	/** On every machine, for each piece that a cut makes or changes, and for each that falls. */
	UPROPERTY(BlueprintAssignable, Category = "Kerf")
	FKerfPieceEvent OnPiece;

	/** After On Piece, once for the whole cut. */
	UPROPERTY(BlueprintAssignable, Category = "Kerf")
	FKerfSliceEvent OnCut;

	/** All the pieces have been replaced by those of a stored state. */
	UPROPERTY(BlueprintAssignable, Category = "Kerf")
	FKerfRestoreEvent OnRestored;

	/** Reads the real mesh now, so that the first cut need not. Nothing shows of it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool PrepareCuts();

	/** Destroys a piece on every machine. What only it held up falls. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool RemovePiece(UProceduralMeshComponent* Piece);

	/** There are none before the first cut. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Destruction")
	TArray<UProceduralMeshComponent*> GetPieces();

	/** Null if there is no such piece. */
	UFUNCTION(BlueprintPure, Category = "Kerf|Destruction")
	UProceduralMeshComponent* GetPiece(int32 Id) const;

	/** -1 if it is no piece of this component. */
	UFUNCTION(BlueprintPure, Category = "Kerf|Destruction")
	int32 GetPieceId(const UProceduralMeshComponent* Piece) const;

	/** The pieces with their places and velocities, for a saved game. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Destruction")
	bool SaveState(TArray<uint8>& State);

	/** Replaces the pieces, on every machine. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool RestoreState(const TArray<uint8>& State);

	virtual void BeginPlay() override;
	virtual void OnComponentDestroyed(bool bDestroyingHierarchy) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual TSharedPtr<Kerf::FPieceSet> NewSet();

	/** Runs a node that cuts. Make is given the frame, and the count of records so far. */
	bool Cut(const TCHAR* Node, const UPrimitiveComponent* Piece,
		TFunctionRef<FKerfCutRecord(const FTransform&, int32)> Make, FKerfSliceResult& Result);

private:
	friend class Kerf::FHistory;

	UFUNCTION()
	void OnRep_Log();

	UFUNCTION(NetMulticast, Reliable)
	void MulticastRecord(const FKerfCutRecord& Part);
	void MulticastRecord_Implementation(const FKerfCutRecord& Part);

	TSharedPtr<Kerf::FHistory> GetHistory();

	UPROPERTY(Transient, ReplicatedUsing = OnRep_Log)
	FKerfCutLog Log;

	TSharedPtr<Kerf::FHistory> History;
};
