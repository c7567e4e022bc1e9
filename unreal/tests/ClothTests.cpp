#include "CallCounter.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "KerfClothComponent.h"
#include "KerfClothState.h"
#include "KerfTerrainComponent.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h"
#include "Props.h"

static constexpr float Frame = 1.0f / 60;

/** Of 11 by 11 particles, 10 cm apart, not yet started. */
static UKerfClothComponent* NewSheet(const FStage& Stage, const FTransform& Place, bool bIsPinned)
{
	UKerfClothComponent* const Cloth = Stage.New<UKerfClothComponent>();
	Cloth->GridVertices = FIntPoint(11, 11);
	Cloth->PinChannel = bIsPinned ? EKerfColorChannel::Red : EKerfColorChannel::Unused;
	Cloth->SetWorldTransform(Place);
	return Cloth;
}

static FVector ParticleAt(UKerfClothComponent* Cloth, int32 Particle)
{
	TArray<FVector> Locations;
	EXPECT(Cloth->GetParticles(Locations));
	return Locations[Particle];
}

/** Level, centred over a point. */
static FTransform LyingAt(const FVector& Center)
{
	return FTransform(FQuat(AxisY, M_PI / 2), Center + FVector(50, -50, 0));
}

TEST(ClothFallsInCentimetresWhateverItsTransform)
{
	const FTransform Place = FarPlace(FVector(1.0, -2.0, 0.5));
	UKerfClothComponent* const Cloth = NewSheet(Stage, Place, false);
	Cloth->Motion.Damping = 0;
	Cloth->Fabric = EKerfFabric::Custom;
	Cloth->CustomFabric.Density = 100;
	Cloth->RegisterComponent();
	EXPECT_NEAR(Cloth->Running->Info().mass, 100, 0.01);
	Cloth->StandInRebuilds = 0;
	Stage.World->StandInTick(Frame, 15);
	const FVector Drop(0, 0, -980 * 0.25 * 0.25 / 2);
	EXPECT_NEAR(ParticleAt(Cloth, 120), Place.TransformPosition(FVector(0, 100, -100)) + Drop, 0.5);
	EXPECT(FacesFollowNormals(*Cloth) && Cloth->StandInRebuilds == 0);
	for (const FProcMeshVertex& Vertex : Cloth->GetProcMeshSection(0)->ProcVertexBuffer)
	{
		const FVector Rest(0, Vertex.UV0.X * 100, Vertex.UV0.Y * -100);
		EXPECT_NEAR(Place.TransformPosition(Vertex.Position), Place.TransformPosition(Rest) + Drop, 0.5);
		EXPECT_NEAR(Vertex.Tangent.TangentX, AxisY, 0.01);
		EXPECT_NEAR(
			FVector::CrossProduct(Vertex.Normal, AxisY) * (Vertex.Tangent.bFlipTangentY ? -1 : 1), -AxisZ, 0.01);
	}
}

TEST(ClothHangsFromColoursAndBlowsInTheWind)
{
	UKerfClothComponent* const Cloth = NewSheet(Stage, FTransform::Identity, true);
	Cloth->RegisterComponent();
	Stage.World->StandInTick(Frame, 90);
	EXPECT_NEAR(ParticleAt(Cloth, 115), FVector(0, 50, -100), 1);
	const int32 Updates = Cloth->StandInUpdates;
	Stage.World->StandInTick(Frame, 5);
	EXPECT(Cloth->StandInUpdates == Updates);

	// Half a metre a second barely stirs cotton, and eight lift it.
	Cloth->Motion.Wind = FVector(50, 0, 0);
	Stage.World->StandInTick(Frame, 60);
	EXPECT_NEAR(ParticleAt(Cloth, 115).X, 12, 11);
	Cloth->Motion.Wind = FVector(800, 0, 0);
	Stage.World->StandInTick(Frame, 60);
	EXPECT(ParticleAt(Cloth, 115).X > 70 && ParticleAt(Cloth, 5) == FVector(0, 50, 0));
	EXPECT(Cloth->ResetCloth() && Cloth->StandInLocalBox.Max.X == 0);

	Cloth->Motion.Wind = FVector(0.0);
	Cloth->SetWorldLocation(FVector(0, 0, 100000));
	EXPECT(Cloth->TeleportCloth());
	Cloth->Motion.Damping = -1;
	Stage.World->StandInTick(Frame, 1);
	EXPECT_NEAR(ParticleAt(Cloth, 115), FVector(0, 50, 99900), 10);
	Stage.World->StandInTick(Frame, 2);
	EXPECT(WasLogged(L"damping"));
}

