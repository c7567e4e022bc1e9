using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>The result of a cut. Meshes and hulls taken from it are yours to dispose, and outlive it.</summary>
    public sealed unsafe partial class KerfCut : KerfObject
    {
        public KerfPieceInfo GetPieceInfo(int piece)
        {
            var info = KerfPieceInfo.Sized;
            Check(kerf_cut_get_piece_info(Raw, (uint)piece, (RawPieceInfo*)&info));
            return info;
        }

        public KerfMesh GetPieceMesh(int piece)
        {
            RawMesh mesh;
            Check(kerf_cut_get_piece_mesh(Raw, (uint)piece, &mesh));
            return new KerfMesh(Context, mesh);
        }

        /// <summary>A piece of a compound's cut.</summary>
        public KerfCompound GetPieceCompound(int piece)
        {
            RawCompound compound;
            Check(kerf_cut_get_piece_compound(Raw, (uint)piece, &compound));
            return new KerfCompound(Context, compound);
        }

        public KerfHull[] GetPieceHulls(int piece)
        {
            var raw = new RawHull[GetPieceInfo(piece).HullCount];
            uint count;
            fixed (RawHull* first = raw) Check(kerf_cut_get_piece_hulls(Raw, (uint)piece, first, (uint)raw.Length, &count));
            return Array.ConvertAll(raw, hull => new KerfHull(Context, hull));
        }

        /// <summary>Gives their count. An empty span only counts.</summary>
        public int GetLoops(Span<KerfCutLoop> loops)
        {
            uint count;
            fixed (void* first = loops) Check(kerf_cut_get_loops(Raw, (RawCutLoop*)first, (uint)loops.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Lists the pairs of a fracture's pieces that touch, and gives their count. An empty span only counts.</summary>
        public int GetContacts(Span<KerfCutContact> contacts)
        {
            uint count;
            fixed (void* first = contacts) Check(kerf_cut_get_contacts(Raw, (RawCutContact*)first, (uint)contacts.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Lists the plane of each cut, and gives their count. An empty span only counts.</summary>
        public int GetPlanes(Span<KerfPlane> planes)
        {
            uint count;
            fixed (void* first = planes) Check(kerf_cut_get_planes(Raw, (RawPlane*)first, (uint)planes.Length, 0, &count));
            return (int)count;
        }

        /// <summary>Lists where a blade broke the surface without passing through, and gives their count. An empty span only counts.</summary>
        public int GetWounds(Span<KerfCutLoop> wounds)
        {
            uint count;
            fixed (void* first = wounds) Check(kerf_cut_get_wounds(Raw, (RawCutLoop*)first, (uint)wounds.Length, 0, &count));
            return (int)count;
        }

        public void ReadWoundPoints(KerfBuffer points)
        {
            fixed (byte* first = points)
            {
                var raw = points.Raw(first);
                Check(kerf_cut_read_wound_points(Raw, &raw));
            }
        }

        public void ReadLoopPoints(KerfBuffer points)
        {
            fixed (byte* first = points)
            {
                var raw = points.Raw(first);
                Check(kerf_cut_read_loop_points(Raw, &raw));
            }
        }
    }
}
