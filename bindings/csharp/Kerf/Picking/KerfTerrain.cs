using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A grid of heights along X and Z, with Y up. Samples and cells come row after row, a row along X.</summary>
    public sealed unsafe partial class KerfTerrain : KerfRayTarget
    {
        /// <summary>`heights` has one more sample than cells each way. If it is empty the terrain is flat, and keeps its samples in that format.</summary>
        public static KerfTerrain Create(KerfContext context, KerfTerrainDesc desc, KerfStream heights = default)
        {
            RawTerrain terrain;
            fixed (byte* first = heights)
            {
                if (heights.Count > 0) desc.heights = heights.Grid(first, desc.CellsX + 1);
                else desc.heights.format = heights.Raw(null).format;
                NotNull(context, nameof(context)).Check(kerf_terrain_create(context.Raw, (RawTerrainDesc*)&desc, &terrain));
            }
            return new KerfTerrain(context, terrain);
        }

        /// <summary>Replaces the samples from `column` and `row` on, with rows of `columns`.</summary>
        public void SetHeights(int column, int row, int columns, KerfStream heights)
        {
            fixed (byte* first = heights)
            {
                var grid = heights.Grid(first, columns);
                Check(kerf_terrain_set_heights(Raw, (uint)column, (uint)row, &grid));
            }
        }

        /// <summary>Makes each cell from `column` and `row` on a hole where `holes` is not zero; or, inverted, where it is.</summary>
        public void SetHoles(int column, int row, int columns, KerfStream holes, bool inverted = false)
        {
            fixed (byte* first = holes)
            {
                var grid = holes.Grid(first, columns);
                Check(kerf_terrain_set_holes(Raw, (uint)column, (uint)row, &grid, inverted ? 1u : 0u));
            }
        }

        public void ReadHeights(KerfRect rect, KerfBuffer heights)
        {
            fixed (byte* first = heights)
            {
                var raw = heights.Raw(first);
                Check(kerf_terrain_read_heights(Raw, (RawRect*)&rect, &raw));
            }
        }

        /// <summary>The surface at (x, z), unless that is a hole or beyond the border.</summary>
        public bool GetSurface(double x, double z, out KerfHit hit)
        {
            fixed (KerfHit* result = &hit) Check(kerf_terrain_get_surface(Raw, x, z, (RawHit*)result));
            return hit.IsHit;
        }

        /// <summary>The ground's height at each point's X and Z, or `missing` over a hole and beyond the border.</summary>
        public void SampleHeights(ReadOnlySpan<Double3> points, Span<double> heights, double missing = 0)
        {
            KerfException.CheckRoom(heights.Length, points.Length, nameof(heights));
            fixed (Double3* first = points)
            fixed (double* result = heights)
                Check(kerf_terrain_sample_heights(Raw, (double*)first, (uint)points.Length, 0, missing, result, 0));
        }

        public bool HasLineOfSight(Double3 from, Double3 to)
        {
            uint isClear;
            Check(kerf_terrain_has_line_of_sight(Raw, &from.X, &to.X, &isClear));
            return isClear != 0;
        }

        /// <summary>A mesh of the solid cells of a rectangle, with normals and UVs.</summary>
        public KerfMesh CreateMesh(KerfRect cells, KerfWinding winding = KerfWinding.Standard)
        {
            RawMesh mesh;
            Check(kerf_terrain_create_mesh(Raw, (RawRect*)&cells, (uint)winding, &mesh));
            return new KerfMesh(Context, mesh);
        }

        private protected override int Cast(RawRay* ray, RawQueryDesc* query, RawHit* hit) => kerf_terrain_raycast(Raw, ray, query, hit);

        private protected override int CastBatch(RawRay* rays, uint count, RawQueryDesc* query, RawHit* hits) =>
            kerf_terrain_raycast_batch(Raw, rays, count, 0, query, hits, 0);
    }
}