static USkeletalMeshComponent* AddCharacter(const FStage& Stage)
{
	USkeletalMeshComponent* const Body = Stage.Add<USkeletalMeshComponent>(FTransform(FVector(200000, 0, 0)));
	Body->StandInBones = {{L"root", {}, {}}, {L"arm", FTransform(FVector(0, 0, 100)), FTransform(FVector(0, 0, 100))}};
	Body->StandInBind();
	return Body;
}

TEST(ClothFollowsSocketsAndAPhysicsAsset)
{
	// An arm of radius 15 lies along Y, and the cloth is pinned at the middle of one edge.
	USkeletalMeshComponent* const Body = AddCharacter(Stage);
	USkeletalBodySetup* const Arm = Stage.New<USkeletalBodySetup>();
	Arm->BoneName = L"arm";
	Arm->AggGeom.SphylElems.Add({{FTransform(FQuat(AxisX, M_PI / 2), FVector(0.0))}, 15, 200});
	Body->StandInPhysics = Stage.New<UPhysicsAsset>();
	Body->StandInPhysics->SkeletalBodySetups = {Arm, nullptr};
	Body->StandInBones.Add({L"clasp", {}, FTransform(FVector(50, 0, 121))});
	UKerfClothComponent* const Cloth = NewSheet(Stage, FTransform::Identity, false);
	Cloth->SetupAttachment(Body);
	Cloth->SetRelativeTransform(LyingAt(FVector(0, 0, 120)));
	Cloth->SocketPins = {{L"clasp", 12}};
	Cloth->RegisterComponent();
	EXPECT(Cloth->StandInTicksAfter.Contains(Body));
	for (int32 Step = 0; Step < 90; ++Step)
	{
		for (int32 Bone = 1; Bone < 3 && Step >= 30 && Step < 60; ++Bone)
		{
			Body->StandInBones[Bone].Pose = Body->StandInBones[Bone].Pose * FTransform(AxisZ);
		}
		Stage.World->StandInTick(Frame);
	}
	EXPECT_NEAR(ParticleAt(Cloth, 4), FVector(200050, -10, 150), 1e-2);
	TArray<FVector> Locations;
	Cloth->GetParticles(Locations);
	double Nearest = INFINITY;
	for (const FVector& Location : Locations)
	{
		Nearest = std::fmin(Nearest, std::hypot(Location.X - 200000, Location.Z - 130));
	}
	EXPECT_NEAR(Nearest, 16, 1);

	// Both sides of a slit stay on the socket.
	EXPECT(Cloth->SplitAlong({5, 16, 27}) && Cloth->RemoveCollider(Body));
	Body->StandInBones[2].Pose = FTransform(FVector(50, 0, 141));
	Stage.World->StandInTick(Frame, 90);
	EXPECT_NEAR(FVector(ParticleAt(Cloth, 5).Z, ParticleAt(Cloth, 121).Z, 140), FVector(140.0), 1e-2);
	EXPECT(ParticleAt(Cloth, 115).Z < 70);
	EXPECT_FAILURE(L"socket named tail", Cloth->PinToSocket(Body, L"tail"));
}

