#include "KerfRagdoll.h"

#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/PhysicsConstraintComponent.h"
#include "PhysicsEngine/PhysicsConstraintTemplate.h"
#include "UObject/UObjectGlobals.h"

namespace Kerf
{
/** For a character without a physics asset. */
static bool WrapVertices(const FPart& Part, TArray<FVector>& OutPoints)
{
	TArray<FVector> Points;
	for (const FProcMeshSection& Section : Part.Geometry.Sections)
	{
		for (const FProcMeshVertex& Vertex : Section.ProcVertexBuffer)
		{
			Points.Add(Vertex.Position);
		}
	}
	constexpr int32 MaxHullVertices = 32;
	FOwnedHull Hull;
	return CreateHull(Points, Hull, MaxHullVertices) && ReadHull(Hull, OutPoints);
}

bool FRagdoll::Plan(const FRig& Rig, const FPose& Pose, FPart& Part)
{
	Rest = Pose;
	TArray<KerfCompoundCollider> Colliders;
	TArray<FOwnedHull> Hulls;
	FHullPoints Points;
	const bool bIsRead =
		ListOf(Api().compound_get_colliders, Part.Shape->Body, Colliders) && ReadHulls(Part.Shape->Body, Hulls, Points);
	for (int32 Joint = 0; Joint < Rig.Bones.Num(); ++Joint)
	{
		FBody Body;
		Body.Joint = Joint;
		for (int32 Index = 0; bIsRead && Index < Colliders.Num(); ++Index)
		{
			KerfMassInfo Solid = Sized<KerfMassInfo>();
			if (Colliders[Index].joint == static_cast<uint32>(Joint) && Ok(Api().hull_get_mass(Hulls[Index], &Solid)))
			{
				TransformPoints(Points[Index], FMatrix(Pose.Joints[Joint]));
				Body.Hulls.Add(Points[Index]);
				Body.Volume += Solid.volume;
			}
		}
		const uint32 Parent = Rig.Parents[Joint];
		const int32 Own = Body.Hulls.Num() > 0 ? Bodies.Num()
			: Parent != KERF_NO_JOINT		   ? BodyOfJoint[static_cast<int32>(Parent)]
											   : 0;
		BodyOfJoint.Add(Own);
		if (Body.Hulls.Num() > 0)
		{
			Bodies.Add(MoveTemp(Body));
		}
	}
	if (Bodies.Num() == 0)
	{
		Bodies.AddDefaulted_GetRef().Volume = 1.0;
		return WrapVertices(Part, Part.Geometry.Hulls.AddDefaulted_GetRef());
	}
	Part.Geometry.Hulls = MoveTemp(Bodies[0].Hulls);
	return bIsRead;
}

bool FRagdoll::CopyLimits(const FRig& Rig, const UPhysicsAsset& Asset, int32 Child, int32 Parent, const FVector& Scale,
	UPhysicsConstraintComponent& Constraint) const
{
	for (const UPhysicsConstraintTemplate* const Setup : Asset.ConstraintSetup)
	{
		if (!Setup || Setup->DefaultInstance.ConstraintBone1 != Rig.Bones[Child]
			|| Setup->DefaultInstance.ConstraintBone2 != Rig.Bones[Parent])
		{
			continue;
		}
		Constraint.ConstraintInstance.CopyProfilePropertiesFrom(Setup->DefaultInstance.ProfileInstance);
		for (const EConstraintFrame::Type Side : {EConstraintFrame::Frame1, EConstraintFrame::Frame2})
		{
			// The asset's frame is in its bone's space. Every body here has the limb's, and bodies have no scale.
			const FTransform Frame = Setup->DefaultInstance.GetRefFrame(Side)
				* FTransform(RestOf(Rig, Side == EConstraintFrame::Frame1 ? Child : Parent));
			Constraint.SetConstraintReferenceFrame(
				Side, FTransform(Frame.GetRotation(), Frame.GetTranslation() * Scale));
		}
		return true;
	}
	return false;
}

void FRagdoll::Release(const FRig& Rig, const FKerfPiece& Limb, const UPhysicsAsset* Asset)
{
	UProceduralMeshComponent& First = *Limb.Component.Get();
	const FTransform ToWorld = First.GetComponentTransform();
	double Volume = 0.0;
	for (const FBody& Body : Bodies)
	{
		Volume += Body.Volume;
	}
	Mass = Limb.Mass;
	FKerfPiece Own = Limb;
	Own.Mass = Limb.Mass * Bodies[0].Volume / Volume;
	Launch(Own);
	for (int32 Index = 1; Index < Bodies.Num(); ++Index)
	{
		FBody& Body = Bodies[Index];
		UProceduralMeshComponent* const Made =
			NewObject<UProceduralMeshComponent>(First.GetOuter(), NAME_None, RF_Transient);
		CopySettings(First, *Made);
		Made->SetVisibility(false);
		Made->bUseComplexAsSimpleCollision = false;
		Made->SetCollisionConvexMeshes(Body.Hulls);
		RegisterBeside(First, *Made);
		Body.Component = Made;
		Body.Hulls.Empty();
		Own.Component = Made;
		Own.Mass = Limb.Mass * Body.Volume / Volume;
		Launch(Own);

		const uint32 Parent = Rig.Parents[Body.Joint];
		const FBody& Above = Bodies[Parent != KERF_NO_JOINT ? BodyOfJoint[static_cast<int32>(Parent)] : 0];
		UPhysicsConstraintComponent* const Constraint =
			NewObject<UPhysicsConstraintComponent>(First.GetOuter(), NAME_None, RF_Transient);
		Constraint->SetWorldLocation(ToWorld.TransformPosition(RestOf(Rig, Body.Joint).GetOrigin()));
		RegisterBeside(First, *Constraint);
		Constraint->SetConstrainedComponents(
			Made, NAME_None, Above.Component.IsValid() ? Above.Component.Get() : &First, NAME_None);
		// A mirror would turn the asset's limits the wrong way.
		const FVector Scale = ToWorld.GetScale3D();
		if (!Asset || !(Scale == Scale.GetAbs())
			|| !CopyLimits(Rig, *Asset, Body.Joint, Above.Joint, Scale, *Constraint))
		{
			// As the engine limits a new physics asset's.
			constexpr float Degrees = 45.0f;
			Constraint->SetAngularSwing1Limit(ACM_Limited, Degrees);
			Constraint->SetAngularSwing2Limit(ACM_Limited, Degrees);
			Constraint->SetAngularTwistLimit(ACM_Limited, Degrees);
		}
		// A physics asset's shapes overlap at the joints.
		Constraint->SetDisableCollision(true);
		Body.Constraint = Constraint;
	}
}

void FRagdoll::ReadPose(const UProceduralMeshComponent& Limb, FPose& Pose) const
{
	Pose = Rest;
	for (int32 Joint = 0; Joint < Pose.Joints.Num(); ++Joint)
	{
		if (const UProceduralMeshComponent* const Body = BodyOf(Joint))
		{
			const FTransform Moved = Body->GetComponentTransform().GetRelativeTransform(Limb.GetComponentTransform());
			Pose.Joints[Joint] = Rest.Joints[Joint] * FMatrix44f(Moved.ToMatrixWithScale());
		}
	}
}

void FRagdoll::Move(const UProceduralMeshComponent& Limb, const FTransform& ToWorld) const
{
	for (const FBody& Body : Bodies)
	{
		if (UProceduralMeshComponent* const Component = Body.Component.Get())
		{
			const FTransform Moved =
				Component->GetComponentTransform().GetRelativeTransform(Limb.GetComponentTransform());
			Component->SetWorldTransform(Moved * ToWorld, false, nullptr, ETeleportType::TeleportPhysics);
		}
	}
}

void FRagdoll::Destroy()
{
	for (const FBody& Body : Bodies)
	{
		for (UActorComponent* const Component :
			{Body.Constraint.Get(), static_cast<UActorComponent*>(Body.Component.Get())})
		{
			if (Component)
			{
				Component->DestroyComponent();
			}
		}
	}
}
}
