using System;
using System.Collections.Generic;
using StandIns;

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        [ThreadStatic] static Stack<string> open;

        readonly string name;

        public ProfilerMarker(string name) => this.name = name;

        public void Begin()
        {
            lock (Engine.Profiled) Engine.Profiled.Add(name);
            (open ??= new Stack<string>(32)).Push(name);
        }

        public void End()
        {
            if (open == null || !open.TryPop(out string innermost) || innermost != name) Engine.Log.Add($"the sample {name} ends out of turn");
        }

        public AutoScope Auto()
        {
            Begin();
            return new AutoScope { Marker = this };
        }

        public struct AutoScope : IDisposable
        {
            internal ProfilerMarker Marker;

            public void Dispose() => Marker.End();
        }
    }
}

namespace UnityEngine.Profiling
{
    public sealed class Profiler
    {
        public static bool enabled { get; set; }
    }
}