TEST(ClothLandsOnTerrainAndOnHulls)
{
	UKerfTerrainComponent* const Terrain = Stage.Add<UKerfTerrainComponent>(FTransform(FVector(-1000, -500, 0)));
	Terrain->SetHeights({0, 0, 100, 100}, 2, 2000);
	UProceduralMeshComponent* const Bar =
		AddBar(Stage, FTransform(FQuat::Identity, FVector(0, 0, 50), FVector(1, 2, 1)));
	UKerfClothComponent* const Cloth = NewSheet(Stage, LyingAt(FVector(0, 0, 110)), false);
	Cloth->RegisterComponent();
	EXPECT(Cloth->AddCollider(Terrain) && Cloth->AddCollider(Bar));
	Stage.World->StandInTick(Frame, 45);
	EXPECT_NEAR(ParticleAt(Cloth, 60), FVector(0, 0, 101), 1);
	Bar->DestroyComponent();
	Stage.World->StandInTick(Frame, 120);
	EXPECT_NEAR(ParticleAt(Cloth, 60).Z, 26 + ParticleAt(Cloth, 60).Y / 20, 1.5);
	EXPECT_FAILURE(L"no simple collision", Cloth->AddCollider(Stage.Add<UProceduralMeshComponent>()));
}

TEST(ClothRidesASkeletonAndCarriesADetailedMesh)
{
	USkeletalMeshComponent* const Body = AddCharacter(Stage);
	UKerfClothComponent *const Cloth = NewSheet(Stage, Body->GetComponentTransform(), false),
							   *const Fine = Stage.Add<UKerfClothComponent>();
	Cloth->RegisterComponent();
	UProceduralMeshComponent* const Detail = Stage.Add<UProceduralMeshComponent>();
	Detail->SetProcMeshSection(1, *Fine->GetProcMeshSection(0));
	Fine->DestroyComponent();
	TArray<FName> Bones;
	TArray<float> Weights;
	Bones.Init(L"arm", 121);
	Weights.Init(1, 121);
	EXPECT(Cloth->BindSkin(Body, Bones, Weights) && Cloth->SetDetailMesh(Detail));
	EXPECT(Cloth->PaintFromColors(EKerfClothPaint::MaxDistance, EKerfColorChannel::Red, 5, 0));
	Body->StandInBones[1].Pose = FTransform(FQuat(AxisZ, 0.3), FVector(10, 0, 100));
	Stage.World->StandInTick(Frame, 20);
	const FVector Corner(10 - 100 * std::sin(0.3), 100 * std::cos(0.3), 0);
	EXPECT_NEAR(ParticleAt(Cloth, 10), FVector(200000, 0, 0) + Corner, 1e-2);
	EXPECT_NEAR(ParticleAt(Cloth, 120), FVector(200000, 0, -100) + Corner, 5.01);
	for (const FProcMeshVertex& Vertex : Detail->GetProcMeshSection(1)->ProcVertexBuffer)
	{
		EXPECT(Vertex.UV0.Y > 0 || IsNear(Vertex.Position, AxisX * 10 + (Corner - AxisX * 10) * Vertex.UV0.X, 0.1));
	}
	Bones[3] = L"tail";
	EXPECT_FAILURE(L"no bone named tail", Cloth->BindSkin(Body, Bones, Weights));
	// A detail mesh that is replaced meanwhile is left alone.
	const FProcMeshSection Followed = *Detail->GetProcMeshSection(1);
	MakeBar(*Detail);
	Stage.World->StandInTick(Frame);
	EXPECT_NEAR(MeshVolume(*Detail), 3e6, 1);
	Detail->ClearAllMeshSections();
	Detail->SetProcMeshSection(1, Followed);
	EXPECT(Cloth->BindSkin(nullptr, {}, {}) && Cloth->SetDetailMesh(nullptr));
	Stage.World->StandInTick(Frame, 20);
	EXPECT(ParticleAt(Cloth, 10).Z < -20 && Detail->StandInLocalBox.Max.Z > -1);
}

