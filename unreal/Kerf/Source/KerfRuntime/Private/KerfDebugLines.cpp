#include "KerfDebugLines.h"

#include "DrawDebugHelpers.h"
#include "HAL/IConsoleManager.h"
#include "KerfClothState.h"
#include "KerfDestructibleComponent.h"
#include "KerfHistory.h"
#include "KerfMeshes.h"
#include "UObject/UObjectIterator.h"

namespace Kerf
{
#if ENABLE_DRAW_DEBUG
static TAutoConsoleVariable<int32> DebugLinesVariable(TEXT("Kerf.DebugLines"), 0,
	TEXT("Draws the sum of 1 for hulls, 2 for cloth's contacts, 4 for bonds, 8 for cloth's colliders and 16 for its ")
		TEXT("tethers. 31 is all."),
	ECVF_Cheat);

template <typename HandleType, typename Source>
static void DrawLinesOf(const UWorld& World,
	KerfStatus (*Get)(HandleType, KerfDebugKinds, KerfDebugLine*, uint32_t, uint32_t, uint32_t*), const Source& Of,
	KerfDebugKinds Kinds, const FTransform& ToWorld)
{
	uint32_t Count = 0;
	TArray<KerfDebugLine> Lines;
	const bool bAreCounted = Ok(Get(Of, Kinds, nullptr, 0, 0, &Count));
	Lines.SetNumZeroed(static_cast<int32>(Count));
	if (!bAreCounted || !Ok(Get(Of, Kinds, Lines.GetData(), Count, 0, &Count)))
	{
		return;
	}
	for (const KerfDebugLine& Line : Lines)
	{
		// In the foreground, since bonds lie inside solids, and hulls on their surfaces.
		DrawDebugLine(&World, ToWorld.TransformPosition(ToVector(Line.start)),
			ToWorld.TransformPosition(ToVector(Line.end)),
			FColor(Line.color[0], Line.color[1], Line.color[2], Line.color[3]), false, -1.0f, SDPG_Foreground);
	}
}

template <typename ComponentType>
static TArray<ComponentType*> ComponentsIn(const UWorld& World)
{
	TArray<ComponentType*> Found;
	for (TObjectIterator<ComponentType> Iterator; Iterator; ++Iterator)
	{
		ComponentType* const Component = *Iterator;
		if (IsValid(Component) && Component->IsRegistered() && Component->GetWorld() == &World)
		{
			Found.Add(Component);
		}
	}
	return Found;
}

/** The component's own, which the engine collides with, whatever made them. */
static void DrawHullsOf(const UWorld& World, UProceduralMeshComponent& Component)
{
	for (const TArray<FVector>& Points : HullsOf(Component))
	{
		FOwnedHull Hull;
		if (Silently([&] { return CreateHull(Points, Hull); }))
		{
			DrawLinesOf(
				World, Api().hull_get_debug_lines, Hull, KERF_DEBUG_KINDS_HULLS, Component.GetComponentTransform());
		}
	}
}

void DrawDebugLinesOf(const UWorld& World)
{
	const KerfDebugKinds Kinds =
		static_cast<KerfDebugKinds>(DebugLinesVariable.GetValueOnGameThread()) & KERF_DEBUG_KINDS_ALL;
	if (Kinds == 0)
	{
		return;
	}
	const FCall Call(TEXT("Kerf.DebugLines"));
	for (UProceduralMeshComponent* const Component : ComponentsIn<UProceduralMeshComponent>(World))
	{
		if (const FClothState* const Cloth = FClothState::LandedOf(*Component))
		{
			DrawLinesOf(World, Api().cloth_get_debug_lines, Cloth->Cloth, Kinds,
				WithoutScale(Component->GetComponentTransform()));
		}
		else if ((Kinds & KERF_DEBUG_KINDS_HULLS) != 0
			&& Component->GetCollisionEnabled() != ECollisionEnabled::NoCollision)
		{
			DrawHullsOf(World, *Component);
		}
	}
	for (UKerfDestructibleComponent* const Destructible : ComponentsIn<UKerfDestructibleComponent>(World))
	{
		const FPieceSet* const Set = FHistory::Of(Destructible)->GetSet();
		FTransform ToWorld;
		const KerfStructure Structure = Set ? Set->GetStructure(ToWorld) : KerfStructure{};
		if (Structure.id != 0)
		{
			// After the first cut its members are components, whose hulls are drawn above.
			DrawLinesOf(World, Api().structure_get_debug_lines, Structure,
				Set->bIsCut ? Kinds & KERF_DEBUG_KINDS_BONDS : Kinds, ToWorld);
		}
	}
}
#else
void DrawDebugLinesOf(const UWorld&) {}
#endif
}
