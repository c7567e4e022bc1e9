#include "KerfSkeletalMesh.h"

#include "Engine/SkeletalMesh.h"
#include "Engine/SkinnedAssetCommon.h"
#include "HAL/IConsoleManager.h"
#include "KerfRenderVertices.h"
#include "Rendering/SkeletalMeshRenderData.h"

namespace Kerf
{
/** The engine sorts a vertex's influences by weight, so any past the eighth are the least. */
static void ReadInfluences(const FSkinWeightVertexBuffer& Buffer, const FSkelMeshRenderSection& Section, uint32 Each,
	TArray<uint32>& Joints, TArray<float>& Weights)
{
	for (uint32 Vertex = Section.BaseVertexIndex; Vertex < Section.BaseVertexIndex + Section.NumVertices; ++Vertex)
	{
		float Total = 0.0f;
		for (uint32 Slot = 0; Slot < Each; ++Slot)
		{
			Total += static_cast<float>(Buffer.GetBoneWeight(Vertex, Slot));
		}
		for (uint32 Slot = 0; Slot < Each; ++Slot)
		{
			const int32 At = static_cast<int32>(Vertex * Each + Slot),
						Bone = static_cast<int32>(Buffer.GetBoneIndex(Vertex, Slot));
			const float Weight = static_cast<float>(Buffer.GetBoneWeight(Vertex, Slot));
			if (Weight > 0.0f && Bone < Section.BoneMap.Num() && At < Joints.Num())
			{
				Joints[At] = Section.BoneMap[Bone];
				Weights[At] = Weight / Total;
			}
		}
	}
}

/** A skin buffer reports CPU access whenever the editor runs, and keeps its pointers once its copy is freed. */
static bool CheckAccess(const USkeletalMesh& Mesh, int32 LOD)
{
	const FSkeletalMeshLODInfo* const Info = Mesh.GetLODInfo(LOD);
	if (!Info || !Info->bAllowCPUAccess)
	{
		return Fail(FString::Printf(
			TEXT("LOD %d of %s has no CPU access: turn on Allow CPUAccess in that LOD"), LOD, *Mesh.GetName()));
	}
	const IConsoleVariable* const FreesBuffers =
		IConsoleManager::Get().FindConsoleVariable(TEXT("r.FreeSkeletalMeshBuffers"));
	return !FreesBuffers || FreesBuffers->GetInt() == 0
		|| Fail(FString::Printf(
			TEXT("r.FreeSkeletalMeshBuffers frees the vertices of %s: set it to 0, or bake a Kerf Character Asset"),
			*Mesh.GetName()));
}

bool FCharacterPart::Read(const USkeletalMesh* Mesh, int32 LOD, bool bNeedsAccess)
{
	if (!IsValid(Mesh))
	{
		return Fail(TEXT("the skeletal mesh is null"));
	}
	const FSkeletalMeshRenderData* const Data = Mesh->GetResourceForRendering();
	if (!Data || LOD < 0 || LOD >= Data->LODRenderData.Num())
	{
		return Fail(
			FString::Printf(TEXT("%s has no render data for LOD %d; a dedicated server needs a Kerf Character Asset"),
				*Mesh->GetName(), LOD));
	}
	if (bNeedsAccess && !CheckAccess(*Mesh, LOD))
	{
		return false;
	}
	const FSkeletalMeshLODRenderData& Level = Data->LODRenderData[LOD];
	const FSkinWeightVertexBuffer* const Skin = Level.GetSkinWeightVertexBuffer();
	const FRawStaticIndexBuffer16or32Interface* const Indices = Level.MultiSizeIndexContainer.GetIndexBuffer();
	if (!Skin->GetNeedsCPUAccess() || !Indices
		|| !ReadRenderVertices(Level.StaticVertexBuffers, bNeedsAccess, Pooled.Vertices))
	{
		return Fail(FString::Printf(TEXT("LOD %d of %s is not in memory"), LOD, *Mesh->GetName()));
	}
	for (int32 At = 0; At < Indices->Num(); ++At)
	{
		Pooled.Indices.Add(Indices->Get(static_cast<uint32>(At)));
	}
	const uint32 Each = FMath::Min<uint32>(Skin->GetMaxBoneInfluences(), 8);
	Joints.SetNumZeroed(static_cast<int32>(CountOf(Pooled.Vertices) * Each));
	Weights.SetNumZeroed(Joints.Num());
	const FSkeletalMeshLODInfo* const Info = Mesh->GetLODInfo(LOD);
	for (const FSkelMeshRenderSection& Section : Level.RenderSections)
	{
		const int32 Index = Pooled.Sections.Num();
		const bool bIsMapped =
			Info && Info->LODMaterialMap.IsValidIndex(Index) && Info->LODMaterialMap[Index] != INDEX_NONE;
		const uint32 Material = static_cast<uint32>(bIsMapped ? Info->LODMaterialMap[Index] : Section.MaterialIndex);
		Pooled.Sections.Add(
			KerfSection{Section.BaseIndex, Section.bDisabled ? 0 : Section.NumTriangles * 3, 0, Material, 0});
		ReadInfluences(*Skin, Section, Each, Joints, Weights);
	}
	Morphs.VertexCount = CountOf(Pooled.Vertices);
	Morphs.Read(*Mesh, LOD);
	return Pooled.IsInRange() || Fail(FString::Printf(TEXT("LOD %d of %s is not in memory"), LOD, *Mesh->GetName()));
}

void FCharacterPart::Rebind(const TArray<FMatrix>& Moves)
{
	const int32 Each = Joints.Num() / FMath::Max(Pooled.Vertices.Num(), 1);
	const auto Skin = [&](int32 Vertex, const FVector& Vector, bool bIsPoint)
	{
		FVector Moved = Vector;
		for (int32 At = Vertex * Each; At < (Vertex + 1) * Each; ++At)
		{
			if (Joints[At] < CountOf(Moves))
			{
				const FMatrix& Move = Moves[static_cast<int32>(Joints[At])];
				const FVector Target =
					FVector(bIsPoint ? Move.TransformPosition(Vector) : Move.TransformVector(Vector));
				Moved = Moved + (Target - Vector) * static_cast<double>(Weights[At]);
			}
		}
		return Moved;
	};
	for (int32 Index = 0; Index < Pooled.Vertices.Num(); ++Index)
	{
		FPackedVertex& Vertex = Pooled.Vertices[Index];
		Store(Skin(Index, ToVector(Vertex.Position), true), Vertex.Position);
		Store(Skin(Index, ToVector(Vertex.Normal), false).GetSafeNormal(), Vertex.Normal);
		Store(Skin(Index, ToVector(Vertex.Tangent), false).GetSafeNormal(), Vertex.Tangent);
	}
	for (FKerfBakedMorph& Target : Morphs.Targets)
	{
		for (int32 At = 0; At < Target.Vertices.Num(); ++At)
		{
			for (FVector3f* const Delta : {&Target.PositionDeltas[At], &Target.NormalDeltas[At]})
			{
				const FVector Turned = Skin(static_cast<int32>(Target.Vertices[At]), FVector(*Delta), false);
				*Delta = {static_cast<float>(Turned.X), static_cast<float>(Turned.Y), static_cast<float>(Turned.Z)};
			}
		}
	}
}

TArray<KerfVertexStream> FCharacterPart::SkinStreams() const
{
	const uint32 Count = CountOf(Pooled.Vertices), Each = CountOf(Joints) / Count;
	if (Each == 0)
	{
		return {};
	}
	return {KerfVertexStream{KERF_ATTRIBUTE_JOINTS, 0, {Joints.GetData(), Count, 0, KERF_FORMAT_U32, Each}},
		KerfVertexStream{KERF_ATTRIBUTE_WEIGHTS, 0, {Weights.GetData(), Count, 0, KERF_FORMAT_F32, Each}}};
}
}
