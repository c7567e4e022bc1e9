// Blades, and cuts in a pose.

#include "Components/SkeletalMeshComponent.h"
#include "KerfBladeSwing.h"
#include "KerfClothComponent.h"
#include "KerfSkinnedComponent.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "Shapes.h"

TEST(ABladeCutsOnePostAsItComesOut)
{
	UProceduralMeshComponent* const Posts = Stage.Add<UProceduralMeshComponent>();
	FProcMeshSection Section;
	for (const double X : {-50.0, 50.0})
	{
		AppendBox(Section, FVector(X, 0, 0), FVector(10, 10, 50));
		Posts->AddCollisionConvexMesh(BoxCorners(FVector(X, 0, 0), FVector(10, 10, 50)));
	}
	Posts->SetProcMeshSection(0, Section);
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	TArray<FKerfPiece> Pieces;
	for (int32 Y = -21; Y <= 21; Y += 3)
	{
		// The target flies while the edge crosses it, 3 cm a frame.
		const FTransform Place = FarPlace() * FTransform(FVector(Y * 40, 0, Y));
		Posts->SetWorldTransform(Place);
		FKerfSliceResult Result;
		EXPECT(Swing->Sweep(Posts, Place.TransformPosition(FVector(20, Y, 30)),
			Place.TransformPosition(FVector(90, Y, 30)), {}, Result));
		EXPECT(Result.bWasCut == (Y == 12));
		Pieces.Append(Result.Pieces);
	}
	REQUIRE(Pieces.Num() == 3 && Pieces[0].Component == Posts);
	EXPECT(Posts->StandInLocalBox.Min == FVector(-60, -10, -50) && Posts->StandInLocalBox.Max == FVector(-40, 10, 50));
	for (const FKerfPiece& Piece : Pieces)
	{
		const FBox& Box = Piece.Component->StandInLocalBox;
		const double Volume = 400 * (Box.Min.X < 0 ? 100 : Box.Min.Z < 0 ? 80 : 20);
		EXPECT(IsClosed(*Piece.Component) && FacesFollowNormals(*Piece.Component));
		EXPECT_NEAR(FVector(MeshVolume(*Piece.Component), HullsVolume(*Piece.Component), Piece.Volume / 1.5),
			FVector(Volume), 1);
	}
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"null", Swing->Sweep(nullptr, AxisX, AxisY, {}, Result));
	EXPECT_FAILURE(L"not finite", Swing->Sweep(Posts, FVector(NAN), AxisY, {}, Result));
	EXPECT(Swing->EndSwing());
}

TEST(ABladeCutsCloth)
{
	const FTransform Place = FarPlace(FVector(2.0));
	UKerfClothComponent* const Cloth = Stage.Add<UKerfClothComponent>(Place);
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	FKerfSliceResult Result;
	for (int32 Y = -10; Y <= 110; Y += 3)
	{
		EXPECT(Swing->Sweep(Cloth, Place.TransformPosition(FVector(-30, Y, -71)),
			Place.TransformPosition(FVector(30, Y, -71)), {}, Result));
	}
	TArray<UKerfClothComponent*> Parts;
	REQUIRE(Swing->EndSwing() && Cloth->DetachLooseParts(Parts) && Parts.Num() == 1);
	EXPECT_NEAR(FVector(MeshArea(*Cloth), MeshArea(*Parts[0]), 0), FVector(7000, 3000, 0), 0.1);
}

/** The bar. Its end at +X is on the bone "hand", and the other on "root". */
static USkeletalMeshComponent* AddSkinnedBar(const FStage& Stage)
{
	USkeletalMeshComponent* const Character = Stage.Add<USkeletalMeshComponent>(FarPlace(FVector(1.0)));
	Character->StandInBones = {
		{L"root", {}, {}}, {L"spare", {}, {}}, {L"hand", FTransform(AxisX * 150), FTransform(AxisX * 150)}};
	Character->SetMaterial(1, Stage.New<UMaterialInterface>());
	Character->StandInRenderData = MakeShared<FSkeletalMeshRenderData>();
	const FStaticMeshLODResources& Rigid = NewBarMesh(Stage)->StandInRenderData->LODResources[0];
	FSkeletalMeshLODRenderData& Level = Character->StandInRenderData->LODRenderData.AddDefaulted_GetRef();
	Level.StaticVertexBuffers = Rigid.VertexBuffers;
	Level.MultiSizeIndexContainer.StandInBuffer.StandInIndices = Rigid.IndexBuffer.StandInIndices;
	Level.RenderSections = {{1, 0, 6, 0, 12, {0, 2}, false}, {0, 18, 6, 12, 12, {2, 0}, false}};
	for (int32 Vertex = 0; Vertex < 24; ++Vertex)
	{
		const bool bIsOnHand = Rigid.VertexBuffers.PositionVertexBuffer.VertexPosition(Vertex).X > 0;
		Level.StandInSkin.StandInBones.Append({bIsOnHand == (Vertex < 12), 0, 0, 0});
		Level.StandInSkin.StandInWeights.Append({65535, 0, 0, 0});
	}
	return Character;
}

