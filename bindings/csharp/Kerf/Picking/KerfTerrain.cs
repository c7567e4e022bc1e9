using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>A grid of heights along X and Z, with Y up. Samples and cells come row after row, a row along X.</summary>
    public sealed unsafe class KerfTerrain : KerfRayTarget
    {
        internal KerfTerrain(KerfContext context, RawTerrain raw) : base(context, raw.id) { }

        /// <summary>For raw calls. Keep this object alive while you use it.</summary>
        public RawTerrain Raw => new RawTerrain { id = Id };

        public KerfTerrainInfo Info
        {
            get
            {
                var info = KerfTerrainInfo.Sized;
                Check(kerf_terrain_get_info(Raw, (RawTerrainInfo*)&info));
                return info;
            }
        }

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

        /// <summary>Replaces the samples from (x, z) on, with rows of `columns`.</summary>
        public void SetHeights(int x, int z, int columns, KerfStream heights)
        {
            fixed (byte* first = heights)
            {
                var grid = heights.Grid(first, columns);
                Check(kerf_terrain_set_heights(Raw, (uint)x, (uint)z, &grid));
            }
        }

        /// <summary>Makes each cell from (x, z) on a hole where `holes` is not zero; or, inverted, where it is.</summary>
        public void SetHoles(int x, int z, int columns, KerfStream holes, bool inverted = false)
        {
            fixed (byte* first = holes)
            {
                var grid = holes.Grid(first, columns);
                Check(kerf_terrain_set_holes(Raw, (uint)x, (uint)z, &grid, inverted ? 1u : 0u));
            }
        }

        public void ReadHeights(KerfRect samples, KerfBuffer heights)
        {
            fixed (byte* first = heights)
            {
                var raw = heights.Raw(first);
                Check(kerf_terrain_read_heights(Raw, (RawRect*)&samples, &raw));
            }
        }

        /// <summary>The surface at (x, z), unless that is a hole or beyond the border.</summary>
        public bool GetSurface(double x, double z, out KerfHit hit)
        {
            fixed (KerfHit* result = &hit) Check(kerf_terrain_get_surface(Raw, x, z, (RawHit*)result));
            return hit.IsHit;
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

        private protected override int Destroy(ulong id) => kerf_terrain_destroy(new RawTerrain { id = id });
    }

    public partial struct KerfRect
    {
        public KerfRect(int x, int z, int columns, int rows) => (X, Z, Columns, Rows) = (x, z, columns, rows);
    }
}
