#pragma once

#include "Components/PrimitiveComponent.h"

class FSkeletalMeshRenderData;
class UPhysicsAsset;

class USkeletalMeshComponent : public UPrimitiveComponent
{
public:
	UPhysicsAsset* GetPhysicsAsset() const { return StandInPhysics; }
	int32 GetNumBones() const { return StandInBones.Num(); }
	FName GetBoneName(int32 Index) const { return StandInBones[Index].Name; }
	FSkeletalMeshRenderData* GetSkeletalMeshRenderData() const { return StandInRenderData.Get(); }
	int32 GetBoneIndex(FName Name) const;
	void GetCurrentRefToLocalMatrices(TArray<FMatrix44f>& Matrices, int32 LOD) const;
	bool DoesSocketExist(FName Name) const override { return GetBoneIndex(Name) != INDEX_NONE; }
	FTransform GetSocketTransform(FName Name) const override;

	/** Both transforms are in the component's space. */
	struct FStandInBone
	{
		FName Name;
		FTransform Reference, Pose;
	};

	TArray<FStandInBone> StandInBones;
	TSharedPtr<FSkeletalMeshRenderData> StandInRenderData;
	UPhysicsAsset* StandInPhysics = nullptr;
};
