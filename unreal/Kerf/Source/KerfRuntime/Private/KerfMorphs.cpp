#include "KerfMorphs.h"

#include "Animation/MorphTarget.h"
#include "Engine/SkeletalMesh.h"
#include "KerfSpace.h"
#include "Misc/EngineVersionComparison.h"

namespace Kerf
{
static FKerfBakedMorph ReadMorphTarget(const UMorphTarget& Source, int32 LOD)
{
	FKerfBakedMorph Target;
	Target.Name = Source.GetFName();
	const auto Add = [&Target](const FMorphTargetDelta& Delta)
	{
		Target.Vertices.Add(Delta.SourceIdx);
		Target.PositionDeltas.Add(Delta.PositionDelta);
		Target.NormalDeltas.Add(Delta.TangentZDelta);
	};
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	int32 Count = 0;
	const FMorphTargetDelta* const Deltas = Source.GetMorphTargetDelta(LOD, Count);
	for (int32 Index = 0; Deltas && Index < Count; ++Index)
	{
		Add(Deltas[Index]);
	}
#else
	for (FMorphTargetDeltaIterator Delta = Source.GetDeltaIteratorForLOD(LOD); !Delta.AtEnd(); ++Delta)
	{
		Add(*Delta);
	}
#endif
	return Target;
}

bool FMorphs::Fits(const FKerfBakedMorph& Target) const
{
	bool bFits =
		Target.PositionDeltas.Num() == Target.Vertices.Num() && Target.NormalDeltas.Num() == Target.Vertices.Num();
	for (const uint32 Vertex : Target.Vertices)
	{
		bFits = bFits && Vertex < VertexCount;
	}
	return bFits;
}

void FMorphs::Read(const USkeletalMesh& Mesh, int32 LOD)
{
	for (const UMorphTarget* const Source : Mesh.GetMorphTargets())
	{
		if (Source && Source->HasDataForLOD(LOD))
		{
			Targets.Add(ReadMorphTarget(*Source, LOD));
		}
	}
	// The engine does not draw these either.
	Targets.RemoveAll([this](const FKerfBakedMorph& Target) { return !Fits(Target); });
}

bool FMorphs::AllFit() const
{
	bool bFit = true;
	for (const FKerfBakedMorph& Target : Targets)
	{
		bFit = bFit && Fits(Target);
	}
	return bFit;
}

bool FMorphs::Load(const UKerfMorphAsset& Asset)
{
	Targets = Asset.Targets;
	return (static_cast<uint32>(Asset.VertexCount) == VertexCount && AllFit())
		|| Fail(FString::Printf(TEXT("%s was not baked from this LOD as it is now"), *Asset.GetName()));
}

void FMorphs::Choose(const TArray<FName>& Names)
{
	Targets.RemoveAll(
		[&Names](const FKerfBakedMorph& Target) { return Names.Num() > 0 && !Names.Contains(Target.Name); });
	// No failure: a character that is cut in the editor must still be cut once packaged.
	if (const int32 Lost = Targets.RemoveAll([](const FKerfBakedMorph& Target) { return Target.Vertices.Num() == 0; }))
	{
		Warn(FString::Printf(
			TEXT(
				"%d morph targets are only on the GPU, and are left out: bake a Kerf Morph Asset, or for a dismemberable a Kerf Character Asset"),
			Lost));
	}
}

bool FMorphs::AppendStreams(TMap<FName, int32>& Sets, TArray<KerfVertexStream>& Streams)
{
	const uint64 Bytes = static_cast<uint64>(Targets.Num()) * VertexCount * 2 * sizeof(FVector3f);
	if (Targets.Num() > 1024 || Bytes > 1 << 30)
	{
		return Fail(FString::Printf(
			TEXT("%d morph targets of %u vertices are over 1024, or over 1 GiB: name fewer in Morph Targets"),
			Targets.Num(), VertexCount));
	}
	for (const FKerfBakedMorph& Target : Targets)
	{
		const int32 Set = Sets.Contains(Target.Name) ? Sets.FindRef(Target.Name) : Sets.Num();
		Sets.Add(Target.Name, Set);
		const auto Append = [&](KerfAttribute Attribute, const TArray<FVector3f>& Deltas)
		{
			TArray<FVector3f>& All = Spread.AddDefaulted_GetRef();
			All.SetNumZeroed(static_cast<int32>(VertexCount));
			for (int32 At = 0; At < Deltas.Num(); ++At)
			{
				All[static_cast<int32>(Target.Vertices[At])] = Deltas[At];
			}
			Streams.Add(KerfVertexStream{Attribute, static_cast<uint32>(Set), StreamOf(All, KERF_FORMAT_F32, 3)});
		};
		Append(KERF_ATTRIBUTE_MORPH_POSITION, Target.PositionDeltas);
		Append(KERF_ATTRIBUTE_MORPH_NORMAL, Target.NormalDeltas);
	}
	return true;
}
}
