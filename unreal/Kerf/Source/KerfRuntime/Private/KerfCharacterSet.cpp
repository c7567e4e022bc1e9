#include "KerfCharacterSet.h"

#include "UObject/UObjectGlobals.h"

namespace Kerf
{
FCharacterSet::FCharacterSet(UKerfDismemberableComponent& InOwn)
	: FPieceSet(InOwn, 3, InOwn.Options, &InOwn.Debris), Own(InOwn)
{
}

TArray<int32> FCharacterSet::JointsOf(const FShape& Shape) const
{
	TArray<KerfCompoundJoint> Joints;
	TArray<KerfCompoundCollider> Colliders;
	ListOf(Api().compound_get_joints, Shape.Body, Joints);
	ListOf(Api().compound_get_colliders, Shape.Body, Colliders);
	for (const KerfCompoundCollider& Collider : Colliders)
	{
		if (Collider.joint < CountOf(Joints))
		{
			Joints[static_cast<int32>(Collider.joint)].weight = 1.0f;
		}
	}
	TArray<int32> Used;
	for (int32 Joint = 0; Joint < FMath::Min(Joints.Num(), Rig->Bones.Num()); ++Joint)
	{
		if (Joints[Joint].weight > 0.0f)
		{
			Used.Add(Joint);
		}
	}
	return Used;
}

/** Twelve numbers for each joint that it uses, and then the morph weights. */
TArray<float> FCharacterSet::PackPose(const FPiece& Piece)
{
	FPose Pose;
	if (const FSkin* const Skin = FSkin::Of(Piece.Component.Get()))
	{
		Pose = Skin->CurrentPose(*Piece.Component.Get());
	}
	else if (Character.IsValid())
	{
		Rig->ReadPose(*Character.Get(), Pose);
	}
	TArray<float> Numbers;
	for (const int32 Joint : Pose.Joints.Num() > 0 ? JointsOf(*Piece.Shape) : TArray<int32>())
	{
		for (int32 At = 0; At < 12; ++At)
		{
			Numbers.Add(ToRecorded(Pose.Joints[Joint].M[At / 3][At % 3]));
		}
	}
	for (const float Weight : Pose.MorphWeights)
	{
		Numbers.Add(ToRecorded(Weight));
	}
	return Numbers;
}

bool FCharacterSet::UnpackPose(const FShape& Shape, const TArray<float>& Numbers, FPose& Pose) const
{
	const TArray<int32> Used = JointsOf(Shape);
	if (Numbers.Num() != 12 * Used.Num() + Rig->MorphSets.Num())
	{
		return Fail(TEXT("the pose is of a character with other bones or morph targets: bake a Kerf Character Asset"));
	}
	Pose.Joints.Init(FMatrix44f(FTransform::Identity.ToMatrixWithScale()), Rig->Bones.Num());
	for (int32 At = 0; At < 12 * Used.Num(); ++At)
	{
		Pose.Joints[Used[At / 12]].M[At % 12 / 3][At % 3] = Numbers[At];
	}
	Pose.MorphWeights.Append(Numbers.GetData() + 12 * Used.Num(), Rig->MorphSets.Num());
	return true;
}

void FCharacterSet::Complete(FKerfCutRecord& Record)
{
	if (const FPiece* const Piece = Find(Record.PieceId))
	{
		Record.Pose = PackPose(*Piece);
	}
}

bool FCharacterSet::Prepare(FPiece& Piece, const FKerfCutRecord& Record, FCutJob& Job)
{
	if (Record.Kind != EKerfCutKind::Plane && Record.Kind != EKerfCutKind::Stroke)
	{
		return Fail(TEXT("the pieces of a dismemberable character are cut by planes and blades alone"));
	}
	return UnpackPose(*Piece.Shape, Record.Pose, Job.Pose) && FPieceSet::Prepare(Piece, Record, Job);
}

/** The character keeps the part that owns the highest of its bones. */
void FCharacterSet::ChooseFirst(FCutJob& Job)
{
	int32 Best = 0, Highest = MAX_int32;
	for (int32 Index = 0; Index < Job.Parts.Num(); ++Index)
	{
		TArray<KerfCompoundJoint> Joints;
		ListOf(Api().compound_get_joints, Job.Parts[Index].Shape->Body, Joints);
		for (int32 Joint = 0; Joint < FMath::Min(Joints.Num(), Highest); ++Joint)
		{
			if (Joints[Joint].is_owned && Joints[Joint].weight > 0.0f)
			{
				Best = Index;
				Highest = Joint;
			}
		}
	}
	Job.PutFirst(Best);
}

UProceduralMeshComponent* FCharacterSet::HideRealMesh()
{
	if (!Character.IsValid())
	{
		return nullptr;
	}
	TArray<UMaterialInterface*> Materials;
	for (const FIntPoint& Section : Sections)
	{
		const UPrimitiveComponent* const Part = Parts[Section.X].Get();
		Materials.Add(Part ? Part->GetMaterial(Section.Y) : nullptr);
	}
	UProceduralMeshComponent* const Made = MakeTemplate(*Character.Get(), Materials);
	for (int32 Index = 0; Index < Made->GetNumSections(); ++Index)
	{
		Made->GetProcMeshSection(Index)->bEnableCollision = false;
	}
	Made->SetCanEverAffectNavigation(false);
	KeepPosing(*Character.Get(), 0);
	for (const TWeakObjectPtr<UPrimitiveComponent>& Part : Parts)
	{
		UPrimitiveComponent* const Mesh = Part.Get();
		Collisions.Add(Mesh ? Mesh->GetCollisionEnabled() : ECollisionEnabled::NoCollision);
		if (Mesh)
		{
			Mesh->SetVisibility(false);
		}
		// The character's own bodies go on serving. An attachment's would stay where the limb was.
		if (Mesh && Mesh != Character.Get())
		{
			Mesh->SetCollisionEnabled(ECollisionEnabled::NoCollision);
			OnBodiesReplaced().Broadcast(Mesh, TArray<FName>{NAME_None});
		}
	}
	return Made;
}

void FCharacterSet::ShowRealMesh()
{
	for (int32 Index = 0; Index < Collisions.Num(); ++Index)
	{
		if (UPrimitiveComponent* const Mesh = Parts[Index].Get())
		{
			Mesh->SetVisibility(true);
			Mesh->SetCollisionEnabled(Collisions[Index]);
			OnBodiesReplaced().Broadcast(Mesh, TArray<FName>());
		}
	}
	for (const TSharedPtr<FRider>& Rider : Riders)
	{
		Rider->Return();
	}
	if (Character.IsValid())
	{
		// It brings back the bodies that were terminated.
		Character.Get()->RecreatePhysicsState();
		OnBodiesReplaced().Broadcast(Character.Get(), TArray<FName>());
	}
}

UProceduralMeshComponent* FCharacterSet::NewComponent(UObject* Outer) const
{
	return NewObject<UKerfSkinnedComponent>(Outer, NAME_None, RF_Transient);
}

void FCharacterSet::Dress(const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose* Pose)
{
	UKerfSkinnedComponent& Component = *Cast<UKerfSkinnedComponent>(Piece.Component.Get());
	const TSharedPtr<FRagdoll> Ragdoll = Piece.bIsDebris ? MakeShared<FRagdoll>() : TSharedPtr<FRagdoll>();
	Component.bUseComplexAsSimpleCollision = false;
	if (Ragdoll.IsValid())
	{
		Ragdoll->Plan(*Rig, *Pose, Part);
		Component.SetCollisionProfileName(Own.LimbCollisionProfile);
		Component.SetCollisionEnabled(ECollisionEnabled::QueryAndPhysics);
	}
	else
	{
		Component.SetCollisionEnabled(ECollisionEnabled::NoCollision);
	}
	FPieceSet::Dress(Piece, Original, Part, Pose);
	FSkin::Give(Component, Part, Rig, *Pose).Ragdoll = Ragdoll;
}

void FCharacterSet::Release(const FPiece& Piece, const FKerfPiece& Body, bool)
{
	FSkin& Skin = *FSkin::Of(Body.Component);
	if (Skin.Ragdoll.IsValid())
	{
		Skin.Ragdoll->Release(*Rig, Body, Character.IsValid() ? Character.Get()->GetPhysicsAsset() : nullptr);
		HandOverRiders(Piece, Skin);
	}
	else if (Character.IsValid())
	{
		Skin.Follow(*Cast<UKerfSkinnedComponent>(Body.Component.Get()), *Character.Get());
		TerminateLostBodies(*Piece.Shape);
		HideStrandedRiders(*Piece.Shape);
	}
}

void FCharacterSet::TerminateLostBodies(const FShape& Kept)
{
	TArray<KerfCompoundJoint> Joints;
	ListOf(Api().compound_get_joints, Kept.Body, Joints);
	Joints.SetNumZeroed(Rig->Bones.Num());
	// Terminating takes all that is below, so a bone with one below it that is kept must stay.
	for (int32 Joint = Joints.Num() - 1; Joint > 0; --Joint)
	{
		if (Joints[Joint].is_owned && Rig->Parents[Joint] != KERF_NO_JOINT)
		{
			Joints[static_cast<int32>(Rig->Parents[Joint])].is_owned = 1;
		}
	}
	TArray<FName> Lost;
	for (int32 Joint = 0; Joint < Joints.Num(); ++Joint)
	{
		if (!Joints[Joint].is_owned)
		{
			Lost.Add(Rig->Bones[Joint]);
		}
		const uint32 Parent = Rig->Parents[Joint];
		if (!Joints[Joint].is_owned && Parent != KERF_NO_JOINT && Joints[static_cast<int32>(Parent)].is_owned)
		{
			Character.Get()->TermBodiesBelow(Rig->Bones[Joint]);
		}
	}
	OnBodiesReplaced().Broadcast(Character.Get(), Lost);
}

void FCharacterSet::Move(
	UProceduralMeshComponent& Piece, const FTransform& ToWorld, const FVector& Linear, const FVector& Angular)
{
	const FSkin* const Skin = FSkin::Of(&Piece);
	if (Skin && Skin->Ragdoll.IsValid())
	{
		Skin->Ragdoll->Move(Piece, ToWorld);
	}
	FPieceSet::Move(Piece, ToWorld, Linear, Angular);
}

bool FCharacterSet::SavePiece(const FPiece& Piece, FStoredPiece& Stored)
{
	Stored.Pose = PackPose(Piece);
	// The component has only its first body's.
	const FSkin* const Skin = FSkin::Of(Piece.Component.Get());
	Stored.Mass = Skin && Skin->Ragdoll.IsValid() ? Skin->Ragdoll->Mass : Stored.Mass;
	return FPieceSet::SavePiece(Piece, Stored);
}

bool FCharacterSet::LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose& Pose)
{
	return FPieceSet::LoadPiece(Stored, Part, Pose)
		&& (Part.Shape->Body.IsSet() || Fail(TEXT("the state has a limb without triangles")))
		&& UnpackPose(*Part.Shape, Stored.Pose, Pose);
}

FMotion FCharacterSet::MotionOf(UPrimitiveComponent& Body) const
{
	// A character that is a ragdoll lends its limbs its velocity, and not its mass.
	const FSkin* const Skin = FSkin::Of(Cast<UProceduralMeshComponent>(&Body));
	const bool bIsLimb = Skin && Skin->Ragdoll.IsValid();
	FMotion Motion(bIsLimb || !Character.IsValid() ? Body : *Character.Get());
	Motion.bSimulates = bIsLimb;
	Motion.Mass = bIsLimb ? Skin->Ragdoll->Mass : 0.0;
	return Motion;
}
}
