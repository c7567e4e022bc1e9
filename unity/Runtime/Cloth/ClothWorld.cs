using System.Collections.Generic;
using Unity.Jobs;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A component that has a native cloth.</summary>
    interface ISimulated
    {
        /// <summary>Its cloth and the object whose space that is in, without scale; null until it is built.</summary>
        (KerfCloth Cloth, Transform Space)? Built { get; }

        /// <summary>Gives the cloth this frame's inputs, and says whether to step it.</summary>
        bool BeginStep(Camera? viewer);

        /// <summary>Touches nothing of Unity's, so it runs on any thread.</summary>
        void Step(float seconds);

        void EndStep();
    }

    /// <summary>Steps all enabled cloths on the job system, while the main thread goes on with the frame.</summary>
    static class ClothWorld
    {
        public static readonly List<ISimulated> Enabled = new List<ISimulated>();

        static readonly List<ISimulated> stepping = new List<ISimulated>();
        static JobHandle job;

        public static void Add(ISimulated body)
        {
            FrameLoop.Install();
            Enabled.Add(body);
        }

        public static void Remove(ISimulated body)
        {
            Wait();
            Enabled.Remove(body);
        }

        public static void Begin(float seconds)
        {
            End();
            if (Enabled.Count == 0) return;
            using var marker = Markers.ClothBegin.Auto();
            var viewer = Camera.main;
            foreach (var body in Enabled) stepping.Add(body);
            int count = 0;
            for (int i = 0; i < stepping.Count; i++)
            {
                if (stepping[i].BeginStep(viewer)) stepping[count++] = stepping[i];
            }
            stepping.RemoveRange(count, stepping.Count - count);
            job = new StepJob { Seconds = seconds }.Schedule(count, 1);
            JobHandle.ScheduleBatchedJobs();
        }

        /// <summary>Whatever touches a cloth calls this first, so scripts may edit one at any time.</summary>
        public static void Wait()
        {
            job.Complete();
            job = default;
        }

        public static void End()
        {
            if (stepping.Count == 0) return;
            using var marker = Markers.ClothEnd.Auto();
            Wait();
            for (int i = 0; i < stepping.Count; i++)
            {
                // One cloth's listener must not keep the others from being drawn.
                var body = stepping[i];
                try
                {
                    body.EndStep();
                }
                catch (System.Exception failure)
                {
                    Debug.LogException(failure, (Object)body);
                }
            }
            stepping.Clear();
        }

        /// <summary>Before the context goes.</summary>
        public static void Abandon()
        {
            Wait();
            stepping.Clear();
        }

        struct StepJob : IJobParallelFor
        {
            public float Seconds;

            public void Execute(int index) => stepping[index].Step(Seconds);
        }
    }
}
