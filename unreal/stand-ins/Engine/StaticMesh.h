#pragma once

#include "UObject/Object.h"

class FStaticMeshRenderData;
class UBodySetup;
class UMaterialInterface;

class UStaticMesh : public UObject
{
public:
	const FStaticMeshRenderData* GetRenderData() const { return StandInRenderData.Get(); }
	UBodySetup* GetBodySetup() const { return StandInBody; }
	UMaterialInterface* GetMaterial(int32 Index) const { return StandInMaterials.FindRef(Index); }

	bool bAllowCPUAccess = false;

	TSharedPtr<FStaticMeshRenderData> StandInRenderData;
	UBodySetup* StandInBody = nullptr;
	TMap<int32, UMaterialInterface*> StandInMaterials;
};
