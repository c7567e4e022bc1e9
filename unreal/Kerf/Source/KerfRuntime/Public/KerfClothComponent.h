#pragma once

#include "CoreMinimal.h"
#include "KerfClothTypes.h"
#include "KerfMeshAsset.h"
#include "ProceduralMeshComponent.h"
#include "KerfClothComponent.generated.h"

class USkeletalMesh;
class USkeletalMeshComponent;
struct FKerfCutRecord;

namespace Kerf
{
struct FClothState;
}

/**
 * Cloth that can be pinned, torn, cut and sewn. Its particles and vertices keep their numbers through every edit.
 * Locations are in world space. A node that returns false has logged why and changed nothing.
 */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfClothComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UKerfClothComponent(const FObjectInitializer& ObjectInitializer);

	/** The rest shape is the first there is of the garment, this asset, the mesh, the own sections and the grid. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TObjectPtr<UKerfMeshAsset> SourceAsset = nullptr;

	/** It needs CPU access. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TObjectPtr<UStaticMesh> SourceMesh = nullptr;

	/** A garment for the skeletal mesh that it is attached to, which it dresses. Its LOD 0 needs CPU access. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TObjectPtr<USkeletalMesh> SourceGarment = nullptr;

	/** Dresses the parent in any other rest shape, which is modelled on its reference pose. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bDressParent = false;

	/** The most particles that a garment is simulated with. It is drawn with all its vertices. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int32 GarmentParticleCount = 500;

	/** A sheet that runs along Y and hangs down from the origin. Its top row is white, and the rest black. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector2D GridSize = FVector2D(100.0, 100.0);

	/** Vertices across and down. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FIntPoint GridVertices = FIntPoint(21, 21);

	/** Vertices that have more than half of this channel are pinned. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EKerfColorChannel PinChannel = EKerfColorChannel::Unused;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<FKerfSocketPin> SocketPins;

	/** Collides with the physics asset of the skeletal mesh that it is attached to. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bCollideWithParent = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bStartOnBeginPlay = true;

	/** This and what follows may change while it runs. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EKerfFabric Fabric = EKerfFabric::Cotton;

	UPROPERTY(
		EditAnywhere, BlueprintReadWrite, Category = "Kerf", meta = (EditCondition = "Fabric == EKerfFabric::Custom"))
	FKerfCustomFabric CustomFabric;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FKerfClothMotion Motion;

	/** It stands still while neither it nor its detail mesh is drawn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bCullWhenUnseen = true;

	/** A factor on the camera's distance. Detail falls at 10, 20 and 40 metres, where a garment nears its skin. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float DistanceScale = 1.0f;

	/** Makes the cloth from the properties above, in place of any that is running. A dedicated server refuses. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool StartCloth();

	/** Puts every particle back where it started. Edits and pins stay. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool ResetCloth();

	/** Shows a garment or a skinned cloth between its skin, at 0, and its simulation, at 1. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool SetBlend(float Weight);

	/** Call it after moving the component far, so that the cloth does not feel the jump. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool TeleportCloth();

	/** A skeletal mesh gives its physics asset, a Kerf terrain its heights, and any other its simple collision. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool AddCollider(UPrimitiveComponent* Component);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool RemoveCollider(UPrimitiveComponent* Component);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool GetParticles(TArray<FVector>& Locations);

	/** For each vertex, its particle. Painting and skinning take a value for each vertex. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool GetVertexParticles(TArray<int32>& Particles);

	/** True if the ray hit the cloth. The direction may have any length. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool Raycast(FVector Origin, FVector Direction, FKerfClothHit& Hit);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool SetPinned(const TArray<int32>& Particles, bool bPinned = true);

	/** Pins the particles near a socket of any component, and makes them follow it. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool PinToSocket(USceneComponent* Component, FName Socket, float Radius = 5.0f);

	/** A pinned particle travels there during the next frame. A free one is put there at once. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool MoveParticles(const TArray<int32>& Particles, const TArray<FVector>& Locations);

	/** Pulls a particle by a spring of this compliance, in metres a newton, until End Drag. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool Drag(int32 Particle, FVector Location, float Compliance = 0.0f);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool EndDrag(int32 Particle);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool Paint(EKerfClothPaint Property, const TArray<float>& VertexValues);

	/** Paints from the vertex colours: a channel at zero gives Low, and at one High. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool PaintFromColors(EKerfClothPaint Property, EKerfColorChannel Channel, float Low, float High);

	/**
	 * Makes a character carry the cloth, as far as the painted Max Distance says; null frees it. Each vertex has the
	 * same number of bones and weights, up to eight. The cloth's rest shape must fit the character's reference pose.
	 */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth", meta = (AutoCreateRefTerm = "Bones,Weights"))
	bool BindSkin(USkeletalMeshComponent* Character, const TArray<FName>& Bones, const TArray<float>& Weights);

	/** Makes a finer mesh, in the same space and rest shape, follow the cloth. Null ends that. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool SetDetailMesh(UProceduralMeshComponent* Detail);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool RemoveElements(EKerfClothElement Kind, const TArray<int32>& Numbers);

	/** Cuts along the edges between successive particles. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool SplitAlong(const TArray<int32>& Path);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool Sew(const FKerfSeam& Seam);

	/** Moves each part that nothing joins to the main one into a new component. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool DetachLooseParts(TArray<UKerfClothComponent*>& Parts);

	/** Takes in another cloth, so that the two can be sewn, and destroys its component. Its particles come last. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool MergeCloth(UKerfClothComponent* Other);

	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool SaveState(TArray<uint8>& State);

	/** Takes a state that a cloth of the same mesh saved, with this release of Kerf or an earlier one. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Cloth")
	bool RestoreState(const TArray<uint8>& State);

	virtual void BeginPlay() override;
	virtual void OnComponentDestroyed(bool bDestroyingHierarchy) override;
	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	friend class UKerfBladeSwing;
	friend struct Kerf::FClothState;

	/** The stroke is in the component's space without the scale. */
	bool CutAlong(const FKerfCutRecord& Stroke);

	/** Runs a node on the cloth, if that is running. */
	bool Use(const TCHAR* Node, TFunctionRef<bool(Kerf::FClothState&)> Action);

	/** As Use, and then shows what changed. */
	bool Edit(const TCHAR* Node, TFunctionRef<bool(Kerf::FClothState&)> Action);

	bool ReadRestShape(Kerf::FModel& Model);
	void ApplyProperties();
	/** True if it is seen. */
	bool SendView();

	TSharedPtr<Kerf::FClothState> Running;
};
