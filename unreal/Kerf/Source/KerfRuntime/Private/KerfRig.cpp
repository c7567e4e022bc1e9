#include "KerfRig.h"

#include "Animation/MorphTarget.h"
#include "Engine/SkeletalMesh.h"
#include "KerfCollision.h"

namespace Kerf
{
bool FRig::Read(const USkeletalMeshComponent& Character)
{
	const USkeletalMesh* const Mesh = Character.GetSkeletalMeshAsset();
	if (!Mesh || Mesh->GetRefBasesInvMatrix().Num() != Mesh->GetRefSkeleton().GetNum())
	{
		return Fail(FString::Printf(TEXT("%s has no skeletal mesh"), *Character.GetName()));
	}
	const FReferenceSkeleton& Skeleton = Mesh->GetRefSkeleton();
	for (int32 Bone = 0; Bone < Skeleton.GetNum(); ++Bone)
	{
		Bones.Add(Skeleton.GetBoneName(Bone));
		// INDEX_NONE becomes KERF_NO_JOINT.
		Parents.Add(static_cast<uint32>(Skeleton.GetParentIndex(Bone)));
	}
	InverseBinds = Mesh->GetRefBasesInvMatrix();
	return true;
}

bool FRig::HasBonesOf(const USkeletalMeshComponent& Character) const
{
	bool bHas = Character.GetNumBones() == Bones.Num();
	for (int32 Bone = 0; bHas && Bone < Bones.Num(); ++Bone)
	{
		bHas = Character.GetBoneName(Bone) == Bones[Bone];
	}
	return bHas;
}

FMatrix FRig::BindOf(int32 Bone) const
{
	return FMatrix(InverseBinds[Bone]).Inverse();
}

TArray<uint32> FRig::MapBonesOf(const USkeletalMesh& Mesh) const
{
	const FReferenceSkeleton& Skeleton = Mesh.GetRefSkeleton();
	TArray<uint32> Map;
	for (int32 Bone = 0; Bone < Skeleton.GetNum(); ++Bone)
	{
		const int32 Own = Bones.IndexOfByKey(Skeleton.GetBoneName(Bone)), Parent = Skeleton.GetParentIndex(Bone);
		const uint32 Joint = Own != INDEX_NONE ? static_cast<uint32>(Own) : Parent != INDEX_NONE ? Map[Parent] : 0;
		Map.Add(Joint);
	}
	return Map;
}

TArray<FMatrix> FRig::MovesFrom(const USkeletalMesh& Mesh) const
{
	const FReferenceSkeleton& Skeleton = Mesh.GetRefSkeleton();
	const TArray<FMatrix44f>& Theirs = Mesh.GetRefBasesInvMatrix();
	TArray<FMatrix> Moves;
	bool bAnyDiffers = false;
	for (int32 Bone = 0; Bone < FMath::Min(Skeleton.GetNum(), Theirs.Num()); ++Bone)
	{
		const int32 Own = Bones.IndexOfByKey(Skeleton.GetBoneName(Bone)), Parent = Skeleton.GetParentIndex(Bone);
		const FMatrix Move = Own != INDEX_NONE ? FMatrix(Theirs[Bone]) * BindOf(Own)
			: Parent != INDEX_NONE			   ? Moves[Parent]
											   : FTransform::Identity.ToMatrixWithScale();
		Moves.Add(Move);
		bAnyDiffers = bAnyDiffers
			|| (Own != INDEX_NONE && FMemory::Memcmp(&Theirs[Bone], &InverseBinds[Own], sizeof(FMatrix44f)) != 0);
	}
	return bAnyDiffers ? Moves : TArray<FMatrix>();
}

void FRig::ReadPose(const USkeletalMeshComponent& Character, FPose& Pose) const
{
	// The engine's own skinning matrices leave out the bones that the drawn LOD does not use.
	const int32 Count = FMath::Min(Character.GetNumBones(), Bones.Num());
	Pose.Joints.Reset(Bones.Num());
	for (int32 Bone = 0; Bone < Bones.Num(); ++Bone)
	{
		Pose.Joints.Add(Bone < Count ? InverseBinds[Bone]
					* FMatrix44f(Character.GetBoneTransform(Bone, FTransform::Identity).ToMatrixWithScale())
									 : FMatrix44f(FTransform::Identity.ToMatrixWithScale()));
	}
	Pose.MorphWeights.Reset();
	Pose.MorphWeights.SetNumZeroed(MorphSets.Num());
	// By name, as a ragdoll may have a mesh of its own.
	const auto ReadWeights = [&](const USkeletalMeshComponent& Source)
	{
		for (const auto& Active : Source.ActiveMorphTargets)
		{
			const int32* const Set = Active.Key ? MorphSets.Find(Active.Key->GetFName()) : nullptr;
			if (Set && Source.MorphTargetWeights.IsValidIndex(Active.Value))
			{
				Pose.MorphWeights[*Set] = Source.MorphTargetWeights[Active.Value];
			}
		}
	};
	ReadWeights(Character);
	for (const TWeakObjectPtr<USkeletalMeshComponent>& Follower : Followers)
	{
		if (Follower.IsValid())
		{
			ReadWeights(*Follower.Get());
		}
	}
}

void KeepPosing(USkeletalMeshComponent& Character, int32 LOD)
{
	Character.VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	Character.SetForcedLOD(LOD + 1);
}

bool FCharacterBuilder::Add(FCharacterPart& Part)
{
	for (KerfSection& Section : Part.Pooled.Sections)
	{
		Sections.Add(FIntPoint(Added.Num(), static_cast<int32>(Section.material)));
		Section.material = CountOf(Sections) - 1;
	}
	for (const FKerfBakedMorph& Target : Part.Morphs.Targets)
	{
		KnownMorphs.Add(Target.Name);
	}
	Part.Morphs.Choose(MorphNames);
	TArray<KerfVertexStream> Streams = Part.SkinStreams();
	return Part.Morphs.AppendStreams(Rig.MorphSets, Streams)
		&& Part.Pooled.Create(Added.AddDefaulted_GetRef().Mesh, EngineWinding, MoveTemp(Streams));
}

bool FCharacterBuilder::AddSkinned(FCharacterPart& Part, const USkeletalMesh& Mesh)
{
	// A compound has one bind pose, and a modular part may have been made in another.
	const TArray<FMatrix> Moves = Rig.MovesFrom(Mesh);
	if (Moves.Num() > 0)
	{
		Part.Rebind(Moves);
	}
	if (!Add(Part))
	{
		return false;
	}
	Added.Last().JointMap = Rig.MapBonesOf(Mesh);
	return true;
}

bool FCharacterBuilder::AddAttached(FCharacterPart& Part, uint32 Bone, const KerfTransform& Placement)
{
	if (!Add(Part))
	{
		return false;
	}
	Added.Last().Bone = Bone;
	Added.Last().Placement = Placement;
	return true;
}

bool FCharacterBuilder::AddBodies(USkeletalMeshComponent& Character)
{
	for (const FBodyShapes& Body : BodiesOf(Character))
	{
		const int32 Bone = Rig.Bones.IndexOfByKey(Body.Bone);
		FHullPoints Shapes;
		if (Bone != INDEX_NONE && !AppendHulls(*Body.Shapes, Shapes))
		{
			return false;
		}
		for (TArray<FVector>& Points : Shapes)
		{
			TransformPoints(Points, Rig.BindOf(Bone));
			if (!CreateHull(Points, Hulls.AddDefaulted_GetRef()))
			{
				return false;
			}
			Colliders.Add(KerfPartCollider{Hulls.Last(), {}, 1, static_cast<uint32>(Bone), 0});
		}
	}
	return true;
}

TSharedPtr<FShape> FCharacterBuilder::Create()
{
	for (const FName& Name : MorphNames)
	{
		if (Name != NAME_None && !KnownMorphs.Contains(Name))
		{
			Fail(FString::Printf(TEXT("the LOD has no morph target named %s"), *Name.ToString()));
			return nullptr;
		}
	}
	TArray<KerfPart> Parts;
	for (const FAdded& Part : Added)
	{
		const bool bIsAttached = Part.Bone != KERF_NO_JOINT;
		Parts.Add(KerfPart{Part.Mesh, bIsAttached ? &Part.Placement : nullptr, Part.JointMap.GetData(),
			CountOf(Part.JointMap), bIsAttached ? 1u : 0u, bIsAttached ? Part.Bone : 0, 0});
	}
	KerfCompoundDesc Desc = Defaults(Api().compound_desc_init);
	Desc.parts = Parts.GetData();
	Desc.part_count = CountOf(Parts);
	Desc.colliders = Colliders.GetData();
	Desc.collider_count = CountOf(Colliders);
	Desc.parents = Rig.Parents.GetData();
	Desc.parent_count = CountOf(Rig.Parents);
	const TSharedPtr<FShape> Shape = MakeShared<FShape>();
	Shape->SectionCount = Sections.Num();
	return Ok(Api().compound_create(Context(), &Desc, Shape->Body.Out())) ? Shape : TSharedPtr<FShape>();
}
}
