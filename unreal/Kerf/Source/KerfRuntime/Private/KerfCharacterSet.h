// The pieces of a character: the one that follows its bones, and the limbs that have fallen.
#pragma once

#include "CoreMinimal.h"
#include "KerfDismemberableComponent.h"
#include "KerfPieceSet.h"
#include "KerfRider.h"
#include "KerfSkin.h"

namespace Kerf
{
class FCharacterSet : public FPieceSet
{
public:
	explicit FCharacterSet(UKerfDismemberableComponent& InOwn);

	virtual UPrimitiveComponent* FindRealMesh() override;
	virtual void TakeRealMeshOf(const FPieceSet& Other) override;
	virtual bool DescribeStart(FKerfCutRecord& Record) override;
	virtual void Complete(FKerfCutRecord& Record) override;
	virtual void Move(UProceduralMeshComponent& Piece, const FTransform& ToWorld, const FVector& Linear,
		const FVector& Angular) override;

protected:
	virtual FShapePtr LoadWhole(const FKerfCutRecord& Record) override;
	virtual UProceduralMeshComponent* HideRealMesh() override;
	virtual void ShowRealMesh() override;
	virtual bool Prepare(FPiece& Piece, const FKerfCutRecord& Record, FCutJob& Job) override;
	virtual FMotion MotionOf(UPrimitiveComponent& Body) const override;
	virtual void ChooseFirst(FCutJob& Job) override;
	virtual UProceduralMeshComponent* NewComponent(UObject* Outer) const override;
	virtual void Dress(
		const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose* Pose) override;
	virtual void Release(const FPiece& Piece, const FKerfPiece& Body, bool bSimulates) override;
	virtual bool SavePiece(const FPiece& Piece, FStoredPiece& Stored) override;
	virtual bool LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose& Pose) override;

private:
	/** A mesh that is cut with the character. */
	struct FMember
	{
		UPrimitiveComponent* Component = nullptr;
		/** Of its mesh's name and its bone's, by which other machines find it. */
		int64 Hash = 0;
		/** INDEX_NONE unless it is an attachment. */
		int32 Bone = INDEX_NONE;
	};

	// These are in KerfCharacterParts.cpp.
	/** The character comes first. */
	TArray<FMember> FindMembers() const;
	int32 BoneOf(const USceneComponent& Attachment) const;
	bool CanRead(const FMember& Member) const;
	bool AddMember(FCharacterBuilder& Builder, const FMember& Member, const float* Placement);

	/** The joints that its vertices or its bodies ride. */
	TArray<int32> JointsOf(const FShape& Shape) const;
	TArray<float> PackPose(const FPiece& Piece);
	bool UnpackPose(const FShape& Shape, const TArray<float>& Numbers, FPose& Pose) const;
	void TerminateLostBodies(const FShape& Kept);

	// These are in KerfCharacterRiders.cpp.
	/** Notes the bones that a cut can take away. */
	void FindSkinBones(const FShape& Whole);
	/** Adds a rider for each attachment on one of these bones that has none. */
	void FindRiders(TFunctionRef<bool(int32 Bone)> IsWanted);
	/** What hangs on a limb's bones leaves with it. */
	void HandOverRiders(const FPiece& Limb, const FSkin& Skin);
	void PlaceOnLimb(USceneComponent& Rider, int32 Bone, const FPiece& Limb, const FPose& Pose) const;
	/** Those whose bones are lost, and that no limb has taken. */
	void HideStrandedRiders(const FShape& Kept);

	UKerfDismemberableComponent& Own;
	TWeakObjectPtr<USkeletalMeshComponent> Character;
	TSharedPtr<FRig> Rig;
	TArray<TWeakObjectPtr<UPrimitiveComponent>> Parts;
	/** How each part collided before it was hidden. */
	TArray<ECollisionEnabled::Type> Collisions;
	TArray<FIntPoint> Sections;
	/** For each bone, whether it or one above it moves skin. */
	TArray<bool> AreSkinBones;
	TArray<TSharedPtr<FRider>> Riders;
};
}
