using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>An immutable convex polyhedron.</summary>
    public sealed unsafe partial class KerfHull : KerfObject
    {
        public KerfMassInfo Mass
        {
            get
            {
                var info = KerfMassInfo.Sized;
                Check(kerf_hull_get_mass(Raw, (RawMassInfo*)&info));
                return info;
            }
        }

        /// <summary>How far a point lies in front of the face that it is farthest in front of; negative inside.</summary>
        public double EstimateDistance(Double3 point)
        {
            double distance;
            Check(kerf_hull_estimate_distance(Raw, &point.X, &distance));
            return distance;
        }

        public static KerfHull Around(KerfContext context, KerfMesh mesh, KerfHullDesc? desc = null)
        {
            var full = desc ?? KerfHullDesc.Default;
            full.mesh = NotNull(mesh, nameof(mesh)).Raw;
            return Create(context, full, mesh);
        }

        public static KerfHull Around(KerfContext context, KerfStream points, KerfHullDesc? desc = null)
        {
            var full = desc ?? KerfHullDesc.Default;
            fixed (byte* first = points)
            {
                full.points = points.Raw(first);
                return Create(context, full);
            }
        }

        public static KerfHull Behind(KerfContext context, ReadOnlySpan<KerfPlane> planes, KerfHullDesc? desc = null)
        {
            var full = desc ?? KerfHullDesc.Default;
            fixed (KerfPlane* first = planes)
            {
                full.planes = (RawPlane*)first;
                full.plane_count = (uint)planes.Length;
                return Create(context, full);
            }
        }

        /// <summary>Splits each hull. A side gets null where there is no part, and an empty span discards that side. Gives the count of parts that were too small to keep.</summary>
        public static int Split(
            ReadOnlySpan<KerfHull> hulls, KerfHullSplitDesc desc, Span<KerfHull?> front, Span<KerfHull?> back, KerfTransform? transform = null)
        {
            if (!front.IsEmpty) KerfException.CheckRoom(front.Length, hulls.Length, nameof(front));
            if (!back.IsEmpty) KerfException.CheckRoom(back.Length, hulls.Length, nameof(back));
            KerfLibrary.Require();
            var place = transform.GetValueOrDefault();
            desc.transform = transform.HasValue ? (RawTransform*)&place : null;
            using var handles = new Handles<KerfHull>(hulls, nameof(hulls));
            var parts = new RawHull[2 * hulls.Length];
            uint dropped;
            fixed (ulong* first = handles)
            fixed (RawHull* firstPart = parts)
            {
                RawHull* inFront = front.IsEmpty ? null : firstPart, behind = back.IsEmpty ? null : firstPart + hulls.Length;
                KerfException.Check(kerf_hull_split((RawHull*)first, handles.Count, (RawHullSplitDesc*)&desc, inFront, behind, &dropped));
            }
            for (int i = 0; i < hulls.Length; i++)
            {
                var context = hulls[i].Context;
                if (!front.IsEmpty) front[i] = OrNull(context, parts[i]);
                if (!back.IsEmpty) back[i] = OrNull(context, parts[hulls.Length + i]);
            }
            return (int)dropped;
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetFaces(Span<KerfHullFace> faces)
        {
            uint count;
            fixed (void* first = faces) Check(kerf_hull_get_faces(Raw, (RawHullFace*)first, (uint)faces.Length, 0, &count));
            return (int)count;
        }

        public void ReadVertices(KerfBuffer vertices)
        {
            fixed (byte* first = vertices)
            {
                var raw = vertices.Raw(first);
                Check(kerf_hull_read_vertices(Raw, &raw));
            }
        }

        public void ReadIndices(KerfWinding winding, KerfBuffer indices)
        {
            fixed (byte* first = indices)
            {
                var raw = indices.Raw(first);
                Check(kerf_hull_read_indices(Raw, (uint)winding, &raw));
            }
        }

        public void ReadFaceIndices(KerfWinding winding, KerfBuffer indices)
        {
            fixed (byte* first = indices)
            {
                var raw = indices.Raw(first);
                Check(kerf_hull_read_face_indices(Raw, (uint)winding, &raw));
            }
        }

        internal static KerfHull? OrNull(KerfContext context, RawHull raw) => raw.id == 0 ? null : new KerfHull(context, raw);

        static KerfHull Create(KerfContext context, KerfHullDesc desc, KerfMesh? source = null)
        {
            RawHull hull;
            NotNull(context, nameof(context)).Check(kerf_hull_create(context.Raw, (RawHullDesc*)&desc, &hull), source);
            return new KerfHull(context, hull);
        }
    }
}
