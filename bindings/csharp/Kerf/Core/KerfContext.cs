using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Owns objects and holds their limits. Disposing it destroys all that was made in it.</summary>
    public sealed unsafe class KerfContext : KerfObject
    {
        readonly int schedulerKey;

        KerfContext(RawContext raw, int schedulerKey) : base(null, raw.id) => this.schedulerKey = schedulerKey;

        /// <summary>For raw calls. Keep this object alive while you use it.</summary>
        public RawContext Raw => new RawContext { id = Id };

        public KerfContextInfo Info
        {
            get
            {
                var info = KerfContextInfo.Sized;
                Check(kerf_context_get_info(Raw, (RawContextInfo*)&info));
                return info;
            }
        }

        /// <summary>Without a scheduler, batches run on the calling thread.</summary>
        public static KerfContext Create(KerfScheduler? scheduler = null) => Create(KerfContextDesc.Default, scheduler);

        public static KerfContext Create(KerfContextDesc desc, KerfScheduler? scheduler = null)
        {
            KerfLibrary.Require();
            int key = scheduler == null ? 0 : ParallelFor.Attach(scheduler, ref desc);
            RawContext raw;
            int status = kerf_context_create((RawContextDesc*)&desc, &raw);
            if (status != KERF_STATUS_OK) ParallelFor.Detach(key);
            KerfException.Check(status);
            return new KerfContext(raw, key);
        }

        private protected override int Destroy(ulong id)
        {
            ParallelFor.Detach(schedulerKey);
            return kerf_context_destroy(new RawContext { id = id });
        }
    }
}
