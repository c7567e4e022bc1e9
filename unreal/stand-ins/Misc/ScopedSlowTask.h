#pragma once

#include "CoreMinimal.h"

struct FText
{
};

#define NSLOCTEXT(Namespace, Key, Text) FText()

struct FScopedSlowTask
{
	FScopedSlowTask(float InTotal, const FText&) : Total(InTotal) { StandInDone = 0; }
	void MakeDialog(bool bInCanCancel) { bCanCancel = bInCanCancel; }
	bool ShouldCancel() const { return bCanCancel && bStandInIsCancelled; }

	void EnterProgressFrame(float Work)
	{
		StandInDone += Work;
		check(Work >= 0 && StandInDone <= Total * 1.001f);
	}

	float Total;
	bool bCanCancel = false;
	static inline float StandInDone = 0;
	static inline bool bStandInIsCancelled = false;
};
