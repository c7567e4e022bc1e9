using Kerf.Native;

namespace Kerf
{
    /// <summary>Where numbers lie within a span. Its checks are what keeps Kerf inside managed memory.</summary>
    readonly unsafe struct Elements
    {
        public readonly int Count;
        readonly int stride, offset, components;
        readonly KerfFormat format;

        public Elements(int count, int stride, int offset, KerfFormat format, int components)
        {
            if (offset < 0 || components < 1 || offset + SizeOf(format, components) > stride)
                throw KerfException.Invalid($"{components} components of {format} at offset {offset} do not fit an element of {stride} bytes");
            (Count, this.stride, this.offset, this.format, this.components) = (count, stride, offset, format, components);
        }

        public RawStream Stream(byte* first) => new RawStream
        {
            data = Count == 0 ? null : first + offset,
            count = (uint)Count,
            stride = (uint)stride,
            format = (uint)format,
            components = (uint)components,
        };

        public RawBuffer Buffer(byte* first)
        {
            var stream = Stream(first);
            return *(RawBuffer*)&stream;
        }

        static long SizeOf(KerfFormat format, long components) => format switch
        {
            KerfFormat.U8 or KerfFormat.I8 or KerfFormat.Unorm8 or KerfFormat.Snorm8 => components,
            KerfFormat.F16 or KerfFormat.U16 or KerfFormat.I16 or KerfFormat.Unorm16 or KerfFormat.Snorm16 => 2 * components,
            KerfFormat.F32 or KerfFormat.U32 or KerfFormat.I32 => 4 * components,
            KerfFormat.F64 => 8 * components,
            KerfFormat.Bgra8 => 4,
            _ => throw KerfException.Invalid($"{(uint)format} is no KerfFormat"),
        };
    }
}
