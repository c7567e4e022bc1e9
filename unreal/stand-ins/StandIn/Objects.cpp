// Objects, worlds and the components that are not meshes.

#include "Components/SkeletalMeshComponent.h"
#include "Engine/Engine.h"
#include "Engine/SkeletalMesh.h"
#include "Engine/SkinnedAssetCommon.h"
#include "GameFramework/PlayerController.h"
#include "LandscapeInfo.h"
#include "Net/UnrealNetwork.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h"
#include "StandIn/Control.h"

#include <map>
#include <thread>

static UEngine TheEngine;
UEngine* GEngine = &TheEngine;

/** Only the game thread may make, find or delete an object. */
static std::map<int32, UObject*>& Registry()
{
	static const std::thread::id GameThread = std::this_thread::get_id();
	check(GameThread == std::this_thread::get_id());
	static std::map<int32, UObject*> Objects;
	return Objects;
}

template <typename T>
static TArray<T*> ValidObjects(const UWorld* World)
{
	TArray<T*> Found;
	for (UObject* const Object : StandIn::AllObjects())
	{
		if (IsValid(Object) && Cast<T>(Object) && Object->GetWorld() == World)
		{
			Found.Add(Cast<T>(Object));
		}
	}
	return Found;
}

UObject::UObject()
{
	static int32 LastSerial = 0;
	StandInSerial = ++LastSerial;
	StandInName = *FString::Printf(L"Object_%d", StandInSerial);
	Registry()[StandInSerial] = this;
}

UObject::~UObject()
{
	Registry().erase(StandInSerial);
}

UObject* StandIn::FindObject(int32 Serial, bool bEvenIfGarbage)
{
	const auto Found = Registry().find(Serial);
	return Found != Registry().end() && (bEvenIfGarbage || IsValid(Found->second)) ? Found->second : nullptr;
}

TArray<UObject*> StandIn::AllObjects()
{
	TArray<UObject*> All;
	for (const auto& Entry : Registry())
	{
		All.Add(Entry.second);
	}
	return All;
}

void StandIn::CollectGarbage()
{
	TArray<UObject*> Garbage = AllObjects();
	Garbage.RemoveAll([](const UObject* Object) { return IsValid(Object); });
	for (UObject* const Object : Garbage)
	{
		delete Object;
	}
	FCoreUObjectDelegates::GetPostGarbageCollect().Broadcast();
}

TMulticastDelegate<>& FCoreUObjectDelegates::GetPostGarbageCollect()
{
	static TMulticastDelegate<> Delegate;
	return Delegate;
}

void UWorld::DestroyWorld(bool)
{
	for (UActorComponent* const Component : ValidObjects<UActorComponent>(this))
	{
		Component->DestroyComponent();
	}
	for (UWorldSubsystem* const Subsystem : StandInSubsystems)
	{
		Subsystem->Deinitialize();
	}
	for (UObject* const Object : ValidObjects<UObject>(this))
	{
		Object->bStandInIsGarbage = true;
	}
}

void UWorld::StandInTick(float Seconds, int32 Frames)
{
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		StandInLines.Reset();
		const TArray<UActorComponent*> Components = ValidObjects<UActorComponent>(this);
		for (UActorComponent* const Component : Components)
		{
			Component->StandInSimulate(Seconds);
		}
		for (UActorComponent* const Component : Components)
		{
			if (IsValid(Component) && Component->HasBegunPlay() && Component->PrimaryComponentTick.bCanEverTick)
			{
				Component->TickComponent(Seconds, LEVELTICK_All, &Component->PrimaryComponentTick);
			}
		}
		FWorldDelegates::OnWorldPostActorTick.Broadcast(this, LEVELTICK_All, Seconds);
	}
}

FConstPlayerControllerIterator UWorld::GetPlayerControllerIterator() const
{
	FConstPlayerControllerIterator Iterator;
	for (APlayerController* const Player : ValidObjects<APlayerController>(this))
	{
		Iterator.StandInAll.Add(Player);
	}
	return Iterator;
}

