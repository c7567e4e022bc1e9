// Starts and steps a cloth.

#include "KerfClothComponent.h"

#include "Engine/SkeletalMesh.h"
#include "Engine/SkinnedAssetCommon.h"
#include "Engine/World.h"
#include "KerfClothState.h"
#include "KerfStaticMesh.h"
#include "KerfWorldState.h"

UKerfClothComponent::UKerfClothComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	// After animation and physics have placed the bodies.
	PrimaryComponentTick.TickGroup = TG_PostPhysics;
	SetCanEverAffectNavigation(false);
}

void UKerfClothComponent::BeginPlay()
{
	if (bStartOnBeginPlay && !Running.IsValid() && GetNetMode() != NM_DedicatedServer)
	{
		StartCloth();
	}
	Super::BeginPlay();
}

void UKerfClothComponent::OnComponentDestroyed(bool bDestroyingHierarchy)
{
	Running.Reset();
	Super::OnComponentDestroyed(bDestroyingHierarchy);
}

Kerf::FClothState* Kerf::FClothState::LandedOf(UProceduralMeshComponent& Component)
{
	const UKerfClothComponent* const Own = Cast<UKerfClothComponent>(&Component);
	FClothState* const State = Own ? Own->Running.Get() : nullptr;
	if (State)
	{
		State->Land(Component);
	}
	return State;
}

bool UKerfClothComponent::Use(const TCHAR* Node, TFunctionRef<bool(Kerf::FClothState&)> Action)
{
	const Kerf::FCall Call(Node, this);
	if (!Call.IsReady() || !(Running.IsValid() || Kerf::Fail(TEXT("the cloth has not been started"))))
	{
		return false;
	}
	return Action(*Kerf::FClothState::LandedOf(*this));
}

bool UKerfClothComponent::Edit(const TCHAR* Node, TFunctionRef<bool(Kerf::FClothState&)> Action)
{
	return Use(Node, [&](Kerf::FClothState& State) { return Action(State) && State.Show(*this); });
}

static bool KerfMakeSheet(const FVector2D& Size, const FIntPoint& Vertices, Kerf::FModel& Model)
{
	if (Vertices.X < 2 || Vertices.Y < 2 || Vertices.X > 2048 || Vertices.Y > 2048)
	{
		return Kerf::Fail(
			FString::Printf(TEXT("GridVertices is %d by %d; each must be 2 to 2048"), Vertices.X, Vertices.Y));
	}
	FProcMeshSection& Sheet = Model.Sections.AddDefaulted_GetRef();
	for (int32 Row = 0; Row < Vertices.Y; ++Row)
	{
		for (int32 Column = 0; Column < Vertices.X; ++Column)
		{
			FProcMeshVertex& Vertex = Sheet.ProcVertexBuffer.AddDefaulted_GetRef();
			Vertex.UV0 = FVector2D(Column / (Vertices.X - 1.0), Row / (Vertices.Y - 1.0));
			Vertex.Position = FVector(0.0, Vertex.UV0.X * Size.X, -Vertex.UV0.Y * Size.Y);
			Vertex.Normal = FVector(1.0, 0.0, 0.0);
			Vertex.Color = Row == 0 ? FColor(255, 255, 255, 255) : FColor(0, 0, 0, 0);
			if (Row > 0 && Column > 0)
			{
				const uint32 Last = static_cast<uint32>(Row * Vertices.X + Column),
							 Above = Last - static_cast<uint32>(Vertices.X);
				const uint32 Corners[] = {Above - 1, Above, Last, Above - 1, Last, Last - 1};
				Sheet.ProcIndexBuffer.Append(Corners, 6);
			}
		}
	}
	return true;
}

static KerfClothMaterial KerfMaterialOf(EKerfFabric Fabric, const FKerfCustomFabric& Custom)
{
	KerfClothMaterial Material = Kerf::Defaults(Kerf::Api().cloth_material_init);
	if (Fabric != EKerfFabric::Custom)
	{
		Kerf::Ok(Kerf::Api().cloth_material_set_preset(&Material, static_cast<KerfFabric>(Fabric)));
	}
	else
	{
		Material.density = Custom.Density;
		Material.stretch_compliance = Custom.StretchCompliance;
		Material.bend_compliance = Custom.BendCompliance;
		Material.thickness = Kerf::InMeters(Custom.Thickness);
		Material.static_friction = Material.kinetic_friction = Custom.Friction;
	}
	return Material;
}

