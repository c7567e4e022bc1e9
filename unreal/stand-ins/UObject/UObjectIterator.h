#pragma once

#include "StandIn/Control.h"
#include "UObject/Object.h"

/** Over those of every world, and also those that are destroyed and not yet collected. */
template <typename T>
class TObjectIterator
{
public:
	TObjectIterator() : All(StandIn::AllObjects())
	{
		All.RemoveAll([](UObject* Object) { return !Cast<T>(Object); });
	}
	explicit operator bool() const { return At < All.Num(); }
	void operator++() { ++At; }
	T* operator*() const { return Cast<T>(All[At]); }

private:
	TArray<UObject*> All;
	int32 At = 0;
};
