using System;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public enum WindZoneMode { Directional, Spherical }

    public class WindZone : Component
    {
        public WindZoneMode mode { get; set; }
        public float radius { get; set; } = 20;
        public float windMain { get; set; } = 1;
        public float windTurbulence { get; set; } = 1;
        public float windPulseMagnitude { get; set; } = 0.5f;
        public float windPulseFrequency { get; set; } = 0.01f;
    }

    public class Texture : Object
    {
        public virtual int width { get; set; }
        public virtual bool isReadable => true;
    }

    public sealed class Texture2D : Texture
    {
        Color[] pixels;
        bool canRead = true;

        public Texture2D(int width, int height) => this.width = width;

        public override bool isReadable => canRead;

        public void SetPixels(Color[] colors) => pixels = colors;
        public Color[] GetPixels() => canRead ? pixels : throw new InvalidOperationException("the texture is not readable");
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) => canRead &= !makeNoLongerReadable;
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    /// <summary>Its grids are indexed [z, x].</summary>
    public sealed class TerrainData : Object
    {
        float[,] heights;
        bool[,] isHole;

        public static string HolesTextureName => "holes";
        public Vector3 size { get; set; }

        public int heightmapResolution
        {
            get => heights.GetLength(0);
            set => (heights, isHole) = (new float[value, value], new bool[value - 1, value - 1]);
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Fill(new float[height, width], (z, x) => heights[yBase + z, xBase + x]);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Fill(new bool[height, width], (z, x) => !isHole[yBase + z, xBase + x]);

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            Fill(heights, (z, x) => this.heights[yBase + z, xBase + x] = heights[z, x]);
            TerrainCallbacks.Announce(this, null, new RectInt(xBase, yBase, heights.GetLength(1), heights.GetLength(0)));
        }

        public void SetHoles(int xBase, int yBase, bool[,] holes)
        {
            Fill(holes, (z, x) => !(isHole[yBase + z, xBase + x] = !holes[z, x]));
            TerrainCallbacks.Announce(this, HolesTextureName, new RectInt(xBase, yBase, holes.GetLength(1), holes.GetLength(0)));
        }

        static T[,] Fill<T>(T[,] grid, Func<int, int, T> value)
        {
            for (int i = 0, width = grid.GetLength(1); i < grid.Length; i++) grid[i / width, i % width] = value(i / width, i % width);
            return grid;
        }
    }

    public static class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);

        public delegate void TextureChangedCallback(Terrain terrain, string textureName, RectInt texelRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;

        public static event TextureChangedCallback textureChanged;

        internal static void Announce(TerrainData data, string texture, RectInt region)
        {
            foreach (var terrain in Engine.Objects.OfType<Terrain>().Where(terrain => terrain.terrainData == data).ToArray())
            {
                if (texture == null) heightmapChanged?.Invoke(terrain, region, true);
                else textureChanged?.Invoke(terrain, texture, region, true);
            }
        }
    }
}
