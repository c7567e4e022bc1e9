// Keeps a scene of Kerf's in step with components.
#pragma once

#include "CoreMinimal.h"
#include "KerfApi.h"
#include "KerfPickSubsystem.h"
#include "UObject/ObjectKey.h"

namespace Kerf
{
class FPickScene
{
public:
	explicit FPickScene(FOwnedScene&& InScene);
	~FPickScene();

	bool Add(UPrimitiveComponent& Component, EKerfPickShape Shape, uint32 Layers);
	void Remove(const UPrimitiveComponent* Component);
	bool Raycast(const TArray<KerfRay>& Rays, const FKerfPickQuery& Query, TArray<FKerfPickHit>& Hits);

private:
	struct FPlaced
	{
		KerfInstance Instance = {};
		/** None for the component itself. */
		FName Bone;
		FTransform Placement;
	};

	struct FEntry
	{
		TWeakObjectPtr<UPrimitiveComponent> Component;
		FObjectKey Key;
		EKerfPickShape Shape = EKerfPickShape::Triangles;
		uint32 Layers = 0;
		TArray<FPlaced> Instances;
		TSharedPtr<FOwnedMeshTree> Tree;
		/** The bones whose instances are off. */
		TArray<FName> Replaced;
		bool bIsYUp = false;
		bool bIsQueued = false;
		bool bHasChanged = false;
	};

	uint64 Enter(UPrimitiveComponent& Component, EKerfPickShape Shape, uint32 Layers);
	void Follow(UPrimitiveComponent& Component, uint64 Id);
	bool Build(uint64 Id, FEntry& Entry);
	bool AddInstance(uint64 Id, FEntry& Entry, const KerfShapeDesc& Desc, FName Bone = NAME_None,
		const FTransform& Placement = FTransform::Identity);
	bool AddHulls(uint64 Id, FEntry& Entry);
	TSharedPtr<FOwnedMeshTree> TreeOf(UPrimitiveComponent& Component);
	void Place(const FEntry& Entry);
	void Clear(FEntry& Entry);
	void Drop(uint64 Id);
	void Queue(const UObject* Component, bool bHasChanged);
	void PoseUnseen();
	void Update();

	void OnMoved(USceneComponent* Component, EUpdateTransformFlags Flags, ETeleportType Teleport);
	void OnChanged(UPrimitiveComponent* Component, UPrimitiveComponent* Original);
	void OnReplaced(UPrimitiveComponent* Component, const TArray<FName>& Bones);
	void OnCollected();

	FOwnedScene Scene;
	TMap<uint64, FEntry> Entries;
	TMap<FObjectKey, uint64> Ids;
	/** Components of one static mesh share a tree. */
	TMap<FObjectKey, TWeakPtr<FOwnedMeshTree>> MeshTrees;
	TArray<uint64> Queued;
	/** Bones move without telling anyone, so these are placed for each query. */
	TArray<uint64> Animated;
	uint64 NextId = 1;
};
}
