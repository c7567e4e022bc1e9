#include "Network.h"

#include "KerfStreamComponent.h"
#include "Net/UnrealNetwork.h"

static TArray<FConnection*> Connections;

FConnection::FConnection(const FStage& InServer, const FStage& InClient)
	: Server(InServer), Client(InClient), Remote(Server.World->SpawnActor<APlayerController>()),
	  Local(Client.World->SpawnActor<APlayerController>())
{
	Remote->bStandInIsLocal = Local->bStandInHasAuthority = Client.Actor->bStandInHasAuthority = false;
	Connections.Add(this);
	StandIn::OnMulticast = &OnMulticast;
	ENetMode& Mode = Server.World->StandInNetMode;
	Mode = Mode == NM_Standalone ? NM_ListenServer : Mode;
}

void FConnection::OnMulticast(UObject& From, const TFunction<void(UObject&)>& Receive)
{
	for (FConnection* const Connection : Connections)
	{
		UActorComponent* const To = Connection->Counterpart(Cast<UActorComponent>(&From));
		if (To && Connection->bCarriesMulticasts)
		{
			Connection->Multicasts.Add([=] { Receive(*To); });
			++Connection->MulticastCount;
		}
	}
}

FConnection::~FConnection()
{
	Connections.RemoveAll([this](const FConnection* Other) { return Other == this; });
	Remote->Destroy();
}

/** Each field goes with a handle of two bytes, and each array with a count and an end. */
static int32 BytesOf(const FKerfCutLog& Log)
{
	int32 Bytes = 6 + 12 + Log.Motions.Num() * (6 + 3 * 14 + 26);
	for (const FKerfCutRecord& Record : Log.Records)
	{
		Bytes += 3 + 4 * 6 + 3 * 6 + (Record.Floats.Num() + Record.Pose.Num()) * 6 + Record.Integers.Num() * 10;
	}
	return Bytes;
}

void FConnection::Replicate()
{
	if (Remote->FindComponentByClass<UKerfStreamComponent>() && !Local->FindComponentByClass<UKerfStreamComponent>())
	{
		EXPECT(Remote->FindComponentByClass<UKerfStreamComponent>()->GetIsReplicated());
		NewObject<UKerfStreamComponent>(Local)->RegisterComponent();
	}
	for (const TFunction<void()>& Call : TArray<TFunction<void()>>(MoveTemp(Multicasts)))
	{
		Call();
	}
	if (!IsValid(Server.Actor))
	{
		Client.Actor->Destroy();
		return;
	}
	if (Server.Actor->bStandInIsDormant && !std::exchange(Server.Actor->bStandInIsFlushed, false))
	{
		return;
	}
	int32 Bytes = 0;
	for (const FPair& Pair : Pairs)
	{
		TArray<FLifetimeProperty> Properties;
		Pair.OnServer->GetLifetimeReplicatedProps(Properties);
		for (const FLifetimeProperty& Property : Properties)
		{
			Property.StandInCopy(*Pair.OnServer, *Pair.OnClient);
		}
		EXPECT(Pair.OnServer->GetIsReplicated());
		Bytes += BytesOf(*Pair.Log);
		Pair.Notify();
	}
	EXPECT(Bytes <= 65536);
}

void FConnection::Run(int32 Frames)
{
	for (int32 Count = 0; Count < Frames; ++Count)
	{
		MostCallsInFlight = FMath::Max(MostCallsInFlight, InFlight.Num());
		const TArray<TFunction<void()>> Arrived = MoveTemp(InFlight);
		for (const TFunction<void()>& Call : Arrived)
		{
			Call();
		}
		Server.World->StandInTick(1.0f / 60);
		Replicate();
		Client.World->StandInTick(1.0f / 60);
	}
}

UActorComponent* FConnection::Counterpart(const UActorComponent* Component) const
{
	for (const FPair& Pair : Pairs)
	{
		if (Component == Pair.OnServer || Component == Pair.OnClient)
		{
			return Component == Pair.OnServer ? Pair.OnClient : Pair.OnServer;
		}
	}
	const bool bIsStream = Component && Cast<UKerfStreamComponent>(Component);
	return bIsStream ? (Component->GetOwner() == Remote ? Local : Remote)->FindComponentByClass<UKerfStreamComponent>()
					 : nullptr;
}

FConnection& FConnection::Of(const UActorComponent& Stream)
{
	for (FConnection* const Connection : Connections)
	{
		if (Stream.GetOwner() == Connection->Remote || Stream.GetOwner() == Connection->Local)
		{
			return *Connection;
		}
	}
	std::abort();
}

// What the header tool would write.

template <typename Call>
static void Send(const UKerfStreamComponent& From, const UActorComponent* Target, Call Receive)
{
	FConnection& Connection = FConnection::Of(From);
	UKerfStreamComponent* const To = Cast<UKerfStreamComponent>(Connection.Counterpart(&From));
	Connection.InFlight.Add([=, Theirs = Connection.Counterpart(Target)] { Receive(*To, Theirs); });
}

void UKerfStreamComponent::ServerRequestState(UActorComponent* Target)
{
	Send(*this, Target,
		[](UKerfStreamComponent& To, UActorComponent* Theirs) { To.ServerRequestState_Implementation(Theirs); });
}

void UKerfStreamComponent::ServerAcknowledge()
{
	Send(*this, nullptr, [](UKerfStreamComponent& To, UActorComponent*) { To.ServerAcknowledge_Implementation(); });
}

void UKerfStreamComponent::ClientReceiveChunk(
	UActorComponent* Target, int32 Sequence, int32 Size, int32 Offset, int32 Length, const TArray<uint8>& Chunk)
{
	EXPECT(Chunk.Num() <= 2048);
	FConnection::Of(*this).StreamedBytes += Chunk.Num();
	Send(*this, Target, [=](UKerfStreamComponent& To, UActorComponent* Theirs)
		{ To.ClientReceiveChunk_Implementation(Theirs, Sequence, Size, Offset, Length, Chunk); });
}
