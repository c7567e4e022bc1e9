#pragma once

#include "UObject/Object.h"

class FObjectKey
{
public:
	FObjectKey(const UObject* Object = nullptr) : Serial(Object ? Object->StandInSerial : 0) {}
	bool operator==(const FObjectKey& Other) const { return Serial == Other.Serial; }
	UObject* ResolveObjectPtr() const { return StandIn::FindObject(Serial, false); }

private:
	int32 Serial;
};
