using System;
using System.Buffers;

namespace Kerf
{
    /// <summary>The handles of several objects as one pinnable array, without garbage.</summary>
    readonly ref struct Handles<T> where T : KerfObject
    {
        readonly ReadOnlySpan<T> objects;
        readonly ulong[] ids;

        public Handles(ReadOnlySpan<T> objects, string name)
        {
            this.objects = objects;
            ids = ArrayPool<ulong>.Shared.Rent(Math.Max(objects.Length, 1));
            for (int i = 0; i < objects.Length; i++)
                ids[i] = (objects[i] ?? throw new KerfException(KerfStatus.NullHandle, $"{name}[{i}] is null")).Id;
        }

        public uint Count => (uint)objects.Length;

        public ref ulong GetPinnableReference() => ref ids[0];

        public void Dispose()
        {
            KerfObject.KeepAlive(objects);
            ArrayPool<ulong>.Shared.Return(ids);
        }
    }
}
