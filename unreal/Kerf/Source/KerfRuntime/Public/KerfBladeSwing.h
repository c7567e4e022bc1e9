#pragma once

#include "CoreMinimal.h"
#include "KerfSliceTypes.h"
#include "UObject/Object.h"
#include "KerfBladeSwing.generated.h"

namespace Kerf
{
struct FSwept;
}

/**
 * A straight edge that cuts only what it has passed right through. It keeps a stroke for each component in that one's
 * own space, so both may move. Make one with Construct Object from Class, and keep it in a variable.
 */
UCLASS(BlueprintType)
class KERFRUNTIME_API UKerfBladeSwing : public UObject
{
	GENERATED_BODY()

public:
	/**
	 * Call it on each frame of a swing, for each component in reach. It cuts as Slice Into Pieces does, on the frame on
	 * which the edge comes out. A Kerf cloth is cut when the swing ends.
	 * @param Component A procedural mesh; or a destructible or a dismemberable, for all of it that is not debris.
	 */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Slicing", meta = (AutoCreateRefTerm = "Options"))
	bool Sweep(UActorComponent* Component, FVector Hilt, FVector Tip, const FKerfSliceOptions& Options,
		FKerfSliceResult& Result);

	/** Cuts the cloth that was swept, and forgets every stroke. */
	UFUNCTION(BlueprintCallable, Category = "Kerf|Slicing")
	bool EndSwing();

private:
	TSharedPtr<Kerf::FSwept> EntryOf(UActorComponent& Component);

	TArray<TSharedPtr<Kerf::FSwept>> Swept;
};