TEST(ClothIsPickedHeldAndRemoved)
{
	const FTransform Place = FarPlace(FVector(1.0));
	UKerfClothComponent* const Cloth = NewSheet(Stage, Place, true);
	Cloth->Motion.GravityScale = 0;
	Cloth->RegisterComponent();
	FKerfClothHit Hit;
	TArray<int32> Particles;
	const FVector Aim = Place.TransformPosition(FVector(0, 53, -50.5)), Back = Place.TransformVector(AxisX);
	REQUIRE(Cloth->Raycast(Aim + Back * 200, Back * -3, Hit));
	EXPECT_NEAR(Hit.Location, Aim, 1e-3);
	EXPECT_NEAR(Hit.Distance, 200, 1e-3);
	const TArray<int32> Edge = Hit.Edge;
	EXPECT(Hit.Particle == 60 && Edge.Num() == 2 && Edge.Contains(60) && Edge.Contains(61) && Hit.Triangle == 110);
	EXPECT(Cloth->GetVertexParticles(Particles) && Particles.Num() == 121 && Particles[77] == 77);

	EXPECT(Cloth->RemoveElements(EKerfClothElement::Edge, Edge) && TriangleCount(*Cloth) == 198);
	EXPECT(!Cloth->Raycast(Aim + Back * 200, Back * -3, Hit));
	EXPECT(Cloth->RemoveElements(EKerfClothElement::Particle, {24})
		&& Cloth->RemoveElements(EKerfClothElement::Triangle, {199}));
	EXPECT_NEAR(MeshArea(*Cloth), 191 * 50, 0.01);

	const FVector Held = Place.TransformPosition(FVector(30, 10, -80)),
				  Pulled = Place.TransformPosition(FVector(-30, 90, -80));
	EXPECT(Cloth->SetPinned({110}) && Cloth->MoveParticles({110}, {Held}) && Cloth->Drag(120, Pulled));
	Stage.World->StandInTick(Frame, 30);
	EXPECT_NEAR(ParticleAt(Cloth, 110), Held, 1e-3);
	EXPECT_NEAR(ParticleAt(Cloth, 120), Pulled, 1);
	EXPECT(Cloth->EndDrag(120));
	EXPECT_FAILURE(L"4294967295", Cloth->SetPinned({-1}));
	EXPECT_FAILURE(L"two particles", Cloth->RemoveElements(EKerfClothElement::Edge, {1}));
	EXPECT_FAILURE(L"1 particles and 0 locations", Cloth->MoveParticles({1}, {}));
	EXPECT_FAILURE(L"values", Cloth->Paint(EKerfClothPaint::Mass, {1}));
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"cut by a blade", UKerfSliceLibrary::SliceIntoPieces(Cloth, Aim, AxisY, {}, Result));
	EXPECT_FAILURE(L"not been started", Stage.New<UKerfClothComponent>()->ResetCloth());
}

