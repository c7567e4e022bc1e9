#pragma once

#include "CoreMinimal.h"

namespace EAutomationTestFlags
{
enum Type
{
	EditorContext = 1,
	ProductFilter = 2,
};
}

class FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* Name) : StandInName(Name) { StandInAll().Add(this); }
	virtual bool RunTest(const FString& Parameters) = 0;

	bool TestTrue(const TCHAR* What, bool bValue)
	{
		StandInFailures.Append(bValue ? TArray<FString>() : TArray<FString>{What});
		return bValue;
	}

	static TArray<FAutomationTestBase*>& StandInAll()
	{
		static TArray<FAutomationTestBase*> All;
		return All;
	}

	const char* StandInName;
	TArray<FString> StandInFailures;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags) \
	static_assert(Flags); \
	struct Class : FAutomationTestBase \
	{ \
		Class() : FAutomationTestBase(Name) {} \
		bool RunTest(const FString& Parameters) override; \
	} Class##Instance;
