using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfHull
    {
        /// <summary>Lists its edges in its own space, and gives their count. An empty span only counts.</summary>
        public int GetDebugLines(KerfDebugKinds kinds, Span<KerfDebugLine> lines)
        {
            uint count;
            fixed (void* first = lines) Check(kerf_hull_get_debug_lines(Raw, (uint)kinds, (RawDebugLine*)first, (uint)lines.Length, 0, &count));
            return (int)count;
        }
    }

    public sealed unsafe partial class KerfCompound
    {
        /// <summary>Lists its colliders' edges in its own space and the bind pose, and gives their count. An empty span only counts.</summary>
        public int GetDebugLines(KerfDebugKinds kinds, Span<KerfDebugLine> lines)
        {
            uint count;
            fixed (void* first = lines) Check(kerf_compound_get_debug_lines(Raw, (uint)kinds, (RawDebugLine*)first, (uint)lines.Length, 0, &count));
            return (int)count;
        }
    }

    public sealed unsafe partial class KerfStructure
    {
        /// <summary>Lists lines for its standing members' hulls and its bonds in the world, and gives their count. An empty span only counts.</summary>
        public int GetDebugLines(KerfDebugKinds kinds, Span<KerfDebugLine> lines)
        {
            uint count;
            fixed (void* first = lines) Check(kerf_structure_get_debug_lines(Raw, (uint)kinds, (RawDebugLine*)first, (uint)lines.Length, 0, &count));
            return (int)count;
        }
    }

    public sealed unsafe partial class KerfCloth
    {
        /// <summary>Lists lines for its contacts, colliders and tethers in its own space, and gives their count. An empty span only counts.</summary>
        public int GetDebugLines(KerfDebugKinds kinds, Span<KerfDebugLine> lines)
        {
            uint count;
            fixed (void* first = lines) Check(kerf_cloth_get_debug_lines(Raw, (uint)kinds, (RawDebugLine*)first, (uint)lines.Length, 0, &count));
            return (int)count;
        }
    }
}
