#include "KerfDestructibleSet.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "Components/SplineMeshComponent.h"
#include "Engine/World.h"
#include "KerfDecompose.h"
#include "KerfRealMesh.h"
#include "KerfStaticMesh.h"

namespace Kerf
{
FShapePtr CreateBreakableShape(const FModel& Model, const FKerfSliceOptions& Options)
{
	FPooledMesh Pooled;
	if (!Pooled.Append(Model.Sections) || !(Pooled.Indices.Num() > 0 || Fail(TEXT("the mesh has no triangle"))))
	{
		return nullptr;
	}
	FHullPoints Hulls = Model.Hulls;
	FOwnedMesh Mesh;
	float Error = 0.0f;
	const auto GoOn = [](float) { return true; };
	const TSharedPtr<FShape> Shape = MakeShared<FShape>();
	if ((Hulls.Num() == 0 && !(Pooled.Create(Mesh) && Decompose(Mesh, FKerfDecomposeOptions(), GoOn, Hulls, Error)))
		|| !CreateShape(Pooled, Hulls, DensityOf(Options), *Shape))
	{
		return nullptr;
	}
	return Shape;
}

FDestructibleSet::FDestructibleSet(UKerfDestructibleComponent& InOwn)
	: FPieceSet(InOwn, 2, InOwn.Options, &InOwn.Debris), Own(InOwn)
{
}

UPrimitiveComponent* FDestructibleSet::FindRealMesh()
{
	const auto MayServe = [](const UStaticMeshComponent& Mesh) {
		return Mesh.GetStaticMesh() && !Cast<UInstancedStaticMeshComponent>(&Mesh)
			&& !Cast<USplineMeshComponent>(&Mesh);
	};
	if (!RealMesh.IsValid() && (!bIsCut || Fail(TEXT("the mesh that it was cut from has been destroyed"))))
	{
		RealMesh = FindNamedMesh<UStaticMeshComponent>(Own, TEXT("plain static mesh"), MayServe);
	}
	return RealMesh.Get();
}

void FDestructibleSet::TakeRealMeshOf(const FPieceSet& Other)
{
	RealMesh = static_cast<const FDestructibleSet&>(Other).RealMesh;
}

/** The direction along one of the axes that is nearest to this one. */
static FVector NearestAxis(const FVector& Direction)
{
	const FVector Size = Direction.GetAbs();
	const FVector Axis = Size.Z >= FMath::Max(Size.X, Size.Y) ? FVector(0.0, 0.0, 1.0)
		: Size.X >= Size.Y									  ? FVector(1.0, 0.0, 0.0)
															  : FVector(0.0, 1.0, 0.0);
	return FVector::DotProduct(Direction, Axis) < 0.0 ? -Axis : Axis;
}

/** The scale, the axis that points down, and a structure's gravity. */
bool FDestructibleSet::DescribeStart(FKerfCutRecord& Record)
{
	if (!FindRealMesh())
	{
		return false;
	}
	const FTransform& ToWorld = RealMesh.Get()->GetComponentTransform();
	const bool bSimulates = RealMesh.Get()->IsSimulatingPhysics();
	const bool bIsAnchored = (Own.bAnchorBottom || Own.Anchors.Num() > 0) && !bSimulates;
	const FVector Gravity(0.0, 0.0, Own.GetWorld() ? Own.GetWorld()->GetGravityZ() : 0.0f), Down(0.0, 0.0, -1.0);
	// A body that tumbles keeps its own axis, or each turn would have it read again.
	const FVector OwnDown = bSimulates ? Down : NearestAxis(ToWorld.InverseTransformVectorNoScale(Down));
	AddPoint(Record, ToWorld.GetScale3D());
	AddPoint(Record, OwnDown);
	AddPoint(Record, bIsAnchored ? ToWorld.InverseTransformVectorNoScale(Gravity) : FVector::ZeroVector);
	Record.Integers = {bIsAnchored ? 1 : 0, HashOfName(RealMesh.Get()->GetStaticMesh()->GetName())};
	return true;
}

FShapePtr FDestructibleSet::LoadBaked(const UKerfFractureAsset& Asset)
{
	for (UMaterialInterface* const Material : Asset.Materials)
	{
		Materials.Add(Material);
	}
	bHasHulls = Asset.bHasHulls;
	FPart Whole;
	const auto Restore = [this](const FKerfBakedCompound& From, FPart& Part, int32 Caps)
	{
		FOwnedCompound Body;
		const bool bIsSound =
			Ok(Api().compound_restore(Context(), From.Bytes.GetData(), CountOf(From.Bytes), Body.Out()));
		Part.Adopt(MoveTemp(Body), Materials.Num() + Caps);
		return bIsSound;
	};
	bool bIsSound = Asset.Pieces.Num() > 0 ? Restore(Asset.Whole, Whole, 0)
										   : Fail(FString::Printf(TEXT("%s has not been baked"), *Asset.GetName()));
	for (const FKerfBakedCompound& Piece : Asset.Pieces)
	{
		bIsSound = bIsSound && Restore(Piece, Baked.AddDefaulted_GetRef(), 1);
	}
	return bIsSound ? FShapePtr(Whole.Shape) : FShapePtr();
}

FShapePtr FDestructibleSet::LoadMesh()
{
	FModel Model;
	if (!ReadAssetOrMesh(Own.SourceAsset, RealMesh.Get()->GetStaticMesh(), Model))
	{
		return nullptr;
	}
	Materials = Model.Materials;
	bHasHulls = Model.Hulls.Num() > 0;
	return CreateBreakableShape(Model, Options);
}

FShapePtr FDestructibleSet::LoadWhole(const FKerfCutRecord& Record)
{
	if (!FindRealMesh())
	{
		return nullptr;
	}
	if (Record.Floats.Num() != 9 || Record.Integers.Num() != 2
		|| Record.Integers[1] != HashOfName(RealMesh.Get()->GetStaticMesh()->GetName()))
	{
		Fail(TEXT("its pieces were cut from another mesh"));
		return nullptr;
	}
	Scale = ToVector(&Record.Floats[0]);
	Up = -NearestAxis(ToVector(&Record.Floats[3]));
	const FShapePtr Whole = Own.FractureAsset ? LoadBaked(*Own.FractureAsset.Get()) : LoadMesh();
	if (!Whole.IsValid())
	{
		return nullptr;
	}
	// Every cut has the same section for its caps, since members of different cuts fall as one body.
	CapSection = CapSectionOf(*Whole, Options, nullptr);
	SectionCount = Whole->SectionCount + 1;
	return Record.Integers[0] == 0 || bIsLoading || BuildStructure(Whole, ToVector(&Record.Floats[6])) ? Whole
																									   : FShapePtr();
}

UProceduralMeshComponent* FDestructibleSet::HideRealMesh()
{
	UStaticMeshComponent* const Mesh = RealMesh.Get();
	if (!Mesh)
	{
		return nullptr;
	}
	// The component may have other materials than its mesh.
	TArray<UMaterialInterface*> Shown = Materials;
	const TArray<int32> Indices = MaterialIndicesOf(*Mesh, Materials);
	for (int32 Section = 0; Section < Shown.Num(); ++Section)
	{
		Shown[Section] = Indices[Section] != INDEX_NONE ? Mesh->GetMaterial(Indices[Section]) : Shown[Section];
	}
	UProceduralMeshComponent* const Made = MakeTemplate(*Mesh, Shown);
	RealProfile = Mesh->GetCollisionProfileName();
	RealCollision = Mesh->GetCollisionEnabled();
	bRealMeshSimulated = Mesh->IsSimulatingPhysics();
	Mesh->SetSimulatePhysics(false);
	Mesh->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	Mesh->SetVisibility(false);
	OnBodiesReplaced().Broadcast(Mesh, TArray<FName>{NAME_None});
	return Made;
}

void FDestructibleSet::ShowRealMesh()
{
	if (UStaticMeshComponent* const Mesh = RealMesh.Get())
	{
		Mesh->SetVisibility(true);
		Mesh->SetCollisionProfileName(RealProfile);
		Mesh->SetCollisionEnabled(RealCollision);
		Mesh->SetSimulatePhysics(bRealMeshSimulated);
		OnBodiesReplaced().Broadcast(Mesh, TArray<FName>());
	}
}

bool FDestructibleSet::PrepareJob(const FShapePtr& Shape, FCutJob& Job) const
{
	return Job.Prepare(Shape, Options, CapSection, Scale);
}

bool FDestructibleSet::Prepare(FPiece& Piece, const FKerfCutRecord&, FCutJob& Job)
{
	return PrepareJob(Piece.Shape, Job);
}

double FDestructibleSet::BottomOf(const FShape& Shape) const
{
	KerfCompoundInfo Info = Sized<KerfCompoundInfo>();
	Ok(Api().compound_get_info(Shape.Body, &Info));
	return FMath::Min(FVector::DotProduct(Up, ToVector(Info.bounds.min) * Scale),
		FVector::DotProduct(Up, ToVector(Info.bounds.max) * Scale));
}

/** What stays is the largest of the parts that reach the bottom, so that a pillar's top falls and not its foot. */
void FDestructibleSet::ChooseFirst(FCutJob& Job)
{
	TArray<double> Bottoms;
	double Lowest = MAX_flt;
	for (const FPart& Part : Job.Parts)
	{
		Bottoms.Add(Part.bIsShard ? MAX_flt : BottomOf(*Part.Shape));
		Lowest = FMath::Min(Lowest, Bottoms.Last());
	}
	constexpr double Centimetre = 1.0;
	int32 Best = INDEX_NONE;
	for (int32 Index = 0; Index < Bottoms.Num(); ++Index)
	{
		const bool bIsLarger = Best == INDEX_NONE || Job.Parts[Index].Volume > Job.Parts[Best].Volume;
		Best = Bottoms[Index] <= Lowest + Centimetre && bIsLarger ? Index : Best;
	}
	Job.PutFirst(FMath::Max(Best, 0));
}

void FDestructibleSet::Dress(const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose* Pose)
{
	const bool bStands = !Piece.bIsDebris && !bRealMeshSimulated;
	Piece.Component.Get()->bUseComplexAsSimpleCollision = bStands && (Own.bUseComplexAsSimpleCollision || !bHasHulls);
	FPieceSet::Dress(Piece, Original, Part, Pose);
}

void FDestructibleSet::Release(const FPiece& Piece, const FKerfPiece& Body, bool bSimulates)
{
	FPieceSet::Release(Piece, Body, bSimulates);
	if (!bSimulates && RealMesh.IsValid() && !Body.Component->GetAttachParent())
	{
		Body.Component->AttachToComponent(RealMesh.Get(), FAttachmentTransformRules::KeepWorldTransform);
	}
}

bool FDestructibleSet::Drop(TArray<FPart>& Parts, const FVector& Velocity, FKerfSliceResult& Result)
{
	UPrimitiveComponent* const Mesh = FindRealMesh();
	double Volume = 0.0;
	for (FPart& Part : Parts)
	{
		if (!Mesh || !Part.Read())
		{
			return false;
		}
		Volume += Describe(Part.Shape->Body, nullptr, Mesh->GetComponentTransform(), FMotion(), 0.0).Volume;
	}
	if (Parts.Num() == 0)
	{
		return true;
	}
	const FTransform ToWorld = Mesh->GetComponentTransform();
	const FMotion Parent(*Mesh);
	BeginShowing();
	for (FPart& Part : Parts)
	{
		FPiece Made;
		Made.Id = NextId++;
		Made.bIsDebris = true;
		FKerfPiece Body = Describe(Part.Shape->Body, nullptr, ToWorld, Parent, DensityOf(Options, Parent, Volume));
		Body.LinearVelocity = Body.LinearVelocity + ToWorld.TransformVectorNoScale(Velocity);
		Show(Made, nullptr, Part, nullptr, ToWorld, Body, true);
		Pieces.Add(Made);
		Result.Pieces.Add(Body);
	}
	Result.bWasCut = true;
	return true;
}

bool FDestructibleSet::FractureBaked(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	if (!Drop(Baked, VelocityOf(Record), Result))
	{
		return false;
	}
	Baked.Empty();
	Remove(0);
	return true;
}

bool FDestructibleSet::Perform(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	const bool bIsCutting = Record.Kind != EKerfCutKind::Removal && Record.Kind != EKerfCutKind::Steps;
	if (bIsCutting && !CheckCut(Record))
	{
		return false;
	}
	const FPiece* const Piece = Find(Record.PieceId);
	if (Structure.IsSet() && (!bIsCutting || Record.PieceId == MainPiece || (Piece && !Piece->bIsDebris)))
	{
		return EditStructure(Record, Result);
	}
	return bIsCutting && !bIsCut && Baked.Num() > 0 && BreaksAll(Record) ? FractureBaked(Record, Result)
																		 : FPieceSet::Perform(Record, Result);
}

bool FDestructibleSet::LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose& Pose)
{
	return Stored.Member != 0 ? ReadMember(Stored.Member, Part) : FPieceSet::LoadPiece(Stored, Part, Pose);
}
}