TEST(ClothIsCutApartMergedSewnAndRestored)
{
	UKerfClothComponent* const Cloth = NewSheet(Stage, FTransform::Identity, true);
	Cloth->SetMaterial(0, Stage.New<UMaterialInterface>());
	Cloth->RegisterComponent();
	TArray<uint8> Whole;
	TArray<UKerfClothComponent*> Parts;
	EXPECT(Cloth->SaveState(Whole) && Cloth->DetachLooseParts(Parts) && Parts.Num() == 0);
	EXPECT(Cloth->SplitAlong({77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87}));
	REQUIRE(Cloth->DetachLooseParts(Parts) && Parts.Num() == 1);
	UKerfClothComponent* const Hem = Parts[0];
	EXPECT(TriangleCount(*Cloth) == 140 && TriangleCount(*Hem) == 60 && Hem->GetMaterial(0) == Cloth->GetMaterial(0));
	for (const FProcMeshVertex& Vertex : Hem->GetProcMeshSection(0)->ProcVertexBuffer)
	{
		EXPECT_NEAR(Vertex.UV0.Y * -100, Vertex.Position.Z, 1e-3);
	}
	Stage.World->StandInTick(Frame, 20);
	EXPECT(Hem->StandInLocalBox.Max.Z < -100 && Cloth->StandInLocalBox.Min.Z > -72);
	EXPECT(Cloth->MergeCloth(Hem) && !IsValid(Hem) && Cloth->GetNumSections() == 1 && TriangleCount(*Cloth) == 200);
	EXPECT(Cloth->RestoreState(Whole) && TriangleCount(*Cloth) == 200 && Cloth->StandInLocalBox.Min.Z == -100);

	// Another sheet hangs 4 cm below, and is sewn on.
	UKerfClothComponent* const Lower = NewSheet(Stage, FTransform(FVector(0, 0, -104)), false);
	UMaterialInterface* const Lace = Stage.New<UMaterialInterface>();
	Lower->SetMaterial(0, Lace);
	Lower->RegisterComponent();
	FKerfSeam Seam;
	Seam.FirstBorder = {110, 120};
	Seam.SecondBorder = {121, 131};
	REQUIRE(
		Cloth->MergeCloth(Lower) && Cloth->Sew(Seam) && Cloth->GetNumSections() == 2 && Cloth->GetMaterial(1) == Lace);
	Stage.World->StandInTick(Frame, 60);
	EXPECT_NEAR(Cloth->GetProcMeshSection(1)->SectionLocalBox.Max.Z, -100, 2);
	EXPECT(Cloth->RemoveElements(EKerfClothElement::Stitch, {110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120}));
	Stage.World->StandInTick(Frame, 20);
	EXPECT(Cloth->GetProcMeshSection(1)->SectionLocalBox.Max.Z < -130);
	Whole[Whole.Num() / 2] ^= 1;
	EXPECT_FAILURE(L"state", Cloth->RestoreState(Whole));
	EXPECT_FAILURE(L"another component", Cloth->MergeCloth(Cloth));
}

static UKerfClothComponent* AddSkirt(const FStage& Stage, USkeletalMeshComponent*& OutBody)
{
	TArray<FVector2D> Trunk = {{0, 0}}, Skirt;
	for (int32 Ring = 0; Ring <= 17; ++Ring)
	{
		Trunk.Add(FVector2D(15, Ring * 10));
		Skirt.Add(FVector2D(35 - Ring * 19.0 / 17, 49 + Ring * 3));
	}
	Trunk.Add(FVector2D(0, 170));
	FProcMeshSection Skin, Garment;
	AppendTube(Skin, Trunk, 16);
	AppendTube(Garment, Skirt, 48);
	const auto BoneAt = [](const FVector&) { return uint16(0); };
	OutBody = Stage.Add<USkeletalMeshComponent>(FTransform(AxisX * 5000));
	OutBody->StandInMesh = NewSkeletalMesh(Stage.Actor, Skin, BoneAt);
	OutBody->StandInBones = {{L"hips", {}, FTransform(AxisY * 20)}};
	OutBody->StandInBind();
	UKerfClothComponent* const Cloth = Stage.New<UKerfClothComponent>();
	Cloth->SourceGarment = NewSkeletalMesh(Stage.Actor, Garment, BoneAt);
	Cloth->GarmentParticleCount = 200;
	Cloth->SetupAttachment(OutBody);
	Cloth->RegisterComponent();
	return Cloth;
}

