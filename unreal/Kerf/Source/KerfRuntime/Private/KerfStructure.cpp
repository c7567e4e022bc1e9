// The part of a destructible that has anchors.

#include "Algo/BinarySearch.h"
#include "KerfDestructibleSet.h"

namespace Kerf
{
// A stress of one kilogram a centimetre and square second is 100 pascals.
static constexpr double StressOfAMegapascal = 1.0e4;
// An anchor holds what is within a millimetre of it.
static constexpr double AnchorReach = 0.1;

bool FDestructibleSet::AddAnchors(const FShape& Whole)
{
	KerfShapeDesc Desc = Defaults(Api().shape_desc_init);
	Desc.kind = KERF_SHAPE_KIND_PLANE;
	Desc.plane = {{Up.X, Up.Y, Up.Z}, BottomOf(Whole) + AnchorReach};
	bool bAreAdded = !Own.bAnchorBottom || Ok(Api().structure_add_anchor(Structure, &Desc));
	Desc.kind = KERF_SHAPE_KIND_BOX;
	for (const FBox& Box : Own.Anchors)
	{
		Store((Box.Min + Box.Max) * Scale / 2.0, Desc.center);
		Store(((Box.Max - Box.Min) * Scale / 2.0).GetAbs() + FVector(AnchorReach), Desc.half_extents);
		bAreAdded = bAreAdded && Ok(Api().structure_add_anchor(Structure, &Desc));
	}
	return bAreAdded;
}

bool FDestructibleSet::BuildStructure(const FShapePtr& Whole, const FVector& Gravity)
{
	KerfStructureDesc Desc = Defaults(Api().structure_desc_init);
	Store(Gravity, Desc.gravity);
	bool bIsBuilt = Ok(Api().structure_create(Context(), &Desc, Structure.Out())) && AddAnchors(*Whole);

	const KerfTransform Placement = ToKerfScale(Scale);
	KerfMemberDesc Member = Defaults(Api().member_desc_init);
	Member.transform = &Placement;
	Member.strength = Own.Strength * StressOfAMegapascal;
	uint32_t First = 0;
	for (const FPart& Part : Baked)
	{
		Member.compound = Part.Shape->Body;
		bIsBuilt = bIsBuilt && Ok(Api().structure_add(Structure, &Member, &First));
	}
	if (!bIsBuilt || Baked.Num() > 0)
	{
		Baked.Empty();
		return bIsBuilt;
	}
	FKerfFractureOptions Cells;
	Cells.CellCount = Own.SupportCells;
	// Glass cracks about an impact, and there has been none.
	Cells.Pattern = Own.Cells.Pattern == EKerfPattern::Glass ? EKerfPattern::Stone : Own.Cells.Pattern;
	Cells.Direction = Own.Cells.Direction;
	// One hull would fill a doorway.
	Cells.MaxHulls = 4;
	FCutJob Job;
	if (!PrepareJob(Whole, Job))
	{
		return false;
	}
	// A cell that was dropped would be a hole.
	Job.Desc.min_volume = 0.0;
	if (Own.SupportCells != 1 && !Job.Cut(RecordOf(Cells, FVector::ZeroVector, FTransform::Identity)))
	{
		return false;
	}
	Member.compound = Job.Handle.IsSet() ? KerfCompound{} : KerfCompound(Whole->Body);
	Member.cut = Job.Handle;
	return Ok(Api().structure_add(Structure, &Member, &First));
}

bool FDestructibleSet::ListMembers(uint32 Group, TArray<uint32>& Members) const
{
	uint32_t Count = 0;
	const bool bAreCounted = Ok(Api().structure_get_members(Structure, Group, nullptr, 0, &Count));
	Members.SetNumZeroed(static_cast<int32>(Count));
	return bAreCounted && Ok(Api().structure_get_members(Structure, Group, Members.GetData(), Count, &Count));
}

bool FDestructibleSet::ReadMember(uint32 Member, FPart& Part, uint32* OutParent) const
{
	FOwnedCompound Body;
	KerfMemberInfo Info = Sized<KerfMemberInfo>();
	const bool bIsRead = Ok(Api().structure_get_member(Structure, Member, &Info, Body.Out()));
	Part.Adopt(MoveTemp(Body), SectionCount);
	if (OutParent)
	{
		*OutParent = Info.parent;
	}
	return bIsRead;
}

bool FDestructibleSet::HitMembers(const FKerfCutRecord& Record, bool& bOutHasChanged)
{
	FCutJob Job;
	TArray<FVector> Points;
	if (!PrepareJob(MakeShared<FShape>(), Job))
	{
		return false;
	}
	KerfFractureDesc Desc = FractureOf(Record, Scale, Points);
	// A structure takes the impact after the scale.
	Store(ToVector(Record.Floats.GetData()), Desc.impact);
	Desc.slice = &Job.Desc;
	uint32_t First = 0, Count = 0;
	const bool bIsHit = Ok(Api().structure_hit(Structure, &Desc, &First, &Count));
	bOutHasChanged = Count > 0;
	return bIsHit;
}

/** All the members are cut before any is replaced, so a failure changes nothing. */
bool FDestructibleSet::CutMembers(const FKerfCutRecord& Record, FKerfSliceResult& Result, bool& bOutHasChanged)
{
	TArray<uint32> Members;
	bool bAreCut = ListMembers(KERF_STANDING, Members) && FindRealMesh();
	if (bIsCut && Record.Kind == EKerfCutKind::Carving && Members.Num() > 0)
	{
		// Each carving builds its tool, so only the members near it are asked. The first always is, to check the tool.
		TArray<uint32> Near = {Members[0]};
		const FBox Reach = BoundsOfTool(Record, Scale);
		for (const FPiece& Piece : Pieces)
		{
			KerfCompoundInfo Info = Sized<KerfCompoundInfo>();
			if (Piece.Member > Members[0] && Ok(Api().compound_get_info(Piece.Shape->Body, &Info))
				&& Reach.Intersect(FBox(ToVector(Info.bounds.min), ToVector(Info.bounds.max))))
			{
				Near.Add(Piece.Member);
			}
		}
		Members = MoveTemp(Near);
	}
	TArray<FCutJob> Jobs;
	for (int32 Index = 0; bAreCut && Index < Members.Num(); ++Index)
	{
		FPart Part;
		FCutJob& Job = Jobs.AddDefaulted_GetRef();
		bAreCut = ReadMember(Members[Index], Part) && PrepareJob(Part.Shape, Job);
		// A member is one rigid body, even if it is in several parts.
		Job.Desc.islands =
			Job.Desc.islands == KERF_ISLANDS_NONE ? KerfIslands(KERF_ISLANDS_TOUCHING) : Job.Desc.islands;
		bAreCut = bAreCut && Job.Cut(Record) && Job.ReadLines();
	}
	for (int32 Index = 0; bAreCut && Index < Members.Num(); ++Index)
	{
		FCutJob& Job = Jobs[Index];
		uint32_t First = 0;
		if (Job.bWasCut)
		{
			bOutHasChanged = true;
			bAreCut = Ok(Job.Parts.Num() > 0 ? Api().structure_replace(Structure, Members[Index], Job.Handle, 0, &First)
											 : Api().structure_remove(Structure, Members[Index]));
			Job.ReportLoops(RealMesh.Get()->GetComponentTransform(), Result);
		}
	}
	return bAreCut;
}

/** Cells that were made beforehand are let go. One member is broken first. */
bool FDestructibleSet::FractureMembers(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	TArray<uint32> Members;
	TArray<FPart> Parts;
	bool bAreRead = ListMembers(KERF_STANDING, Members);
	for (const uint32 Member : Members)
	{
		bAreRead = bAreRead && ReadMember(Member, Parts.AddDefaulted_GetRef());
	}
	FCutJob Job;
	if (!bAreRead || (Parts.Num() == 1 && !(PrepareJob(Parts[0].Shape, Job) && Job.Cut(Record)))
		|| !Drop(Parts.Num() == 1 ? Job.Parts : Parts, VelocityOf(Record), Result))
	{
		return false;
	}
	for (const uint32 Member : Members)
	{
		Ok(Api().structure_remove(Structure, Member));
		Result.bWasCut = true;
	}
	return ShowMembers(Result);
}

bool FDestructibleSet::EditStructure(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	if (Record.Kind == EKerfCutKind::Steps)
	{
		bool bHasStepped =
			(Record.Integers.Num() == 1 && Record.Integers[0] <= 64) || Fail(TEXT("the server sent too many steps"));
		for (int64 Count = 0; bHasStepped && Count < Record.Integers[0]; ++Count)
		{
			bHasStepped = Advance(KERF_STRUCTURE_ITERATIONS, FVector::ZeroVector, Result);
		}
		return bHasStepped && (!Result.bWasCut || ShowMembers(Result));
	}
	if (BreaksAll(Record))
	{
		return FractureMembers(Record, Result);
	}
	bool bHasChanged = false;
	if (Record.Kind == EKerfCutKind::Removal)
	{
		for (const int64 Id : Record.Integers)
		{
			const FPiece* const Piece = Id != MainPiece ? Find(static_cast<int32>(Id)) : nullptr;
			bHasChanged =
				(Piece && Piece->Member != 0 && Ok(Api().structure_remove(Structure, Piece->Member))) || bHasChanged;
			Remove(static_cast<int32>(Id));
		}
		return !bHasChanged || (Advance(0, FVector::ZeroVector, Result) && ShowMembers(Result));
	}
	if (!(Record.Kind == EKerfCutKind::Fracture ? HitMembers(Record, bHasChanged)
												: CutMembers(Record, Result, bHasChanged)))
	{
		return false;
	}
	Result.bWasCut = bHasChanged;
	return !bHasChanged || (Advance(0, VelocityOf(Record), Result) && ShowMembers(Result));
}

bool FDestructibleSet::Step(FKerfSliceResult& Result)
{
	KerfStructureInfo Info = Sized<KerfStructureInfo>();
	if (!Structure.IsSet() || !RealMesh.IsValid() || !Ok(Api().structure_get_info(Structure, &Info)) || Info.is_at_rest)
	{
		return false;
	}
	if (Advance(KERF_STRUCTURE_ITERATIONS, FVector::ZeroVector, Result) && Result.bWasCut)
	{
		ShowMembers(Result);
	}
	return true;
}

bool FDestructibleSet::Advance(uint32 Iterations, const FVector& Velocity, FKerfSliceResult& Result)
{
	KerfStructureInfo Info = Sized<KerfStructureInfo>();
	if (!Ok(Api().structure_step(Structure, Iterations, &Info)))
	{
		return false;
	}
	TArray<FPart> Fallen;
	for (uint32 Group = 0; Group < Info.group_count; ++Group)
	{
		FOwnedCompound Body;
		KerfRigidBodyInfo Mass = Sized<KerfRigidBodyInfo>();
		if (!Ok(Api().structure_get_group(Structure, Group, &Mass, Body.Out())))
		{
			return false;
		}
		Fallen.AddDefaulted_GetRef().Adopt(MoveTemp(Body), SectionCount);
	}
	return Drop(Fallen, Velocity, Result);
}

bool FDestructibleSet::ShowMembers(FKerfSliceResult& Result)
{
	TArray<uint32> Standing;
	if (!FindRealMesh() || !ListMembers(KERF_STANDING, Standing))
	{
		return false;
	}
	BeginShowing();
	// The pieces of members that are gone, which the first of each one's own pieces takes over.
	TMap<uint32, int32> Vacant;
	TArray<bool> Shown;
	Shown.Init(false, Standing.Num());
	for (const FPiece& Piece : Pieces)
	{
		const int32 Place = Algo::BinarySearch(Standing, Piece.Member);
		if (Place != INDEX_NONE)
		{
			Shown[Place] = true;
		}
		else if (!Piece.bIsDebris)
		{
			Vacant.Add(Piece.Member, Piece.Id);
		}
	}
	const FTransform ToWorld = RealMesh.Get()->GetComponentTransform();
	for (int32 Place = 0; Place < Standing.Num(); ++Place)
	{
		if (Shown[Place])
		{
			continue;
		}
		const uint32 Member = Standing[Place];
		FPart Part;
		uint32 Parent = 0;
		if (!ReadMember(Member, Part, &Parent) || !Part.Read())
		{
			return false;
		}
		const int32* const Inherited = Vacant.Find(Parent);
		FPiece Made = Inherited ? *Find(*Inherited) : FPiece();
		Made.Id = Inherited ? Made.Id : NextId++;
		Made.Member = Member;
		FKerfPiece Body = Describe(Part.Shape->Body, nullptr, ToWorld, FMotion(), DensityOf(Options));
		Show(Made, Made.Component.Get(), Part, nullptr, ToWorld, Body, false);
		Result.Pieces.Add(Body);
		if (Vacant.Remove(Parent) > 0)
		{
			*Find(Made.Id) = Made;
		}
		else
		{
			Pieces.Add(Made);
		}
	}
	for (const auto& Gone : Vacant)
	{
		Remove(Gone.Value);
	}
	return true;
}

KerfStructure FDestructibleSet::GetStructure(FTransform& OutToWorld) const
{
	if (!RealMesh.IsValid())
	{
		return {};
	}
	OutToWorld = FrameOf(*RealMesh.Get());
	return Structure;
}

bool FDestructibleSet::SaveStructure(TArray<uint8>& Bytes)
{
	return !Structure.IsSet() || SaveBytes(Api().structure_save, Structure, Bytes);
}

bool FDestructibleSet::LoadStructure(const TArray<uint8>& Bytes)
{
	Baked.Empty();
	return Bytes.Num() == 0 || Ok(Api().structure_restore(Context(), Bytes.GetData(), CountOf(Bytes), Structure.Out()));
}
}
