using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Threading;

namespace Kerf
{
    /// <summary>
    /// Asks up to `helpers` other threads to call `work`. It need not wait for them: the calling thread
    /// does whatever they leave, also if this throws, and a call that comes late finds nothing to do.
    /// </summary>
    public delegate void KerfScheduler(int helpers, Action work);

    public static class KerfSchedulers
    {
        /// <summary>Spreads batches over the runtime's thread pool.</summary>
        public static readonly KerfScheduler ThreadPool = (helpers, work) =>
        {
            for (int i = 0; i < helpers; i++) System.Threading.ThreadPool.QueueUserWorkItem(run => run(), work, false);
        };
    }

    /// <summary>One batch, whose ranges go to whichever threads ask.</summary>
    sealed unsafe class ParallelFor
    {
        const int RangesPerThread = 4;

        static readonly Hook hook = Run;
        static readonly IntPtr hookAddress = Marshal.GetFunctionPointerForDelegate(hook);

        // A key, unlike a GCHandle, is safe to look up while another thread disposes the context.
        static readonly ConcurrentDictionary<int, KerfScheduler> schedulers = new ConcurrentDictionary<int, KerfScheduler>();
        static int lastKey;

        [ThreadStatic] static ParallelFor? idle;

        readonly Action work;
        void* task;
        void* taskData;
        uint next, count, step;
        int running;

        ParallelFor() => work = Work;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Hook(void* user, uint count, uint minRange, void* task, void* taskData);

        public static int Attach(KerfScheduler scheduler, ref KerfContextDesc desc)
        {
            int key = Interlocked.Increment(ref lastKey);
            schedulers[key] = scheduler;
            desc.parallel_for = (void*)hookAddress;
            desc.user = (void*)key;
            return key;
        }

        public static void Detach(int key) => schedulers.TryRemove(key, out _);

        [MonoPInvokeCallback(typeof(Hook))]
        static void Run(void* user, uint count, uint minRange, void* task, void* taskData)
        {
            var batch = idle ?? new ParallelFor();
            idle = null;
            int helpers = batch.Begin(count, minRange, task, taskData);
            try
            {
                if (helpers > 0 && schedulers.TryGetValue((int)user, out var scheduler)) scheduler(helpers, batch.work);
            }
            catch (Exception)
            {
                // No exception may cross native frames, and the work is done all the same.
            }
            batch.Work();
            var spinner = new SpinWait();
            while (Volatile.Read(ref batch.running) > 0) spinner.SpinOnce();
            idle = batch;
        }

        /// <summary>Says how many other threads could be kept busy.</summary>
        int Begin(uint items, uint minRange, void* function, void* data)
        {
            uint threads = (uint)Environment.ProcessorCount;
            lock (this)
            {
                task = function;
                taskData = data;
                (next, count) = (0, items);
                step = Math.Max(Math.Max(minRange, 1), items / (threads * RangesPerThread));
                return (int)Math.Min(threads, items / step) - 1;
            }
        }

        void Work()
        {
            while (true)
            {
                uint begin, end;
                lock (this)
                {
                    if (next == count) return;
                    begin = next;
                    end = next += Math.Min(step, count - next);
                    Interlocked.Increment(ref running);
                }
                ((delegate* unmanaged[Cdecl]<void*, uint, uint, void>)task)(taskData, begin, end);
                Interlocked.Decrement(ref running);
            }
        }
    }
}
