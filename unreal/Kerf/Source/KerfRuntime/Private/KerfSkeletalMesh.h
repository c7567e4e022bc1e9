// Reads one mesh of a character, from its render data or from what was baked.
#pragma once

#include "CoreMinimal.h"
#include "KerfMeshes.h"
#include "KerfMorphs.h"

class UKerfCharacterAsset;
class USkeletalMesh;
struct FKerfBakedPart;

namespace Kerf
{
struct FCharacterPart
{
	/** In bind space. A section's material is its index in the mesh's. */
	FPooledMesh Pooled;
	/** The same number for each vertex, as the mesh's own skeleton numbers them. An attachment has none. */
	TArray<uint32> Joints;
	TArray<float> Weights;
	FMorphs Morphs;

	/** Only the editor may do without CPU access. */
	bool Read(const USkeletalMesh* Mesh, int32 LOD, bool bNeedsAccess);

	static const FKerfBakedPart* Find(const UKerfCharacterAsset* Asset, const UObject* Mesh);
	bool Load(const FKerfBakedPart& Baked);

	/** Moves its vertices and morph targets to another bind pose, by a matrix for each of its bones. */
	void Rebind(const TArray<FMatrix>& Moves);

	/** Streams point into this. */
	TArray<KerfVertexStream> SkinStreams() const;
};
}
