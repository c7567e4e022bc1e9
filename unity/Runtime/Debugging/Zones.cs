#if UNITY_EDITOR || ENABLE_PROFILER
using System;
using Unity.Profiling;

namespace Kerf.Unity
{
    /// <summary>Shows the native library's zones in the Profiler, while that records.</summary>
    static class Zones
    {
        static ProfilerMarker[]? markers;
        static bool isHooked;

        /// <summary>It acts only on a change, which leaves a user's own hooks alone while the Profiler is off.</summary>
        public static void SetHooked(bool isWanted)
        {
            if (isWanted == isHooked) return;
            markers ??= Array.ConvertAll(KerfProfiler.GetZoneNames(), name => new ProfilerMarker(name));
            if (isWanted) KerfProfiler.Set(Begin, End);
            else KerfProfiler.Set(null, null);
            isHooked = isWanted;
        }

        static ulong Begin(int zone)
        {
            markers![zone].Begin();
            return 0;
        }

        static void End(int zone, ulong token) => markers![zone].End();
    }
}
#endif
