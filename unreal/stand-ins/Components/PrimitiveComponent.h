#pragma once

#include "Components/SceneComponent.h"

class UBodySetup;
class UMaterialInterface;

namespace ECollisionEnabled
{
enum Type
{
	NoCollision,
	QueryOnly,
	QueryAndPhysics,
};
}

enum ECollisionChannel
{
	ECC_WorldStatic,
	ECC_Vehicle,
};

struct FCollisionResponseContainer
{
	uint32 StandInBits = 0;
};

/** As in the engine, changing one collision setting makes the profile Custom, and naming a profile resets them. */
class UPrimitiveComponent : public USceneComponent
{
public:
	FName GetCollisionProfileName() const { return StandInProfile; }
	ECollisionEnabled::Type GetCollisionEnabled() const { return StandInEnabled; }
	ECollisionChannel GetCollisionObjectType() const { return StandInChannel; }
	const FCollisionResponseContainer& GetCollisionResponseToChannels() const { return StandInResponses; }
	void SetCollisionProfileName(FName Name);
	void SetCollisionEnabled(ECollisionEnabled::Type Enabled);
	void SetCollisionObjectType(ECollisionChannel Channel);
	void SetCollisionResponseToChannels(const FCollisionResponseContainer& Responses);

	virtual UBodySetup* GetBodySetup() { return nullptr; }
	virtual UMaterialInterface* GetMaterial(int32 Index) const { return StandInMaterials.FindRef(Index); }
	void SetMaterial(int32 Index, UMaterialInterface* Material) { StandInMaterials.Add(Index, Material); }
	void EmptyOverrideMaterials() { StandInMaterials.Empty(); }

	bool IsSimulatingPhysics() const { return bStandInSimulates; }
	void SetSimulatePhysics(bool bSimulate) { bStandInSimulates = bSimulate && IsRegistered(); }
	float GetMass() const { return StandInMass; }
	void SetMassOverrideInKg(FName, float Kilograms, bool bOverride) { StandInMass = bOverride ? Kilograms : 1.0f; }
	FVector GetPhysicsLinearVelocity() { return StandInLinear; }
	FVector GetPhysicsAngularVelocityInRadians() const { return StandInAngular; }
	void SetPhysicsLinearVelocity(FVector Velocity) { StandInLinear = bStandInSimulates ? Velocity : StandInLinear; }
	void SetPhysicsAngularVelocityInRadians(FVector Velocity)
	{
		StandInAngular = bStandInSimulates ? Velocity : StandInAngular;
	}

	/** The centre of mass is the component's origin. */
	FVector GetPhysicsLinearVelocityAtPoint(FVector Point)
	{
		return StandInLinear + FVector::CrossProduct(StandInAngular, Point - GetComponentTransform().GetTranslation());
	}

protected:
	FVector StandInLinear = FVector(0.0), StandInAngular = FVector(0.0);

private:
	FName StandInProfile = L"BlockAllDynamic";
	ECollisionEnabled::Type StandInEnabled = ECollisionEnabled::QueryAndPhysics;
	ECollisionChannel StandInChannel = ECC_WorldStatic;
	FCollisionResponseContainer StandInResponses;
	TMap<int32, UMaterialInterface*> StandInMaterials;
	bool bStandInSimulates = false;
	float StandInMass = 1.0f;
};
