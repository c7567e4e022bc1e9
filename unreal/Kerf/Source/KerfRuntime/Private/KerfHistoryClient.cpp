// Makes the server's cuts again, or takes its state where they are gone.

#include "KerfHistory.h"
#include "KerfStreamComponent.h"

namespace Kerf
{
// More would make a late joiner's frame long.
static constexpr int32 MaxRecordsAtOnce = 32;
// How long a request may go unanswered.
static constexpr float PatienceSeconds = 10.0f;

bool FHistory::Replay(const FKerfCutRecord& Record, FKerfSliceResult& Result)
{
	if (Record.Kind == EKerfCutKind::Start)
	{
		const TSharedPtr<FPieceSet> Made = NewSet();
		if (Set.IsValid() && Set->bIsCut)
		{
			return Fail(TEXT("the server started a component that is already cut"));
		}
		Set = Made->Start(Record) ? Made : TSharedPtr<FPieceSet>();
		return Set.IsValid();
	}
	if (!Set.IsValid())
	{
		return Fail(TEXT("the server sent a cut of a component that it had not started"));
	}
	// Ids must ascend, and leave room for more.
	if (Record.FirstNewId >= MAX_int32 / 2)
	{
		return Fail(TEXT("the server sent an id that is out of range"));
	}
	Set->NextId = FMath::Max(Set->NextId, Record.FirstNewId);
	return Set->Perform(Record, Result);
}

bool FHistory::Enqueue(const FKerfCutRecord& Record)
{
	const bool bIsWanted = Record.Sequence >= Performed && Record.Kind != EKerfCutKind::Pending
		&& !Waiting.Contains(Record.Sequence) && Record.Checksum == ChecksumOf(Record);
	if (bIsWanted)
	{
		Waiting.Add(Record.Sequence, Record);
	}
	return bIsWanted;
}

void FHistory::Receive(const FKerfCutRecord& Part)
{
	if (IsOnServer())
	{
		return;
	}
	if (Arriving.Kind == Part.Kind && Arriving.Sequence == Part.Sequence)
	{
		Arriving.Floats.Append(Part.Floats);
		Arriving.Integers.Append(Part.Integers);
		Arriving.Pose.Append(Part.Pose);
	}
	else
	{
		Arriving = Part;
	}
	if (Enqueue(Arriving))
	{
		Arriving = FKerfCutRecord();
		CatchUp();
	}
}

void FHistory::CatchUp()
{
	const FKerfCutLog& Log = *Host.Log;
	const UProceduralMeshComponent* const Own = Cast<UProceduralMeshComponent>(Host.Component);
	if (IsOnServer() || bIsCatchingUp || (Log.FirstSequence == 0 && Log.Records.Num() == 0 && Waiting.Num() == 0))
	{
		return;
	}
	for (const FKerfCutRecord& Record : Log.Records)
	{
		Enqueue(Record);
	}
	if (!IsPlaying() || (Own && Own->GetNumSections() == 0))
	{
		return;
	}
	Activate();
	const TSharedPtr<FHistory> Kept = Self.Pin();
	const FCall Call(TEXT("A cut from the server"), Host.Component);
	bIsCatchingUp = true;
	for (int32 Count = 0;
		 Count < MaxRecordsAtOnce && !bHasDiverged && Waiting.Contains(Performed) && IsValid(Host.Component); ++Count)
	{
		const FKerfCutRecord Record = MoveTemp(Waiting[Performed]);
		Waiting.Remove(Performed++);
		FKerfSliceResult Result;
		bHasDiverged = !Call.IsReady() || !Replay(Record, Result);
		if (!bHasDiverged && Result.bWasCut)
		{
			Host.OnCut(Result);
		}
	}
	bIsCatchingUp = false;
	const bool bIsBehind = Performed < Log.FirstSequence && !Waiting.Contains(Performed);
	if ((bHasDiverged || bIsBehind) && RequestDelay <= 0.0f && Context().id != 0 && IsValid(Host.Component)
		&& UKerfStreamComponent::Request(*Host.Component))
	{
		KeepWaiting();
	}
	ApplyMotions();
}

void FHistory::KeepWaiting()
{
	RequestDelay = PatienceSeconds;
}

void FHistory::Adopt(const TArray<uint8>& Bytes, int32 Sequence)
{
	// The records may have come after all.
	if (Sequence < Performed || (Sequence == Performed && !bHasDiverged))
	{
		RequestDelay = 0.0f;
		return;
	}
	if (!Load(Bytes))
	{
		return;
	}
	Performed = Sequence;
	bHasDiverged = false;
	RequestDelay = 0.0f;
	AppliedMotions.Reset();
	for (auto Entry = Waiting.CreateIterator(); Entry; ++Entry)
	{
		if (Entry.Key() < Performed)
		{
			Entry.RemoveCurrent();
		}
	}
	Host.OnRestored();
}

void FHistory::ApplyMotions()
{
	const TArray<FKerfPieceMotion>& Motions = Host.Log->Motions;
	AppliedMotions.SetNum(Motions.Num());
	for (int32 Index = 0; Index < Motions.Num(); ++Index)
	{
		const FKerfPieceMotion& Motion = Motions[Index];
		UProceduralMeshComponent* const Piece =
			IsSameMotion(Motion, AppliedMotions[Index]) ? nullptr : PieceOf(Motion.PieceId);
		if (!Piece)
		{
			continue;
		}
		AppliedMotions[Index] = Motion;
		if ((Motion.Location + Motion.LinearVelocity + Motion.AngularVelocity).ContainsNaN()
			|| Motion.Rotation.ContainsNaN() || !Motion.Rotation.IsNormalized())
		{
			Fail(TEXT("the server sent a motion that is not finite"));
			Host.Log->Motions[Index] = FKerfPieceMotion();
			continue;
		}
		const FTransform ToWorld(Motion.Rotation, Motion.Location, Piece->GetComponentTransform().GetScale3D());
		Set->Move(*Piece, ToWorld, Motion.LinearVelocity, Motion.AngularVelocity);
	}
}
}
