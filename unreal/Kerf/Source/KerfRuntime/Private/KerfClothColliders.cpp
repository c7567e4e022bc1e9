#include "KerfClothColliders.h"

#include "KerfMeshes.h"
#include "KerfShapes.h"
#include "KerfTerrainState.h"
#include "PhysicsEngine/BodySetup.h"

namespace Kerf
{
FClothColliders::FClothColliders()
{
	OnBodiesReplaced().AddRaw(this, &FClothColliders::OnReplaced);
}

FClothColliders::~FClothColliders()
{
	OnBodiesReplaced().RemoveAll(this);
}

void FClothColliders::OnReplaced(UPrimitiveComponent* Component, const TArray<FName>& Bones)
{
	if (IsOf(Component))
	{
		Replaced = Bones;
		bIsStale = true;
	}
}

bool FClothColliders::Add(KerfColliderDesc& Desc, const FTransform& ToBone, FName Bone)
{
	FPlaced& Shape = Shapes.AddDefaulted_GetRef();
	Shape.ToBone = ToBone;
	Shape.Bone = Bone;
	Shape.bIsYUp = Desc.kind == KERF_SHAPE_KIND_TERRAIN;
	return Ok(Api().collider_create(Context(), &Desc, Shape.Collider.Out()));
}

bool FClothColliders::AddHull(const TArray<FVector>& Points, const FTransform& ToBone, FName Bone)
{
	FOwnedHull Hull;
	if (!CreateHull(Points, Hull))
	{
		return false;
	}
	KerfColliderDesc Desc = Defaults(Api().collider_desc_init);
	Desc.kind = KERF_SHAPE_KIND_HULL;
	Desc.hull = Hull;
	return Add(Desc, ToBone, Bone);
}

bool FClothColliders::AddBody(const FBodyShapes& Placed)
{
	const FKAggregateGeom& Body = *Placed.Shapes;
	const FName Bone = Placed.Bone;
	KerfColliderDesc Desc = Defaults(Api().collider_desc_init);
	const auto AddCapsule = [&](float Top, float Bottom, float Length, const FTransform& ToBone)
	{
		Desc.kind = KERF_SHAPE_KIND_CAPSULE;
		Store(FVector(0.0, 0.0, Length / 2), Desc.ends);
		Store(FVector(0.0, 0.0, -Length / 2), Desc.ends + 3);
		Desc.end_radii[0] = Top;
		Desc.end_radii[1] = Bottom;
		return Add(Desc, ToBone, Bone);
	};
	bool bAreAdded = true;
	for (const FKSphereElem& Sphere : Body.SphereElems)
	{
		Desc.kind = KERF_SHAPE_KIND_SPHERE;
		Desc.radius = Sphere.Radius;
		bAreAdded = bAreAdded && Add(Desc, Sphere.GetTransform() * Placed.Placement, Bone);
	}
	for (const FKBoxElem& Box : Body.BoxElems)
	{
		Desc.kind = KERF_SHAPE_KIND_BOX;
		Store(FVector(Box.X, Box.Y, Box.Z) / 2.0, Desc.half_extents);
		bAreAdded = bAreAdded && Add(Desc, Box.GetTransform() * Placed.Placement, Bone);
	}
	for (const FKSphylElem& Capsule : Body.SphylElems)
	{
		bAreAdded = bAreAdded
			&& AddCapsule(Capsule.Radius, Capsule.Radius, Capsule.Length, Capsule.GetTransform() * Placed.Placement);
	}
	for (const FKTaperedCapsuleElem& Capsule : Body.TaperedCapsuleElems)
	{
		bAreAdded = bAreAdded
			&& AddCapsule(Capsule.Radius0, Capsule.Radius1, Capsule.Length, Capsule.GetTransform() * Placed.Placement);
	}
	for (const FKConvexElem& Convex : Body.ConvexElems)
	{
		bAreAdded = bAreAdded && AddHull(Convex.VertexData, Convex.GetTransform() * Placed.Placement, Bone);
	}
	return bAreAdded;
}

FHullPoints FClothColliders::CurrentHulls() const
{
	TArray<USceneComponent*> Sources = {Owner.Get()};
	if (Replaced.Contains(FName(NAME_None)))
	{
		Owner.Get()->GetChildrenComponents(false, Sources);
	}
	FHullPoints Hulls;
	for (USceneComponent* const Source : Sources)
	{
		if (UProceduralMeshComponent* const Procedural = Cast<UProceduralMeshComponent>(Source))
		{
			Hulls.Append(HullsOf(*Procedural));
		}
	}
	return Hulls;
}

bool FClothColliders::AddShapes(UPrimitiveComponent& Component)
{
	const FHullPoints Hulls = CurrentHulls();
	Fingerprint = FingerprintOf(FGeometry{{}, Hulls});
	const UKerfTerrainComponent* const Terrain = Cast<UKerfTerrainComponent>(&Component);
	if (Terrain && FTerrainState::HandleOf(*Terrain).id != 0)
	{
		KerfColliderDesc Desc = Defaults(Api().collider_desc_init);
		Desc.kind = KERF_SHAPE_KIND_TERRAIN;
		Desc.terrain = FTerrainState::HandleOf(*Terrain);
		return Add(Desc, FTransform::Identity, NAME_None);
	}
	bool bAreAdded = true;
	for (const TArray<FVector>& Points : Hulls)
	{
		bAreAdded = bAreAdded && AddHull(Points, FTransform::Identity, NAME_None);
	}
	for (const FBodyShapes& Body :
		Cast<UProceduralMeshComponent>(&Component) ? TArray<FBodyShapes>() : BodiesOf(Component))
	{
		bAreAdded = bAreAdded && (Replaced.Contains(Body.Bone) || AddBody(Body));
	}
	return bAreAdded;
}

bool FClothColliders::Create(UPrimitiveComponent& Component)
{
	Owner = &Component;
	return AddShapes(Component)
		&& (Shapes.Num() > 0 ? Follow(true)
							 : Fail(FString::Printf(TEXT("%s has no simple collision"), *Component.GetName())));
}

bool FClothColliders::Refresh()
{
	if (!Owner.IsValid() || (!bIsStale && FingerprintOf(FGeometry{{}, CurrentHulls()}) == Fingerprint))
	{
		return false;
	}
	bIsStale = false;
	Shapes.Reset();
	AddShapes(*Owner.Get());
	return Follow(true);
}

bool FClothColliders::Follow(bool bTeleport)
{
	const UPrimitiveComponent* const Component = Owner.Get();
	for (int32 Index = 0; Component && Index < Shapes.Num(); ++Index)
	{
		const FPlaced& Shape = Shapes[Index];
		const FTransform BoneToWorld = Component->GetSocketTransform(Shape.Bone);
		const KerfTransform Transform = Shape.bIsYUp ? ToKerfYUp(BoneToWorld) : ToKerf(Shape.ToBone, BoneToWorld);
		// A bone that is scaled to nothing is refused, and leaves its shapes where they were.
		Api().collider_set_transform(Shape.Collider, &Transform);
		if (bTeleport)
		{
			Ok(Api().collider_teleport(Shape.Collider));
		}
	}
	return Component != nullptr;
}

void FClothColliders::AppendTo(TArray<KerfCollider>& All) const
{
	for (const FPlaced& Shape : Shapes)
	{
		All.Add(Shape.Collider);
	}
}
}
