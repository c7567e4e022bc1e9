// What the header tool would write for the plugin's multicasts. Each also runs on the server.

#include "KerfBreakableComponent.h"
#include "KerfSliceableComponent.h"
#include "StandIn/Control.h"

static void StandInMulticast(UObject& From, const TFunction<void(UObject&)>& Receive)
{
	if (StandIn::OnMulticast)
	{
		StandIn::OnMulticast(From, Receive);
	}
	Receive(From);
}

void UKerfBreakableComponent::MulticastRecord(const FKerfCutRecord& Part)
{
	StandInMulticast(
		*this, [Part](UObject& To) { Cast<UKerfBreakableComponent>(&To)->MulticastRecord_Implementation(Part); });
}

void UKerfSliceableComponent::MulticastRecord(const FKerfCutRecord& Part)
{
	StandInMulticast(
		*this, [Part](UObject& To) { Cast<UKerfSliceableComponent>(&To)->MulticastRecord_Implementation(Part); });
}
