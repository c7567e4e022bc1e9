using UnrealBuildTool;

public class KerfRuntime : ModuleRules
{
	public KerfRuntime(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "KerfLibrary", "ProceduralMeshComponent",
		});
		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"Landscape", "PhysicsCore", "Projects", "RenderCore", "RHI",
		});
	}
}
