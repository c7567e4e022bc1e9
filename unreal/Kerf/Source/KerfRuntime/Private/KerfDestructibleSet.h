// The pieces of a static mesh. With anchors, those that stand are the members of a structure.
#pragma once

#include "Components/StaticMeshComponent.h"
#include "CoreMinimal.h"
#include "KerfDestructibleComponent.h"
#include "KerfPieceSet.h"

namespace Kerf
{
/** Debris needs hulls, so a model without any gets some. Null after a failure. */
FShapePtr CreateBreakableShape(const FModel& Model, const FKerfSliceOptions& Options);

class FDestructibleSet : public FPieceSet
{
public:
	explicit FDestructibleSet(UKerfDestructibleComponent& InOwn);

	virtual UPrimitiveComponent* FindRealMesh() override;
	virtual void TakeRealMeshOf(const FPieceSet& Other) override;
	virtual bool DescribeStart(FKerfCutRecord& Record) override;
	virtual bool Perform(const FKerfCutRecord& Record, FKerfSliceResult& Result) override;
	virtual bool Step(FKerfSliceResult& Result) override;
	virtual KerfStructure GetStructure(FTransform& OutToWorld) const override;

protected:
	virtual FShapePtr LoadWhole(const FKerfCutRecord& Record) override;
	virtual UProceduralMeshComponent* HideRealMesh() override;
	virtual void ShowRealMesh() override;
	virtual bool Prepare(FPiece& Piece, const FKerfCutRecord& Record, FCutJob& Job) override;
	virtual void ChooseFirst(FCutJob& Job) override;
	virtual void Dress(
		const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose* Pose) override;
	virtual void Release(const FPiece& Piece, const FKerfPiece& Body, bool bSimulates) override;
	virtual bool LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose& Pose) override;
	virtual bool SaveStructure(TArray<uint8>& Bytes) override;
	virtual bool LoadStructure(const TArray<uint8>& Bytes) override;

private:
	FShapePtr LoadBaked(const UKerfFractureAsset& Asset);
	FShapePtr LoadMesh();
	bool PrepareJob(const FShapePtr& Shape, FCutJob& Job) const;
	/** How high its lowest point is along Up. */
	double BottomOf(const FShape& Shape) const;
	/** Shows the parts as debris, in the frame of the real mesh. */
	bool Drop(TArray<FPart>& Parts, const FVector& Velocity, FKerfSliceResult& Result);
	bool FractureBaked(const FKerfCutRecord& Record, FKerfSliceResult& Result);

	// These are in KerfStructure.cpp.
	bool BuildStructure(const FShapePtr& Whole, const FVector& Gravity);
	bool AddAnchors(const FShape& Whole);
	bool ListMembers(uint32 Group, TArray<uint32>& Members) const;
	bool ReadMember(uint32 Member, FPart& Part, uint32* OutParent = nullptr) const;
	bool EditStructure(const FKerfCutRecord& Record, FKerfSliceResult& Result);
	bool HitMembers(const FKerfCutRecord& Record, bool& bOutHasChanged);
	bool CutMembers(const FKerfCutRecord& Record, FKerfSliceResult& Result, bool& bOutHasChanged);
	bool FractureMembers(const FKerfCutRecord& Record, FKerfSliceResult& Result);
	/** Takes a step, and shows what fell in it. */
	bool Advance(uint32 Iterations, const FVector& Velocity, FKerfSliceResult& Result);
	/** Gives each member that stands a piece, and removes the pieces of the others. */
	bool ShowMembers(FKerfSliceResult& Result);

	UKerfDestructibleComponent& Own;
	TWeakObjectPtr<UStaticMeshComponent> RealMesh;
	/** The mesh's or the asset's, which keep them. */
	TArray<UMaterialInterface*> Materials;
	int32 CapSection = 0;
	int32 SectionCount = 0;
	bool bHasHulls = false;
	/** The axis that was nearest to the world's Z at the start, after the scale. */
	FVector Up = FVector::ZeroVector;
	TArray<FPart> Baked;

	/** In the mesh's space after the scale, with centimetres, kilograms and seconds. */
	FOwnedStructure Structure;

	// The real mesh as it was.
	FName RealProfile;
	ECollisionEnabled::Type RealCollision = ECollisionEnabled::NoCollision;
	bool bRealMeshSimulated = false;
};
}
