using System;
using StandIns;

namespace Unity.Jobs
{
    public interface IJob
    {
        void Execute();
    }

    public interface IJobParallelFor
    {
        void Execute(int index);
    }

    public struct JobHandle
    {
        internal long Number;

        public bool IsCompleted => Worker.IsDone(Number);

        public static JobHandle CombineDependencies(JobHandle job0, JobHandle job1) => new JobHandle { Number = Math.Max(job0.Number, job1.Number) };

        public static void ScheduleBatchedJobs() { }

        public void Complete() => Worker.Wait(Number);
    }

    public static class IJobExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, JobHandle dependsOn = default) where T : struct, IJob =>
            new JobHandle { Number = Worker.Add(jobData, job => job.Execute()) };
    }

    public static class IJobParallelForExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, int arrayLength, int innerloopBatchCount, JobHandle dependsOn = default) where T : struct, IJobParallelFor =>
            new JobHandle { Number = Worker.Add((jobData, arrayLength), Backwards<T>.Execute) };

        static class Backwards<T> where T : struct, IJobParallelFor
        {
            public static readonly Action<(T Job, int Length)> Execute = work =>
            {
                for (int i = work.Length - 1; i >= 0; i--) work.Job.Execute(i);
            };
        }
    }
}
