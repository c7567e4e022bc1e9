#include "KerfMeshLibrary.h"

#include "Components/StaticMeshComponent.h"
#include "KerfApi.h"
#include "KerfDecompose.h"
#include "KerfMeshAsset.h"
#include "KerfShapes.h"
#include "KerfStaticMesh.h"

static bool KerfFillComponent(
	const TCHAR* Node, UProceduralMeshComponent* Component, TFunctionRef<bool(Kerf::FModel&)> Read)
{
	const Kerf::FCall Call(Node, Component);
	Kerf::FModel Model;
	if (!Kerf::CheckComponent(Component) || !Read(Model))
	{
		return false;
	}
	Kerf::InstallModel(*Component, MoveTemp(Model));
	return true;
}

bool UKerfMeshLibrary::CopyStaticMesh(UStaticMesh* Mesh, int32 LOD, UProceduralMeshComponent* Component)
{
	return KerfFillComponent(TEXT("Copy Static Mesh"), Component,
		[=](Kerf::FModel& Model) { return Kerf::ReadStaticMesh(Mesh, LOD, Model); });
}

bool UKerfMeshLibrary::CopyStaticMeshComponent(
	UStaticMeshComponent* Source, int32 LOD, UProceduralMeshComponent* Component)
{
	return KerfFillComponent(TEXT("Copy Static Mesh Component"), Component,
		[=](Kerf::FModel& Model)
		{ return Kerf::CheckComponent(Source) && Kerf::ReadStaticMeshComponent(*Source, LOD, Model); });
}

bool UKerfMeshLibrary::CopyMeshAsset(UKerfMeshAsset* Asset, UProceduralMeshComponent* Component)
{
	return KerfFillComponent(TEXT("Copy Mesh Asset"), Component,
		[=](Kerf::FModel& Model)
		{ return IsValid(Asset) ? Asset->Load(Model) : Kerf::Fail(TEXT("the asset is null")); });
}

bool UKerfMeshLibrary::DecomposeCollision(
	UProceduralMeshComponent* Component, const FKerfDecomposeOptions& Options, float& Error)
{
	const Kerf::FCall Call(TEXT("Decompose Collision"), Component);
	const Kerf::FShapePtr Shape =
		Call.IsReady() && Kerf::CheckComponent(Component) ? Kerf::ShapeOf(*Component) : nullptr;
	Kerf::FHullPoints Hulls;
	if (!Shape.IsValid()
		|| !Kerf::Decompose(
			Shape->Mesh, Options, [](float) { return true; }, Hulls, Error))
	{
		return false;
	}
	Component->bUseComplexAsSimpleCollision = false;
	Component->SetCollisionConvexMeshes(Hulls);
	Kerf::OnGeometryChanged().Broadcast(Component, nullptr);
	return true;
}

FString UKerfMeshLibrary::GetLastKerfError()
{
	return Kerf::LastError();
}

bool UKerfMeshLibrary::GetKerfMemory(int32& Objects, int64& Bytes)
{
	const Kerf::FCall Call(TEXT("Get Kerf Memory"));
	KerfContextInfo Info = Kerf::Sized<KerfContextInfo>();
	const bool bIsKnown = Call.IsReady() && Kerf::Ok(Kerf::Api().context_get_info(Kerf::Context(), &Info));
	Objects = static_cast<int32>(Info.live_objects);
	Bytes = static_cast<int64>(Info.live_bytes);
	return bIsKnown;
}