TEST(CutsACharacterInItsPoseAndKeepsAnimating)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	UKerfSkinnedComponent* const Body = Stage.Add<UKerfSkinnedComponent>();
	REQUIRE(Body->CopyCharacter(Character) && Body->GetMaterial(0) == Character->GetMaterial(1));

	// The hand reaches to 450, so a cut at 300 is three quarters along.
	const FTransform Place = Character->GetComponentTransform();
	Character->StandInBones[2].Pose = FTransform(AxisX * 450);
	FKerfSliceResult Result;
	EXPECT(Body->SliceInPose(Place.TransformPosition(AxisX * 300), Place.TransformVector(-AxisX), {}, Result));
	REQUIRE(Result.Pieces.Num() == 2 && Result.Outlines.Num() == 1);
	UKerfSkinnedComponent* const Hand = Cast<UKerfSkinnedComponent>(Result.Pieces[1].Component.Get());
	REQUIRE(Hand && Hand->GetAttachParent() == Character && Hand->StandInTicksAfter.Contains(Character));
	EXPECT_NEAR(
		FVector(MeshVolume(*Body), MeshVolume(*Hand), Result.Pieces[1].Volume), FVector(4.5e6, 1.5e6, 1.5e6), 5);
	EXPECT_NEAR(Result.Pieces[1].CenterOfMass, Place.TransformPosition(AxisX * 375), 1e-2);

	Character->StandInBones[2].Pose = FTransform(FVector(150, 0, 40));
	Stage.World->StandInTick(0.016f);
	EXPECT(IsClosed(*Body) && IsClosed(*Hand) && FacesFollowNormals(*Hand));
	EXPECT_NEAR(Hand->StandInLocalBox.Min, FVector(75, -50, -20), 1e-3);
	EXPECT_NEAR(Body->StandInLocalBox.Max, FVector(75, 50, 80), 1e-3);
	TArray<FName> Bones;
	TArray<float> Weights;
	REQUIRE(Hand->GetBones(Bones, Weights) && Bones.Num() == 2);
	EXPECT(Bones[0] == L"root" && Bones[1] == L"hand" && Weights[1] > 3 * Weights[0]);

	// The hand follows a ragdoll of its own, and is then frozen.
	USkeletalMeshComponent* const Ragdoll = AddSkinnedBar(Stage);
	EXPECT(Hand->FollowCharacter(Ragdoll));
	Stage.World->StandInTick(0.016f);
	EXPECT(Hand->Freeze() && !Hand->GetAttachParent() && !Hand->bUseComplexAsSimpleCollision);
	Ragdoll->StandInBones[2].Pose = FTransform(AxisX * 900);
	Stage.World->StandInTick(0.016f);
	EXPECT_NEAR(Hand->StandInLocalBox.Max, FVector(150, 50, 50), 1e-3);
	EXPECT_NEAR(HullsVolume(*Hand), 75 * 1e4, 10);
	EXPECT_FAILURE(L"follows no character", Hand->GetBones(Bones, Weights));

	// A blade cuts in the pose too, and any other node freezes what it cuts.
	UKerfBladeSwing* const Swing = Stage.New<UKerfBladeSwing>();
	for (const double Y : {-100.0, 100.0})
	{
		EXPECT(Swing->Sweep(Body, Place.TransformPosition(FVector(-90, Y, -200)),
			Place.TransformPosition(FVector(-90, Y, 200)), {}, Result));
	}
	REQUIRE(Result.Pieces.Num() == 2 && Swing->EndSwing());
	UProceduralMeshComponent* const Tail = Result.Pieces[1].Component;
	EXPECT(UKerfSliceLibrary::SliceIntoPieces(Body, Place.GetTranslation(), Place.TransformVector(AxisX), {}, Result));
	Character->StandInBones[0].Pose = FTransform(AxisX * -100);
	Stage.World->StandInTick(0.016f);
	EXPECT_NEAR(FVector(Tail->StandInLocalBox.Min.X, Tail->StandInLocalBox.Max.X, Body->StandInLocalBox.Min.X),
		FVector(-250, -170, 0), 1e-2);
}

TEST(RefusesCharactersThatCannotBeCut)
{
	USkeletalMeshComponent* const Character = AddSkinnedBar(Stage);
	UKerfSkinnedComponent* const Body = Stage.Add<UKerfSkinnedComponent>();
	EXPECT_FAILURE(L"null", Body->CopyCharacter(nullptr));
	EXPECT_FAILURE(L"holds no character", Body->FollowCharacter(Character));
	EXPECT_FAILURE(L"no render data for LOD 1", Body->CopyCharacter(Character, 1));
	EXPECT(Body->CopyCharacter(Character));
	Character->StandInRenderData->LODRenderData[0].StandInSkin.bStandInHasAccess = false;
	EXPECT_FAILURE(L"no CPU access", Body->CopyCharacter(Character));
	Character->StandInBones[2].Pose = FTransform(FQuat::Identity, FVector(0.0), FVector(0.0));
	Stage.World->StandInTick(0.016f);
	FKerfSliceResult Result;
	EXPECT_FAILURE(L"singular", Body->SliceInPose(FarPlace().GetTranslation(), AxisX, {}, Result));
	EXPECT_NEAR(MeshVolume(*Body), 3e6, 1);
}
