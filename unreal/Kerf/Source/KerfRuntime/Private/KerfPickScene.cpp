#include "KerfPickScene.h"

#include "Components/SkeletalMeshComponent.h"
#include "Components/SplineMeshComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "KerfCollision.h"
#include "KerfMeshes.h"
#include "KerfSkin.h"
#include "KerfStaticMesh.h"
#include "KerfTerrainState.h"
#include "UObject/UObjectGlobals.h"

namespace Kerf
{
FPickScene::FPickScene(FOwnedScene&& InScene) : Scene(MoveTemp(InScene))
{
	OnGeometryChanged().AddRaw(this, &FPickScene::OnChanged);
	OnBodiesReplaced().AddRaw(this, &FPickScene::OnReplaced);
	FCoreUObjectDelegates::GetPostGarbageCollect().AddRaw(this, &FPickScene::OnCollected);
}

FPickScene::~FPickScene()
{
	OnGeometryChanged().RemoveAll(this);
	OnBodiesReplaced().RemoveAll(this);
	FCoreUObjectDelegates::GetPostGarbageCollect().RemoveAll(this);
	for (const auto& Entry : Entries)
	{
		if (UPrimitiveComponent* const Component = Entry.Value.Component.Get(true))
		{
			Component->TransformUpdated.RemoveAll(this);
		}
	}
}

uint64 FPickScene::Enter(UPrimitiveComponent& Component, EKerfPickShape Shape, uint32 Layers)
{
	FEntry& Entry = Entries.Add(NextId);
	Entry.Component = &Component;
	Entry.Key = FObjectKey(&Component);
	Entry.Shape = Shape;
	Entry.Layers = Layers;
	return NextId++;
}

bool FPickScene::Add(UPrimitiveComponent& Component, EKerfPickShape Shape, uint32 Layers)
{
	const uint64 Id = Enter(Component, Shape, Layers);
	if (!Build(Id, Entries[Id]))
	{
		Clear(Entries[Id]);
		Entries.Remove(Id);
		return false;
	}
	Remove(&Component);
	Follow(Component, Id);
	return true;
}

void FPickScene::Follow(UPrimitiveComponent& Component, uint64 Id)
{
	Ids.Add(FObjectKey(&Component), Id);
	Component.TransformUpdated.AddRaw(this, &FPickScene::OnMoved);
	if (Cast<USkeletalMeshComponent>(&Component) || Cast<UKerfSkinnedComponent>(&Component))
	{
		Animated.Add(Id);
	}
}

void FPickScene::Remove(const UPrimitiveComponent* Component)
{
	Drop(Ids.FindRef(FObjectKey(Component)));
}

void FPickScene::Drop(uint64 Id)
{
	if (FEntry* const Entry = Entries.Find(Id))
	{
		if (UPrimitiveComponent* const Component = Entry->Component.Get(true))
		{
			Component->TransformUpdated.RemoveAll(this);
		}
		Clear(*Entry);
		Animated.RemoveAll([Id](uint64 Other) { return Other == Id; });
		Ids.Remove(Entry->Key);
		Entries.Remove(Id);
	}
}

void FPickScene::Clear(FEntry& Entry)
{
	for (const FPlaced& Placed : Entry.Instances)
	{
		Api().scene_remove(Scene, Placed.Instance);
	}
	Entry.Instances.Reset();
	Entry.Tree.Reset();
}

TSharedPtr<FOwnedMeshTree> FPickScene::TreeOf(UPrimitiveComponent& Component)
{
	const TSharedPtr<FOwnedMeshTree> Tree = MakeShared<FOwnedMeshTree>();
	FPooledMesh Pooled;
	FOwnedMesh Mesh;
	if (UProceduralMeshComponent* const Procedural = Cast<UProceduralMeshComponent>(&Component))
	{
		return Pooled.Append(*Procedural) && Pooled.Create(Mesh) && Ok(Api().mesh_tree_create(Mesh, Tree->Out()))
			? Tree
			: nullptr;
	}
	const UStaticMeshComponent* const Static = Cast<UStaticMeshComponent>(&Component);
	// A spline mesh is bent only on the GPU and in its collision.
	if (!Static || Cast<USplineMeshComponent>(Static))
	{
		Fail(TEXT(
			"only procedural meshes, unbent static meshes and terrains have triangles to pick: use Simple Collision"));
		return nullptr;
	}
	const UStaticMesh* const Asset = Static->GetStaticMesh();
	if (const TSharedPtr<FOwnedMeshTree> Known = MeshTrees.FindRef(FObjectKey(Asset)).Pin())
	{
		return Known;
	}
	if (!ReadStaticLOD(Asset, 0, true, Pooled) || !Pooled.Create(Mesh)
		|| !Ok(Api().mesh_tree_create(Mesh, Tree->Out())))
	{
		return nullptr;
	}
	MeshTrees.Add(FObjectKey(Asset), Tree);
	return Tree;
}

bool FPickScene::AddInstance(
	uint64 Id, FEntry& Entry, const KerfShapeDesc& Desc, FName Bone, const FTransform& Placement)
{
	KerfInstance Instance = {};
	if (!Ok(Api().scene_add(Scene, &Desc, Entry.Layers, Id, &Instance)))
	{
		return false;
	}
	Entry.Instances.Add(FPlaced{Instance, Bone, Placement});
	return true;
}

bool FPickScene::AddHulls(uint64 Id, FEntry& Entry)
{
	UPrimitiveComponent& Component = *Entry.Component.Get();
	UProceduralMeshComponent* const Procedural = Cast<UProceduralMeshComponent>(&Component);
	KerfShapeDesc Desc = Defaults(Api().shape_desc_init);
	Desc.kind = KERF_SHAPE_KIND_HULL;
	// Instances share their shapes, and so their hulls.
	const FKAggregateGeom* Known = nullptr;
	TArray<FOwnedHull> Hulls;
	for (const FBodyShapes& Body : Procedural ? TArray<FBodyShapes>{FBodyShapes()} : BodiesOf(Component))
	{
		FHullPoints Shapes = Procedural ? HullsOf(*Procedural) : FHullPoints();
		if (Body.Shapes != Known)
		{
			Known = Body.Shapes;
			Hulls.Reset();
			if (!AppendHulls(*Known, Shapes))
			{
				return false;
			}
		}
		for (const TArray<FVector>& Points : Shapes)
		{
			if (!CreateHull(Points, Hulls.AddDefaulted_GetRef()))
			{
				return false;
			}
		}
		for (const FOwnedHull& Hull : Hulls)
		{
			Desc.hull = Hull;
			if (!AddInstance(Id, Entry, Desc, Body.Bone, Body.Placement))
			{
				return false;
			}
		}
	}
	return true;
}

bool FPickScene::Build(uint64 Id, FEntry& Entry)
{
	Clear(Entry);
	UPrimitiveComponent& Component = *Entry.Component.Get();
	KerfShapeDesc Desc = Defaults(Api().shape_desc_init);
	bool bIsBuilt = true;
	if (const UKerfTerrainComponent* const Terrain = Cast<UKerfTerrainComponent>(&Component))
	{
		Entry.bIsYUp = true;
		Desc.kind = KERF_SHAPE_KIND_TERRAIN;
		Desc.terrain = FTerrainState::HandleOf(*Terrain);
		bIsBuilt = Desc.terrain.id == 0 || AddInstance(Id, Entry, Desc);
	}
	else if (Entry.Shape == EKerfPickShape::SimpleCollision)
	{
		bIsBuilt = AddHulls(Id, Entry);
	}
	else
	{
		Entry.Tree = TreeOf(Component);
		Desc.kind = KERF_SHAPE_KIND_MESH;
		Desc.mesh_tree = Entry.Tree.IsValid() ? *Entry.Tree : KerfMeshTree{};
		bIsBuilt = Entry.Tree.IsValid();
		for (const FTransform& Placement : PlacementsOf(Component))
		{
			bIsBuilt = bIsBuilt && AddInstance(Id, Entry, Desc, NAME_None, Placement);
		}
	}
	Place(Entry);
	return bIsBuilt;
}

void FPickScene::Place(const FEntry& Entry)
{
	for (const FPlaced& Placed : Entry.Instances)
	{
		const FTransform ToWorld = Entry.Component.Get()->GetSocketTransform(Placed.Bone);
		const KerfTransform Transform = Entry.bIsYUp ? ToKerfYUp(ToWorld) : ToKerf(Placed.Placement, ToWorld);
		// Scaling to nothing is a common way to hide things, and no failure.
		const bool bIsPlaced = Api().scene_set_transform(Scene, Placed.Instance, &Transform) == KERF_STATUS_OK;
		Ok(Api().scene_set_enabled(Scene, Placed.Instance, bIsPlaced && !Entry.Replaced.Contains(Placed.Bone)));
	}
}

void FPickScene::Queue(const UObject* Component, bool bHasChanged)
{
	const uint64 Id = Ids.FindRef(FObjectKey(Component));
	if (FEntry* const Entry = Entries.Find(Id))
	{
		Entry->bHasChanged = Entry->bHasChanged || bHasChanged;
		if (!Entry->bIsQueued)
		{
			Entry->bIsQueued = true;
			Queued.Add(Id);
		}
	}
}

void FPickScene::OnMoved(USceneComponent* Component, EUpdateTransformFlags, ETeleportType)
{
	Queue(Component, false);
}

void FPickScene::OnChanged(UPrimitiveComponent* Component, UPrimitiveComponent* Original)
{
	if (const FEntry* const Parent = Entries.Find(Ids.FindRef(FObjectKey(Original))))
	{
		Follow(*Component, Enter(*Component, Parent->Shape, Parent->Layers));
	}
	Queue(Component, true);
}

void FPickScene::OnReplaced(UPrimitiveComponent* Component, const TArray<FName>& Bones)
{
	if (FEntry* const Entry = Entries.Find(Ids.FindRef(FObjectKey(Component))))
	{
		Entry->Replaced = Bones;
		Queue(Component, false);
	}
}

void FPickScene::OnCollected()
{
	TArray<uint64> Dead;
	for (const auto& Entry : Entries)
	{
		if (!Entry.Value.Component.IsValid())
		{
			Dead.Add(Entry.Key);
		}
	}
	for (const uint64 Id : Dead)
	{
		Drop(Id);
	}
}

/** A skinned piece keeps up with its bones only while it is drawn. */
void FPickScene::PoseUnseen()
{
	for (const uint64 Id : Animated)
	{
		UProceduralMeshComponent* const Piece = Cast<UProceduralMeshComponent>(Entries[Id].Component.Get());
		if (FSkin* const Skin = Piece && !IsSeen(*Piece) ? FSkin::Of(Piece) : nullptr)
		{
			Skin->StartPosing(*Piece);
			Skin->Show(*Piece);
		}
	}
}

void FPickScene::Update()
{
	PoseUnseen();
	Queued.Append(Animated);
	for (const uint64 Id : Queued)
	{
		FEntry* const Entry = Entries.Find(Id);
		if (!Entry || !Entry->Component.IsValid())
		{
			Drop(Id);
			continue;
		}
		if (Entry->bHasChanged)
		{
			Build(Id, *Entry);
		}
		else
		{
			Place(*Entry);
		}
		Entry->bIsQueued = Entry->bHasChanged = false;
	}
	Queued.Reset();
}

static FKerfPickHit ToPickHit(const KerfHit& Found, UPrimitiveComponent* Component)
{
	FKerfPickHit Hit;
	Hit.Component = Component;
	Hit.Distance = Found.distance;
	Hit.Location = ToVector(Found.point);
	Hit.Normal = ToVector(Found.normal);
	Hit.SmoothNormal = ToVector(Found.smooth_normal);
	Hit.UV = FVector2D(Found.uv[0], Found.uv[1]);
	Hit.Section = static_cast<int32>(Found.section);
	Hit.Triangle = static_cast<int32>(Found.triangle);
	Hit.bIsBackFace = Found.is_back_face != 0;
	return Hit;
}

bool FPickScene::Raycast(const TArray<KerfRay>& Rays, const FKerfPickQuery& Query, TArray<FKerfPickHit>& Hits)
{
	Update();
	TArray<KerfInstance> Ignored;
	for (const TObjectPtr<UPrimitiveComponent>& Component : Query.Ignore)
	{
		if (const FEntry* const Entry = Entries.Find(Ids.FindRef(FObjectKey(Component.Get()))))
		{
			for (const FPlaced& Placed : Entry->Instances)
			{
				Ignored.Add(Placed.Instance);
			}
		}
	}
	KerfQueryDesc Desc = Defaults(Api().query_desc_init);
	Desc.back_faces = Query.bHitBackFaces;
	Desc.layers = static_cast<uint32>(Query.Layers);
	Desc.ignore = Ignored.GetData();
	Desc.ignore_count = CountOf(Ignored);

	TArray<KerfHit> Found;
	Found.SetNumZeroed(Rays.Num());
	if (!Ok(Api().scene_raycast_batch(Scene, Rays.GetData(), CountOf(Rays), 0, &Desc, Found.GetData(), 0)))
	{
		return false;
	}
	Hits.SetNum(Rays.Num());
	for (int32 Index = 0; Index < Rays.Num(); ++Index)
	{
		// Cast alone, a bad ray gives its message, and one that met a destroyed component goes on past it.
		KerfHit& Hit = Found[Index];
		const auto Met = [&] { return Entries.Contains(Hit.user) ? Entries[Hit.user].Component.Get() : nullptr; };
		while (Hit.result != KERF_RAY_RESULT_MISS && !Met())
		{
			Drop(Hit.user);
			if (!Ok(Api().scene_raycast(Scene, &Rays[Index], &Desc, &Hit)))
			{
				return false;
			}
		}
		Hits[Index] = ToPickHit(Hit, Met());
	}
	return true;
}
}
