using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Owns the one context in which the package makes its native objects.</summary>
    public static class KerfRuntime
    {
        static KerfContext? context;

        /// <summary>Made on first use. Use it from the main thread, and do not dispose it.</summary>
        public static KerfContext Context
        {
            get
            {
                FrameLoop.Install();
                if (context == null || context.IsDisposed) context = KerfContext.Create();
                FollowProfiler();
                return context;
            }
        }

        /// <summary>Waits for the package's jobs, cancels pending cuts and destroys every native object. It runs by itself before a domain reload, around play mode and on quitting.</summary>
        public static void Shutdown()
        {
            CutQueue.CancelAll();
            ClothWorld.Abandon();
            Support.ForgetAll();
            BlendShapes.FreeScratch();
            Picker.FinishJobs();
            Cave.SaveAll();
            Debris.EmptyPool();
            UnityTerrains.StopListening();
            FrameLoop.Remove();
            context?.Dispose();
            context = null;
            FollowProfiler();
        }

        /// <summary>Without a context the library may be missing, or the scripts about to go.</summary>
        internal static void FollowProfiler()
        {
#if UNITY_EDITOR || ENABLE_PROFILER
            Zones.SetHooked(context != null && UnityEngine.Profiling.Profiler.enabled);
#endif
        }

        // With domain reload off, statics outlive play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void BeginPlay()
        {
            Shutdown();
            Debris.Limit = Debris.DefaultLimit;
            Picker.HitsBackFaces = false;
        }
    }
}
