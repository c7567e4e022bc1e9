#pragma once

#include "UObject/Object.h"

enum EObjectFlags
{
	RF_NoFlags,
	RF_Transient,
};

template <typename T>
T* NewObject(UObject* Outer = nullptr, FName Name = NAME_None, EObjectFlags = RF_NoFlags)
{
	T* Object = nullptr;
	if constexpr (std::is_constructible_v<T, FObjectInitializer>)
	{
		Object = new T(FObjectInitializer());
	}
	else
	{
		Object = new T();
	}
	Object->StandInOuter = Outer;
	Object->StandInName = Name == NAME_None ? Object->StandInName : Name;
	return Object;
}

struct FCoreUObjectDelegates
{
	static TMulticastDelegate<>& GetPostGarbageCollect();
};
