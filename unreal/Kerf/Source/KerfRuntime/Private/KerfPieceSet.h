// The pieces of one component whose cuts replicate. Equal records give equal sets on every machine.
#pragma once

#include "CoreMinimal.h"
#include "KerfCutJob.h"
#include "KerfStoredState.h"

struct FKerfDebrisOptions;

namespace Kerf
{
class FHistory;

/** In a record: all that is not debris. */
inline constexpr int32 MainPiece = -1;

class FPieceSet
{
public:
	struct FPiece
	{
		int32 Id = 0;
		FShapePtr Shape;
		/** Null before the first cut, while the real mesh is shown. */
		TWeakObjectPtr<UProceduralMeshComponent> Component;
		/** Its number in the structure that it stands in, or zero. */
		uint32 Member = 0;
		bool bIsDebris = false;
	};

	/** The options must last as long as the host. Without those for debris, it makes none. */
	FPieceSet(
		UActorComponent& InHost, uint32 InKind, const FKerfSliceOptions& InOptions, const FKerfDebrisOptions* InDebris);
	virtual ~FPieceSet() = default;

	// A set is started from a record that the server makes. Until its first cut, nothing of it shows.

	/** What stands for the whole before it is cut. Null after a failure. */
	virtual UPrimitiveComponent* FindRealMesh() = 0;
	/** Keeps to the real mesh of a set of its kind, whatever the actor has gained since. */
	virtual void TakeRealMeshOf(const FPieceSet&) {}
	virtual bool DescribeStart(FKerfCutRecord&) { return true; }
	bool Start(const FKerfCutRecord& Record);

	/** The id and the frame for a cut of one of its components, or of the main piece if that is null. */
	bool Locate(const UPrimitiveComponent* Component, int32& OutId, FTransform& OutFrame);
	/** Adds to a cut's record what only the server knows. */
	virtual void Complete(FKerfCutRecord&) {}
	virtual bool Perform(const FKerfCutRecord& Record, FKerfSliceResult& Result);
	/** On the server, advances its loads. False if they are at rest. */
	virtual bool Step(FKerfSliceResult&) { return false; }
	/** What it stands as, with the transform from that to the world; or a null handle. */
	virtual KerfStructure GetStructure(FTransform&) const { return {}; }

	bool Save(FStoredState& State);
	/** Does all of a restoring that can fail, and shows nothing. */
	bool Load(const FStoredState& State);
	void ShowLoaded(const FStoredState& State);
	/** Destroys the pieces, and shows the real mesh again. */
	void Clear();

	virtual void Move(
		UProceduralMeshComponent& Piece, const FTransform& ToWorld, const FVector& Linear, const FVector& Angular);

	FPiece* Find(int32 Id);
	int32 IdOf(const UPrimitiveComponent* Component) const;

	/** By ascending id. */
	TArray<FPiece> Pieces;
	FKerfCutRecord StartRecord;
	const uint32 Kind;
	int32 NextId = 1;
	bool bIsCut = false;
	TWeakPtr<FHistory> History;

protected:
	/** Gives the uncut shape, and may set the scale. */
	virtual FShapePtr LoadWhole(const FKerfCutRecord& Record) = 0;
	/** Hides the real mesh. Gives a component with its settings and materials, and a section for each of those. */
	virtual UProceduralMeshComponent* HideRealMesh() = 0;
	virtual void ShowRealMesh() {}
	virtual bool Prepare(FPiece& Piece, const FKerfCutRecord& Record, FCutJob& Job);
	virtual FMotion MotionOf(UPrimitiveComponent& Body) const { return FMotion(Body); }
	/** Puts first the part that is to keep the piece's id and role. */
	virtual void ChooseFirst(FCutJob&) {}
	virtual UProceduralMeshComponent* NewComponent(UObject* Outer) const;
	/** Fills a piece's component. A new one is registered afterwards, and then goes through Release. */
	virtual void Dress(const FPiece& Piece, UProceduralMeshComponent& Original, FPart& Part, const FPose* Pose);
	virtual void Release(const FPiece& Piece, const FKerfPiece& Body, bool bSimulates);
	virtual void Destroy(const FPiece& Piece);

	virtual bool SavePiece(const FPiece& Piece, FStoredPiece& Stored);
	virtual bool LoadPiece(const FStoredPiece& Stored, FPart& Part, FPose& Pose);
	virtual bool SaveStructure(TArray<uint8>&) { return true; }
	virtual bool LoadStructure(const TArray<uint8>&) { return true; }

	/** From the space of records, which is a body's own after the scale, to the world. */
	FTransform FrameOf(const USceneComponent& Body) const;
	/** The piece's component, or else the real mesh. */
	UPrimitiveComponent* BodyOf(const FPiece* Piece);
	/** Hides the real mesh if this is the first cut. */
	void BeginShowing();
	/** Gives the piece a component unless it has one, and notes that and its id in Body. */
	void Show(FPiece& Piece, UProceduralMeshComponent* Original, FPart& Part, const FPose* Pose,
		const FTransform& ToWorld, FKerfPiece& Body, bool bSimulates);
	void Remove(int32 Id);
	UProceduralMeshComponent* MakeTemplate(
		const UPrimitiveComponent& RealMesh, const TArray<UMaterialInterface*>& Materials) const;

	UActorComponent& Host;
	const FKerfSliceOptions& Options;
	const FKerfDebrisOptions* Debris;
	/** It is being started for a stored state, which brings its own structure. */
	bool bIsLoading = false;
	/** Records hold after it. It is the real mesh's at the start, so that every machine cuts with the same. */
	FVector Scale = FVector::OneVector;
	/** What pieces are made like when they have no parent to go by. */
	TWeakObjectPtr<UProceduralMeshComponent> Template;

private:
	bool CutPiece(const FKerfCutRecord& Record, FKerfSliceResult& Result);

	TArray<FPart> LoadedParts;
	TArray<FPose> LoadedPoses;
};
}
