#pragma once

#include "UObject/Object.h"

struct FPropertyChangedEvent
{
	FName GetPropertyName() const { return StandInName; }
	FName StandInName;
};

class FArrayProperty
{
public:
	template <typename T>
	T* ContainerPtrToValuePtr(UObject* Container) const
	{
		return static_cast<T*>(StandInFind(Container));
	}

	FName StandInName;
	void* (*StandInFind)(UObject*);
};

class UClass
{
public:
	TArray<FArrayProperty> StandInArrays;
};

template <typename T>
T* FindFProperty(UClass* Class, const TCHAR* Name)
{
	for (T& Property : Class->StandInArrays)
	{
		if (Property.StandInName == FName(Name))
		{
			return &Property;
		}
	}
	return nullptr;
}
