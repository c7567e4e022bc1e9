// What a procedural mesh component holds, and how it is put there.
#pragma once

#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"

class UKerfMeshAsset;
class UMaterialInterface;
struct FKConvexElem;

namespace Kerf
{
using FHullPoints = TArray<TArray<FVector>>;

struct FGeometry
{
	TArray<FProcMeshSection> Sections;
	FHullPoints Hulls;
};

/** Geometry with a material for each section. */
struct FModel : FGeometry
{
	TArray<UMaterialInterface*> Materials;

	bool Load(const UKerfMeshAsset& Asset);
};

/** The second argument is the component that the first was cut from, or null. */
DECLARE_MULTICAST_DELEGATE_TwoParams(FOnGeometryChanged, UPrimitiveComponent*, UPrimitiveComponent*);
FOnGeometryChanged& OnGeometryChanged();

/** Names the bones of a real mesh whose bodies have given way to pieces. None is the component's own. */
DECLARE_MULTICAST_DELEGATE_TwoParams(FOnBodiesReplaced, UPrimitiveComponent*, const TArray<FName>&);
FOnBodiesReplaced& OnBodiesReplaced();

bool CheckComponent(const UActorComponent* Component);

/** Whether it was drawn of late. */
bool IsSeen(const UPrimitiveComponent& Component);

FHullPoints HullsOfConvexes(const TArray<FKConvexElem>& Convexes);
FHullPoints HullsOf(UProceduralMeshComponent& Component);

FGeometry GeometryOf(UProceduralMeshComponent& Component);

/** Replaces a component's sections and hulls. Its triangles are cooked once, and never copied. */
void Install(UProceduralMeshComponent& Component, FGeometry&& Geometry);

/** Tells navigation and picking of new collision. */
void Announce(UProceduralMeshComponent& Component);

/** Also sets the materials, and collides by triangles only if there are no hulls. */
void InstallModel(UProceduralMeshComponent& Component, FModel&& Model);

/** Makes a registered component that holds the model. */
UProceduralMeshComponent* AttachModel(
	USceneComponent& Parent, const FTransform& Placement, FName CollisionProfile, bool bIsDrawn, FModel&& Model);

/** Puts the materials that were chosen on a component in place of the model's own. */
void KeepMaterials(const UProceduralMeshComponent& Component, FModel& Model);

/** Gives an unregistered component another's transform, and its settings of collision, physics and rendering. */
void CopySettings(const UPrimitiveComponent& From, UPrimitiveComponent& To);

void CopyMaterials(const UProceduralMeshComponent& From, UProceduralMeshComponent& To);

void RegisterBeside(const UActorComponent& Other, UActorComponent& Component);
}
