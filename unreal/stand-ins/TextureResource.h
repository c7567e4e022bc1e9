#pragma once

#include "CoreMinimal.h"

struct FByteBulkData
{
	int64 GetBulkDataSize() const { return StandInBytes.Num(); }
	void Unlock() const { --StandInLocks; }

	const void* LockReadOnly() const
	{
		++StandInLocks;
		return StandInBytes.GetData();
	}

	TArray<uint8> StandInBytes;
	mutable int32 StandInLocks = 0;
};

struct FTexture2DMipMap
{
	uint16 SizeX, SizeY;
	FByteBulkData BulkData;
};
