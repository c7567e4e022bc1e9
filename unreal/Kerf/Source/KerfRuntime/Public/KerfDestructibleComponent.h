#pragma once

#include "CoreMinimal.h"
#include "KerfBreakableComponent.h"
#include "KerfFractureAsset.h"
#include "KerfMeshAsset.h"
#include "KerfDestructibleComponent.generated.h"

/**
 * Makes its actor's static mesh one that can be sliced, fractured, chipped and carved. Each node takes a Piece, such as
 * the component that a trace hit. Without one, or with the real mesh, it acts on all that is not debris.
 */
UCLASS(ClassGroup = (Kerf), meta = (BlueprintSpawnableComponent))
class KERFRUNTIME_API UKerfDestructibleComponent : public UKerfBreakableComponent
{
	GENERATED_BODY()

public:
	UKerfDestructibleComponent(const FObjectInitializer& ObjectInitializer);

	/** Read in place of the mesh, which then needs no CPU access. A dedicated server needs this or the next. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UKerfMeshAsset> SourceAsset = nullptr;

	/** As Source Asset. Fracture lets its pieces go, and with anchors they are what holds the mesh up. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TObjectPtr<UKerfFractureAsset> FractureAsset = nullptr;

	/** The pattern and the count for Fracture and Hit, which give the impact. Each adds to the seed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Kerf")
	FKerfFractureOptions Cells;

	/** Holds the side of the mesh's box that faces down. With any anchor, what has no path to one falls. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	bool bAnchorBottom = false;

	/** Boxes in the mesh's own space that hold what touches them. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	TArray<FBox> Anchors;

	/** With anchors, the tension that it bears, in megapascals. Stone has 6. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	float Strength = 6.0f;

	/** With anchors, how many cells it stands as. Loads break it only between them. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	int32 SupportCells = 16;

	/** What stands collides by its triangles, so that a shot passes through a small hole. They are slow to cook. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Kerf")
	bool bUseComplexAsSimpleCollision = false;

	/** Cuts it by a world plane. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool Slice(
		FVector PlanePosition, FVector PlaneNormal, FKerfSliceResult& Result, UPrimitiveComponent* Piece = nullptr);

	/** Breaks all of it into debris, which is finer within the radius. The velocity is added to the debris'. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool Fracture(FVector Impact, float ImpactRadius, FVector Velocity, FKerfSliceResult& Result,
		UPrimitiveComponent* Piece = nullptr);

	/** Breaks out only what is within the radius. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction")
	bool Hit(FVector Impact, float ImpactRadius, FVector Velocity, FKerfSliceResult& Result,
		UPrimitiveComponent* Piece = nullptr);

	/** Takes a tool's shape out of it. */
	UFUNCTION(
		BlueprintCallable, BlueprintAuthorityOnly, Category = "Kerf|Destruction", meta = (AutoCreateRefTerm = "Tool"))
	bool Carve(const FKerfCarveTool& Tool, FKerfSliceResult& Result, UPrimitiveComponent* Piece = nullptr);

protected:
	virtual TSharedPtr<Kerf::FPieceSet> NewSet() override;

private:
	bool Break(const TCHAR* Node, const FVector& Impact, float ImpactRadius, const FVector& Velocity, bool bIsLocal,
		const UPrimitiveComponent* Piece, FKerfSliceResult& Result);
};
