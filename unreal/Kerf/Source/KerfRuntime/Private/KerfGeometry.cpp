#include "KerfGeometry.h"

#include "KerfSpace.h"
#include "Materials/MaterialInterface.h"
#include "PhysicsEngine/BodySetup.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/UnrealType.h"

namespace Kerf
{
FOnGeometryChanged& OnGeometryChanged()
{
	static FOnGeometryChanged Delegate;
	return Delegate;
}

bool CheckComponent(const UActorComponent* Component)
{
	return IsValid(Component) || Fail(TEXT("the component is null or was destroyed"));
}

static void AddPlaced(FHullPoints& Hulls, TArray<FVector> Points, const FTransform& Transform)
{
	TransformPoints(Points, Transform);
	if (Points.Num() > 0)
	{
		Hulls.Add(MoveTemp(Points));
	}
}

/** Points on two half spheres whose centres lie Length apart along Z. */
static TArray<FVector> CapsulePoints(double TopRadius, double BottomRadius, double Length)
{
	const double Half = 0.5, Root = 0.8660254037844386;
	const double Cosines[12] = {1, Root, Half, 0, -Half, -Root, -1, -Root, -Half, 0, Half, Root};
	TArray<FVector> Points;
	for (const double Side : {1.0, -1.0})
	{
		const double Radius = Side > 0.0 ? TopRadius : BottomRadius;
		Points.Add(FVector(0.0, 0.0, Side * (Length / 2 + Radius)));
		for (int32 Ring = Side < 0.0 && Length == 0.0 ? 1 : 0; Ring < 3; ++Ring)
		{
			const double Across = Radius * Cosines[Ring], Height = Side * (Length / 2 + Radius * Cosines[3 - Ring]);
			for (int32 Step = 0; Step < 12; ++Step)
			{
				Points.Add(FVector(Across * Cosines[Step], Across * Cosines[(Step + 9) % 12], Height));
			}
		}
	}
	return Points;
}

static FHullPoints HullsOfConvexes(const TArray<FKConvexElem>& Convexes)
{
	FHullPoints Hulls;
	for (const FKConvexElem& Convex : Convexes)
	{
		AddPlaced(Hulls, Convex.VertexData, Convex.GetTransform());
	}
	return Hulls;
}

FHullPoints HullsOf(const FKAggregateGeom& Shapes)
{
	FHullPoints Hulls = HullsOfConvexes(Shapes.ConvexElems);
	for (const FKBoxElem& Box : Shapes.BoxElems)
	{
		TArray<FVector> Corners;
		for (int32 Corner = 0; Corner < 8; ++Corner)
		{
			Corners.Add(
				FVector(Corner & 1 ? Box.X : -Box.X, Corner & 2 ? Box.Y : -Box.Y, Corner & 4 ? Box.Z : -Box.Z) / 2.0);
		}
		AddPlaced(Hulls, MoveTemp(Corners), Box.GetTransform());
	}
	for (const FKSphereElem& Sphere : Shapes.SphereElems)
	{
		AddPlaced(Hulls, CapsulePoints(Sphere.Radius, Sphere.Radius, 0.0), Sphere.GetTransform());
	}
	for (const FKSphylElem& Capsule : Shapes.SphylElems)
	{
		AddPlaced(Hulls, CapsulePoints(Capsule.Radius, Capsule.Radius, Capsule.Length), Capsule.GetTransform());
	}
	for (const FKTaperedCapsuleElem& Capsule : Shapes.TaperedCapsuleElems)
	{
		AddPlaced(Hulls, CapsulePoints(Capsule.Radius0, Capsule.Radius1, Capsule.Length), Capsule.GetTransform());
	}
	return Hulls;
}

FHullPoints HullsOf(UProceduralMeshComponent& Component)
{
	// The component's own list has no getter. Its body setup has a copy, but one that lags while it cooks
	// asynchronously.
	if (const FArrayProperty* const Own =
			FindFProperty<FArrayProperty>(UProceduralMeshComponent::StaticClass(), TEXT("CollisionConvexElems")))
	{
		return HullsOfConvexes(*Own->ContainerPtrToValuePtr<TArray<FKConvexElem>>(&Component));
	}
	const UBodySetup* const Body = Component.GetBodySetup();
	return Body ? HullsOfConvexes(Body->AggGeom.ConvexElems) : FHullPoints();
}

FHullPoints SimpleCollisionOf(UPrimitiveComponent& Component)
{
	if (UProceduralMeshComponent* const Procedural = Cast<UProceduralMeshComponent>(&Component))
	{
		return HullsOf(*Procedural);
	}
	const UBodySetup* const Body = Component.GetBodySetup();
	return Body ? HullsOf(Body->AggGeom) : FHullPoints();
}

FGeometry GeometryOf(UProceduralMeshComponent& Component)
{
	FGeometry Geometry;
	for (int32 Index = 0; Index < Component.GetNumSections(); ++Index)
	{
		Geometry.Sections.Add(*Component.GetProcMeshSection(Index));
	}
	Geometry.Hulls = HullsOf(Component);
	return Geometry;
}

// Each setter of the component rebuilds its collision. Only SetProcMeshSection adds sections and updates the bounds,
// and only SetCollisionConvexMeshes sets hulls. So sections are moved in through their pointers, which rebuilds
// nothing, and where both setters are needed the first runs while there are no triangles.
void Install(UProceduralMeshComponent& Component, FGeometry&& Geometry)
{
	TArray<FProcMeshSection>& Sections = Geometry.Sections;
	if (Component.GetNumSections() > Sections.Num())
	{
		Component.ClearAllMeshSections();
	}
	const int32 Had = Component.GetNumSections(), Last = Sections.Num() - 1;
	const bool bNeedsBothSetters = Geometry.Hulls.Num() > 0 || Had < Last || HullsOf(Component).Num() > 0;
	if (bNeedsBothSetters && Last >= 0)
	{
		for (int32 Index = 0; Index < Had; ++Index)
		{
			*Component.GetProcMeshSection(Index) = FProcMeshSection();
		}
		FProcMeshSection BoundsOnly;
		for (const FProcMeshSection& Section : Sections)
		{
			BoundsOnly.SectionLocalBox += Section.SectionLocalBox;
		}
		Component.SetProcMeshSection(Last, BoundsOnly);
	}
	for (int32 Index = 0; Index < Component.GetNumSections(); ++Index)
	{
		*Component.GetProcMeshSection(Index) = MoveTemp(Sections[Index]);
	}
	if (bNeedsBothSetters)
	{
		Component.SetCollisionConvexMeshes(Geometry.Hulls);
	}
	else if (Last >= 0)
	{
		// Assigning a section to itself copies nothing.
		Component.SetProcMeshSection(Last, Had > Last ? *Component.GetProcMeshSection(Last) : Sections[Last]);
	}
	OnGeometryChanged().Broadcast(&Component, nullptr);
}

void InstallModel(UProceduralMeshComponent& Component, FModel&& Model)
{
	Component.bUseComplexAsSimpleCollision = Model.Hulls.Num() == 0;
	for (int32 Index = 0; Index < Model.Materials.Num(); ++Index)
	{
		Component.SetMaterial(Index, Model.Materials[Index]);
	}
	Install(Component, MoveTemp(Model));
}

UProceduralMeshComponent* AttachModel(
	USceneComponent& Parent, const FTransform& Placement, FName CollisionProfile, bool bIsDrawn, FModel&& Model)
{
	UProceduralMeshComponent* const Component =
		NewObject<UProceduralMeshComponent>(Parent.GetOuter(), NAME_None, RF_Transient);
	Component->SetupAttachment(&Parent);
	Component->SetRelativeTransform(Placement);
	Component->SetCollisionProfileName(CollisionProfile);
	Component->SetVisibility(bIsDrawn);
	InstallModel(*Component, MoveTemp(Model));
	RegisterBeside(Parent, *Component);
	return Component;
}

void KeepMaterials(const UProceduralMeshComponent& Component, FModel& Model)
{
	for (int32 Index = 0; Index < Model.Materials.Num(); ++Index)
	{
		if (UMaterialInterface* const Chosen = Component.GetMaterial(Index))
		{
			Model.Materials[Index] = Chosen;
		}
	}
}

void CopySettings(const UPrimitiveComponent& From, UPrimitiveComponent& To)
{
	To.SetWorldTransform(From.GetComponentTransform());
	To.SetCollisionProfileName(From.GetCollisionProfileName());
	// Custom is no profile, but the name that the engine gives to responses set one by one.
	if (From.GetCollisionProfileName() == FName(TEXT("Custom")))
	{
		To.SetCollisionObjectType(From.GetCollisionObjectType());
		To.SetCollisionResponseToChannels(From.GetCollisionResponseToChannels());
	}
	To.SetCollisionEnabled(From.GetCollisionEnabled());
}

void CopyMaterials(const UProceduralMeshComponent& From, UProceduralMeshComponent& To)
{
	for (int32 Index = 0; Index < From.GetNumSections(); ++Index)
	{
		To.SetMaterial(Index, From.GetMaterial(Index));
	}
}

void RegisterBeside(const UActorComponent& Other, UActorComponent& Component)
{
	if (UWorld* const World = Other.GetWorld())
	{
		Component.RegisterComponentWithWorld(World);
	}
}
}
