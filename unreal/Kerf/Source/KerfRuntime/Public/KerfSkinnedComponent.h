#pragma once

#include "CoreMinimal.h"
#include "KerfSliceTypes.h"
#include "ProceduralMeshComponent.h"
#include "KerfSkinnedComponent.generated.h"

class USkeletalMeshComponent;

namespace Kerf
{
class FCutJob;
struct FSkin;
}

/** A character, or a piece of one, that can be cut and goes on following a skeleton. It is skinned on the CPU. */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfSkinnedComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UKerfSkinnedComponent(const FObjectInitializer& ObjectInitializer);

	/** Copies a skeletal mesh whose LOD has CPU access, moves to it and follows its pose. Hiding it is up to you. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool CopyCharacter(USkeletalMeshComponent* Character, int32 LOD = 0);

	/** Slice Into Pieces in the current pose. The pieces are components of this class, and keep animating. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters", meta = (AutoCreateRefTerm = "Options"))
	bool SliceInPose(
		FVector PlanePosition, FVector PlaneNormal, const FKerfSliceOptions& Options, FKerfSliceResult& Result);

	/** Follows another component with the same skeleton, such as a ragdoll made for this piece. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool FollowCharacter(USkeletalMeshComponent* Character);

	/** The bones that move it, each with the sum of its weights. Give a bone to the piece in which it weighs most. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool GetBones(TArray<FName>& Bones, TArray<float>& Weights);

	/** Stops animating and leaves the skeleton. With hulls it can then simulate physics. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Characters")
	bool Freeze(int32 MaxHulls = 1);

	/** Cuts in the current pose, or rigidly once it is frozen. */
	bool CutInPose(const FKerfSliceOptions& Options, TFunctionRef<bool(Kerf::FCutJob&)> Cut, FKerfSliceResult& Result);

	virtual void OnComponentDestroyed(bool bDestroyingHierarchy) override;
	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	bool IsAnimating();
	void Join(USkeletalMeshComponent& Character);

	TSharedPtr<Kerf::FSkin> Skin;
};
