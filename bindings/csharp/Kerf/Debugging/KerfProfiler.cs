using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A zone begins on this thread. The result is handed to its end.</summary>
    public delegate ulong KerfZoneBegin(int zone);

    /// <summary>This thread's innermost zone ends.</summary>
    public delegate void KerfZoneEnd(int zone, ulong token);

    /// <summary>Reports the stages of all calls in the process to a profiler.</summary>
    public static unsafe class KerfProfiler
    {
        static readonly kerf_profiler_set_begin_delegate beginHook = Begin;
        static readonly kerf_profiler_set_end_delegate endHook = End;
        static readonly object gate = new object();

        static volatile Hooks? current;

        /// <summary>The ends of this thread's open zones, since the hooks may change within one. Null for a zone whose begin failed.</summary>
        [ThreadStatic] static Stack<KerfZoneEnd?>? open;

        // The library outlives a domain, and must not call into one that has gone.
        static KerfProfiler()
        {
            AppDomain.CurrentDomain.DomainUnload += (_, _) => Unhook();
            AppDomain.CurrentDomain.ProcessExit += (_, _) => Unhook();
        }

        /// <summary>The first exception that the hooks threw since they were set. It cannot cross native frames, so it waits here.</summary>
        public static Exception? Failure { get; private set; }

        /// <summary>By zone. Make your profiler's markers from these ahead.</summary>
        public static string[] GetZoneNames()
        {
            KerfLibrary.Require();
            var names = new List<string>();
            while (Marshal.PtrToStringAnsi((IntPtr)kerf_zone_name((uint)names.Count)) is { } name) names.Add(name);
            return names.ToArray();
        }

        /// <summary>The hooks run on any thread, and must not call Kerf. Two nulls switch them off.</summary>
        public static void Set(KerfZoneBegin? begin, KerfZoneEnd? end)
        {
            KerfLibrary.Require();
            lock (gate)
            {
                KerfException.Check(kerf_profiler_set(begin == null ? null! : beginHook, end == null ? null! : endHook, null));
                current = begin == null ? null : new Hooks(begin, end!);
                if (begin != null) Failure = null;
            }
        }

        static void Unhook()
        {
            if (current != null) Set(null, null);
        }

        [MonoPInvokeCallback(typeof(kerf_profiler_set_begin_delegate))]
        static ulong Begin(void* user, uint zone)
        {
            var (hooks, end, token) = (current, default(KerfZoneEnd), 0ul);
            try
            {
                if (hooks != null) (token, end) = (hooks.Begin((int)zone), hooks.End);
            }
            catch (Exception failure)
            {
                Failure ??= failure;
            }
            (open ??= new Stack<KerfZoneEnd?>(16)).Push(end);
            return token;
        }

        [MonoPInvokeCallback(typeof(kerf_profiler_set_end_delegate))]
        static void End(void* user, uint zone, ulong token)
        {
            try
            {
                open!.Pop()?.Invoke((int)zone, token);
            }
            catch (Exception failure)
            {
                Failure ??= failure;
            }
        }

        sealed class Hooks
        {
            public readonly KerfZoneBegin Begin;
            public readonly KerfZoneEnd End;

            public Hooks(KerfZoneBegin begin, KerfZoneEnd end) => (Begin, End) = (begin, end);
        }
    }
}
