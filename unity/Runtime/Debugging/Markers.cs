using Unity.Profiling;

namespace Kerf.Unity
{
    /// <summary>The names under which the package's own work shows in the Profiler, around the library's zones.</summary>
    static class Markers
    {
        public static readonly ProfilerMarker Read = new ProfilerMarker("Kerf read object");
        public static readonly ProfilerMarker Cut = new ProfilerMarker("Kerf cut object");
        public static readonly ProfilerMarker WriteMeshes = new ProfilerMarker("Kerf write meshes");
        public static readonly ProfilerMarker Spawn = new ProfilerMarker("Kerf spawn pieces");
        public static readonly ProfilerMarker Blades = new ProfilerMarker("Kerf sweep blades");
        public static readonly ProfilerMarker Structures = new ProfilerMarker("Kerf update structures");
        public static readonly ProfilerMarker ClothBuild = new ProfilerMarker("Kerf build cloth");
        public static readonly ProfilerMarker ClothBegin = new ProfilerMarker("Kerf cloth inputs");
        public static readonly ProfilerMarker ClothEnd = new ProfilerMarker("Kerf show cloth");
        public static readonly ProfilerMarker PickSync = new ProfilerMarker("Kerf sync pickables");
        public static readonly ProfilerMarker Pick = new ProfilerMarker("Kerf pick");
        public static readonly ProfilerMarker Remesh = new ProfilerMarker("Kerf remesh");
        public static readonly ProfilerMarker LoadLevel = new ProfilerMarker("Kerf load level");
    }
}