bool AActor::Destroy()
{
	TArray<UActorComponent*> Components;
	GetComponents(Components);
	for (UActorComponent* const Component : Components)
	{
		if (Component->HasBegunPlay())
		{
			Component->EndPlay(EEndPlayReason::Destroyed);
		}
	}
	// As in the engine, other actors are let go between the end of play and the end of the components.
	for (USceneComponent* const Other : ValidObjects<USceneComponent>(GetWorld()))
	{
		if (Other->GetOwner() != this && Other->GetAttachParent() && Other->GetAttachParent()->GetOwner() == this)
		{
			Other->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
		}
	}
	for (UActorComponent* const Component : Components)
	{
		Component->DestroyComponent();
	}
	return bStandInIsGarbage = true;
}

ENetMode UActorComponent::GetNetMode() const
{
	return GetWorld() ? GetWorld()->StandInNetMode : NM_Standalone;
}

AActor* UActorComponent::GetOwner() const
{
	return Cast<AActor>(GetOuter());
}

void UActorComponent::RegisterComponentWithWorld(UWorld* World)
{
	check(World && !bRegistered);
	bRegistered = true;
	bStandInIsNavigationStale = false;
	if (World->bStandInIsPlaying)
	{
		BeginPlay();
		check(bHasBegunPlay);
	}
}

void UActorComponent::DestroyComponent()
{
	if (IsValid(this))
	{
		if (bHasBegunPlay)
		{
			EndPlay(EEndPlayReason::Destroyed);
		}
		bRegistered = false;
		OnComponentDestroyed(false);
		bStandInIsGarbage = true;
	}
}

FTransform USceneComponent::ParentToWorld() const
{
	return GetAttachParent() ? GetAttachParent()->GetSocketTransform(AttachSocket) : FTransform::Identity;
}

void USceneComponent::UpdateBounds()
{
	if (bUseAttachParentBound && GetAttachParent())
	{
		Bounds = GetAttachParent()->Bounds;
		return;
	}
	const FVector Half = (StandInLocalBox.Max - StandInLocalBox.Min) / 2;
	const auto Reach = [this](const FVector& Axis) { return ComponentToWorld.TransformVector(Axis).GetAbs(); };
	Bounds.Origin = ComponentToWorld.TransformPosition(StandInLocalBox.Min + Half);
	Bounds.BoxExtent = Reach({Half.X, 0, 0}) + Reach({0, Half.Y, 0}) + Reach({0, 0, Half.Z});
}

void USceneComponent::SetRelativeTransform(const FTransform& Transform)
{
	StandInRelative = Transform;
	ComponentToWorld = GetAttachParent() ? Transform * ParentToWorld() : Transform;
	UpdateBounds();
	TransformUpdated.Broadcast(this, EUpdateTransformFlags::None, ETeleportType::None);
	TArray<USceneComponent*> Children;
	GetChildrenComponents(false, Children);
	for (USceneComponent* const Child : Children)
	{
		Child->SetRelativeTransform(Child->StandInRelative);
	}
}

void USceneComponent::SetWorldTransform(const FTransform& Transform, bool, FHitResult*, ETeleportType)
{
	SetRelativeTransform(GetAttachParent() ? Transform.GetRelativeTransform(ParentToWorld()) : Transform);
}

void USceneComponent::SetWorldLocation(FVector Location)
{
	SetWorldTransform(FTransform(ComponentToWorld.GetRotation(), Location, ComponentToWorld.GetScale3D()));
}

void USceneComponent::GetChildrenComponents(bool bIncludeAllDescendants, TArray<USceneComponent*>& Children) const
{
	Children.Reset();
	for (const TWeakObjectPtr<USceneComponent>& Child : AttachChildren)
	{
		if (Child.IsValid())
		{
			TArray<USceneComponent*> Below;
			Child.Get()->GetChildrenComponents(true, Below);
			Children.Add(Child.Get());
			Children.Append(Below.GetData(), bIncludeAllDescendants ? Below.Num() : 0);
		}
	}
}