TEST(AGarmentIsDressedStepsOnWorkersCullsAndFades)
{
	USkeletalMeshComponent* Body = nullptr;
	UKerfClothComponent* const Skirt = AddSkirt(Stage, Body);
	REQUIRE(Skirt->Running && Skirt->Running->Info().particle_count <= 200);
	const TArray<FProcMeshVertex>& Vertices = Skirt->GetProcMeshSection(0)->ProcVertexBuffer;
	REQUIRE(Vertices.Num() == 18 * 48
		&& Skirt->GetMaterial(0) == Skirt->SourceGarment->GetMaterials()[0].MaterialInterface);
	const auto RadiusOf = [&](int32 Vertex)
	{ return std::hypot(Vertices[Vertex].Position.X, Vertices[Vertex].Position.Y - 20); };
	const auto HemRadius = [&]
	{
		double Sum = 0;
		for (int32 Vertex = 0; Vertex < 48; ++Vertex)
		{
			Sum += RadiusOf(Vertex);
		}
		return Sum / 48;
	};
	EXPECT_NEAR(HemRadius(), 35, 1);
	{
		const TCallCounter<&Kerf::FApi::cloth_step> Steps;
		Stage.World->StandInTick(1.0f / 60, 60);
		EXPECT(Steps.OnWorkers == 60 && Steps.OnGameThread == 0);
	}
	// The waist holds, and nothing is in the body.
	EXPECT_NEAR(Vertices.Last().Position.Z, 100, 1);
	for (int32 Vertex = 0; Vertex < Vertices.Num(); ++Vertex)
	{
		EXPECT(RadiusOf(Vertex) > 14.5);
	}

	Stage.World->ViewLocationsRenderedLastFrame = {AxisX * 4700};
	Skirt->bStandInIsOnScreen = false;
	Skirt->Motion.Wind = AxisX * 500;
	const int32 Updates = Skirt->StandInUpdates;
	const FVector Before = ParticleAt(Skirt, 0);
	Stage.World->StandInTick(1.0f / 60, 10);
	EXPECT(Skirt->StandInUpdates == Updates && ParticleAt(Skirt, 0) == Before);

	// From 50 metres it has the least detail. The wind lifts it until it is blended to its skin.
	Stage.World->ViewLocationsRenderedLastFrame = {FVector(0.0)};
	Skirt->bStandInIsOnScreen = true;
	Stage.World->StandInTick(1.0f / 60, 60);
	EXPECT(Skirt->Running->Info().level_of_detail == 3);
	EXPECT(Vertices[0].Position.X > 40 && Skirt->SetBlend(0));
	Stage.World->StandInTick(1.0f / 60);
	EXPECT_NEAR(HemRadius(), 35, 1);
	TArray<UKerfClothComponent*> Parts;
	EXPECT_FAILURE(L"proxy", Skirt->DetachLooseParts(Parts));
	Skirt->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
	EXPECT_FAILURE(L"must be attached", Skirt->StartCloth());
}

TEST(ClothFallsWhereItsColliderHasBeenCutAway)
{
	for (const bool bIsDestructible : {false, true})
	{
		const FStage Own;
		UProceduralMeshComponent* const Bar = AddBar(Own);
		UKerfDestructibleComponent* const Table = AddDestructible(Own, FVector(300, 100, 50));
		UPrimitiveComponent* const Real = Own.Actor->FindComponentByClass<UStaticMeshComponent>();
		UKerfClothComponent* const Cloth = NewSheet(Own, LyingAt(AxisZ * 52), false);
		Cloth->RegisterComponent();
		REQUIRE(Cloth->AddCollider(bIsDestructible ? Real : Bar));
		Own.World->StandInTick(Frame, 20);
		EXPECT_NEAR(ParticleAt(Cloth, 60).Z, 50, 1);
		for (const double Height : {35.0, 20.0})
		{
			FKerfSliceResult Result;
			REQUIRE(bIsDestructible ? Table->Slice(AxisZ * Height, AxisZ, Result)
									: UKerfSliceLibrary::SliceIntoPieces(Bar, AxisZ * Height, -AxisZ, {}, Result));
			Own.World->StandInTick(Frame, 90);
			EXPECT_NEAR(ParticleAt(Cloth, 60).Z, Height, 1);
		}
	}
}

TEST(ClothDoesNotRunOnADedicatedServer)
{
	Stage.World->StandInNetMode = NM_DedicatedServer;
	UKerfClothComponent* const Cloth = Stage.Add<UKerfClothComponent>();
	Stage.World->StandInTick(1.0f / 60);
	EXPECT(LiveHandles() == 0 && Cloth->GetNumSections() == 0);
	EXPECT_FAILURE(L"dedicated server", Cloth->StartCloth());
}
