#include "KerfCutJob.h"

#include "KerfMeshes.h"
#include "KerfStroke.h"

namespace Kerf
{
bool FailedWith(FKerfSliceResult& Result)
{
	Result = FKerfSliceResult();
	Result.Error = LastError();
	return false;
}

bool FCutJob::CutIntoPieces(UProceduralMeshComponent& Component, const FKerfSliceOptions& Options,
	const FTransform* Transform, TFunctionRef<bool(FCutJob&)> MakeCut, FKerfSliceResult& Result)
{
	if (!Prepare(Component, Options, Transform) || !MakeCut(*this) || !Measure())
	{
		return false;
	}
	ApplyPieces(Component, Options, Result);
	return true;
}

void FCutJob::UsePose(const FShapePtr& BindShape, const KerfPoseDesc& InPose, FMaker InMaker)
{
	Source = BindShape;
	Pose = InPose;
	Maker = InMaker;
}

FShapePtr FCutJob::TakeBindShape(int32 Piece, TArray<TArray<uint32>>& OutSources)
{
	OutSources = MoveTemp(Parts[Piece].Sources);
	return Parts[Piece].BindShape;
}

/** The last section that a cut made with this material, or INDEX_NONE. */
static int32 FindCapSection(
	KerfMesh Mesh, const UProceduralMeshComponent& Component, const UMaterialInterface* Material)
{
	TArray<KerfSection> Sections;
	Sections.SetNumZeroed(FMath::Max(Component.GetNumSections(), 1));
	uint32_t Count = 0;
	Ok(Api().mesh_get_sections(Mesh, Sections.GetData(), CountOf(Sections), 0, &Count));
	for (int32 Index = Sections.Num() - 1; Index >= 0; --Index)
	{
		if (Sections[Index].is_cap && Component.GetMaterial(Index) == Material)
		{
			return Index;
		}
	}
	return INDEX_NONE;
}

bool FCutJob::Prepare(
	UProceduralMeshComponent& Component, const FKerfSliceOptions& Options, const FTransform* Transform)
{
	if (!(Options.CapTextureSize > 0.0f) || !(Options.Density >= 0.0f && Options.Density <= MAX_flt))
	{
		return Fail(TEXT("CapTextureSize must be above zero, and Density zero or more"));
	}
	Source = Source.IsValid() ? Source : ShapeOf(Component);
	if (!Source.IsValid())
	{
		return false;
	}
	for (const FOwnedHull& Hull : Source->Hulls)
	{
		SourceHulls.Add(Hull);
	}
	bIsInWorld = Transform != nullptr;
	Placement = ToKerf(Transform ? *Transform : FTransform::Identity);

	Desc = Defaults(Api().slice_desc_init);
	Desc.islands = static_cast<KerfIslands>(Options.Islands);
	Desc.min_volume = Options.MinVolume;
	Desc.hull_inset = Options.HullInset;
	Desc.lean = Options.bLean;
	Desc.cap_open_loops = Options.bCapOpenLoops;
	Desc.cap_uv_scale[0] = Desc.cap_uv_scale[1] = 1.0f / Options.CapTextureSize;
	const uint8 Channels[] = {Options.CapColor.R, Options.CapColor.G, Options.CapColor.B, Options.CapColor.A};
	for (int32 Channel = 0; Channel < 4; ++Channel)
	{
		Desc.cap_color[Channel] = static_cast<float>(Channels[Channel]) / 255.0f;
	}
	if (!CapHullVertices(Options.MaxHullVertices, Desc.hull_caps))
	{
		return false;
	}

	int32 CapSection = INDEX_NONE;
	if (Options.CapOption == EProcMeshSliceCapOption::UseLastSectionForCap)
	{
		CapSection = Component.GetNumSections() - 1;
	}
	else if (Options.bReuseCapSection)
	{
		CapSection = FindCapSection(Source->Mesh, Component, Options.CapMaterial);
	}
	if (Options.CapOption == EProcMeshSliceCapOption::NoCap)
	{
		Desc.cap_mode = KERF_CAP_MODE_NONE;
	}
	else if (CapSection != INDEX_NONE)
	{
		Desc.cap_mode = KERF_CAP_MODE_SECTION;
		Desc.cap_section = static_cast<uint32>(CapSection);
	}
	else
	{
		// Materials are section numbers, so no section has this one and Kerf adds another.
		Desc.cap_material = static_cast<uint32>(Component.GetNumSections());
	}
	return true;
}

const KerfSliceDesc* FCutJob::CompleteDesc()
{
	Desc.pose = Pose.struct_size != 0 ? &Pose : nullptr;
	Desc.transform = bIsInWorld ? &Placement : nullptr;
	Desc.hulls = SourceHulls.GetData();
	Desc.hull_count = CountOf(SourceHulls);
	return &Desc;
}

bool FCutJob::Slice(const KerfPlane& Plane, KerfSide Keep)
{
	bIsByPlane = true;
	Desc.plane = Plane;
	Desc.keep = Keep;
	return Ok(Api().mesh_slice(Source->Mesh, CompleteDesc(), Cut.Out())) && ReadPieces();
}

bool FCutJob::Sever(const FStroke& Stroke)
{
	Desc.blade = Stroke.Blade;
	if (Stroke.HasArea() && !(Ok(Api().mesh_slice(Source->Mesh, CompleteDesc(), Cut.Out())) && ReadPieces()))
	{
		return false;
	}
	// A blade has no side to miss on.
	Info.side = Info.piece_count + Info.dropped_piece_count > 0 ? KERF_SIDE_BOTH : KERF_SIDE_FRONT;
	return true;
}

bool FCutJob::Fracture(const FKerfFractureOptions& Cells)
{
	// The library takes more, but each piece becomes a component.
	const int32 Count = Cells.Points.Num() > 0 ? Cells.Points.Num() : Cells.CellCount;
	if (Count < 1 || Count > 1024)
	{
		return Fail(FString::Printf(TEXT("there are %d cells, and there must be 1 to 1024"), Count));
	}
	KerfFractureDesc How = Defaults(Api().fracture_desc_init);
	if (Cells.Points.Num() > 0)
	{
		How.points = StreamOf(Cells.Points);
	}
	else
	{
		How.cell_count = static_cast<uint32>(Count);
		How.seed = static_cast<uint64>(Cells.Seed);
		Store(Cells.Impact, How.impact);
		How.impact_radius = Cells.ImpactRadius;
	}
	How.max_hulls = static_cast<uint32>(Cells.MaxHulls);
	How.slice = CompleteDesc();
	bMakesHulls = Cells.MaxHulls != 0;
	if (!Ok(Api().mesh_fracture(Source->Mesh, &How, Cut.Out())) || !ReadPieces())
	{
		return false;
	}
	Contacts.SetNumZeroed(static_cast<int32>(Info.contact_count));
	return Ok(Api().cut_get_contacts(Cut, Contacts.GetData(), Info.contact_count, 0, &Info.contact_count));
}

bool FCutJob::ReadPieces()
{
	Info = Sized<KerfCutInfo>();
	if (!Ok(Api().cut_get_info(Cut, &Info)))
	{
		return false;
	}
	FPooledMesh Pooled;
	for (uint32 Index = 0; Index < Info.piece_count; ++Index)
	{
		FPart& Part = Parts.AddDefaulted_GetRef();
		const TSharedPtr<FShape> Shape = MakeShared<FShape>();
		KerfPieceInfo Piece = Sized<KerfPieceInfo>();
		if (!Ok(Api().cut_get_piece_info(Cut, Index, &Piece))
			|| !Ok(Api().cut_get_piece_mesh(Cut, Index, Shape->Mesh.Out())))
		{
			return false;
		}
		if (Desc.pose)
		{
			const TSharedPtr<FShape> Bind = MakeShared<FShape>();
			Bind->Mesh = MoveTemp(Shape->Mesh);
			Part.BindShape = Bind;
			if (!Ok(Api().mesh_create_posed(Bind->Mesh, &Pose, Shape->Mesh.Out())))
			{
				return false;
			}
		}
		if (!Pooled.Read(Shape->Mesh))
		{
			return false;
		}
		Pooled.Unpool(Part.Geometry.Sections, Desc.pose ? &Part.Sources : nullptr);
		TArray<KerfHull> Hulls;
		Hulls.SetNumZeroed(static_cast<int32>(Piece.hull_count));
		uint32_t Count = 0;
		if (!Ok(Api().cut_get_piece_hulls(Cut, Index, Hulls.GetData(), Piece.hull_count, &Count))
			|| !AdoptHulls(Hulls, Shape->Hulls, Part.Geometry.Hulls))
		{
			return false;
		}
		Shape->Fingerprint = FingerprintOf(Part.Geometry);
		Part.Shape = Shape;
		Part.bIsFront = Piece.side == KERF_SIDE_FRONT;
	}
	return true;
}

bool FCutJob::Measure()
{
	if (Info.side != KERF_SIDE_BOTH)
	{
		return true;
	}
	for (FPart& Part : Parts)
	{
		Part.Mass = Sized<KerfMassInfo>();
		if (!Ok(Api().mesh_get_mass(Part.Shape->Mesh, &Part.Mass)))
		{
			return false;
		}
		WholeVolume += Part.Mass.volume;
	}
	// Dropped pieces take their share of the mass with them.
	KerfMassInfo Whole = Sized<KerfMassInfo>();
	if (Info.dropped_piece_count > 0 && Ok(Api().mesh_get_mass(Source->Mesh, &Whole)))
	{
		WholeVolume = FMath::Max(WholeVolume, Whole.volume);
	}

	TArray<KerfCutLoop> Loops;
	TArray<FVector> Points;
	Loops.SetNumZeroed(static_cast<int32>(Info.loop_count));
	const KerfBuffer Buffer = BufferOf(Points, Info.loop_point_count);
	uint32_t Count = 0;
	if (!Ok(Api().cut_get_loops(Cut, Loops.GetData(), Info.loop_count, 0, &Count))
		|| !Ok(Api().cut_read_loop_points(Cut, &Buffer)))
	{
		return false;
	}
	for (const KerfCutLoop& Found : Loops)
	{
		FKerfLoop& Loop = LocalLoops.AddDefaulted_GetRef();
		Loop.Points.Append(Points.GetData() + Found.first_point, static_cast<int32>(Found.point_count));
		Loop.bIsClosed = Found.is_closed != 0;
	}
	return true;
}

bool FCutJob::IsCurrent(UProceduralMeshComponent& Component) const
{
	return FingerprintOf(Component) == Source->Fingerprint;
}
}
