// A character whose volumes are known.
#pragma once

#include "Engine/SkeletalMesh.h"
#include "KerfDismemberableComponent.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h"
#include "Props.h"

/** A square post of section 800 and height 300, with a bone for each metre, a sleeve, a hat and a lamp. */
struct FTotem
{
	explicit FTotem(const FStage& Stage, const FTransform& Place = FTransform::Identity)
	{
		const auto BoneAt = [](const FVector& Position)
		{ return static_cast<uint16>(FMath::Min(Position.Z / 100, 2.0)); };
		TArray<FVector2D> Rings = {{0, 0}};
		for (int32 Height = 0; Height <= 300; Height += 20)
		{
			Rings.Add(FVector2D(20, Height));
		}
		Rings.Add(FVector2D(0, 300));
		FProcMeshSection Post, Tube, Box;
		AppendTube(Post, Rings, 4);
		AppendTube(Tube, {{20.1, 110}, {20.1, 130}, {20.1, 170}, {20.1, 190}}, 4);
		AppendBox(Box, FVector(0.0), FVector(10.0));

		Body = Stage.Add<USkeletalMeshComponent>(Place);
		Body->StandInMesh = NewSkeletalMesh(Stage.Actor, Post, BoneAt);
		Body->StandInPhysics = Stage.New<UPhysicsAsset>();
		for (const TCHAR* const Name : {L"hips", L"chest", L"head"})
		{
			const FTransform Bind(AxisZ * (100 * Body->GetNumBones()));
			Body->StandInBones.Add({Name, Bind, Bind, Body->GetNumBones() - 1});
			USkeletalBodySetup* const Setup = Stage.New<USkeletalBodySetup>();
			Setup->BoneName = Name;
			Setup->AggGeom.BoxElems.Add({{FTransform(AxisZ * 50)}, 30, 30, 100});
			Body->StandInPhysics->SkeletalBodySetups.Add(Setup);
		}
		Body->StandInBind();
		Body->SetMaterial(0, Stage.New<UMaterialInterface>());

		// Its skeleton numbers the bones its own way.
		Sleeve = Stage.Add<USkeletalMeshComponent>(Place);
		Sleeve->StandInMesh = NewSkeletalMesh(Stage.Actor, Tube, [](const FVector&) { return uint16(0); });
		Sleeve->StandInMesh->StandInName = L"SK_Sleeve";
		Sleeve->StandInBones = {{L"chest", Body->StandInBones[1].Reference, {}}};
		Sleeve->StandInBind();
		Sleeve->LeaderPoseComponent = Body;
		Sleeve->SetMaterial(0, Stage.New<UMaterialInterface>());

		Hat = Stage.Add<UStaticMeshComponent>();
		Hat->StandInMesh = NewStaticMesh(Stage.Actor, Box);
		Lamp = Stage.Add<USceneComponent>();
		for (USceneComponent* const Worn : {static_cast<USceneComponent*>(Hat), Lamp})
		{
			Worn->AttachToComponent(Body, FAttachmentTransformRules::SnapToTargetIncludingScale, L"head");
			Worn->SetRelativeTransform(FTransform(AxisZ * 110));
		}
		Cuts = Stage.Add<UKerfDismemberableComponent>();
	}

	/** Moves the chest and the head along X. */
	void Lean(double By) const
	{
		Body->StandInBones[1].Pose = FTransform(FVector(By, 0, 100));
		Body->StandInBones[2].Pose = FTransform(FVector(By, 0, 200));
		Body->SetWorldTransform(Body->GetComponentTransform());
	}

	USkeletalMeshComponent *Body, *Sleeve;
	UStaticMeshComponent* Hat;
	USceneComponent* Lamp;
	UKerfDismemberableComponent* Cuts;
};

inline int32 TrianglesIn(UProceduralMeshComponent* Piece, int32 Section)
{
	return Piece->GetProcMeshSection(Section)->ProcIndexBuffer.Num() / 3;
}
