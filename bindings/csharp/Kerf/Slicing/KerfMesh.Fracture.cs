using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfMesh
    {
        /// <summary>Breaks the mesh into the cells of `desc.CellCount` scattered points, or of your own. `slice` says how inner faces look and what becomes a piece. With a pose, the pieces are frozen in it. `hulls` are the colliders that a local fracture leaves a hole in.</summary>
        public KerfCut Fracture(
            KerfFractureDesc desc, KerfStream points = default, KerfSliceDesc? slice = null, KerfTransform? transform = null, KerfPose? pose = null,
            ReadOnlySpan<KerfHull> hulls = default)
        {
            using var handles = new Handles<KerfHull>(hulls, nameof(hulls));
            var faces = slice ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (byte* first = points)
            fixed (ulong* firstHull = handles)
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref faces, transform, pose, numbers, firstHull, hulls.Length);
                if (points.Count > 0) desc.points = points.Raw(first);
                desc.slice = (RawSliceDesc*)&faces;
                Check(kerf_mesh_fracture(Raw, (RawFractureDesc*)&desc, &cut));
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Takes a convex tool out of the mesh and its colliders. `tool` is the shape for `KerfTool.Hull`. With a transform, the tool stands in the world.</summary>
        public KerfCut Carve(
            KerfCarveDesc desc, KerfHull? tool = null, KerfSliceDesc? slice = null, KerfTransform? transform = null, KerfPose? pose = null,
            ReadOnlySpan<KerfHull> hulls = default)
        {
            using var handles = new Handles<KerfHull>(hulls, nameof(hulls));
            var faces = slice ?? KerfSliceDesc.Default;
            SliceExtras extras;
            RawCut cut;
            fixed (ulong* first = handles)
            fixed (float* numbers = pose?.Numbers)
            {
                SliceExtras.Attach(&extras, ref faces, transform, pose, numbers, first, hulls.Length);
                desc.hull = tool?.Raw ?? default;
                desc.slice = (RawSliceDesc*)&faces;
                Check(kerf_mesh_carve(Raw, (RawCarveDesc*)&desc, &cut), tool);
            }
            return new KerfCut(Context, cut);
        }

        /// <summary>Covers the mesh with convex hulls, the largest first. `error` is the share of their volume that it does not fill.</summary>
        public KerfHull[] Decompose(KerfDecomposeDesc desc, out float error, KerfProgress? progress = null)
        {
            using var reporter = new ProgressReporter(progress, ref desc);
            var raw = new RawHull[Math.Clamp(desc.MaxHulls, 1, ushort.MaxValue)];
            uint count;
            fixed (RawHull* first = raw)
            fixed (float* share = &error)
            {
                int status = kerf_mesh_decompose(Raw, (RawDecomposeDesc*)&desc, first, (uint)raw.Length, &count, share);
                if (status != KERF_STATUS_OK) throw KerfException.Last(status, reporter.Failure);
            }
            Array.Resize(ref raw, (int)count);
            return Array.ConvertAll(raw, hull => new KerfHull(Context, hull));
        }
    }
}
