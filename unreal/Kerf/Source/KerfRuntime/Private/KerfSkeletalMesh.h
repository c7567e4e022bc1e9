#pragma once

#include "CoreMinimal.h"
#include "KerfApi.h"

class UMaterialInterface;
class USkeletalMeshComponent;

namespace Kerf
{
/** Makes a mesh in bind space whose joints are the skeleton's bones, with a material for each section. */
bool ReadSkeletalMesh(
	const USkeletalMeshComponent& Character, int32 LOD, FOwnedMesh& Mesh, TArray<UMaterialInterface*>& Materials);
}
