using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Native copies of Unity's terrains, which follow edits of their heights and holes.</summary>
    static class UnityTerrains
    {
        static readonly SharedCopy.Table<TerrainData, Copy> copies = new SharedCopy.Table<TerrainData, Copy>(data => new Copy(data));

        public static Copy Acquire(TerrainData? data)
        {
            if (data == null) Problems.Throw("The terrain has no Terrain Data. Assign one.");
            StopListening();
            TerrainCallbacks.heightmapChanged += OnHeightsChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
            return copies.Acquire(data!);
        }

        public static void StopListening()
        {
            TerrainCallbacks.heightmapChanged -= OnHeightsChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
        }

        /// <summary>A terrain ignores its rotation and its scale.</summary>
        public static Matrix4x4 MatrixOf(Transform terrain) => Matrix4x4.Translate(terrain.position);

        static void OnHeightsChanged(Terrain terrain, RectInt region, bool isSynced)
        {
            if (isSynced) copies.Find(terrain.terrainData)?.ReadHeights(region);
        }

        static void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool isSynced)
        {
            if (isSynced && texture == TerrainData.HolesTextureName) copies.Find(terrain.terrainData)?.ReadHoles(region);
        }

        public sealed class Copy : SharedCopy
        {
            public readonly KerfTerrain Native;
            readonly TerrainData data;
            readonly Vector3 size;
            readonly int cells;

            public Copy(TerrainData data)
            {
                (this.data, size, cells) = (data, data.size, data.heightmapResolution - 1);
                var desc = KerfTerrainDesc.Default;
                (desc.CellsX, desc.CellsZ, desc.HeightScale) = (cells, cells, size.y);
                desc.CellSize = new Double2((double)size.x / cells, (double)size.z / cells);
                Native = KerfTerrain.Create(KerfRuntime.Context, desc, KerfStream.Floats(Rows(data.GetHeights(0, 0, cells + 1, cells + 1))));
                ReadHoles(new RectInt(0, 0, cells, cells));
            }

            public override bool IsCurrent => !Native.IsDisposed && data != null && data.size.Equals(size) && data.heightmapResolution == cells + 1;

            public void ReadHeights(RectInt region)
            {
                if (!Clip(ref region, cells + 1)) return;
                var heights = data.GetHeights(region.x, region.y, region.width, region.height);
                Native.SetHeights(region.x, region.y, region.width, KerfStream.Floats(Rows(heights)));
            }

            public void ReadHoles(RectInt region)
            {
                if (!Clip(ref region, cells)) return;
                var isSolid = data.GetHoles(region.x, region.y, region.width, region.height);
                Native.SetHoles(region.x, region.y, region.width, KerfStream.Of(Rows(isSolid), KerfFormat.U8), inverted: true);
            }

            protected override void Dispose() => Native.Dispose();

            static ReadOnlySpan<T> Rows<T>(T[,] grid) => MemoryMarshal.CreateReadOnlySpan(ref grid[0, 0], grid.Length);

            /// <summary>Also waits for the jobs that read the terrain.</summary>
            static bool Clip(ref RectInt region, int limit)
            {
                Picker.FinishJobs();
                int x = Math.Max(region.x, 0), y = Math.Max(region.y, 0);
                region = new RectInt(x, y, Math.Min(region.x + region.width, limit) - x, Math.Min(region.y + region.height, limit) - y);
                return region.width > 0 && region.height > 0;
            }
        }
    }
}
