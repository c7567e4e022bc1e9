// What is attached to a character and not cut with it goes where its bone goes.

#include "KerfCharacterSet.h"

namespace Kerf
{
void FCharacterSet::FindSkinBones(const FShape& Whole)
{
	TArray<KerfCompoundJoint> Joints;
	ListOf(Api().compound_get_joints, Whole.Body, Joints);
	Joints.SetNumZeroed(Rig->Bones.Num());
	for (int32 Bone = 0; Bone < Joints.Num(); ++Bone)
	{
		const uint32 Parent = Rig->Parents[Bone];
		const bool bIsSkinBone =
			Joints[Bone].weight > 0.0f || (Parent != KERF_NO_JOINT && AreSkinBones[static_cast<int32>(Parent)]);
		AreSkinBones.Add(bIsSkinBone);
	}
}

void FCharacterSet::FindRiders(TFunctionRef<bool(int32 Bone)> IsWanted)
{
	Riders.RemoveAll([](const TSharedPtr<FRider>& Rider) { return !Rider->Get(); });
	TArray<USceneComponent*> Children, Known, Members;
	if (Character.IsValid())
	{
		Character.Get()->GetChildrenComponents(true, Children);
	}
	for (const TSharedPtr<FRider>& Rider : Riders)
	{
		Known.Add(Rider->Get());
	}
	for (const TWeakObjectPtr<UPrimitiveComponent>& Part : Parts)
	{
		Members.Add(Part.Get());
	}
	for (USceneComponent* const Child : Children)
	{
		// What hangs on a mesh that was cut with the character counts as hanging on its bone.
		USceneComponent* const Carrier = Child->GetAttachParent();
		const bool bRides = !Members.Contains(Child) && (Carrier == Character.Get() || Members.Contains(Carrier))
			&& (Child->GetAttachSocketName() != NAME_None || !Cast<USkeletalMeshComponent>(Carrier));
		const int32 Bone = bRides && !Known.Contains(Child) ? BoneOf(*Child) : INDEX_NONE;
		if (AreSkinBones.IsValidIndex(Bone) && AreSkinBones[Bone] && IsWanted(Bone))
		{
			Riders.Add(MakeShared<FRider>(*Child, Bone));
		}
	}
}

/** A limb from the server or from a stored state does not lie where this character's bones are. */
void FCharacterSet::PlaceOnLimb(USceneComponent& Rider, int32 Bone, const FPiece& Limb, const FPose& Pose) const
{
	// The pose holds only the joints that the limb uses.
	const TArray<int32> Used = JointsOf(*Limb.Shape);
	while (Bone != INDEX_NONE && Used.IndexOfByKey(Bone) == INDEX_NONE)
	{
		Bone = static_cast<int32>(Rig->Parents[Bone]);
	}
	if (Bone != INDEX_NONE)
	{
		const FTransform OnCharacter =
			Character.Get()->GetBoneTransform(Bone, Character.Get()->GetComponentTransform());
		const FTransform OnLimb =
			FTransform(Rig->BindOf(Bone) * FMatrix(Pose.Joints[Bone])) * Limb.Component.Get()->GetComponentTransform();
		Rider.SetWorldTransform(Rider.GetComponentTransform().GetRelativeTransform(OnCharacter) * OnLimb);
	}
}

void FCharacterSet::HandOverRiders(const FPiece& Limb, const FSkin& Skin)
{
	TArray<KerfCompoundJoint> Joints;
	ListOf(Api().compound_get_joints, Limb.Shape->Body, Joints);
	const auto Owns = [&Joints](int32 Bone) { return Joints.IsValidIndex(Bone) && Joints[Bone].is_owned; };
	FindRiders(Owns);
	UKerfSkinnedComponent& Piece = *Cast<UKerfSkinnedComponent>(Limb.Component.Get());
	for (const TSharedPtr<FRider>& Rider : Riders)
	{
		if (!Owns(Rider->Bone))
		{
			continue;
		}
		// One on a limb that is cut again is in its place already.
		if (!Rider->HasLimb() && Character.IsValid())
		{
			PlaceOnLimb(*Rider->Get(), Rider->Bone, Limb, Skin.CurrentPose(Piece));
		}
		UProceduralMeshComponent* const Body = Skin.Ragdoll->BodyOf(Rider->Bone);
		Rider->Mount(Piece, Body ? *Body : Piece);
		if (!Piece.Riders.Contains(Rider))
		{
			Piece.Riders.Add(Rider);
		}
	}
}

void FCharacterSet::HideStrandedRiders(const FShape& Kept)
{
	TArray<KerfCompoundJoint> Joints;
	ListOf(Api().compound_get_joints, Kept.Body, Joints);
	FindRiders([&Joints](int32 Bone) { return Joints.IsValidIndex(Bone) && !Joints[Bone].is_owned; });
	for (const TSharedPtr<FRider>& Rider : Riders)
	{
		if (!Rider->HasLimb())
		{
			Rider->Vanish();
		}
	}
}
}
