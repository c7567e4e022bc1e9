#include "KerfTerrainAsset.h"

#if WITH_EDITOR
#include "KerfApi.h"
#include "LandscapeComponent.h"
#include "LandscapeDataAccess.h"
#include "LandscapeInfo.h"
#include "LandscapeProxy.h"

/** The engine exports a cell as a hole if its first corner is painted two thirds of the way. */
static bool KerfIsHole(const FLandscapeComponentDataInterface& Data, const TArray<uint8>& Paint, int32 X, int32 Y)
{
	int32 TexelX = 0, TexelY = 0;
	Data.VertexXYToTexelXY(X, Y, TexelX, TexelY);
	const int32 Texel = Data.TexelXYToIndex(TexelX, TexelY);
	return Paint.IsValidIndex(Texel) && Paint[Texel] >= 170;
}

bool UKerfTerrainAsset::Bake(const ALandscapeProxy* Landscape)
{
	const Kerf::FCall Call(TEXT("Bake Landscape"), this);
	const ULandscapeInfo* const Info = IsValid(Landscape) ? Landscape->GetLandscapeInfo() : nullptr;
	int32 MinX = 0, MinY = 0, MaxX = 0, MaxY = 0;
	if (!Info || !Info->GetLandscapeExtent(MinX, MinY, MaxX, MaxY))
	{
		return Kerf::Fail(TEXT("the Landscape is null, or none of it is loaded"));
	}
	const int64 CellsX = static_cast<int64>(MaxX) - MinX, CellsY = static_cast<int64>(MaxY) - MinY;
	if (CellsX * CellsY > 1 << 27)
	{
		return Kerf::Fail(TEXT("the loaded Landscape spans more than 2^27 cells"));
	}
	Modify();
	Columns = static_cast<int32>(CellsX) + 1;
	Rows = static_cast<int32>(CellsY) + 1;
	LandscapeToWorld = Landscape->LandscapeActorToWorld();
	LandscapeToWorld.SetTranslation(LandscapeToWorld.TransformPosition(FVector(MinX, MinY, 0)));
	Samples.Init(32768, Columns * Rows);
	Holes.Init(1, (Columns - 1) * (Rows - 1));
	for (const auto& Entry : Info->XYtoComponentMap)
	{
		ULandscapeComponent* const Component = Entry.Value;
		// The final heights, not those of the layer that is being edited.
		FLandscapeComponentDataInterface Data(Component, 0, false);
		TArray<uint8> Paint;
		Data.GetWeightmapTextureData(ALandscapeProxy::VisibilityLayer, Paint);
		const int32 Left = Component->GetSectionBase().X - MinX, Top = Component->GetSectionBase().Y - MinY;
		const int32 Size = Component->ComponentSizeQuads;
		for (int32 Y = 0; Y <= Size; ++Y)
		{
			for (int32 X = 0; X <= Size; ++X)
			{
				Samples[(Top + Y) * Columns + Left + X] = Data.GetHeight(X, Y);
				if (X < Size && Y < Size)
				{
					Holes[(Top + Y) * (Columns - 1) + Left + X] = KerfIsHole(Data, Paint, X, Y) ? 1 : 0;
				}
			}
		}
	}
	if (!Holes.Contains(static_cast<uint8>(1)))
	{
		Holes.Empty();
	}
	return true;
}
#endif
