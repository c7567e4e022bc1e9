#pragma once

#include "CoreMinimal.h"
#include "KerfMorphAsset.h"
#include "KerfSliceTypes.h"
#include "ProceduralMeshComponent.h"
#include "KerfSkinnedComponent.generated.h"

class USkeletalMeshComponent;
struct FKerfCutRecord;

namespace Kerf
{
class FCharacterSet;
struct FCuts;
class FRider;
struct FSkin;
}

/**
 * A character, or a piece of one, that follows a skeletal mesh's bones and morph targets. A worker poses it on the
 * frames on which it is seen. A plane or a blade cuts it in its pose, into components of this class that keep
 * animating.
 */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfSkinnedComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UKerfSkinnedComponent(const FObjectInitializer& ObjectInitializer);

	/** Copy Character takes the morph targets from here if it is set, and else from the mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TObjectPtr<UKerfMorphAsset> MorphAsset = nullptr;

	/** If there are any, only these are copied. Each costs 24 bytes a vertex. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<FName> MorphTargets;

	/** Copies a skeletal mesh whose LOD has CPU access, moves to it and follows its pose. Hiding it is up to you. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool CopyCharacter(USkeletalMeshComponent* Character, int32 LOD = 0);

	/** Follows another component with the same bones, such as a ragdoll made for this piece. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool FollowCharacter(USkeletalMeshComponent* Character);

	/** The bones that it holds, for a ragdoll. A cut gives each bone to the one piece in which it weighs most. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool GetBones(TArray<FName>& Bones);

	/** Stops animating and leaves the character. With hulls it can then simulate physics; zero makes none. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool Freeze(int32 MaxHulls = 1);

	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void OnComponentDestroyed(bool bDestroyingHierarchy) override;
	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	friend class Kerf::FCharacterSet;
	friend struct Kerf::FCuts;
	friend struct Kerf::FSkin;

	bool IsAnimating();
	void DropSkin();
	/** At once, whether or not it is seen. */
	void ShowPose();
	bool CutInPose(const FKerfCutRecord& Record, const FKerfSliceOptions& Options, FKerfSliceResult& Result);

	TSharedPtr<Kerf::FSkin> Skin;
	/** The attachments that came off with it. It may outlive its character, so it keeps them itself. */
	TArray<TSharedPtr<Kerf::FRider>> Riders;
};
