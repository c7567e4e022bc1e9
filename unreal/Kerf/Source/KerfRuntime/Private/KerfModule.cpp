// Loads the library, checks its version, and owns the context.

#include "Async/ParallelFor.h"
#include "Engine/World.h"
#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "KerfApi.h"
#include "KerfBackground.h"
#include "KerfDebugLines.h"
#include "KerfShapes.h"
#include "KerfWorldState.h"
#include "KerfZones.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "UObject/UObjectGlobals.h"

namespace Kerf
{
static FApi LibraryApi;
static KerfContext ModuleContext = {};
static FString LoadFailure;

const FApi& Api()
{
	return LibraryApi;
}

KerfContext Context()
{
	return ModuleContext;
}

bool FCall::IsReady() const
{
	return ModuleContext.id != 0
		|| Fail(LoadFailure.IsEmpty() ? FString(TEXT("the module is not running")) : LoadFailure);
}

static FString VersionText(uint32 Version)
{
	return FString::Printf(TEXT("%u.%u.%u"), Version / 1000000, Version / 1000 % 1000, Version % 1000);
}

/** Gives the reason if the library cannot serve. */
static FString FindFunctions(FApi& Found)
{
	FString Missing;
	// One build for Android may have several architectures, and only arm64 has a library.
#if KERF_IS_LINKED == 1 || (KERF_IS_LINKED == 2 && PLATFORM_CPU_ARM_FAMILY)
	const FString Path = TEXT("the linked library");
#define KERF_FIND(Name) Found.Name = &kerf_##Name;
#else
	const TSharedPtr<IPlugin> Plugin = IPluginManager::Get().FindPlugin(TEXT("Kerf"));
	if (!Plugin.IsValid())
	{
		return TEXT("the engine knows no plugin named Kerf, so its library cannot be found");
	}
	const FString Path = FPaths::ConvertRelativePathToFull(
		FPaths::Combine(Plugin->GetBaseDir(), TEXT("Source/ThirdParty/KerfLibrary/lib"), FString(KERF_LIBRARY_FILE)));
	if (!FPaths::FileExists(Path))
	{
		return FString::Printf(TEXT("the library %s is missing"), *Path);
	}
	// Never freed: Kerf cannot be unloaded.
	void* const Library = FPlatformProcess::GetDllHandle(*Path);
	if (!Library)
	{
		return FString::Printf(TEXT("the library %s could not be loaded"), *Path);
	}
	const auto Find = [Library, &Missing](const FString& Name)
	{
		void* const Function = FPlatformProcess::GetDllExport(Library, *Name);
		if (!Function && Missing.IsEmpty())
		{
			Missing = Name;
		}
		return Function;
	};
#define KERF_FIND(Name) Found.Name = reinterpret_cast<decltype(Found.Name)>(Find(FString("kerf_" #Name)));
#endif
	KERF_FUNCTIONS(KERF_FIND)
#undef KERF_FIND

	if (Found.version && Found.version() < KERF_VERSION)
	{
		return FString::Printf(TEXT("%s is too old: it is version %s, and the plugin needs %s"), *Path,
			*VersionText(Found.version()), *VersionText(KERF_VERSION));
	}
	return Missing.IsEmpty() ? FString() : FString::Printf(TEXT("%s has no function %s"), *Path, *Missing);
}

static void EndFrame(UWorld* World, ELevelTick, float Seconds)
{
	if (World)
	{
		FWorldState::EndFrameOf(*World, Seconds);
		DrawDebugLinesOf(*World);
	}
}

static void* AllocateBlock(void*, size_t Size, size_t Alignment)
{
	return FMemory::Malloc(Size, static_cast<uint32>(Alignment));
}

static void FreeBlock(void*, void* Block, size_t, size_t)
{
	FMemory::Free(Block);
}

static void RunRanges(void*, uint32_t Count, uint32_t MinRange, KerfTask Task, void* TaskData)
{
	const uint32 Range = FMath::Max<uint32>(MinRange, 1);
	ParallelFor(static_cast<int32>((static_cast<uint64>(Count) + Range - 1) / Range),
		[=](int32 Index)
		{
			const uint32 Begin = static_cast<uint32>(Index) * Range;
			Task(TaskData, Begin, Begin + FMath::Min<uint32>(Range, Count - Begin));
		});
}
}

class FKerfRuntimeModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		const Kerf::FCall Call(TEXT("Startup"));
		Kerf::FApi Found;
		Kerf::LoadFailure = Kerf::FindFunctions(Found);
		if (!Kerf::LoadFailure.IsEmpty())
		{
			Kerf::Fail(Kerf::LoadFailure);
			return;
		}
		Kerf::LibraryApi = Found;
		// It is refused if another module of the process was first, and Kerf then keeps that one's allocator.
		Kerf::Api().allocator_set(&Kerf::AllocateBlock, &Kerf::FreeBlock, nullptr);
		KerfContextDesc Desc = Kerf::Defaults(Found.context_desc_init);
		Desc.parallel_for = &Kerf::RunRanges;
		if (!Kerf::Ok(Found.context_create(&Desc, &Kerf::ModuleContext)))
		{
			Kerf::LoadFailure = Kerf::LastError();
			return;
		}
		Kerf::StartTracingZones();
		AfterCollection = FCoreUObjectDelegates::GetPostGarbageCollect().AddStatic(&Kerf::ForgetCollectedShapes);
		AfterActors = FWorldDelegates::OnWorldPostActorTick.AddStatic(&Kerf::EndFrame);
	}

	virtual void ShutdownModule() override
	{
		if (Kerf::ModuleContext.id != 0)
		{
			FCoreUObjectDelegates::GetPostGarbageCollect().Remove(AfterCollection);
			FWorldDelegates::OnWorldPostActorTick.Remove(AfterActors);
			Kerf::WaitForBackgroundWork();
			Kerf::ForgetAllShapes();
			Kerf::Api().context_destroy(Kerf::ModuleContext);
			Kerf::ModuleContext = {};
			Kerf::StopTracingZones();
		}
	}

	virtual bool SupportsDynamicReloading() override { return false; }

private:
	FDelegateHandle AfterCollection, AfterActors;
};

IMPLEMENT_MODULE(FKerfRuntimeModule, KerfRuntime)
