#include "KerfSliceLibrary.h"

#include "KerfCutJob.h"
#include "KerfSpace.h"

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
	if (!Call.IsReady() || !Kerf::CheckComponent(InProcMesh)
		|| !Job.Prepare(*InProcMesh, Options, &InProcMesh->GetComponentTransform())
		|| !Job.Slice(Kerf::ToPlane(PlanePosition, PlaneNormal), bCreateOtherHalf ? KERF_SIDE_BOTH : KERF_SIDE_FRONT))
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
	const auto Slice = [&](Kerf::FCutJob& Job) { return Job.Slice(Kerf::ToPlane(PlanePosition, PlaneNormal)); };
	return Call.IsReady() && Kerf::CheckComponent(Component) ? Kerf::CutIntoPieces(*Component, Options, Slice, Result)
															 : Kerf::FailedWith(Result);
}

bool UKerfSliceLibrary::FractureIntoPieces(UProceduralMeshComponent* Component, const FKerfFractureOptions& Cells,
	const FKerfSliceOptions& Options, FKerfSliceResult& Result)
{
	const Kerf::FCall Call(TEXT("Fracture Into Pieces"), Component);
	const auto Fracture = [&](Kerf::FCutJob& Job)
	{ return Job.Fracture(Kerf::ToLocal(Cells, Component->GetComponentTransform())); };
	return Call.IsReady() && Kerf::CheckComponent(Component)
		? Kerf::CutIntoPieces(*Component, Options, Fracture, Result)
		: Kerf::FailedWith(Result);
}
