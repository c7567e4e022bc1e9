#pragma once

#include "StaticMeshResources.h"

/** Bones are numbered within their section, and weights add up to 65535. */
struct FSkinWeightVertexBuffer
{
	bool GetNeedsCPUAccess() const { return bStandInHasAccess; }
	uint32 GetMaxBoneInfluences() const { return 4; }
	uint32 GetBoneIndex(uint32 Vertex, uint32 Slot) const { return StandInBones[Vertex * 4 + Slot]; }
	uint16 GetBoneWeight(uint32 Vertex, uint32 Slot) const { return StandInWeights[Vertex * 4 + Slot]; }

	TArray<uint16> StandInBones, StandInWeights;
	bool bStandInHasAccess = true;
};

struct FRawStaticIndexBuffer16or32Interface
{
	int32 Num() const { return StandInIndices.Num(); }
	uint32 Get(uint32 At) const { return StandInIndices[At]; }

	TArray<uint32> StandInIndices;
};

struct FMultiSizeIndexContainer
{
	const FRawStaticIndexBuffer16or32Interface* GetIndexBuffer() const { return &StandInBuffer; }

	FRawStaticIndexBuffer16or32Interface StandInBuffer;
};

struct FSkelMeshRenderSection
{
	uint16 MaterialIndex;
	uint32 BaseIndex, NumTriangles, BaseVertexIndex, NumVertices;
	TArray<uint16> BoneMap;
	bool bDisabled;
};

struct FSkeletalMeshLODRenderData
{
	const FSkinWeightVertexBuffer* GetSkinWeightVertexBuffer() const { return &StandInSkin; }

	TArray<FSkelMeshRenderSection> RenderSections;
	FMultiSizeIndexContainer MultiSizeIndexContainer;
	FStaticMeshVertexBuffers StaticVertexBuffers;
	FSkinWeightVertexBuffer StandInSkin;
};

class FSkeletalMeshRenderData
{
public:
	TArray<FSkeletalMeshLODRenderData> LODRenderData;
};