void USceneComponent::SetParent(USceneComponent* Parent, FName Socket)
{
	if (USceneComponent* const Old = GetAttachParent())
	{
		Old->AttachChildren.RemoveAll([this](const auto& Child) { return !Child.IsValid() || Child.Get() == this; });
	}
	if (Parent)
	{
		Parent->AttachChildren.Add(this);
	}
	AttachParent = Parent;
	AttachSocket = Socket;
}

void USceneComponent::SetupAttachment(USceneComponent* Parent)
{
	check(!IsRegistered());
	SetParent(Parent, NAME_None);
	SetRelativeTransform(StandInRelative);
}

bool USceneComponent::AttachToComponent(USceneComponent* Parent, FAttachmentTransformRules Rules, FName Socket)
{
	SetParent(Parent, Socket);
	SetWorldTransform(Rules == FAttachmentTransformRules::KeepWorldTransform ? ComponentToWorld : ParentToWorld());
	return true;
}

void USceneComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	const auto Move = [](const UObject& From, UObject& To)
	{ Cast<USceneComponent>(&To)->SetRelativeTransform(Cast<USceneComponent>(&From)->StandInRelative); };
	OutLifetimeProps.Append({{L"RelativeLocation", Move}, {L"RelativeRotation", Move}});
}

void UPrimitiveComponent::SetSimulatePhysics(bool bSimulate)
{
	bStandInSimulates = bSimulate && IsRegistered() && StandInCanSimulate();
	if (bStandInSimulates)
	{
		DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
	}
}

void UPrimitiveComponent::StandInSimulate(float Seconds)
{
	if (bStandInSimulates)
	{
		StandInLinear.Z += bStandInHasGravity ? GetWorld()->GetGravityZ() * Seconds : 0;
		SetWorldLocation(GetComponentTransform().GetTranslation() + StandInLinear * Seconds);
	}
}

void UPrimitiveComponent::SetCollisionProfileName(FName Name)
{
	StandInProfile = Name;
	if (Name != FName(L"Custom"))
	{
		StandInEnabled = Name == FName(L"Trigger") ? ECollisionEnabled::QueryOnly : ECollisionEnabled::QueryAndPhysics;
		StandInChannel = ECC_WorldStatic;
		StandInResponses = {};
	}
}

void UPrimitiveComponent::SetCollisionEnabled(ECollisionEnabled::Type Enabled)
{
	StandInProfile = Enabled == StandInEnabled ? StandInProfile : FName(L"Custom");
	StandInEnabled = Enabled;
}

void UPrimitiveComponent::SetCollisionObjectType(ECollisionChannel Channel)
{
	StandInProfile = L"Custom";
	StandInChannel = Channel;
}

void UPrimitiveComponent::SetCollisionResponseToChannels(const FCollisionResponseContainer& Responses)
{
	StandInProfile = L"Custom";
	StandInResponses = Responses;
}

USkeletalMesh::USkeletalMesh()
	: StandInMaterials(*new TArray<FSkeletalMaterial>), StandInInfo(*new FSkeletalMeshLODInfo)
{
}

USkeletalMesh::~USkeletalMesh()
{
	delete &StandInMaterials;
	delete &StandInInfo;
}

FSkeletalMeshRenderData* USkeletalMeshComponent::GetSkeletalMeshRenderData() const
{
	return StandInMesh ? StandInMesh->GetResourceForRendering() : nullptr;
}

int32 USkeletalMeshComponent::GetBoneIndex(FName Name) const
{
	int32 Index = GetNumBones() - 1;
	while (Index >= 0 && StandInBones[Index].Name != Name)
	{
		--Index;
	}
	return Index;
}

FTransform USkeletalMeshComponent::GetBoneTransform(int32 Index, const FTransform& ToWorld) const
{
	const FStandInBone& Bone = StandInBones[Index];
	const bool bIsRefreshed =
		IsVisible() || VisibilityBasedAnimTickOption == EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	const int32 LOD = StandInForcedLOD > 0 ? StandInForcedLOD - 1 : StandInDrawnLOD;
	return (bIsRefreshed && LOD <= Bone.LastLOD ? Bone.Pose : Bone.Reference) * ToWorld;
}

