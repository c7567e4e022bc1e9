#include "KerfSliceLibrary.h"

#include "KerfBreakableComponent.h"
#include "KerfCuts.h"
#include "KerfHistory.h"

/** A breakable would not hear of the cut, and its next one would bring the other half back. */
static bool KerfCheckUnowned(UProceduralMeshComponent& Component)
{
	const TSharedPtr<Kerf::FHistory> History = Kerf::FHistory::OwnerOf(Component);
	return !History.IsValid() || !Cast<UKerfBreakableComponent>(&History->Component())
		|| Kerf::Fail(TEXT("it is a piece of a destructible or a dismemberable: cut it with Slice Into Pieces"));
}

bool UKerfSliceLibrary::SliceProceduralMesh(UProceduralMeshComponent* InProcMesh, FVector PlanePosition,
	FVector PlaneNormal, bool bCreateOtherHalf, UProceduralMeshComponent*& OutOtherHalfProcMesh,
	EProcMeshSliceCapOption CapOption, UMaterialInterface* CapMaterial)
{
	const Kerf::FCall Call(TEXT("Slice Procedural Mesh (Kerf)"), InProcMesh);
	OutOtherHalfProcMesh = nullptr;
	FKerfSliceOptions Options;
	Options.Islands = EKerfIslands::OnePerSide;
	Options.CapOption = CapOption;
	Options.bReuseCapSection = false;
	Kerf::FCutJob Job;
	if (!Call.IsReady() || !Kerf::CheckComponent(InProcMesh) || !KerfCheckUnowned(*InProcMesh)
		|| !Job.Prepare(*InProcMesh, Options))
	{
		return false;
	}
	Job.Desc.keep = bCreateOtherHalf ? KERF_SIDE_BOTH : KERF_SIDE_FRONT;
	if (!Job.Cut(Kerf::RecordOf(PlanePosition, PlaneNormal, Kerf::WithoutScale(InProcMesh->GetComponentTransform())))
		|| !Job.Read())
	{
		return false;
	}
	OutOtherHalfProcMesh = Job.ApplyHalves(*InProcMesh, CapMaterial, bCreateOtherHalf);
	return true;
}

bool UKerfSliceLibrary::SliceIntoPieces(UProceduralMeshComponent* Component, FVector PlanePosition, FVector PlaneNormal,
	const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Slice Into Pieces"), Component);
	const auto Make = [&](const FTransform& Frame) { return Kerf::RecordOf(PlanePosition, PlaneNormal, Frame); };
	return Kerf::FCuts::Cut(Call, Component, Make, Options, Result);
}

bool UKerfSliceLibrary::FractureIntoPieces(UProceduralMeshComponent* Component, const FKerfFractureOptions& Cells,
	const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Fracture Into Pieces"), Component);
	const auto Make = [&](const FTransform& Frame) { return Kerf::RecordOf(Cells, FVector::ZeroVector, Frame); };
	return Kerf::FCuts::Cut(Call, Component, Make, Options, Result);
}

bool UKerfSliceLibrary::CarveIntoPieces(UProceduralMeshComponent* Component, const FKerfCarveTool& Tool,
	const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Carve Into Pieces"), Component);
	const auto Make = [&](const FTransform& Frame) { return Kerf::RecordOf(Tool, Frame); };
	return Kerf::FCuts::Cut(Call, Component, Make, Options, Result);
}
