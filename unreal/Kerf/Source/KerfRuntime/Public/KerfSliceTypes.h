#pragma once

#include "CoreMinimal.h"
#include "KismetProceduralMeshLibrary.h"
#include "Materials/MaterialInterface.h"
#include "ProceduralMeshComponent.h"
#include "KerfSliceTypes.generated.h"

/** How each side of a cut is divided into pieces. A cavity always stays with its solid. */
UENUM(BlueprintType)
enum class EKerfIslands : uint8
{
	/** Each side is one piece. */
	OnePerSide,
	/** Shells that touch or overlap stay together, so a cake keeps its candles. */
	Touching,
	/** Triangles stay together only if they connect. */
	Connected,
};

USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfSliceOptions
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EKerfIslands Islands = EKerfIslands::Touching;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EProcMeshSliceCapOption CapOption = EProcMeshSliceCapOption::CreateNewSectionForCap;

	/** For a new cap section. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TObjectPtr<UMaterialInterface> CapMaterial = nullptr;

	/** Adds the cap to the section of an earlier one with the same material, which saves a draw call for each cut. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bReuseCapSection = true;

	/** The size of one repeat of the cap's texture, in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float CapTextureSize = 64.0f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FColor CapColor = FColor(255, 255, 255, 255);

	/** Caps sheets too, such as a cape. Solids are capped without it, open or not. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bCapOpenLoops = false;

	/** Removes cut points that add nothing to the shape, so that debris stays small. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bLean = false;

	/** Smaller pieces are dropped. In cubic centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float MinVolume = 0.0f;

	/** A hull with more vertices is replaced by a simpler one around it. Zero is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int32 MaxHullVertices = 0;

	/** In grams a cubic centimetre. At zero the pieces share a simulating body's mass, or else weigh as water. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Density = 0.0f;

	/** If the component simulates physics, so do its pieces, with their own mass and velocity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bInheritPhysics = true;

	/** Moves the faces of the pieces' hulls in by this many centimetres, so that they start apart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float HullInset = 0.0f;
};

/** How a material cracks. */
UENUM(BlueprintType)
enum class EKerfPattern : uint8
{
	/** Cells that are about as wide every way. */
	Stone,
	/** Rays and rings about the impact, straight through the pane. */
	Glass,
	/** Long splinters. */
	Wood,
	/** Staggered courses. */
	Brick,
};

/** Where to break. Equal values break an equal mesh alike everywhere. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfFractureOptions
{
	GENERATED_BODY()

	/** How many points to scatter, from 1 to 1024. Each gives a cell. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int32 CellCount = 12;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int64 Seed = 0;

	/** In world space. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector Impact = FVector::ZeroVector;

	/** Three of every four points lie this near to the impact. At zero they are spread evenly. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float ImpactRadius = 0.0f;

	/** World points to use in place of scattered ones. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<FVector> Points;

	/** For each piece. More than one decomposes it, and zero makes none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int32 MaxHulls = 1;

	/** Glass and bricks take no points, and give about Cell Count cells. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EKerfPattern Pattern = EKerfPattern::Stone;

	/** The grain of wood, or upwards for bricks, in the mesh's own space. Zero is its longest axis, or Z for bricks. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector Direction = FVector::ZeroVector;

	/** How far a crack strays from its plane, in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float RoughDepth = 0.0f;

	/** Breaks only what is within Impact Radius, and leaves the rest whole. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bLocal = false;
};

UENUM(BlueprintType)
enum class EKerfToolShape : uint8
{
	Box,
	/** Along Z. */
	Cylinder,
	/** With its tip towards Z. */
	Cone,
	Sphere,
};

/** A convex shape to take out of a mesh, in world space. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfCarveTool
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	EKerfToolShape Shape = EKerfToolShape::Sphere;

	/** Of its middle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FRotator Rotation = FRotator::ZeroRotator;

	/** From side to side, in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector Size = FVector(20.0, 20.0, 20.0);

	/** Of a round tool, from 3 to 180. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	int32 Sides = 12;
};

/** Where two pieces of a fracture lie against each other, in world space. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfContact
{
	GENERATED_BODY()

	/** An index into the result's pieces. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	int32 FirstPiece = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	int32 SecondPiece = 0;

	/** In square centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	double Area = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector Location = FVector::ZeroVector;

	/** From the first piece to the second. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector Normal = FVector::ZeroVector;
};

/** One part of what was cut. Everything is in world space. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfPiece
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UProceduralMeshComponent> Component = nullptr;

	/** The same on every machine, for the pieces of a component whose cuts replicate. Otherwise -1. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	int32 Id = -1;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	bool bIsOnPositiveSide = false;

	/** In cubic centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	double Volume = 0.0;

	/** In kilograms. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	double Mass = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector CenterOfMass = FVector::ZeroVector;

	/** What the uncut body had at this centre of mass. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector LinearVelocity = FVector::ZeroVector;

	/** In radians a second. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector AngularVelocity = FVector::ZeroVector;
};

/** A line of points in world space. A closed one does not repeat its first point. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfLoop
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TArray<FVector> Points;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	bool bIsClosed = true;
};

USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfSliceResult
{
	GENERATED_BODY()

	/** False after a miss, which is no failure and changes nothing. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	bool bWasCut = false;

	/** The first stays in the component that was cut: the largest, on a plane's positive side if it can be. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TArray<FKerfPiece> Pieces;

	/** Where the cut met the surface. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TArray<FKerfLoop> Loops;

	/** After a fracture, the pieces that touch. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TArray<FKerfContact> Contacts;

	/** Empty unless the node failed. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FString Error;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FKerfSliceEvent, const FKerfSliceResult&, Result);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FKerfPieceEvent, const FKerfPiece&, Piece);
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FKerfRestoreEvent);
