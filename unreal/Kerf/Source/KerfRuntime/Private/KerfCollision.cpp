#include "KerfCollision.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "KerfSpace.h"
#include "PhysicsEngine/BodySetup.h"
#include "PhysicsEngine/PhysicsAsset.h"
// Later engines have moved USkeletalBodySetup out of PhysicsAsset.h.
#if __has_include("PhysicsEngine/SkeletalBodySetup.h")
#include "PhysicsEngine/SkeletalBodySetup.h"
#endif

namespace Kerf
{
static bool AppendPoints(const KerfPrimitive& Shape, const FTransform& Placement, TArray<FVector>& Points)
{
	float Numbers[74][3];
	uint32_t Count = 0;
	if (!Ok(Api().primitive_get_points(&Shape, Numbers[0], UE_ARRAY_COUNT(Numbers), 0, &Count)))
	{
		return false;
	}
	for (uint32 Index = 0; Index < Count; ++Index)
	{
		Points.Add(Placement.TransformPosition(ToVector(Numbers[Index])));
	}
	return true;
}

/** Along Z. */
static KerfPrimitive CapsuleOf(float Radius, float From, float To)
{
	return {From == To ? KerfShapeKind(KERF_SHAPE_KIND_SPHERE) : KerfShapeKind(KERF_SHAPE_KIND_CAPSULE),
		{0, 0, From}, {0, 0, To}, Radius, {}, {}};
}

bool AppendHulls(const FKAggregateGeom& Shapes, FHullPoints& Hulls)
{
	Hulls.Append(HullsOfConvexes(Shapes.ConvexElems));
	bool bAreMade = true;
	const auto Add = [&](const KerfPrimitive& Shape, const FTransform& Placement)
	{ bAreMade = bAreMade && AppendPoints(Shape, Placement, Hulls.AddDefaulted_GetRef()); };
	for (const FKBoxElem& Box : Shapes.BoxElems)
	{
		Add(KerfPrimitive{KERF_SHAPE_KIND_BOX, {}, {}, 0, {Box.X / 2, Box.Y / 2, Box.Z / 2}, {}},
			Box.GetTransform());
	}
	for (const FKSphereElem& Sphere : Shapes.SphereElems)
	{
		Add(CapsuleOf(Sphere.Radius, 0, 0), Sphere.GetTransform());
	}
	for (const FKSphylElem& Capsule : Shapes.SphylElems)
	{
		Add(CapsuleOf(Capsule.Radius, Capsule.Length / 2, -Capsule.Length / 2), Capsule.GetTransform());
	}
	for (const FKTaperedCapsuleElem& Capsule : Shapes.TaperedCapsuleElems)
	{
		const float Half = Capsule.Length / 2;
		Add(CapsuleOf(Capsule.Radius0, Half, Half), Capsule.GetTransform());
		bAreMade =
			bAreMade && AppendPoints(CapsuleOf(Capsule.Radius1, -Half, -Half), Capsule.GetTransform(), Hulls.Last());
	}
	return bAreMade;
}

TArray<FTransform> PlacementsOf(const UPrimitiveComponent& Component)
{
	const UInstancedStaticMeshComponent* const Instanced = Cast<UInstancedStaticMeshComponent>(&Component);
	TArray<FTransform> Placements;
	Placements.Init(FTransform::Identity, Instanced ? Instanced->GetInstanceCount() : 1);
	for (int32 Index = 0; Instanced && Index < Placements.Num(); ++Index)
	{
		Instanced->GetInstanceTransform(Index, Placements[Index]);
	}
	return Placements;
}

TArray<FBodyShapes> BodiesOf(UPrimitiveComponent& Component)
{
	TArray<FBodyShapes> Bodies;
	const USkeletalMeshComponent* const Skeletal = Cast<USkeletalMeshComponent>(&Component);
	if (const UPhysicsAsset* const Asset = Skeletal ? Skeletal->GetPhysicsAsset() : nullptr)
	{
		for (const USkeletalBodySetup* const Body : Asset->SkeletalBodySetups)
		{
			if (Body && Skeletal->GetBoneIndex(Body->BoneName) != INDEX_NONE)
			{
				Bodies.Add(FBodyShapes{&Body->AggGeom, Body->BoneName, FTransform::Identity});
			}
		}
	}
	else if (const UBodySetup* const Body = Component.GetBodySetup())
	{
		for (const FTransform& Placement : PlacementsOf(Component))
		{
			Bodies.Add(FBodyShapes{&Body->AggGeom, NAME_None, Placement});
		}
	}
	return Bodies;
}
}