static KerfClothSettings KerfSettingsOf(const FKerfClothMotion& Motion, const UWorld* World)
{
	KerfClothSettings Settings = Kerf::Defaults(Kerf::Api().cloth_settings_init);
	const float Gravity = (World ? World->GetGravityZ() : -980.0f) * Motion.GravityScale;
	Kerf::Store(Kerf::InMeters(FVector(0.0, 0.0, Gravity)), Settings.gravity);
	Kerf::Store(Kerf::InMeters(Motion.Wind), Settings.wind);
	Settings.damping = Motion.Damping;
	Settings.gust_strength = Motion.GustStrength;
	Settings.gust_frequency = Motion.GustFrequency;
	Settings.linear_inertia = Motion.LinearInertia;
	Settings.angular_inertia = Motion.AngularInertia;
	Settings.substep_rate = Motion.SubstepRate;
	Settings.tear_strain = Motion.TearStrain == 0.0f ? MAX_flt : Motion.TearStrain;
	Settings.self_collision = Motion.bSelfCollision;
	Settings.jump_speed = Kerf::InMeters(Motion.JumpSpeed);
	return Settings;
}

bool UKerfClothComponent::ReadRestShape(Kerf::FModel& Model)
{
	if (SourceGarment)
	{
		Kerf::FCharacterPart Garment;
		if (!Garment.Read(SourceGarment, 0, true))
		{
			return false;
		}
		Garment.Pooled.Unpool(Model.Sections);
		const TArray<FSkeletalMaterial>& Slots = SourceGarment->GetMaterials();
		for (const KerfSection& Section : Garment.Pooled.Sections)
		{
			const int32 Slot = static_cast<int32>(Section.material);
			Model.Materials.Add(Slots.IsValidIndex(Slot) ? Slots[Slot].MaterialInterface.Get() : nullptr);
		}
		return true;
	}
	if (SourceAsset || SourceMesh)
	{
		return Kerf::ReadAssetOrMesh(SourceAsset, SourceMesh, Model);
	}
	Model.Sections = Kerf::GeometryOf(*this).Sections;
	return Model.Sections.Num() > 0 || KerfMakeSheet(GridSize, GridVertices, Model);
}

bool UKerfClothComponent::StartCloth()
{
	const Kerf::FCall Call(TEXT("Start Cloth"), this);
	USkeletalMeshComponent* const Body = Cast<USkeletalMeshComponent>(GetAttachParent());
	const bool bIsGarment = SourceGarment || bDressParent;
	Kerf::FModel Model;
	if (!Call.IsReady()
		|| !(GetNetMode() != NM_DedicatedServer || Kerf::Fail(TEXT("cloth does not run on a dedicated server")))
		|| !(Body || !bIsGarment || Kerf::Fail(TEXT("a garment must be attached to a skeletal mesh")))
		|| !ReadRestShape(Model))
	{
		return false;
	}
	const FTransform& ToWorld = GetComponentTransform();
	const TSharedPtr<Kerf::FClothState> State = MakeShared<Kerf::FClothState>();
	const TSharedPtr<Kerf::FClothSource> Source = MakeShared<Kerf::FClothSource>();
	State->Scale = ToWorld.GetScale3D();
	State->Material = KerfMaterialOf(Fabric, CustomFabric);
	State->Settings = KerfSettingsOf(Motion, GetWorld());
	State->Drawing.Source = Source;
	bool bIsReady = Source->Create(Model.Sections, State->Scale)
		&& (bIsGarment ? State->Dress(*Body, GarmentParticleCount) : State->Create(PinChannel));
	for (const FKerfSocketPin& Pin : SocketPins)
	{
		bIsReady = bIsReady && State->PinToSocket(ToWorld, GetAttachParent(), Pin.Socket, Pin.Radius);
	}
	// A garment has capsules of its own, which leave room for it.
	if (Body && bCollideWithParent && !bIsGarment && Body->GetPhysicsAsset())
	{
		bIsReady = bIsReady && State->AddColliders(*Body);
	}
	if (!bIsReady || !State->Follow(ToWorld) || (bIsGarment && !Kerf::Ok(Kerf::Api().cloth_reset(State->Cloth)))
		|| !State->Show(*this))
	{
		return false;
	}
	Kerf::KeepMaterials(*this, Model);
	for (int32 Index = 0; Index < Model.Materials.Num(); ++Index)
	{
		SetMaterial(Index, Model.Materials[Index]);
	}
	if (Body)
	{
		AddTickPrerequisiteComponent(Body);
	}
	// Its own bounds stand still while it is culled.
	bUseAttachParentBound = bUseAttachParentBound || bIsGarment;
	Running = State;
	return true;
}

