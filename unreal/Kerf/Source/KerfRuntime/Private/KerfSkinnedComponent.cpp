#include "KerfSkinnedComponent.h"

#include "KerfCutJob.h"
#include "KerfMeshLibrary.h"
#include "KerfRider.h"
#include "KerfSkin.h"
#include "KerfWorldState.h"
#include "UObject/UObjectGlobals.h"

UKerfSkinnedComponent::UKerfSkinnedComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PostPhysics;
	SetCanEverAffectNavigation(false);
}

/** Any later, an actor that is destroyed has let go of the actors that hung on it. */
void UKerfSkinnedComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	for (const TSharedPtr<Kerf::FRider>& Rider : Riders)
	{
		if (EndPlayReason == EEndPlayReason::Destroyed && Rider->IsOn(*this))
		{
			Rider->Vanish();
		}
	}
	Super::EndPlay(EndPlayReason);
}

void UKerfSkinnedComponent::OnComponentDestroyed(bool bDestroyingHierarchy)
{
	Riders.Reset();
	DropSkin();
	Super::OnComponentDestroyed(bDestroyingHierarchy);
}

void UKerfSkinnedComponent::DropSkin()
{
	if (Skin.IsValid() && Skin->Ragdoll.IsValid())
	{
		for (const TSharedPtr<Kerf::FRider>& Rider : Riders)
		{
			if (Rider->IsOn(*this))
			{
				Rider->Mount(*this, *this);
			}
		}
		Skin->Ragdoll->Destroy();
	}
	Skin.Reset();
	bUseAttachParentBound = false;
}

/** Sections that another node has replaced are left as it made them. */
bool UKerfSkinnedComponent::IsAnimating()
{
	if (Skin.IsValid() && !Skin->HasBuffersOf(*this))
	{
		DropSkin();
	}
	return Skin.IsValid();
}

bool UKerfSkinnedComponent::CopyCharacter(USkeletalMeshComponent* Character, int32 LOD)
{
	const Kerf::FCall Call(TEXT("Copy Character"), this);
	const TSharedPtr<Kerf::FRig> Rig = MakeShared<Kerf::FRig>();
	Kerf::FCharacterPart Source;
	Kerf::FCharacterBuilder Builder(*Rig, MorphTargets);
	if (!Call.IsReady() || !Kerf::CheckComponent(Character) || !Rig->Read(*Character)
		|| !Source.Read(Character->GetSkeletalMeshAsset(), LOD, true)
		|| (MorphAsset && !Source.Morphs.Load(*MorphAsset))
		|| !Builder.AddSkinned(Source, *Character->GetSkeletalMeshAsset()))
	{
		return false;
	}
	Kerf::FPart Part;
	Part.Shape = Builder.Create();
	Kerf::FPose Pose;
	Rig->ReadPose(*Character, Pose);
	if (!Part.Shape.IsValid() || !Part.Read(&Pose))
	{
		return false;
	}
	Kerf::FModel Model;
	Model.Sections = MoveTemp(Part.Geometry.Sections);
	for (const FIntPoint& Section : Builder.Sections)
	{
		Model.Materials.Add(Character->GetMaterial(Section.Y));
	}
	Kerf::InstallModel(*this, MoveTemp(Model));
	Kerf::KeepPosing(*Character, LOD);
	Kerf::FSkin::Give(*this, Part, Rig, Pose).Follow(*this, *Character);
	return true;
}

bool UKerfSkinnedComponent::FollowCharacter(USkeletalMeshComponent* Character)
{
	const Kerf::FCall Call(TEXT("Follow Character"), this);
	if (!Kerf::CheckComponent(Character))
	{
		return false;
	}
	if (!IsAnimating() || !Skin->Rig->HasBonesOf(*Character))
	{
		return Kerf::Fail(TEXT("it holds no character, or one with other bones"));
	}
	if (Skin->Ragdoll.IsValid())
	{
		return Kerf::Fail(TEXT("it is a limb that has a ragdoll of its own"));
	}
	Kerf::KeepPosing(*Character, 0);
	Skin->Follow(*this, *Character);
	return true;
}

void UKerfSkinnedComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (IsAnimating() && Kerf::IsSeen(*this) && Skin->StartPosing(*this))
	{
		Kerf::FWorldState::AtFrameEnd(*this,
			[Self = TWeakObjectPtr<UKerfSkinnedComponent>(this)]
			{
				if (Kerf::FSkin* const Posed = Kerf::FSkin::Of(Self.Get()))
				{
					Posed->Show(*Self.Get());
				}
			});
	}
}

void UKerfSkinnedComponent::ShowPose()
{
	Skin->StartPosing(*this);
	Skin->Show(*this);
}

bool UKerfSkinnedComponent::CutInPose(
	const FKerfCutRecord& Record, const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const TSharedPtr<Kerf::FSkin> Whole = Skin;
	Kerf::FCutJob Job;
	Job.Pose = Whole->CurrentPose(*this);
	if (!Job.Prepare(Whole->Shape, Options, Kerf::CapSectionOf(*Whole->Shape, Options, this),
			GetComponentTransform().GetScale3D())
		|| !Job.Run(Record))
	{
		return false;
	}
	Job.ApplyPieces(*this, Options, Result,
		[](UObject* Parent) -> UProceduralMeshComponent* { return NewObject<UKerfSkinnedComponent>(Parent); });
	for (int32 Index = 0; Index < Result.Pieces.Num(); ++Index)
	{
		UKerfSkinnedComponent& Piece = *Cast<UKerfSkinnedComponent>(Result.Pieces[Index].Component.Get());
		Kerf::FSkin& Own = Kerf::FSkin::Give(Piece, Job.Parts[Index], Whole->Rig, Job.Pose);
		if (Whole->Character.IsValid())
		{
			Own.Follow(Piece, *Whole->Character.Get());
		}
	}
	return true;
}

bool UKerfSkinnedComponent::GetBones(TArray<FName>& Bones)
{
	const Kerf::FCall Call(TEXT("Get Bones"), this);
	Bones.Reset();
	TArray<KerfCompoundJoint> Joints;
	if (!(IsAnimating() || Kerf::Fail(TEXT("it holds no character")))
		|| !Kerf::ListOf(Kerf::Api().compound_get_joints, Skin->Shape->Body, Joints))
	{
		return false;
	}
	for (int32 Joint = 0; Joint < Joints.Num(); ++Joint)
	{
		if (Joints[Joint].is_owned && Joints[Joint].weight > 0.0f)
		{
			Bones.Add(Skin->Rig->Bones[Joint]);
		}
	}
	return true;
}

bool UKerfSkinnedComponent::Freeze(int32 MaxHulls)
{
	if (IsAnimating())
	{
		ShowPose();
	}
	FKerfDecomposeOptions Options;
	Options.MaxHulls = MaxHulls;
	float Error = 0.0f;
	if (MaxHulls != 0 && !UKerfMeshLibrary::DecomposeCollision(this, Options, Error))
	{
		return false;
	}
	DropSkin();
	DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
	return true;
}
