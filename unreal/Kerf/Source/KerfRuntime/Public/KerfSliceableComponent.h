#pragma once

#include "CoreMinimal.h"
#include "KerfCutLog.h"
#include "KerfMeshAsset.h"
#include "KerfSliceTypes.h"
#include "ProceduralMeshComponent.h"
#include "KerfSliceableComponent.generated.h"

namespace Kerf
{
class FHistory;
}

/**
 * A mesh whose cuts replicate. The server cuts it and its pieces with the usual nodes, and sends each plane, stroke or
 * seed, from which every machine makes the same pieces.
 */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfSliceableComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UKerfSliceableComponent(const FObjectInitializer& ObjectInitializer);

	/** What it starts as. Without an asset or a mesh, it starts as the sections that it has when play begins. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UKerfMeshAsset> SourceAsset = nullptr;

	/** Used if there is no asset. It needs CPU access, and a dedicated server has no render data. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UStaticMesh> SourceMesh = nullptr;

	/** For every cut, in place of the node's. Equal on every machine. Lengths and volumes are before the scale. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	FKerfSliceOptions Options;

	/** Sends where the simulating pieces are, ten times a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bReplicateMotion = false;

	/** On every machine, after each cut. A late joiner gets one for each earlier cut, or else On Restored. */
	UPROPERTY(BlueprintAssignable, Category = "Kerf")
	FKerfSliceEvent OnCut;

	/** All the pieces have been replaced by those of a stored state. */
	UPROPERTY(BlueprintAssignable, Category = "Kerf")
	FKerfRestoreEvent OnRestored;

	/** Destroys a piece on every machine. This component itself is emptied instead. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Slicing")
	bool RemovePiece(UProceduralMeshComponent* Piece);

	/** This component is piece 0. Null if there is no such piece. */
	UFUNCTION(BlueprintPure, Category = "Kerf|Slicing")
	UProceduralMeshComponent* GetPiece(int32 Id);

	/** -1 if it is no piece of this component. */
	UFUNCTION(BlueprintPure, Category = "Kerf|Slicing")
	int32 GetPieceId(const UProceduralMeshComponent* Piece) const;

	/** Makes the cuts that have arrived. Call it only if you fill the sections yourself after play has begun. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Slicing")
	void CatchUp();

	/** The pieces with their places and velocities, for a saved game. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Slicing")
	bool SaveState(TArray<uint8>& State);

	/** Replaces the pieces, on every machine. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Slicing")
	bool RestoreState(const TArray<uint8>& State);

	virtual void BeginPlay() override;
	virtual void OnComponentDestroyed(bool bDestroyingHierarchy) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& Event) override;
#endif

private:
	friend class Kerf::FHistory;

	UFUNCTION()
	void OnRep_Log();

	UFUNCTION(NetMulticast, Reliable)
	void MulticastRecord(const FKerfCutRecord& Part);
	void MulticastRecord_Implementation(const FKerfCutRecord& Part);

	void LoadSource();
	TSharedPtr<Kerf::FHistory> GetHistory();

	UPROPERTY(Transient, ReplicatedUsing = OnRep_Log)
	FKerfCutLog Log;

	TSharedPtr<Kerf::FHistory> History;
};
