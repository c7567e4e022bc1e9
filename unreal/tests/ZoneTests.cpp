#include "KerfApi.h"
#include "KerfSpace.h"
#include "Modules/ModuleManager.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "Shapes.h"

#include <algorithm>

using FTrace = FCpuProfilerTrace;

/** Starts the module again, into an empty trace. */
static void RestartWithChannel(bool bIsOn)
{
	StandInModule().ShutdownModule();
	FTrace::StandInTypes.clear();
	FTrace::StandInEvents.clear();
	CpuChannel = bIsOn;
	StandInModule().StartupModule();
}

static bool HasATypeForEachZone()
{
	std::vector<std::string> Names;
	while (const char* const Name = Kerf::Api().zone_name(static_cast<uint32>(Names.size())))
	{
		Names.push_back(Name);
	}
	return !Names.empty() && Names == FTrace::StandInTypes;
}

static bool IsBalanced()
{
	const auto& Depths = FTrace::StandInDepths;
	return std::all_of(Depths.begin(), Depths.end(), [](const auto& Thread) { return Thread.second == 0; });
}

static void CutAndBreakABar(const FStage& Stage)
{
	FKerfSliceResult Result;
	UProceduralMeshComponent* const Bar = AddBar(Stage);
	EXPECT(UKerfSliceLibrary::SliceIntoPieces(Bar, AxisX * 10, AxisX, {}, Result)
		&& UKerfSliceLibrary::FractureIntoPieces(Bar, {}, {}, Result));
}

TEST(ZonesAreNamedWhetherTheTraceStartsBeforeOrAfterTheModule)
{
	for (const bool bStartsFirst : {true, false})
	{
		RestartWithChannel(bStartsFirst);
		EXPECT(HasATypeForEachZone() == bStartsFirst);
		CutAndBreakABar(Stage);
		EXPECT(FTrace::StandInEvents.empty() != bStartsFirst);
		CpuChannel = true;
		CutAndBreakABar(Stage);
		const std::vector<std::string>& Events = FTrace::StandInEvents;
		EXPECT(HasATypeForEachZone() && IsBalanced() && std::count(Events.begin(), Events.end(), "Kerf slice") > 0);
	}
	CpuChannel = false;
}

TEST(ZonesStayBalancedWhenTheChannelIsSwitchedInsideThem)
{
	for (const bool bIsOnAtFirst : {true, false})
	{
		RestartWithChannel(true);
		CpuChannel = bIsOnAtFirst;
		bStandInChannelFlickers = true;
		CutAndBreakABar(Stage);
		bStandInChannelFlickers = false;
		EXPECT(IsBalanced() && !FTrace::StandInEvents.empty());
	}
	CpuChannel = false;
}

TEST(TheLibraryCallsNoHookOnceTheModuleHasShutDown)
{
	RestartWithChannel(true);
	// Another user of the library in the process.
	const Kerf::FApi& Api = Kerf::Api();
	KerfContext Own = {};
	REQUIRE(Api.context_create(nullptr, &Own) == KERF_STATUS_OK);
	const TArray<FVector> Corners = {AxisX, AxisY, AxisZ};
	const TArray<uint32> Indices = {0, 1, 2};
	const auto IsAMeshTraced = [&]
	{
		FTrace::StandInEvents.clear();
		const KerfVertexStream Positions = {KERF_ATTRIBUTE_POSITION, 0, Kerf::StreamOf(Corners)};
		KerfMeshDesc Desc = Kerf::Defaults(Api.mesh_desc_init);
		Desc.streams = &Positions;
		Desc.stream_count = 1;
		Desc.indices = Kerf::StreamOf(Indices, KERF_FORMAT_U32);
		Kerf::FOwnedMesh Mesh;
		EXPECT(Api.mesh_create(Own, &Desc, Mesh.Out()) == KERF_STATUS_OK);
		return !FTrace::StandInEvents.empty();
	};
	EXPECT(IsAMeshTraced());
	StandInModule().ShutdownModule();
	EXPECT(!IsAMeshTraced());
	Api.context_destroy(Own);
	CpuChannel = false;
	StandInModule().StartupModule();
}
