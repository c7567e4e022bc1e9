// What a running cloth component holds.
#pragma once

#include "Components/SkeletalMeshComponent.h"
#include "CoreMinimal.h"
#include "KerfClothColliders.h"
#include "KerfClothDrawing.h"
#include "KerfClothTypes.h"
#include "KerfRig.h"

namespace Kerf
{
struct FClothAnchor
{
	TWeakObjectPtr<USceneComponent> Component;
	FName Socket;
	/** In the socket's space. */
	FVector Offset = FVector::ZeroVector;
};

struct FClothState
{
	/** With no step in progress. Null unless it is a cloth that runs. */
	static FClothState* LandedOf(UProceduralMeshComponent& Component);

	FOwnedCloth Cloth;
	/** The component's at the start. Kerf's cloth has none, so it is baked into the rest shape. */
	FVector Scale = FVector::OneVector;
	KerfClothMaterial Material = {};
	KerfClothSettings Settings = {};

	/** By origin, so that they hold for particles that were split or detached. */
	TMap<uint32, FClothAnchor> Anchors;
	/** For each pinned particle with an anchor, the anchor's origin. */
	TMap<uint32, uint32> Followers;
	TArray<TSharedPtr<FClothColliders>> Colliders;
	TWeakObjectPtr<USkeletalMeshComponent> Character;
	TSharedPtr<const FRig> Rig;

	/** Set if it is dressed: the cloth is then a proxy, and this is what the component draws. */
	FOwnedClothDetail Garment;
	FClothDrawing Drawing;

	FOwnedClothDetail Detail;
	TWeakObjectPtr<UProceduralMeshComponent> DetailComponent;
	FClothDrawing DetailDrawing;

	// The drawing's source, the scale, the material and the settings must be set.
	bool Create(EKerfColorChannel PinChannel);
	bool Dress(USkeletalMeshComponent& Wearer, int32 Particles);

	/** Takes its pose from that character from now on. */
	bool Wear(USkeletalMeshComponent& Wearer);

	KerfClothInfo Info() const;
	bool ReadNumbers(KerfClothData Data, uint32 Count, TArray<uint32>& Numbers) const;
	bool ReadParticles(const FTransform& ToWorld, TArray<FVector>& Locations) const;

	bool PinToSocket(const FTransform& ToWorld, USceneComponent* Component, FName Socket, float Radius);
	bool FindFollowers();
	bool IsHeld() const;
	bool AddColliders(UPrimitiveComponent& Component);
	bool RemoveColliders(const UPrimitiveComponent* Component);
	bool SendColliders();
	bool SendPose(const FTransform& ToWorld);

	/** Tells the cloth where its space, sockets, skeleton and colliders will be at the end of the next step. */
	bool Follow(const FTransform& ToWorld);

	/** Steps, and reads the vertices, on a worker. Nothing else may touch the state until Land. */
	void StartStep(float Seconds, bool bIsSeen);
	/** Waits for that, and shows what it read. */
	void Land(UProceduralMeshComponent& Component);

	/** Brings the component's sections up to date at once. */
	bool Show(UProceduralMeshComponent& Component);

private:
	bool Read();
	void ShowRead(UProceduralMeshComponent& Component);

	bool bWasAsleep = false;
	bool bHasMoved = false;
	uint64 FollowedTopology = 0;
	FFrameTask Task;
};

uint8 ChannelOf(const FColor& Color, EKerfColorChannel Channel);
}
