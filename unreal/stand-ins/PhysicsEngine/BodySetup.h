#pragma once

#include "UObject/Object.h"

struct FKShapeElem
{
	FTransform GetTransform() const { return StandInTransform; }
	FTransform StandInTransform;
};

struct FKSphereElem : FKShapeElem
{
	float Radius;
};

/** Whole sides, not halves. */
struct FKBoxElem : FKShapeElem
{
	float X, Y, Z;
};

/** Along Z. The length leaves out the round ends. */
struct FKSphylElem : FKShapeElem
{
	float Radius, Length;
};

struct FKTaperedCapsuleElem : FKShapeElem
{
	float Radius0, Radius1, Length;
};

struct FKConvexElem : FKShapeElem
{
	TArray<FVector> VertexData;
};

struct FKAggregateGeom
{
	TArray<FKSphereElem> SphereElems;
	TArray<FKBoxElem> BoxElems;
	TArray<FKSphylElem> SphylElems;
	TArray<FKTaperedCapsuleElem> TaperedCapsuleElems;
	TArray<FKConvexElem> ConvexElems;
};

class UBodySetup : public UObject
{
public:
	FKAggregateGeom AggGeom;
	FName BoneName;
};
