#pragma once

#include "ProceduralMeshComponent.h"

enum class EProcMeshSliceCapOption : uint8
{
	NoCap,
	CreateNewSectionForCap,
	UseLastSectionForCap,
};

struct UKismetProceduralMeshLibrary
{
	static void GenerateBoxMesh(FVector Radius, TArray<FVector>& Positions, TArray<int32>& Triangles,
		TArray<FVector>& Normals, TArray<FVector2D>& UVs, TArray<FProcMeshTangent>& Tangents);
};