FTransform USkeletalMeshComponent::GetSocketTransform(FName Name) const
{
	return DoesSocketExist(Name) ? GetBoneTransform(GetBoneIndex(Name), GetComponentTransform())
								 : GetComponentTransform();
}

void USkeletalMeshComponent::GetCurrentRefToLocalMatrices(TArray<FMatrix44f>& Matrices, int32) const
{
	Matrices.Reset();
	for (int32 Index = 0; Index < GetNumBones(); ++Index)
	{
		const FStandInBone& Bone = StandInBones[Index];
		const FTransform Moved =
			FTransform::Identity.GetRelativeTransform(Bone.Reference) * GetBoneTransform(Index, {});
		Matrices.Add(FMatrix44f((Bone.bMovesSkin ? Moved : FTransform::Identity).ToMatrixWithScale()));
	}
}

void USkeletalMeshComponent::TermBodiesBelow(FName Name)
{
	for (int32 Index = 0; Index < GetNumBones(); ++Index)
	{
		for (int32 Above = Index; Above != INDEX_NONE; Above = StandInBones[Above].Parent)
		{
			StandInBones[Index].bHasLostBody |= StandInBones[Above].Name == Name;
		}
	}
}

void USkeletalMeshComponent::RecreatePhysicsState()
{
	for (FStandInBone& Bone : StandInBones)
	{
		Bone.bHasLostBody = false;
	}
}

UBodySetup* USkeletalMeshComponent::GetBodySetup()
{
	return StandInPhysics ? StandInPhysics->SkeletalBodySetups[0].Get() : nullptr;
}

void USkeletalMeshComponent::StandInBind()
{
	StandInMesh = StandInMesh ? StandInMesh : NewObject<USkeletalMesh>(GetOuter());
	StandInMesh->StandInSkeleton = {};
	StandInMesh->StandInInverseBinds.Reset();
	for (const FStandInBone& Bone : StandInBones)
	{
		StandInMesh->StandInSkeleton.StandInNames.Add(Bone.Name);
		StandInMesh->StandInSkeleton.StandInParents.Add(Bone.Parent);
		const FTransform Inverse = FTransform::Identity.GetRelativeTransform(Bone.Reference);
		StandInMesh->StandInInverseBinds.Add(FMatrix44f(Inverse.ToMatrixWithScale()));
	}
}

/** The mesh's bones must not be turned or scaled. */
void USkeletalMeshComponent::SetSkeletalMeshAsset(USkeletalMesh* Mesh)
{
	StandInMesh = Mesh;
	StandInBones.Reset();
	const FReferenceSkeleton& Skeleton = Mesh->GetRefSkeleton();
	for (int32 Bone = 0; Bone < Skeleton.GetNum(); ++Bone)
	{
		const FTransform Bind(-Mesh->GetRefBasesInvMatrix()[Bone].GetOrigin());
		StandInBones.Add({Skeleton.GetBoneName(Bone), Bind, Bind, Skeleton.GetParentIndex(Bone)});
	}
}

bool ULandscapeInfo::GetLandscapeExtent(int32& MinX, int32& MinY, int32& MaxX, int32& MaxY) const
{
	MinX = MinY = MAX_int32;
	MaxX = MaxY = -MAX_int32;
	for (const auto& Entry : XYtoComponentMap)
	{
		const FIntPoint Base = Entry.Value->GetSectionBase();
		MinX = FMath::Min(MinX, Base.X);
		MinY = FMath::Min(MinY, Base.Y);
		MaxX = FMath::Max(MaxX, Base.X + Entry.Value->ComponentSizeQuads);
		MaxY = FMath::Max(MaxY, Base.Y + Entry.Value->ComponentSizeQuads);
	}
	return XYtoComponentMap.Num() > 0;
}
