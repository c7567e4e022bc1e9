using System.Collections.Generic;
using Unity.Jobs;

namespace Kerf.Unity
{
    /// <summary>Steps all enabled cloths together on the job system.</summary>
    static class ClothWorld
    {
        static readonly List<ClothBody> enabled = new List<ClothBody>();
        static readonly List<ClothBody> stepping = new List<ClothBody>();

        public static void Add(ClothBody body)
        {
            FrameLoop.Install();
            enabled.Add(body);
        }

        public static void Remove(ClothBody body) => enabled.Remove(body);

        public static void Step(float seconds)
        {
            if (enabled.Count == 0) return;
            stepping.Clear();
            foreach (var body in enabled) stepping.Add(body);
            stepping.RemoveAll(body => !body.BeginStep());
            // Nothing is left running, so scripts may edit a cloth at any time.
            new StepJob { Seconds = seconds }.Schedule(stepping.Count, 1).Complete();
            foreach (var body in stepping) body.EndStep();
            stepping.Clear();
        }

        struct StepJob : IJobParallelFor
        {
            public float Seconds;

            public void Execute(int index) => stepping[index].Step(Seconds);
        }
    }
}
