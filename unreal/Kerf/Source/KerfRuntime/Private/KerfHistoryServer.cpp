// Makes cuts, and logs them for clients.

#include "GameFramework/Actor.h"
#include "KerfBreakableComponent.h"
#include "KerfHistory.h"
#include "KerfSliceableComponent.h"

namespace Kerf
{
// All of an actor's components share one message of 64 KiB. In numbers of about six bytes, these take 48 KiB of it.
static constexpr int32 RecordBudget = 6144, MotionBudget = 2048, NumbersInAMotion = 12;
// The engine may refuse an array of more than 2,048 elements.
static constexpr int32 MaxRecordSize = 2048;
// The engine closes a connection on which one actor has 256 reliable packets unacknowledged. With these an actor
// stays under that through a silence of two seconds.
static constexpr int32 PacketBudget = 128, PacketsASecond = 64, NumbersInAPacket = 200;

bool FHistory::CheckServer() const
{
	return (IsOnServer() || Fail(TEXT("only the server may change a component whose cuts replicate")))
		&& (IsPlaying() || Fail(TEXT("play has not begun")));
}

/** Transforms that are read through the world differ by roundings from frame to frame. */
static bool AreAlike(const FKerfCutRecord& First, const FKerfCutRecord& Second)
{
	bool bAre = First.Floats.Num() == Second.Floats.Num() && First.Integers.Num() == Second.Integers.Num();
	for (int32 At = 0; bAre && At < First.Floats.Num(); ++At)
	{
		bAre = FMath::Abs(First.Floats[At] - Second.Floats[At]) < 1.0e-3f;
	}
	for (int32 At = 0; bAre && At < First.Integers.Num(); ++At)
	{
		bAre = First.Integers[At] == Second.Integers[At];
	}
	return bAre;
}

bool FHistory::Prepare()
{
	if (!CheckServer())
	{
		return false;
	}
	if (Set.IsValid() && Set->bIsCut)
	{
		return true;
	}
	const TSharedPtr<FPieceSet> Made = NewSet();
	FKerfCutRecord Start;
	Start.Kind = EKerfCutKind::Start;
	if (!Made->DescribeStart(Start))
	{
		return false;
	}
	if (Set.IsValid() && AreAlike(Start, Set->StartRecord))
	{
		return true;
	}
	if (!Made->Start(Start))
	{
		return false;
	}
	Set = Made;
	return true;
}

bool FHistory::Cut(const UPrimitiveComponent* Piece, FRecordMaker Make, FKerfSliceResult& Result)
{
	int32 Id = MainPiece;
	FTransform Frame;
	if (!Prepare() || !Set->Locate(Piece, Id, Frame))
	{
		return false;
	}
	FKerfCutRecord Record = Make(Frame);
	Record.PieceId = Id;
	Set->Complete(Record);
	return Commit(MoveTemp(Record), Result);
}

bool FHistory::Remove(const TArray<const UProceduralMeshComponent*>& Pieces)
{
	if (!Prepare())
	{
		return false;
	}
	FKerfCutRecord Record;
	Record.Kind = EKerfCutKind::Removal;
	for (const UProceduralMeshComponent* const Piece : Pieces)
	{
		Record.Integers.Add(IdOf(Piece));
		if (Record.Integers.Last() == INDEX_NONE)
		{
			return Fail(FString::Printf(TEXT("%s is no piece of this component"), *Piece->GetName()));
		}
	}
	FKerfSliceResult Result;
	return Commit(MoveTemp(Record), Result);
}

/** The game or the engine may destroy debris. Clients would keep theirs, as they wait for the server's word. */
void FHistory::RemoveDestroyedDebris()
{
	FKerfCutRecord Record;
	Record.Kind = EKerfCutKind::Removal;
	for (int32 Index = 0; Set.IsValid() && Index < Set->Pieces.Num(); ++Index)
	{
		const FPieceSet::FPiece& Piece = Set->Pieces[Index];
		if (Piece.bIsDebris && !Piece.Component.IsValid())
		{
			Record.Integers.Add(Piece.Id);
		}
	}
	if (Record.Integers.Num() > 0)
	{
		FKerfSliceResult Result;
		Commit(MoveTemp(Record), Result);
	}
}

/** The server performs the very record that it sends. */
bool FHistory::Commit(FKerfCutRecord Record, FKerfSliceResult& Result)
{
	const TSharedPtr<FHistory> Kept = Self.Pin();
	const bool bIsFirst = !Set->bIsCut;
	Record.FirstNewId = Set->NextId;
	if (!Set->Perform(Record, Result))
	{
		return false;
	}
	if (Result.bWasCut || Record.Kind == EKerfCutKind::Removal)
	{
		Activate();
		if (bIsFirst)
		{
			Append(Set->StartRecord);
		}
		AppendSteps();
		Append(MoveTemp(Record));
	}
	if (Result.bWasCut)
	{
		Host.OnCut(Result);
	}
	return true;
}

void FHistory::AppendSteps()
{
	if (UnsentSteps > 0)
	{
		FKerfCutRecord Record;
		Record.Kind = EKerfCutKind::Steps;
		Record.Integers.Add(UnsentSteps);
		UnsentSteps = 0;
		Append(MoveTemp(Record));
	}
}

int32 FHistory::ShareOf(int32 Budget) const
{
	TArray<UKerfSliceableComponent*> Sliceables;
	TArray<UKerfBreakableComponent*> Breakables;
	if (const AActor* const Actor = Host.Component->GetOwner())
	{
		Actor->GetComponents(Sliceables);
		Actor->GetComponents(Breakables);
	}
	return Budget / FMath::Max(Sliceables.Num() + Breakables.Num(), 1);
}

void FHistory::Publish(TFunctionRef<void()> Change)
{
	AActor* const Actor = Host.Component->GetOwner();
	if (Actor)
	{
		Actor->FlushNetDormancy();
	}
	Change();
	if (Actor)
	{
		Actor->ForceNetUpdate();
	}
}

template <typename Number>
static TArray<Number> RunOf(const TArray<Number>& All, int32 First)
{
	TArray<Number> Run;
	if (First < All.Num())
	{
		Run.Append(All.GetData() + First, FMath::Min(All.Num() - First, MaxRecordSize));
	}
	return Run;
}

/** The log leaves after the frame, and never if the actor is destroyed by then. A reliable call leaves now. */
void FHistory::SendAtOnce(const FKerfCutRecord& Record)
{
	const float Packets = static_cast<float>(1 + SizeOf(Record) / NumbersInAPacket);
	if (Host.Component->GetNetMode() == NM_Standalone
		|| RecentPackets + Packets > static_cast<float>(ShareOf(PacketBudget)))
	{
		return;
	}
	RecentPackets += Packets;
	const int32 Longest = FMath::Max(FMath::Max(Record.Floats.Num(), Record.Pose.Num()), Record.Integers.Num());
	FKerfCutRecord Part = Record;
	for (int32 First = 0; First == 0 || First < Longest; First += MaxRecordSize)
	{
		Part.Floats = RunOf(Record.Floats, First);
		Part.Integers = RunOf(Record.Integers, First);
		Part.Pose = RunOf(Record.Pose, First);
		Host.Multicast(Part);
	}
}

void FHistory::RegainPackets(float Seconds)
{
	if (RecentPackets > 0.0f)
	{
		RecentPackets = FMath::Max(RecentPackets - static_cast<float>(ShareOf(PacketsASecond)) * Seconds, 0.0f);
	}
}

void FHistory::Append(FKerfCutRecord Record)
{
	Record.Sequence = Performed++;
	Record.Checksum = ChecksumOf(Record);
	const int32 Share = ShareOf(RecordBudget);
	const bool bFits = SizeOf(Record) <= FMath::Min(Share, MaxRecordSize);
	TArray<FKerfCutRecord>& Records = Host.Log->Records;
	Publish(
		[&]
		{
			Records.Add(Record);
			int32 Size = 0, Dropped = 0;
			for (const FKerfCutRecord& Logged : Records)
			{
				Size += SizeOf(Logged);
			}
			// Dropping any record sends the rest again, so half go at once.
			const int32 Room = !bFits ? 0 : Size > Share ? FMath::Max(Share / 2, SizeOf(Records.Last())) : Share;
			while (Size > Room)
			{
				Size -= SizeOf(Records[Dropped++]);
			}
			Records.RemoveAt(0, Dropped);
			Host.Log->FirstSequence = Performed - Records.Num();
		});
	SendAtOnce(Record);
}

bool FHistory::Restore(const TArray<uint8>& Bytes)
{
	const TSharedPtr<FHistory> Kept = Self.Pin();
	if (!CheckServer() || !Load(Bytes))
	{
		return false;
	}
	// A record that no client can have makes each ask for the state.
	UnsentSteps = 0;
	Publish(
		[this]
		{
			*Host.Log = FKerfCutLog();
			Host.Log->FirstSequence = ++Performed;
		});
	Host.OnRestored();
	return true;
}

void FHistory::SendMotions()
{
	TArray<FKerfPieceMotion> Motions;
	for (UProceduralMeshComponent* const Piece : AllPieces())
	{
		if (Piece->IsSimulatingPhysics())
		{
			FKerfPieceMotion& Motion = Motions.AddDefaulted_GetRef();
			Motion.PieceId = IdOf(Piece);
			Motion.Location = Piece->GetComponentTransform().GetTranslation();
			Motion.Rotation = Piece->GetComponentTransform().GetRotation();
			Motion.LinearVelocity = Piece->GetPhysicsLinearVelocity();
			Motion.AngularVelocity = Piece->GetPhysicsAngularVelocityInRadians();
		}
	}
	// Where they are too many, the first piece and the newest are sent.
	const int32 Room = ShareOf(MotionBudget) / NumbersInAMotion;
	if (Motions.Num() > Room)
	{
		Motions.RemoveAt(FMath::Min(Room, 1), Motions.Num() - Room);
	}
	// Pieces that sleep let the actor sleep too.
	bool bHasChanged = Motions.Num() != Host.Log->Motions.Num();
	for (int32 Index = 0; !bHasChanged && Index < Motions.Num(); ++Index)
	{
		bHasChanged = !IsSameMotion(Motions[Index], Host.Log->Motions[Index]);
	}
	if (bHasChanged)
	{
		Publish([&] { Host.Log->Motions = MoveTemp(Motions); });
	}
}
}