/** Only what changed is sent, so a bad value is reported once and a sleeping cloth sleeps on. */
void UKerfClothComponent::ApplyProperties()
{
	const KerfClothMaterial Material = KerfMaterialOf(Fabric, CustomFabric);
	if (FMemory::Memcmp(&Material, &Running->Material, sizeof Material) != 0)
	{
		Running->Material = Material;
		Kerf::Ok(Kerf::Api().cloth_set_material(Running->Cloth, &Material));
	}
	const KerfClothSettings Settings = KerfSettingsOf(Motion, GetWorld());
	if (FMemory::Memcmp(&Settings, &Running->Settings, sizeof Settings) != 0)
	{
		Running->Settings = Settings;
		Kerf::Ok(Kerf::Api().cloth_set_settings(Running->Cloth, &Settings));
	}
}

bool UKerfClothComponent::SendView()
{
	// Where nothing at all is drawn, as in a test, there is no view to go by.
	const TArray<FVector>& Cameras = GetWorld()->ViewLocationsRenderedLastFrame;
	double Nearest = Cameras.Num() > 0 ? MAX_flt : 0.0;
	for (const FVector& Camera : Cameras)
	{
		Nearest = FMath::Min(Nearest, (Camera - Bounds.Origin).Size());
	}
	const UProceduralMeshComponent* const Finer = Running->DetailComponent.Get();
	const bool bIsSeen =
		!bCullWhenUnseen || Cameras.Num() == 0 || Kerf::IsSeen(*this) || (Finer && Kerf::IsSeen(*Finer));
	const float Distance = Kerf::InMeters(static_cast<float>(Nearest)) * DistanceScale;
	Kerf::Ok(
		Kerf::Api().cloth_set_view(Running->Cloth, Distance > 0.0f ? FMath::Min(Distance, MAX_flt) : 0.0f, bIsSeen));
	return bIsSeen;
}

void UKerfClothComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (!Running.IsValid())
	{
		return;
	}
	Use(TEXT("Stepping"),
		[&](Kerf::FClothState& State)
		{
			ApplyProperties();
			const bool bIsSeen = SendView();
			State.Follow(GetComponentTransform());
			State.StartStep(DeltaTime, bIsSeen);
			return true;
		});
	Kerf::FWorldState::AtFrameEnd(*this,
		[Self = TWeakObjectPtr<UKerfClothComponent>(this)]
		{
			if (Self.IsValid())
			{
				Kerf::FClothState::LandedOf(*Self.Get());
			}
		});
}

bool UKerfClothComponent::SetBlend(float Weight)
{
	return Use(TEXT("Set Blend"),
		[&](Kerf::FClothState& State) { return Kerf::Ok(Kerf::Api().cloth_set_blend(State.Cloth, Weight, 1.0f)); });
}

bool UKerfClothComponent::ResetCloth()
{
	return Edit(TEXT("Reset Cloth"), [&](Kerf::FClothState& State)
		{ return State.SendPose(GetComponentTransform()) && Kerf::Ok(Kerf::Api().cloth_reset(State.Cloth)); });
}

bool UKerfClothComponent::TeleportCloth()
{
	return Use(TEXT("Teleport Cloth"),
		[&](Kerf::FClothState& State)
		{
			for (const TSharedPtr<Kerf::FClothColliders>& Set : State.Colliders)
			{
				Set->Follow(true);
			}
			const KerfTransform Transform = Kerf::ToKerf(Kerf::WithoutScale(GetComponentTransform()));
			return Kerf::Ok(Kerf::Api().cloth_teleport(State.Cloth, &Transform));
		});
}

bool UKerfClothComponent::AddCollider(UPrimitiveComponent* Component)
{
	return Use(TEXT("Add Collider"),
		[&](Kerf::FClothState& State) { return Kerf::CheckComponent(Component) && State.AddColliders(*Component); });
}

bool UKerfClothComponent::RemoveCollider(UPrimitiveComponent* Component)
{
	return Use(TEXT("Remove Collider"), [&](Kerf::FClothState& State) { return State.RemoveColliders(Component); });
}
