using System;
using System.Runtime.InteropServices;
using Kerf.Native;

namespace Kerf
{
    /// <summary>Numbers for Kerf to read: one field of each element of a span. Nothing is copied.</summary>
    public readonly unsafe ref struct KerfStream
    {
        readonly ReadOnlySpan<byte> bytes;
        readonly Elements elements;

        KerfStream(ReadOnlySpan<byte> bytes, Elements elements)
        {
            this.bytes = bytes;
            this.elements = elements;
        }

        public int Count => elements.Count;

        /// <summary>`components` numbers of `format`, `offset` bytes into each item.</summary>
        public static KerfStream Of<T>(ReadOnlySpan<T> items, KerfFormat format, int components = 1, int offset = 0) where T : unmanaged =>
            new KerfStream(MemoryMarshal.AsBytes(items), new Elements(items.Length, sizeof(T), offset, format, components));

        /// <summary>The same, for items whose size is known only at run time.</summary>
        public static KerfStream Of(ReadOnlySpan<byte> items, int stride, KerfFormat format, int components = 1, int offset = 0) =>
            new KerfStream(items, new Elements(items.Length / Math.Max(stride, 1), stride, offset, format, components));

        /// <summary>Items that hold floats and nothing else, such as any engine's vectors.</summary>
        public static KerfStream Floats<T>(ReadOnlySpan<T> items) where T : unmanaged => Of(items, KerfFormat.F32, sizeof(T) / 4);

        public static implicit operator KerfStream(byte[] items) => Of<byte>(items, KerfFormat.U8);

        public static implicit operator KerfStream(ushort[] items) => Of<ushort>(items, KerfFormat.U16);

        public static implicit operator KerfStream(int[] items) => Of<int>(items, KerfFormat.I32);

        public static implicit operator KerfStream(float[] items) => Floats<float>(items);

        public static implicit operator KerfStream(Float3[] items) => Floats<Float3>(items);

        public ref readonly byte GetPinnableReference() => ref bytes.GetPinnableReference();

        internal RawStream Raw(byte* pinned) => elements.Stream(pinned);

        /// <summary>The same numbers as rows of `columns`.</summary>
        internal RawGrid Grid(byte* pinned, int columns)
        {
            var stream = Raw(pinned);
            if (columns < 1 || Count % columns != 0 || stream.components != 1)
                throw KerfException.Invalid($"{Count} elements of {stream.components} components are no rows of {columns} numbers");
            return new RawGrid { data = stream.data, columns = (uint)columns, rows = (uint)(Count / columns), stride = stream.stride, format = stream.format };
        }
    }

    /// <summary>Room for Kerf to write numbers: one field of each element of a span.</summary>
    public readonly unsafe ref struct KerfBuffer
    {
        readonly Span<byte> bytes;
        readonly Elements elements;

        KerfBuffer(Span<byte> bytes, Elements elements)
        {
            this.bytes = bytes;
            this.elements = elements;
        }

        public int Capacity => elements.Count;

        /// <summary>`components` numbers of `format`, `offset` bytes into each item.</summary>
        public static KerfBuffer Of<T>(Span<T> items, KerfFormat format, int components = 1, int offset = 0) where T : unmanaged =>
            new KerfBuffer(MemoryMarshal.AsBytes(items), new Elements(items.Length, sizeof(T), offset, format, components));

        /// <summary>Items that hold floats and nothing else, such as any engine's vectors.</summary>
        public static KerfBuffer Floats<T>(Span<T> items) where T : unmanaged => Of(items, KerfFormat.F32, sizeof(T) / 4);

        public static implicit operator KerfBuffer(byte[] items) => Of<byte>(items, KerfFormat.U8);

        public static implicit operator KerfBuffer(ushort[] items) => Of<ushort>(items, KerfFormat.U16);

        public static implicit operator KerfBuffer(int[] items) => Of<int>(items, KerfFormat.I32);

        public static implicit operator KerfBuffer(float[] items) => Floats<float>(items);

        public static implicit operator KerfBuffer(Float3[] items) => Floats<Float3>(items);

        public ref byte GetPinnableReference() => ref bytes.GetPinnableReference();

        internal RawBuffer Raw(byte* pinned) => elements.Buffer(pinned);
    }
}
