#pragma once

#include "CoreMinimal.h"
#include "KerfBreakableComponent.h"
#include "KerfCharacterAsset.h"
#include "KerfDismemberableComponent.generated.h"

/**
 * Lets its actor's skeletal mesh be cut, together with the meshes that follow its pose and the static meshes that are
 * attached to it. The pieces are Kerf Skinned components.
 */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfDismemberableComponent : public UKerfBreakableComponent
{
	GENERATED_BODY()

public:
	UKerfDismemberableComponent(const FObjectInitializer& ObjectInitializer);

	/** The meshes in it are read from there, and need no CPU access. A dedicated server needs all of them in it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UKerfCharacterAsset> SourceAsset = nullptr;

	/** If there are any, only these are kept. Each costs 24 bytes for every vertex of every mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TArray<FName> MorphTargets;

	/** The collision profile of a limb's bodies. It should ignore pawns, as they start inside the capsule. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FName LimbCollisionProfile = TEXT("Ragdoll");

	/**
	 * Cuts the character in its pose. What holds its highest bone keeps animating. The rest falls as ragdolls, and the
	 * character loses their bodies. The plane is endless, so give a Radius to cut one limb alone.
	 * @param Radius If above zero, only a square that reaches this far from the position cuts, as a blade does.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Characters")
	bool Slice(FVector PlanePosition, FVector PlaneNormal, FKerfSliceResult& Result, float Radius = 0.0f);

	virtual void BeginPlay() override;

protected:
	virtual TSharedPtr<Kerf::FPieceSet> NewSet() override;
};
