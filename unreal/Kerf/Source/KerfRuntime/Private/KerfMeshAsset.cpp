#include "KerfMeshAsset.h"

#include "KerfDecompose.h"
#include "KerfMeshes.h"
#include "KerfStaticMesh.h"
#include "Misc/ScopedSlowTask.h"

static_assert(sizeof(Kerf::FPackedVertex) == 76, "Saved assets hold this layout.");

#if WITH_EDITOR
static bool KerfDecomposeInDialog(
	const Kerf::FPooledMesh& Pooled, const FKerfDecomposeOptions& Options, Kerf::FHullPoints& Hulls)
{
	FScopedSlowTask Task(1.0f, NSLOCTEXT("Kerf", "Decomposing", "Making convex hulls"));
	Task.MakeDialog(true);
	float Shown = 0.0f, Error = 0.0f;
	const auto GoOn = [&](float Done)
	{
		Task.EnterProgressFrame(FMath::Max(Done - Shown, 0.0f));
		Shown = FMath::Max(Done, Shown);
		return !Task.ShouldCancel();
	};
	Kerf::FOwnedMesh Mesh;
	return Pooled.Create(Mesh) && Kerf::Decompose(Mesh, Options, GoOn, Hulls, Error);
}

void UKerfMeshAsset::Bake()
{
	TryBake();
}

bool UKerfMeshAsset::TryBake()
{
	const Kerf::FCall Call(TEXT("Bake"), this);
	Kerf::FModel Model;
	Kerf::FPooledMesh Pooled;
	if (!Kerf::ReadStaticMeshInEditor(SourceMesh, SourceLOD, Model) || !Pooled.Append(Model.Sections)
		|| (bDecompose && !(Call.IsReady() && KerfDecomposeInDialog(Pooled, Decomposition, Model.Hulls))))
	{
		return false;
	}
	Modify();
	Sections.Reset();
	for (int32 Index = 0; Index < Model.Sections.Num(); ++Index)
	{
		FKerfBakedSection& Section = Sections.AddDefaulted_GetRef();
		Section.Material = Model.Materials[Index];
		Section.TriangleCount = Model.Sections[Index].ProcIndexBuffer.Num() / 3;
		Section.bCollides = Model.Sections[Index].bEnableCollision;
	}
	Hulls.Reset();
	for (TArray<FVector>& Points : Model.Hulls)
	{
		Hulls.AddDefaulted_GetRef().Points = MoveTemp(Points);
	}
	VertexBytes.Reset();
	VertexBytes.Append(reinterpret_cast<const uint8*>(Pooled.Vertices.GetData()),
		Pooled.Vertices.Num() * static_cast<int32>(sizeof(Kerf::FPackedVertex)));
	Indices = MoveTemp(Pooled.Indices);
	return true;
}
#endif

bool UKerfMeshAsset::Load(Kerf::FModel& Model) const
{
	if (Sections.Num() == 0)
	{
		return Kerf::Fail(FString::Printf(TEXT("%s has not been baked"), *GetName()));
	}
	Kerf::FPooledMesh Pooled;
	Pooled.Indices = Indices;
	Pooled.Vertices.SetNumUninitialized(VertexBytes.Num() / static_cast<int32>(sizeof(Kerf::FPackedVertex)));
	if (Pooled.Vertices.Num() > 0)
	{
		FMemory::Memcpy(
			Pooled.Vertices.GetData(), VertexBytes.GetData(), Pooled.Vertices.Num() * sizeof(Kerf::FPackedVertex));
	}
	for (const FKerfBakedSection& Section : Sections)
	{
		const uint32 First =
			Pooled.Sections.Num() > 0 ? Pooled.Sections.Last().first_index + Pooled.Sections.Last().index_count : 0;
		Pooled.Sections.Add(KerfSection{First, static_cast<uint32>(Section.TriangleCount) * 3, 0, 0, 0});
		Model.Materials.Add(Section.Material);
	}
	if (!Pooled.IsInRange())
	{
		return Kerf::Fail(FString::Printf(TEXT("%s is damaged; bake it again"), *GetName()));
	}
	Pooled.Unpool(Model.Sections);
	for (int32 Index = 0; Index < Sections.Num(); ++Index)
	{
		Model.Sections[Index].bEnableCollision = Sections[Index].bCollides;
	}
	for (const FKerfBakedHull& Hull : Hulls)
	{
		Model.Hulls.Add(Hull.Points);
	}
	return true;
}
