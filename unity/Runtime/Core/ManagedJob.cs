using System;
using System.Runtime.InteropServices;
using Unity.Jobs;

namespace Kerf.Unity
{
    /// <summary>Runs a delegate on Unity's job system, once.</summary>
    struct ManagedJob : IJob
    {
        /// <summary>A GCHandle, as a number: the job system refuses pointers.</summary>
        long action;

        public static JobHandle Start(Action work)
        {
            var job = new ManagedJob { action = (long)GCHandle.ToIntPtr(GCHandle.Alloc(work)) }.Schedule();
            JobHandle.ScheduleBatchedJobs();
            return job;
        }

        public void Execute()
        {
            var handle = GCHandle.FromIntPtr((IntPtr)action);
            var work = (Action)handle.Target!;
            handle.Free();
            work();
        }
    }
}
