#include "KerfPieceSet.h"

#include "GameFramework/Actor.h"
#include "KerfBreakableComponent.h"
#include "KerfWorldState.h"
#include "UObject/UObjectGlobals.h"

namespace Kerf
{
FPieceSet::FPieceSet(
	UActorComponent& InHost, uint32 InKind, const FKerfSliceOptions& InOptions, const FKerfDebrisOptions* InDebris)
	: Kind(InKind), Host(InHost), Options(InOptions), Debris(InDebris)
{
}

bool FPieceSet::Start(const FKerfCutRecord& Record)
{
	FPiece Whole;
	Whole.Shape = LoadWhole(Record);
	Whole.Component = Cast<UProceduralMeshComponent>(&Host);
	Pieces = {Whole};
	StartRecord = Record;
	const bool bHasVolume = !Scale.ContainsNaN() && Scale.X * Scale.Y * Scale.Z != 0.0;
	return Whole.Shape.IsValid()
		&& (bHasVolume || Fail(TEXT("the mesh has a scale of zero, or one that is not finite")));
}

FPieceSet::FPiece* FPieceSet::Find(int32 Id)
{
	for (FPiece& Piece : Pieces)
	{
		if (Piece.Id == Id || (Id == MainPiece && !Piece.bIsDebris))
		{
			return &Piece;
		}
	}
	return nullptr;
}

int32 FPieceSet::IdOf(const UPrimitiveComponent* Component) const
{
	for (const FPiece& Piece : Pieces)
	{
		if (Component && Piece.Component.Get() == Component)
		{
			return Piece.Id;
		}
	}
	return INDEX_NONE;
}

UPrimitiveComponent* FPieceSet::BodyOf(const FPiece* Piece)
{
	return Piece && Piece->Component.IsValid() ? Piece->Component.Get() : FindRealMesh();
}

FTransform FPieceSet::FrameOf(const USceneComponent& Body) const
{
	const FTransform& ToWorld = Body.GetComponentTransform();
	return FTransform(ToWorld.GetRotation(), ToWorld.GetTranslation(), ToWorld.GetScale3D() / Scale);
}

bool FPieceSet::Locate(const UPrimitiveComponent* Component, int32& OutId, FTransform& OutFrame)
{
	OutId = IdOf(Component);
	const UPrimitiveComponent* const Body = BodyOf(Find(OutId));
	if (!Body)
	{
		return false;
	}
	if (Component && OutId == INDEX_NONE && Component != FindRealMesh())
	{
		return Fail(FString::Printf(TEXT("%s is no piece of this component"), *Component->GetName()));
	}
	OutFrame = FrameOf(*Body);
	return VolumeScale(OutFrame) != 0.0 || Fail(TEXT("the piece's transform has a scale of zero"));
}

bool FPieceSet::Perform(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	if (Record.Kind != EKerfCutKind::Removal)
	{
		return CutPiece(Record, Result);
	}
	BeginShowing();
	for (const int64 Id : Record.Integers)
	{
		Remove(static_cast<int32>(Id));
	}
	return true;
}

bool FPieceSet::Prepare(FPiece& Piece, const FKerfCutRecord&, FCutJob& Job)
{
	return Job.Prepare(Piece.Shape, Options, CapSectionOf(*Piece.Shape, Options, nullptr), Scale);
}

bool FPieceSet::CutPiece(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	FPiece* const Found = Find(Record.PieceId);
	// The game may have destroyed its component on this machine.
	if (!Found || (bIsCut && !Found->Component.IsValid()))
	{
		return true;
	}
	FCutJob Job;
	UPrimitiveComponent* const Body = BodyOf(Found);
	if (!Body || !Prepare(*Found, Record, Job) || !Job.Run(Record))
	{
		return false;
	}
	if (!Job.bWasCut)
	{
		return true;
	}
	ChooseFirst(Job);
	const FPiece Whole = *Found;
	const FTransform ToWorld = Body->GetComponentTransform();
	const FMotion Parent = MotionOf(*Body);
	Job.Report(ToWorld, Parent, Options, Result);
	BeginShowing();

	// The first part goes last, since the others are made like its component as it was.
	const int32 Count = Job.Parts.Num();
	for (int32 Turn = 1; Turn <= Count; ++Turn)
	{
		const int32 Index = Turn % Count;
		FPart& Part = Job.Parts[Index];
		FPiece Made;
		Made.Id = Index == 0 ? Whole.Id : NextId++;
		Made.bIsDebris = Debris && (Whole.bIsDebris || Index > 0 || Part.bIsShard);
		if (Index == 0 && Made.bIsDebris == Whole.bIsDebris)
		{
			Made.Component = Whole.Component;
		}
		FKerfPiece& Piece = Result.Pieces[Index];
		Piece.LinearVelocity = Piece.LinearVelocity
			+ ToWorld.TransformVectorNoScale(Part.bIsShard ? VelocityOf(Record) : FVector::ZeroVector);
		Show(Made, Whole.Component.Get(), Part, Job.PoseOrNull(), ToWorld, Piece,
			Made.bIsDebris || (Parent.bSimulates && Options.bInheritPhysics));
		if (Index > 0)
		{
			Pieces.Add(Made);
			continue;
		}
		if (Made.Component.Get() != Whole.Component.Get())
		{
			Destroy(Whole);
		}
		*Find(Whole.Id) = Made;
	}
	if (Count == 0)
	{
		Remove(Whole.Id);
	}
	return true;
}

void FPieceSet::BeginShowing()
{
	if (!bIsCut)
	{
		bIsCut = true;
		Template = HideRealMesh();
	}
}

UProceduralMeshComponent* FPieceSet::MakeTemplate(
	const UPrimitiveComponent& RealMesh, const TArray<UMaterialInterface*>& Materials) const
{
	// It is never registered. Its actor keeps it, and so the materials, from being collected.
	UProceduralMeshComponent* const Made =
		NewObject<UProceduralMeshComponent>(Host.GetOuter(), NAME_None, RF_Transient);
	CopySettings(RealMesh, *Made);
	FModel Model;
	Model.Materials = Materials;
	Model.Sections.SetNum(Materials.Num());
	for (FProcMeshSection& Section : Model.Sections)
	{
		Section.bEnableCollision = true;
	}
	InstallModel(*Made, MoveTemp(Model));
	return Made;
}

UProceduralMeshComponent* FPieceSet::NewComponent(UObject* Outer) const
{
	return NewObject<UProceduralMeshComponent>(Outer, NAME_None, RF_Transient);
}

void FPieceSet::Show(FPiece& Piece, UProceduralMeshComponent* Original, FPart& Part, const FPose* Pose,
	const FTransform& ToWorld, FKerfPiece& Body, bool bSimulates)
{
	Piece.Shape = Part.Shape;
	Body.Id = Piece.Id;
	UProceduralMeshComponent* const Like = Original ? Original : Template.Get();
	UWorld* const World = Host.GetWorld();
	if (!Like || !World)
	{
		return;
	}
	if (Piece.Component.IsValid())
	{
		Dress(Piece, *Like, Part, Pose);
	}
	else
	{
		AActor* const Actor = Piece.bIsDebris && Debris->bAreActors ? World->SpawnActor<AActor>() : nullptr;
		UProceduralMeshComponent* const Made = NewComponent(Actor ? Actor : Host.GetOuter());
		if (Actor)
		{
			Actor->SetRootComponent(Made);
		}
		Piece.Component = Made;
		Inherit(*Like, *Made);
		Made->SetWorldTransform(ToWorld);
		Made->SetCanEverAffectNavigation(Like->CanEverAffectNavigation() && !bSimulates);
		Dress(Piece, *Like, Part, Pose);
		UPrimitiveComponent* const Source = Original ? Original : FindRealMesh();
		RegisterPiece(Source ? *Source : *Like, *Made);
		if (FWorldState* const State = Piece.bIsDebris ? FWorldState::Of(Host) : nullptr)
		{
			State->AddDebris(*Made, History, Debris->Lifetime, Actor != nullptr);
		}
	}
	Body.Component = Piece.Component.Get();
	Release(Piece, Body, bSimulates);
}

void FPieceSet::Dress(const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose*)
{
	Fill(*Piece.Component.Get(), Original, Part, Options.CapMaterial);
}

void FPieceSet::Release(const FPiece&, const FKerfPiece& Body, bool bSimulates)
{
	if (bSimulates)
	{
		Launch(Body);
	}
}

void FPieceSet::Move(
	UProceduralMeshComponent& Piece, const FTransform& ToWorld, const FVector& Linear, const FVector& Angular)
{
	Piece.SetWorldTransform(ToWorld, false, nullptr, ETeleportType::TeleportPhysics);
	if (Piece.IsSimulatingPhysics())
	{
		Piece.SetPhysicsLinearVelocity(Linear);
		Piece.SetPhysicsAngularVelocityInRadians(Angular);
	}
}

void FPieceSet::Destroy(const FPiece& Piece)
{
	if (UProceduralMeshComponent* const Component = Piece.Component.Get())
	{
		RememberShape(*Component, nullptr);
		DestroyPiece(*Component, Component->GetOuter() != Host.GetOuter());
	}
}

void FPieceSet::Remove(int32 Id)
{
	if (const FPiece* const Piece = Id != MainPiece ? Find(Id) : nullptr)
	{
		const FPiece Gone = *Piece;
		Pieces.RemoveAll([Id](const FPiece& Other) { return Other.Id == Id; });
		Destroy(Gone);
	}
}

void FPieceSet::Clear()
{
	while (bIsCut && Pieces.Num() > 0)
	{
		Remove(Pieces.Last().Id);
	}
	if (bIsCut)
	{
		ShowRealMesh();
	}
	if (Template.IsValid() && Template.Get() != &Host)
	{
		Template.Get()->DestroyComponent();
	}
}

bool FPieceSet::SavePiece(const FPiece& Piece, FStoredPiece& Stored)
{
	return Piece.Member != 0 || !Piece.Shape->Body.IsSet()
		|| SaveBytes(Api().compound_save, Piece.Shape->Body, Stored.Compound);
}

bool FPieceSet::Save(FStoredState& State)
{
	State.NextId = NextId;
	State.Start = StartRecord;
	for (const FPiece& Piece : Pieces)
	{
		UProceduralMeshComponent* const Component = Piece.Component.Get();
		if (!Component)
		{
			continue;
		}
		FStoredPiece& Stored = State.Pieces.AddDefaulted_GetRef();
		Stored.Id = Piece.Id;
		Stored.Member = Piece.Member;
		Stored.SectionCount = Piece.Shape->SectionCount;
		Stored.bIsDebris = Piece.bIsDebris;
		Stored.bSimulates = Component->IsSimulatingPhysics();
		Stored.ToWorld = Component->GetComponentTransform();
		if (Stored.bSimulates)
		{
			Stored.Mass = Component->GetMass();
			Stored.Linear = Component->GetPhysicsLinearVelocity();
			Stored.Angular = Component->GetPhysicsAngularVelocityInRadians();
		}
		if (!SavePiece(Piece, Stored))
		{
			return false;
		}
	}
	return SaveStructure(State.Structure);
}

bool FPieceSet::LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose&)
{
	FOwnedCompound Body;
	if (Stored.Compound.Num() > 0
		&& !Ok(Api().compound_restore(Context(), Stored.Compound.GetData(), CountOf(Stored.Compound), Body.Out())))
	{
		return false;
	}
	Part.Adopt(MoveTemp(Body), Stored.SectionCount);
	return true;
}

