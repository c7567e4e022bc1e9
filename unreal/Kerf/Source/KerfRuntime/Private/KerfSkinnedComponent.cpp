#include "KerfSkinnedComponent.h"

#include "Components/SkeletalMeshComponent.h"
#include "KerfCutJob.h"
#include "KerfMeshLibrary.h"
#include "KerfMeshes.h"
#include "KerfSkeletalMesh.h"
#include "UObject/UObjectGlobals.h"

namespace Kerf
{
struct FSkin
{
	/** In bind space. */
	FShapePtr Shape;
	TWeakObjectPtr<USkeletalMeshComponent> Character;
	int32 LOD = 0;
	/** The latest that could be read. */
	TArray<FMatrix44f> Pose;
	TArray<TArray<uint32>> Sources;
	/** Where the sections' vertices lay when they were made. */
	TArray<const FProcMeshVertex*> Buffers;
	FPooledMesh Posed;

	void ReadPose()
	{
		TArray<FMatrix44f> Latest;
		if (const USkeletalMeshComponent* const Leader = Character.Get())
		{
			Leader->GetCurrentRefToLocalMatrices(Latest, LOD);
		}
		if (Latest.Num() > 0)
		{
			Pose = MoveTemp(Latest);
		}
	}

	bool HasBuffersOf(UProceduralMeshComponent& Component) const
	{
		bool bHas = Buffers.Num() == Component.GetNumSections();
		for (int32 Index = 0; bHas && Index < Buffers.Num(); ++Index)
		{
			const TArray<FProcMeshVertex>& Vertices = Component.GetProcMeshSection(Index)->ProcVertexBuffer;
			bHas = Vertices.GetData() == Buffers[Index] && Vertices.Num() == Sources[Index].Num();
		}
		return bHas;
	}

	void NoteBuffersOf(UProceduralMeshComponent& Component)
	{
		Sources.SetNum(Component.GetNumSections());
		for (int32 Index = 0; Index < Component.GetNumSections(); ++Index)
		{
			Buffers.Add(Component.GetProcMeshSection(Index)->ProcVertexBuffer.GetData());
		}
	}
};
}

UKerfSkinnedComponent::UKerfSkinnedComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PostPhysics;
}

void UKerfSkinnedComponent::OnComponentDestroyed(bool bDestroyingHierarchy)
{
	Skin.Reset();
	Super::OnComponentDestroyed(bDestroyingHierarchy);
}

/** Sections that another node has replaced are left as it made them. */
bool UKerfSkinnedComponent::IsAnimating()
{
	if (Skin.IsValid() && !Skin->HasBuffersOf(*this))
	{
		Skin.Reset();
	}
	return Skin.IsValid();
}

void UKerfSkinnedComponent::Join(USkeletalMeshComponent& Character)
{
	Skin->Character = &Character;
	AttachToComponent(&Character, FAttachmentTransformRules::SnapToTargetIncludingScale);
	AddTickPrerequisiteComponent(&Character);
}

bool UKerfSkinnedComponent::CopyCharacter(USkeletalMeshComponent* Character, int32 LOD)
{
	const Kerf::FCall Call(TEXT("Copy Character"), this);
	const TSharedPtr<Kerf::FShape> Shape = MakeShared<Kerf::FShape>();
	Kerf::FModel Model;
	if (!Call.IsReady() || !Kerf::CheckComponent(Character)
		|| !Kerf::ReadSkeletalMesh(*Character, LOD, Shape->Mesh, Model.Materials))
	{
		return false;
	}
	const TSharedPtr<Kerf::FSkin> Made = MakeShared<Kerf::FSkin>();
	Made->Shape = Shape;
	Made->Character = Character;
	Made->LOD = LOD;
	Made->ReadPose();
	const KerfPoseDesc Pose = Kerf::PoseOf(Made->Pose);
	Kerf::FOwnedMesh Posed;
	if (!Kerf::Ok(Kerf::Api().mesh_create_posed(Shape->Mesh, &Pose, Posed.Out())) || !Made->Posed.Read(Posed))
	{
		return false;
	}
	Made->Posed.Unpool(Model.Sections, &Made->Sources);
	Kerf::InstallModel(*this, MoveTemp(Model));
	Made->NoteBuffersOf(*this);
	Skin = Made;
	Join(*Character);
	return true;
}

bool UKerfSkinnedComponent::FollowCharacter(USkeletalMeshComponent* Character)
{
	const Kerf::FCall Call(TEXT("Follow Character"), this);
	if (!Kerf::CheckComponent(Character))
	{
		return false;
	}
	if (!IsAnimating() || Character->GetNumBones() != Skin->Pose.Num())
	{
		return Kerf::Fail(TEXT("it holds no character, or one with another number of bones"));
	}
	Join(*Character);
	return true;
}

void UKerfSkinnedComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (!IsAnimating() || !Skin->Character.IsValid())
	{
		return;
	}
	Skin->ReadPose();
	const KerfPoseDesc Pose = Kerf::PoseOf(Skin->Pose);
	Kerf::FOwnedMesh Posed;
	// A bone that is scaled to nothing is refused. The last pose then stays, without a warning on every frame.
	if (Kerf::Api().mesh_create_posed(Skin->Shape->Mesh, &Pose, Posed.Out()) == KERF_STATUS_OK
		&& Skin->Posed.Read(Posed))
	{
		Kerf::MoveSections(*this, Skin->Posed.Vertices, Skin->Sources);
	}
}

bool UKerfSkinnedComponent::SliceInPose(
	FVector PlanePosition, FVector PlaneNormal, const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Slice In Pose"), this);
	const auto Slice = [&](Kerf::FCutJob& Job) { return Job.Slice(Kerf::ToPlane(PlanePosition, PlaneNormal)); };
	return Call.IsReady() ? CutInPose(Options, Slice, Result) : Kerf::FailedWith(Result);
}

bool UKerfSkinnedComponent::CutInPose(
	const FKerfSliceOptions& Options, TFunctionRef<bool(Kerf::FCutJob&)> Cut, FKerfSliceResult& Result)
{
	if (!IsAnimating())
	{
		return Kerf::CutIntoPieces(*this, Options, Cut, Result);
	}
	const TSharedPtr<Kerf::FSkin> Whole = Skin;
	Whole->ReadPose();
	Kerf::FCutJob Job;
	Job.UsePose(Whole->Shape, Whole->Pose,
		[](UObject* Parent) -> UProceduralMeshComponent* { return NewObject<UKerfSkinnedComponent>(Parent); });
	if (!Job.Prepare(*this, Options, &GetComponentTransform()) || !Cut(Job) || !Job.Measure())
	{
		return Kerf::FailedWith(Result);
	}
	Job.ApplyPieces(*this, Options, Result);
	for (int32 Index = 0; Index < Result.Pieces.Num(); ++Index)
	{
		UKerfSkinnedComponent* const Piece = Cast<UKerfSkinnedComponent>(Result.Pieces[Index].Component.Get());
		Piece->Skin = MakeShared<Kerf::FSkin>();
		Piece->Skin->Shape = Job.TakeBindShape(Index, Piece->Skin->Sources);
		Piece->Skin->LOD = Whole->LOD;
		Piece->Skin->Pose = Whole->Pose;
		Piece->Skin->Character = Whole->Character;
		Piece->Skin->NoteBuffersOf(*Piece);
		if (Piece != this && Whole->Character.IsValid())
		{
			Piece->AttachToComponent(Whole->Character.Get(), FAttachmentTransformRules::KeepWorldTransform);
			Piece->AddTickPrerequisiteComponent(Whole->Character.Get());
		}
	}
	return true;
}

bool UKerfSkinnedComponent::GetBones(TArray<FName>& Bones, TArray<float>& Weights)
{
	const Kerf::FCall Call(TEXT("Get Bones"), this);
	Bones.Reset();
	Weights.Reset();
	if (!IsAnimating() || !Skin->Character.IsValid())
	{
		return Kerf::Fail(TEXT("it follows no character"));
	}
	TArray<KerfJointWeight> Joints;
	Joints.SetNumZeroed(Skin->Pose.Num());
	uint32_t Count = 0;
	if (!Kerf::Ok(Kerf::Api().mesh_get_joints(Skin->Shape->Mesh, Joints.GetData(), Kerf::CountOf(Joints), 0, &Count)))
	{
		return false;
	}
	for (int32 Index = 0; Index < static_cast<int32>(Count); ++Index)
	{
		Bones.Add(Skin->Character.Get()->GetBoneName(static_cast<int32>(Joints[Index].joint)));
		Weights.Add(Joints[Index].weight);
	}
	return true;
}

bool UKerfSkinnedComponent::Freeze(int32 MaxHulls)
{
	FKerfDecomposeOptions Options;
	Options.MaxHulls = MaxHulls;
	float Error = 0.0f;
	if (MaxHulls != 0 && !UKerfMeshLibrary::DecomposeCollision(this, Options, Error))
	{
		return false;
	}
	Skin.Reset();
	DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
	return true;
}
