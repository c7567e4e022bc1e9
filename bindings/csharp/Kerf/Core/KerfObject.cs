using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Kerf
{
    /// <summary>
    /// Owns one native handle. It may be disposed twice, from any thread, after its context, or
    /// never: no handle is given out twice, so a late finaliser can only find its own stale one.
    /// </summary>
    public abstract class KerfObject : IDisposable
    {
        readonly KerfContext? context;
        long id;

        private protected KerfObject(KerfContext? context, ulong id)
        {
            this.context = context;
            this.id = (long)id;
        }

        ~KerfObject() => Release();

        /// <summary>The context that it was made in, which it keeps from being finalised.</summary>
        public KerfContext Context => context ?? (KerfContext)this;

        /// <summary>Whether it or its context was disposed.</summary>
        public bool IsDisposed => id == 0 || (context != null && context.id == 0);

        internal ulong Id
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => IsDisposed ? throw Disposed() : (ulong)id;
        }

        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        /// <summary>Disposes each of them.</summary>
        public static void DisposeAll(ReadOnlySpan<KerfObject?> objects)
        {
            foreach (var item in objects) item?.Dispose();
        }

        private protected abstract int Destroy(ulong id);

        private protected virtual void OnDestroy() { }

        /// <summary>Checks a status, and keeps the objects of the call from being finalised until then.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Check(int status, object? other = null)
        {
            KerfException.Check(status);
            GC.KeepAlive(this);
            GC.KeepAlive(other);
        }

        internal static T NotNull<T>(T? value, string name) where T : KerfObject =>
            value ?? throw new KerfException(KerfStatus.NullHandle, $"{name} is null");

        private protected static int SpanLength(ulong size) =>
            size <= int.MaxValue ? (int)size : throw new KerfException(KerfStatus.LimitExceeded, $"it takes {size} bytes, which no span holds");

        /// <summary>Reads each object, so that none is finalised before this call.</summary>
        internal static void KeepAlive<T>(ReadOnlySpan<T> objects) where T : class?
        {
            foreach (var item in objects) GC.KeepAlive(item);
        }

        void Release()
        {
            ulong old = (ulong)Interlocked.Exchange(ref id, 0);
            if (old == 0) return;
            OnDestroy();
            // The only failure is a handle that went with its context.
            Destroy(old);
        }

        KerfException Disposed()
        {
            string what = id == 0 ? "was disposed" : "went with its context, which was disposed";
            return new KerfException(KerfStatus.StaleHandle, $"This {GetType().Name} {what}. Create a new one.");
        }
    }
}
