#include "KerfGeometry.h"

#include "AI/NavigationSystemBase.h"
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

FOnBodiesReplaced& OnBodiesReplaced()
{
	static FOnBodiesReplaced Delegate;
	return Delegate;
}

bool CheckComponent(const UActorComponent* Component)
{
	return IsValid(Component) || Fail(TEXT("the component is null or was destroyed"));
}

bool IsSeen(const UPrimitiveComponent& Component)
{
	constexpr float Seconds = 0.2f;
	return Component.WasRecentlyRendered(Seconds);
}

FHullPoints HullsOfConvexes(const TArray<FKConvexElem>& Convexes)
{
	FHullPoints Hulls;
	for (const FKConvexElem& Convex : Convexes)
	{
		if (Convex.VertexData.Num() > 0)
		{
			Hulls.Add(Convex.VertexData);
			TransformPoints(Hulls.Last(), Convex.GetTransform());
		}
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
	Announce(Component);
}

void Announce(UProceduralMeshComponent& Component)
{
	if (Component.IsRegistered() && Component.CanEverAffectNavigation())
	{
		FNavigationSystem::UpdateComponentData(Component);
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
	To.SetGenerateOverlapEvents(From.GetGenerateOverlapEvents());
	To.SetCanEverAffectNavigation(From.CanEverAffectNavigation());

	To.SetEnableGravity(From.IsGravityEnabled());
	To.SetLinearDamping(From.GetLinearDamping());
	To.SetAngularDamping(From.GetAngularDamping());
	// Also one that comes from a mesh asset, which the new component lacks.
	To.SetPhysMaterialOverride(From.BodyInstance.GetSimplePhysicalMaterial());
	To.SetNotifyRigidBodyCollision(From.BodyInstance.bNotifyRigidBodyCollision);
	To.SetUseCCD(From.BodyInstance.bUseCCD);

	To.CastShadow = From.CastShadow;
	To.bCastDynamicShadow = From.bCastDynamicShadow;
	To.bCastHiddenShadow = From.bCastHiddenShadow;
	To.bReceivesDecals = From.bReceivesDecals;
	To.bOwnerNoSee = From.bOwnerNoSee;
	To.bOnlyOwnerSee = From.bOnlyOwnerSee;
	To.bRenderInMainPass = From.bRenderInMainPass;
	To.bRenderCustomDepth = From.bRenderCustomDepth;
	To.CustomDepthStencilValue = From.CustomDepthStencilValue;
	To.bVisibleInRayTracing = From.bVisibleInRayTracing;
	To.LightingChannels = From.LightingChannels;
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
