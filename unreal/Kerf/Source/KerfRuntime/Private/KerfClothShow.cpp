// Copies a cloth's vertices and triangles into sections.

#include "KerfClothState.h"

namespace Kerf
{
void ScaleVertices(TArray<FPackedVertex>& Vertices, const FVector& Scale)
{
	if (Scale == FVector::OneVector)
	{
		return;
	}
	for (FPackedVertex& Vertex : Vertices)
	{
		Store(ToVector(Vertex.Position) * Scale, Vertex.Position);
		Store((ToVector(Vertex.Normal) / Scale).GetSafeNormal(), Vertex.Normal);
		Store((ToVector(Vertex.Tangent) * Scale).GetSafeNormal(), Vertex.Tangent);
		Vertex.Tangent[3] *= IsMirror(Scale) ? -1.0f : 1.0f;
	}
}

bool CreateScaledMesh(
	const TArray<FProcMeshSection>& Sections, const FVector& Scale, FPooledMesh& Pooled, FOwnedMesh& Mesh)
{
	if (Scale.X * Scale.Y * Scale.Z == 0.0)
	{
		return Fail(TEXT("the component's scale is zero"));
	}
	if (!Pooled.Append(Sections))
	{
		return false;
	}
	ScaleVertices(Pooled.Vertices, Scale);
	return Pooled.Create(Mesh, IsMirror(Scale) ? MirroredWinding : EngineWinding);
}

template <typename HandleType>
static bool ReadMovingParts(KerfStatus (*Read)(HandleType, const KerfVertexBuffer*, uint32_t), HandleType Handle,
	const FVector& Scale, TArray<FPackedVertex>& Vertices)
{
	const KerfVertexBuffer Buffers[] = {PackedBuffer(Vertices, KERF_ATTRIBUTE_POSITION),
		PackedBuffer(Vertices, KERF_ATTRIBUTE_NORMAL), PackedBuffer(Vertices, KERF_ATTRIBUTE_TANGENT)};
	if (!Ok(Read(Handle, Buffers, 3)))
	{
		return false;
	}
	ScaleVertices(Vertices, FVector::OneVector / Scale);
	return true;
}

static bool RebuildClothSections(FClothState& State, const KerfClothInfo& Info, UProceduralMeshComponent& Component)
{
	TArray<uint32> VertexOrigins, TriangleOrigins, Indices;
	const KerfBuffer IndexBuffer = BufferOf(Indices, Info.index_count, KERF_FORMAT_U32);
	if (!State.ReadNumbers(KERF_CLOTH_DATA_VERTEX_ORIGINS, Info.vertex_count, VertexOrigins)
		|| !State.ReadNumbers(KERF_CLOTH_DATA_TRIANGLE_ORIGINS, Info.index_count / 3, TriangleOrigins)
		|| !Ok(Api().cloth_read_indices(State.Cloth, &IndexBuffer)))
	{
		return false;
	}
	// A state restored from another mesh may have origins that these lack.
	const FClothOrigins& Origins = *State.Origins;
	FPooledMesh Pooled;
	for (const uint32 Origin : VertexOrigins)
	{
		Pooled.Vertices.Add(Origins.Vertices[static_cast<int32>(Origin % CountOf(Origins.Vertices))]);
	}
	TArray<TArray<uint32>> BySection;
	BySection.SetNum(Origins.SectionCount);
	for (int32 Triangle = 0; Triangle < TriangleOrigins.Num(); ++Triangle)
	{
		const uint32* const Corners = &Indices[Triangle * 3];
		const uint32 Origin = TriangleOrigins[Triangle] % CountOf(Origins.TriangleSections);
		const bool bWasRemoved = Corners[0] == Corners[1];
		BySection[Origins.TriangleSections[static_cast<int32>(Origin)]].Append(Corners, bWasRemoved ? 0 : 3);
	}
	for (const TArray<uint32>& Section : BySection)
	{
		Pooled.Sections.Add(KerfSection{CountOf(Pooled.Indices), CountOf(Section), 0, 0, 0});
		Pooled.Indices.Append(Section);
	}
	if (!ReadMovingParts<KerfCloth>(Api().cloth_read_vertices, State.Cloth, State.Scale, Pooled.Vertices))
	{
		return false;
	}
	FGeometry Geometry;
	State.Sources.Reset();
	Pooled.Unpool(Geometry.Sections, &State.Sources);
	Install(Component, MoveTemp(Geometry));
	State.Vertices = MoveTemp(Pooled.Vertices);
	State.ShownTopology = Info.topology_version;
	State.bIsShown = true;
	return State.FindFollowers();
}

bool FClothState::Show(UProceduralMeshComponent& Component)
{
	const KerfClothInfo Now = Info();
	if (!bIsShown || Now.topology_version != ShownTopology)
	{
		if (!RebuildClothSections(*this, Now, Component))
		{
			return false;
		}
	}
	else if (ReadMovingParts<KerfCloth>(Api().cloth_read_vertices, Cloth, Scale, Vertices))
	{
		MoveSections(Component, Vertices, Sources);
	}
	UProceduralMeshComponent* const Finer = DetailComponent.Get();
	if (Finer && ReadMovingParts<KerfClothDetail>(Api().cloth_detail_read_vertices, Detail, Scale, DetailVertices))
	{
		MoveSections(*Finer, DetailVertices, DetailSources);
	}
	return true;
}
}
