// A character's skeleton, and the compound of its meshes.
#pragma once

#include "Components/SkeletalMeshComponent.h"
#include "CoreMinimal.h"
#include "KerfShapes.h"
#include "KerfSkeletalMesh.h"

namespace Kerf
{
/** What the joints and morph targets of a character's compound stand for. All its pieces share one. */
struct FRig
{
	TArray<FName> Bones;
	/** Each comes before its children. */
	TArray<uint32> Parents;
	TArray<FMatrix44f> InverseBinds;
	TMap<FName, int32> MorphSets;
	/** Modular parts, which have morph weights of their own. */
	TArray<TWeakObjectPtr<USkeletalMeshComponent>> Followers;

	bool Read(const USkeletalMeshComponent& Character);
	bool HasBonesOf(const USkeletalMeshComponent& Character) const;

	/** From a bone's space to the mesh's, in the bind pose. */
	FMatrix BindOf(int32 Bone) const;

	/** For each bone of another mesh, the one of that name here, or else that of its nearest ancestor. */
	TArray<uint32> MapBonesOf(const USkeletalMesh& Mesh) const;

	/** For each of them, what takes its bind pose to the one here. Empty if they are the same. */
	TArray<FMatrix> MovesFrom(const USkeletalMesh& Mesh) const;

	void ReadPose(const USkeletalMeshComponent& Character, FPose& Pose) const;
};

/** Makes a character evaluate the bones of a LOD even while it is hidden. */
void KeepPosing(USkeletalMeshComponent& Character, int32 LOD);

/** Gathers a character's meshes and bodies into one shape. */
class FCharacterBuilder
{
public:
	/** Only the morph targets of those names are taken, or all if there is none. */
	FCharacterBuilder(FRig& InRig, const TArray<FName>& InMorphNames) : Rig(InRig), MorphNames(InMorphNames) {}

	bool AddSkinned(FCharacterPart& Part, const USkeletalMesh& Mesh);
	/** The transform takes it to the character's bind pose. */
	bool AddAttached(FCharacterPart& Part, uint32 Bone, const KerfTransform& Placement);
	/** Those of its physics asset. */
	bool AddBodies(USkeletalMeshComponent& Character);

	/** Null after a failure. */
	TSharedPtr<FShape> Create();

	/** For each section, the number of its part and its material's index in that. */
	TArray<FIntPoint> Sections;

private:
	struct FAdded
	{
		FOwnedMesh Mesh;
		TArray<uint32> JointMap;
		KerfTransform Placement = {};
		uint32 Bone = KERF_NO_JOINT;
	};

	bool Add(FCharacterPart& Part);

	FRig& Rig;
	const TArray<FName>& MorphNames;
	TArray<FName> KnownMorphs;
	TArray<FAdded> Added;
	TArray<FOwnedHull> Hulls;
	TArray<KerfPartCollider> Colliders;
};
}