bool FPieceSet::Load(const FStoredState& State)
{
	bIsLoading = true;
	if (!Start(State.Start) || !LoadStructure(State.Structure))
	{
		return false;
	}
	for (const FStoredPiece& Stored : State.Pieces)
	{
		FPart& Part = LoadedParts.AddDefaulted_GetRef();
		FPose& Pose = LoadedPoses.AddDefaulted_GetRef();
		if (!LoadPiece(Stored, Part, Pose) || !Part.Read(Pose.Joints.Num() > 0 ? &Pose : nullptr))
		{
			return false;
		}
	}
	return true;
}

void FPieceSet::ShowLoaded(const FStoredState& State)
{
	BeginShowing();
	NextId = State.NextId;
	const FPiece Whole = Pieces[0];
	Pieces.Reset();
	for (int32 Index = 0; Index < State.Pieces.Num(); ++Index)
	{
		const FStoredPiece& Stored = State.Pieces[Index];
		FPiece Made;
		Made.Id = Stored.Id;
		Made.Member = Stored.Member;
		Made.bIsDebris = Debris && Stored.bIsDebris;
		Made.Component = Stored.Id == 0 ? Whole.Component : TWeakObjectPtr<UProceduralMeshComponent>();
		if (Made.Component.IsValid() && Stored.bSimulates)
		{
			Move(*Made.Component.Get(), Stored.ToWorld, Stored.Linear, Stored.Angular);
		}
		// What stands is where the real mesh is now.
		const UPrimitiveComponent* const Carrier =
			Debris && !Stored.bSimulates && !Made.bIsDebris ? FindRealMesh() : nullptr;
		FKerfPiece Body;
		Body.Mass = Stored.Mass;
		Body.CenterOfMass = Stored.ToWorld.GetTranslation();
		Body.LinearVelocity = Stored.Linear;
		Body.AngularVelocity = Stored.Angular;
		const FPose& Pose = LoadedPoses[Index];
		Show(Made, nullptr, LoadedParts[Index], Pose.Joints.Num() > 0 ? &Pose : nullptr,
			Carrier ? Carrier->GetComponentTransform() : Stored.ToWorld, Body, Stored.bSimulates);
		Pieces.Add(Made);
	}
	if (!Find(0))
	{
		Destroy(Whole);
	}
	LoadedParts.Empty();
	LoadedPoses.Empty();
}
}
