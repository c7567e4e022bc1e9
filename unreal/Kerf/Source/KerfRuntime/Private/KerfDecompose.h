#pragma once

#include "CoreMinimal.h"
#include "KerfApi.h"
#include "KerfDecomposeTypes.h"
#include "KerfGeometry.h"

namespace Kerf
{
/** GoOn is told how much is done, from 0 to 1, and cancels by returning false. */
bool Decompose(KerfMesh Mesh, const FKerfDecomposeOptions& Options, TFunctionRef<bool(float)> GoOn,
	FHullPoints& OutHulls, float& OutError);
}
