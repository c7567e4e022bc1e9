#pragma once

#include "CoreMinimal.h"
#include "KerfClothTypes.generated.h"

UENUM(BlueprintType)
enum class EKerfFabric : uint8
{
	Cotton,
	Silk,
	Denim,
	Leather,
	Custom,
};

UENUM(BlueprintType)
enum class EKerfColorChannel : uint8
{
	Unused,
	Red,
	Green,
	Blue,
	Alpha,
};

UENUM(BlueprintType)
enum class EKerfClothPaint : uint8
{
	/** A factor on the density. */
	Mass,
	/** A factor on the stiffness against stretch. */
	Stretch,
	/** A factor on the stiffness against bending. */
	Bend,
	/** How far it may stray from the skin, in centimetres. */
	MaxDistance,
	/** How far it may sink behind the skin, in centimetres. */
	Backstop,
};

UENUM(BlueprintType)
enum class EKerfClothElement : uint8
{
	/** With all its triangles. */
	Particle,
	/** Given as two particles. It takes the triangles on it along. */
	Edge,
	Triangle,
	/** Given as a particle: all the stitches at that. */
	Stitch,
};

USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfCustomFabric
{
	GENERATED_BODY()

	/** In kilograms a square metre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Density = 0.15f;

	/** Strain per tension, in metres a newton. Zero is rigid. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float StretchCompliance = 0.00025f;

	/** One over the bending stiffness per width, in newton metres. Zero is rigid. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float BendCompliance = 100000.0f;

	/** The gap that collision keeps, in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Thickness = 0.3f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Friction = 0.4f;
};

/** What may change from frame to frame. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfClothMotion
{
	GENERATED_BODY()

	/** A factor on the world's gravity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float GravityScale = 1.0f;

	/** The rate at which motion decays, a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Damping = 1.0f;

	/** The air's velocity in the world, in centimetres a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FVector Wind = FVector::ZeroVector;

	/** How far gusts stray from the wind, as a fraction of its speed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float GustStrength = 0.0f;

	/** Gusts a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float GustFrequency = 1.0f;

	/** How much of the component's travel the cloth feels, from 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float LinearInertia = 1.0f;

	/** How much of the component's turning the cloth feels, from 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float AngularInertia = 1.0f;

	/** Substeps a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float SubstepRate = 600.0f;

	/** An edge tears when it has grown by this fraction. At zero it never does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float TearStrain = 0.0f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bSelfCollision = false;

	/**
	 * The component, a pose or a collider whose velocity changes by more than this in one frame has teleported, in
	 * centimetres a second.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float JumpSpeed = 7500.0f;
};

USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfSocketPin
{
	GENERATED_BODY()

	/** A socket or a bone of the component that the cloth is attached to. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FName Socket;

	/** Particles this near, in centimetres, follow it. The nearest always does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Radius = 5.0f;
};

/** What to join. Give one of the pairs, the two borders and the gap. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfSeam
{
	GENERATED_BODY()

	/** Two particles for each pair. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<int32> Pairs;

	/** Particles on an open border. The seam runs along it from each to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<int32> FirstBorder;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	TArray<int32> SecondBorder;

	/** Joins all open borders within this many centimetres. Negative for none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float MaxGap = -1.0f;

	/** How fast the stitches pull shut, in centimetres a second. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	float Speed = 50.0f;

	/** Makes each pair one particle at once. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	bool bWeld = false;
};

/** Where a ray met a cloth. */
USTRUCT(BlueprintType)
struct KERFRUNTIME_API FKerfClothHit
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	double Distance = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	int32 Triangle = 0;

	/** The two particles of the triangle's nearest edge. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	TArray<int32> Edge;

	/** The triangle's nearest. */
	UPROPERTY(BlueprintReadOnly, Category = "Kerf")
	int32 Particle = 0;
};
