// Keeps a component's pieces the same on every machine: the server logs its cuts, and clients make them again.
#pragma once

#include "CoreMinimal.h"
#include "KerfPieceSet.h"

namespace Kerf
{
/** What a history needs of its component, which owns it. */
struct FHistoryHost
{
	UActorComponent* Component = nullptr;
	FKerfCutLog* Log = nullptr;
	const bool* bReplicatesMotion = nullptr;
	TFunction<TSharedPtr<FPieceSet>()> NewSet;
	TFunction<void(const FKerfSliceResult&)> OnCut;
	TFunction<void()> OnRestored;
	TFunction<void(const FKerfCutRecord&)> Multicast;
};

class FHistory
{
public:
	static TSharedPtr<FHistory> Create(FHistoryHost&& Host);
	/** Null unless it is a sliceable or a breakable component. */
	static TSharedPtr<FHistory> Of(UActorComponent* Component);
	/** The one that it is a piece of, or null. */
	static TSharedPtr<FHistory> OwnerOf(UProceduralMeshComponent& Piece);

	bool IsOnServer() const;
	const UActorComponent& Component() const { return *Host.Component; }
	/** False while its level is streamed out. */
	bool IsPlaying() const { return Host.Component->HasBegunPlay(); }
	UProceduralMeshComponent* PieceOf(int32 Id) const;
	int32 IdOf(const UPrimitiveComponent* Piece) const;
	TArray<UProceduralMeshComponent*> AllPieces() const;
	/** The main piece if it moves by itself, and else the real mesh. Null after a failure. */
	UPrimitiveComponent* FindMainBody();
	/** Null until the real mesh has been read. */
	const FPieceSet* GetSet() const { return Set.Get(); }
	/** The count of records so far. */
	int32 Length() const { return Performed; }

	/** Saves the pieces as they are after that many records. */
	bool Save(TArray<uint8>& Bytes, int32& OutSequence);

	void Tick(float Seconds);

	// On the server.

	/** Reads the real mesh, unless that is done and it is still the same. */
	bool Prepare();
	/** Null is the main piece. */
	bool Cut(const UPrimitiveComponent* Piece, FRecordMaker Make, FKerfSliceResult& Result);
	bool Remove(const TArray<const UProceduralMeshComponent*>& Pieces);
	bool Restore(const TArray<uint8>& Bytes);

	// On a client.

	/** Makes the cuts that have arrived. */
	void CatchUp();
	/** Takes a record, or a part of a long one, that came ahead of the log. */
	void Receive(const FKerfCutRecord& Part);
	void Adopt(const TArray<uint8>& Bytes, int32 Sequence);
	/** The state that was asked for is on its way. */
	void KeepWaiting();

private:
	bool CheckServer() const;
	void Activate();
	TSharedPtr<FPieceSet> NewSet() const;
	bool Load(const TArray<uint8>& Bytes);

	bool Commit(FKerfCutRecord Record, FKerfSliceResult& Result);
	void RemoveDestroyedDebris();
	void Append(FKerfCutRecord Record);
	void AppendSteps();
	void SendAtOnce(const FKerfCutRecord& Record);
	void RegainPackets(float Seconds);
	void Publish(TFunctionRef<void()> Change);
	int32 ShareOf(int32 Budget) const;
	void SendMotions();

	/** False unless it is whole, and yet to be made. */
	bool Enqueue(const FKerfCutRecord& Record);
	bool Replay(const FKerfCutRecord& Record, FKerfSliceResult& Result);
	void ApplyMotions();

	FHistoryHost Host;
	TWeakPtr<FHistory> Self;
	TSharedPtr<FPieceSet> Set;
	int32 Performed = 0;
	bool bIsActive = false;

	/** Steps that the server has taken, and not yet logged. */
	int32 UnsentSteps = 0;
	float MotionDelay = 0.0f;
	/** The packets of late multicasts, which clients may not have acknowledged. */
	float RecentPackets = 0.0f;

	/** Records that have arrived ahead of their turn. The log may drop them before it comes. */
	TMap<int32, FKerfCutRecord> Waiting;
	/** The parts so far of a long one. */
	FKerfCutRecord Arriving;
	TArray<FKerfPieceMotion> AppliedMotions;
	bool bHasDiverged = false;
	bool bIsCatchingUp = false;
	float RequestDelay = 0.0f;
};
}
