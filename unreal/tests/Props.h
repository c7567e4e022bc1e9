// Sliceables and destructibles, and what is measured of their pieces.
#pragma once

#include "Components/StaticMeshComponent.h"
#include "KerfDestructibleComponent.h"
#include "KerfSliceableComponent.h"
#include "KerfWorldSubsystem.h"
#include "Shapes.h"

/** The bar, with one hull. The component is yet to be registered. */
inline UKerfSliceableComponent* NewSliceable(const FStage& Stage, const FTransform& Place, bool bIsServer)
{
	Stage.Actor->bStandInHasAuthority = bIsServer;
	UKerfSliceableComponent* const Sliceable = Stage.New<UKerfSliceableComponent>();
	Sliceable->SourceMesh = NewBarMesh(Stage);
	Sliceable->SourceMesh->StandInBody = Stage.New<UBodySetup>();
	Sliceable->SourceMesh->StandInBody->AggGeom.BoxElems.Add({{}, 300, 100, 100});
	Sliceable->SetWorldTransform(Place);
	return Sliceable;
}

/** A box that stands on the origin, with one hull. The component is yet to be registered. */
inline UKerfDestructibleComponent* NewDestructible(
	const FStage& Stage, const FVector& Size, const FTransform& Place = FTransform::Identity)
{
	FProcMeshSection Box;
	AppendBox(Box, AxisZ * (Size.Z / 2), Size / 2);
	UStaticMeshComponent* const Real = Stage.New<UStaticMeshComponent>();
	Real->StandInMesh = NewStaticMesh(Stage.Actor, Box);
	Real->StandInMesh->StandInBody = Stage.New<UBodySetup>();
	Real->StandInMesh->StandInBody->AggGeom.BoxElems.Add(
		{{FTransform(AxisZ * (Size.Z / 2))}, float(Size.X), float(Size.Y), float(Size.Z)});
	Real->StandInLocalBox = Box.SectionLocalBox;
	Real->SetWorldTransform(Place);
	Real->RegisterComponent();
	return Stage.New<UKerfDestructibleComponent>();
}

inline UKerfDestructibleComponent* AddDestructible(
	const FStage& Stage, const FVector& Size, const FTransform& Place = FTransform::Identity)
{
	UKerfDestructibleComponent* const Destructible = NewDestructible(Stage, Size, Place);
	Destructible->RegisterComponent();
	return Destructible;
}

/** In the mesh's own space. */
inline double VolumeOfPieces(UKerfBreakableComponent* Breakable, bool bSimulating)
{
	double Volume = 0;
	for (UProceduralMeshComponent* const Piece : Breakable->GetPieces())
	{
		Volume += Piece->IsSimulatingPhysics() == bSimulating ? MeshVolume(*Piece) : 0;
	}
	return Volume;
}

/** The same ids, triangles and hulls, and the same pieces simulate. */
inline bool HaveTheSamePieces(UKerfBreakableComponent* First, UKerfBreakableComponent* Second)
{
	bool bHave = First->GetPieces().Num() == Second->GetPieces().Num() && First->GetPieces().Num() > 0;
	for (UProceduralMeshComponent* const Piece : First->GetPieces())
	{
		UProceduralMeshComponent* const Other = Second->GetPiece(First->GetPieceId(Piece));
		bHave = bHave && Other && HoldTheSame(*Piece, *Other)
			&& Piece->IsSimulatingPhysics() == Other->IsSimulatingPhysics();
	}
	return bHave;
}

inline FKerfCarveTool BoxTool(const FVector& Location, const FVector& Size)
{
	return {EKerfToolShape::Box, Location, FRotator::ZeroRotator, Size, 12};
}
