// Finds the meshes that make up a character, and the same ones on every machine.

#include "Components/StaticMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "KerfCharacterSet.h"
#include "KerfRealMesh.h"
#include "KerfStaticMesh.h"

namespace Kerf
{
// A start holds the scale, and a transform for each member; and their hashes.
static constexpr int32 ScaleFloats = 3, MemberFloats = 12;

UPrimitiveComponent* FCharacterSet::FindRealMesh()
{
	const auto Leads = [](const USkeletalMeshComponent& Mesh)
	{ return Mesh.GetSkeletalMeshAsset() && !Mesh.LeaderPoseComponent.IsValid(); };
	if (!Character.IsValid() && (!bIsCut || Fail(TEXT("the mesh that it was cut from has been destroyed"))))
	{
		Character = FindNamedMesh<USkeletalMeshComponent>(Own, TEXT("leading skeletal mesh"), Leads);
	}
	return Character.Get();
}

void FCharacterSet::TakeRealMeshOf(const FPieceSet& Other)
{
	Character = static_cast<const FCharacterSet&>(Other).Character;
}

/** INDEX_NONE unless it is attached to the character or one of its modular parts, however indirectly. */
int32 FCharacterSet::BoneOf(const USceneComponent& Attachment) const
{
	for (const USceneComponent* Link = &Attachment; Link; Link = Link->GetAttachParent())
	{
		if (const USkeletalMeshComponent* const Carrier = Cast<USkeletalMeshComponent>(Link->GetAttachParent()))
		{
			const bool bIsOwn = Carrier == Character.Get() || Carrier->LeaderPoseComponent.Get() == Character.Get();
			return bIsOwn
				? FMath::Max(Character.Get()->GetBoneIndex(Carrier->GetSocketBoneName(Link->GetAttachSocketName())), 0)
				: INDEX_NONE;
		}
	}
	return INDEX_NONE;
}

TArray<FCharacterSet::FMember> FCharacterSet::FindMembers() const
{
	USkeletalMeshComponent& Leader = *Character.Get();
	TArray<FMember> Members = {FMember{&Leader, HashOfName(Leader.GetSkeletalMeshAsset()->GetName()), INDEX_NONE}};
	TArray<UPrimitiveComponent*> All;
	Own.GetOwner()->GetComponents(All);
	for (UPrimitiveComponent* const Component : All)
	{
		const USkeletalMeshComponent* const Skeletal = Cast<USkeletalMeshComponent>(Component);
		const UStaticMeshComponent* const Static = Cast<UStaticMeshComponent>(Component);
		const int32 Bone = Static && Static->GetStaticMesh() ? BoneOf(*Static) : INDEX_NONE;
		if (Skeletal && Skeletal->GetSkeletalMeshAsset() && Skeletal->LeaderPoseComponent.Get() == &Leader)
		{
			Members.Add(FMember{Component, HashOfName(Skeletal->GetSkeletalMeshAsset()->GetName()), INDEX_NONE});
		}
		else if (Bone != INDEX_NONE)
		{
			Members.Add(FMember{Component,
				HashOfName(Static->GetStaticMesh()->GetName() + TEXT("/") + Leader.GetBoneName(Bone).ToString()),
				Bone});
		}
	}
	return Members;
}

/** An attachment that cannot be read stays whole. A modular part must be cut, so it fails later, with the reason. */
bool FCharacterSet::CanRead(const FMember& Member) const
{
	const UStaticMeshComponent* const Static = Cast<UStaticMeshComponent>(Member.Component);
	const UStaticMesh* const Mesh = Static ? Static->GetStaticMesh().Get() : nullptr;
	return !Mesh || FCharacterPart::Find(Own.SourceAsset, Mesh)
		|| (Mesh->bAllowCPUAccess && Own.GetNetMode() != NM_DedicatedServer);
}

bool FCharacterSet::DescribeStart(FKerfCutRecord& Record)
{
	FRig Skeleton;
	if (!FindRealMesh() || !Skeleton.Read(*Character.Get()))
	{
		return false;
	}
	const USkeletalMeshComponent& Leader = *Character.Get();
	AddPoint(Record, Leader.GetComponentTransform().GetScale3D());
	for (const FMember& Member : FindMembers())
	{
		// A leader that only carries the pose of visible parts is hidden, and is still their skeleton.
		if (!Member.Component->IsVisible() || !CanRead(Member))
		{
			continue;
		}
		FMatrix Placement = FTransform::Identity.ToMatrixWithScale();
		if (Member.Bone != INDEX_NONE)
		{
			const FTransform BoneToWorld = Leader.GetBoneTransform(Member.Bone, Leader.GetComponentTransform());
			Placement = Member.Component->GetComponentTransform().GetRelativeTransform(BoneToWorld).ToMatrixWithScale()
				* Skeleton.BindOf(Member.Bone);
		}
		for (int32 Row = 0; Row < 4; ++Row)
		{
			AddPoint(Record, ToVector(Placement.M[Row]));
		}
		Record.Integers.Add(Member.Hash);
	}
	return Record.Integers.Num() > 0 || Fail(TEXT("none of the character's meshes is visible"));
}

bool FCharacterSet::AddMember(FCharacterBuilder& Builder, const FMember& Member, const float* Placement)
{
	FCharacterPart Part;
	if (USkeletalMeshComponent* const Skeletal = Cast<USkeletalMeshComponent>(Member.Component))
	{
		const USkeletalMesh* const Mesh = Skeletal->GetSkeletalMeshAsset();
		const FKerfBakedPart* const Baked = FCharacterPart::Find(Own.SourceAsset, Mesh);
		if (Skeletal != Character.Get())
		{
			Rig->Followers.Add(TWeakObjectPtr<USkeletalMeshComponent>(Skeletal));
		}
		return (Baked ? Part.Load(*Baked) : Part.Read(Mesh, 0, true)) && Builder.AddSkinned(Part, *Mesh);
	}
	const UStaticMesh* const Mesh = Cast<UStaticMeshComponent>(Member.Component)->GetStaticMesh();
	const FKerfBakedPart* const Baked = FCharacterPart::Find(Own.SourceAsset, Mesh);
	return (Baked ? Part.Load(*Baked) : ReadStaticLOD(Mesh, 0, true, Part.Pooled))
		&& Builder.AddAttached(Part, static_cast<uint32>(Member.Bone), ToKerf(Placement));
}

FShapePtr FCharacterSet::LoadWhole(const FKerfCutRecord& Record)
{
	Rig = MakeShared<FRig>();
	if (!FindRealMesh() || !Rig->Read(*Character.Get()))
	{
		return nullptr;
	}
	if (Record.Floats.Num() != ScaleFloats + MemberFloats * Record.Integers.Num())
	{
		Fail(TEXT("its pieces were cut from something that is no character"));
		return nullptr;
	}
	Scale = ToVector(Record.Floats.GetData());
	FCharacterBuilder Builder(*Rig, Own.MorphTargets);
	TArray<FMember> Members = FindMembers();
	for (int32 Index = 0; Index < Record.Integers.Num(); ++Index)
	{
		int32 Found = 0;
		while (Found < Members.Num() && Members[Found].Hash != Record.Integers[Index])
		{
			++Found;
		}
		if (!(Found < Members.Num() || Fail(TEXT("the character lacks a mesh that it had where it was cut")))
			|| !AddMember(Builder, Members[Found], &Record.Floats[ScaleFloats + MemberFloats * Index]))
		{
			return nullptr;
		}
		Parts.Add(TWeakObjectPtr<UPrimitiveComponent>(Members[Found].Component));
		Members.RemoveAt(Found);
	}
	Sections = Builder.Sections;
	const FShapePtr Whole = Builder.AddBodies(*Character.Get()) ? FShapePtr(Builder.Create()) : FShapePtr();
	if (Whole.IsValid())
	{
		FindSkinBones(*Whole);
	}
	return Whole;
}
}
