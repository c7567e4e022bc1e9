#pragma once

#include "CoreMinimal.h"

struct IConsoleVariable
{
	int32 GetInt() const { return StandInValue; }
	int32 StandInValue = 0;
};

struct IConsoleManager
{
	static IConsoleManager& Get()
	{
		static IConsoleManager Manager;
		return Manager;
	}

	IConsoleVariable* FindConsoleVariable(const TCHAR* Name)
	{
		return FString(Name) == L"r.FreeSkeletalMeshBuffers" ? &StandInFreeBuffers : StandInVariables.FindRef(Name);
	}

	IConsoleVariable StandInFreeBuffers;
	TMap<FString, IConsoleVariable*> StandInVariables;
};

enum EConsoleVariableFlags
{
	ECVF_Cheat
};

template <typename T>
class TAutoConsoleVariable
{
public:
	TAutoConsoleVariable(const TCHAR* Name, T Default, const TCHAR*, uint32) : Variable{Default}
	{
		IConsoleManager::Get().StandInVariables.Add(Name, &Variable);
	}
	T GetValueOnGameThread() const { return Variable.GetInt(); }

private:
	IConsoleVariable Variable;
};
