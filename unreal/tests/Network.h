// A connection between two worlds. It replicates multicasts and then properties, and carries other calls a frame late.
#pragma once

#include "GameFramework/PlayerController.h"
#include "KerfCutLog.h"
#include "Test.h"

class FConnection
{
public:
	FConnection(const FStage& InServer, const FStage& InClient);
	~FConnection();

	template <typename T>
	void Pair(T* OnServer, T* OnClient)
	{
		Pairs.Add({OnServer, OnClient, &OnServer->Log, [OnClient] { OnClient->OnRep_Log(); }});
	}

	/**
	 * Delivers the multicasts. Then it destroys the client's actor if the server's is gone, or else sends the
	 * properties unless it is dormant. It fails the test if they would not fit one bunch.
	 */
	void Replicate();

	/** Whole frames of both worlds. */
	void Run(int32 Frames);

	/** The same component on the other machine, or null. */
	UActorComponent* Counterpart(const UActorComponent* Component) const;
	static FConnection& Of(const UActorComponent& Stream);

	TArray<TFunction<void()>> InFlight;
	/** Without them the log must serve, as when they are over their budget. */
	bool bCarriesMulticasts = true;
	int32 MulticastCount = 0, StreamedBytes = 0, MostCallsInFlight = 0;

private:
	struct FPair
	{
		UActorComponent *OnServer, *OnClient;
		const FKerfCutLog* Log;
		TFunction<void()> Notify;
	};

	static void OnMulticast(UObject& From, const TFunction<void(UObject&)>& Receive);

	TArray<TFunction<void()>> Multicasts;
	const FStage &Server, &Client;
	APlayerController *Remote, *Local;
	TArray<FPair> Pairs;
};
