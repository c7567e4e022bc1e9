#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "KerfTerrainAsset.generated.h"

class ALandscapeProxy;

/** A Landscape's heights, saved for a packaged game or a server. */
UCLASS(BlueprintType)
class KERFRUNTIME_API UKerfTerrainAsset : public UDataAsset
{
	GENERATED_BODY()

private:
	friend class UKerfTerrainComponent;

#if WITH_EDITOR
	/** Reads every loaded component of the Landscape. It has holes where they are painted, or one is missing. */
	bool Bake(const ALandscapeProxy* Landscape);
#endif

	/** Samples along X. */
	UPROPERTY(VisibleAnywhere, Category = "Kerf")
	int32 Columns = 0;

	UPROPERTY(VisibleAnywhere, Category = "Kerf")
	int32 Rows = 0;

	/** Where the first sample lay, with the Landscape's scale. */
	UPROPERTY(VisibleAnywhere, Category = "Kerf")
	FTransform LandscapeToWorld;

	/** Row after row, as the Landscape stores them. */
	UPROPERTY()
	TArray<uint16> Samples;

	/** One for each cell, or none. */
	UPROPERTY()
	TArray<uint8> Holes;
};
