using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Kerf's own terrain: heights from 0 to 1 over a grid of any size, which can be turned, scaled and edited. Add a `Pickable` to pick it.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Heightfield")]
    public sealed class Heightfield : MonoBehaviour
    {
        const int ChunkCells = 64, FlatSamples = 33;

        [Tooltip("A readable texture whose red channel is the height. Without one the ground is flat.")]
        public Texture2D? heightmap;

        [Tooltip("The extent along X and Z, and the height of a sample of 1.")]
        public Vector3 size = new Vector3(100, 20, 100);

        [Tooltip("The ground's material. Its UVs span the whole field.")]
        public Material? material;

        [Tooltip("Gives the ground Mesh Colliders.")]
        public bool colliders = true;

        // These survive a script reload.
        float[] heights = Array.Empty<float>();
        byte[] holes = Array.Empty<byte>();
        int columns, rows;
        GameObject?[] chunks = Array.Empty<GameObject>();

        KerfTerrain? native;

        /// <summary>For queries in the object's own space. Edit through this component, and do not dispose it.</summary>
        public KerfTerrain Native
        {
            get
            {
                if (heights.Length == 0) LoadHeightmap();
                if (native == null || native.IsDisposed)
                {
                    native = Create(heights, columns, rows);
                    native.SetHoles(0, 0, columns - 1, holes);
                }
                return native;
            }
        }

        int ChunksAcross => (columns - 2) / ChunkCells + 1;

        /// <summary>Replaces the ground by `samples`, in rows of `sampleColumns` along X.</summary>
        public void Load(ReadOnlySpan<float> samples, int sampleColumns)
        {
            if (sampleColumns < 2 || samples.Length < 2 * sampleColumns || samples.Length % sampleColumns != 0)
                Problems.Throw($"{samples.Length} samples are no grid of {sampleColumns} columns. Give whole rows, at least 2 by 2.", this);
            var terrain = Create(samples, sampleColumns, samples.Length / sampleColumns);
            OnDestroy();
            (native, heights, columns, rows) = (terrain, samples.ToArray(), sampleColumns, samples.Length / sampleColumns);
            holes = new byte[(columns - 1) * (rows - 1)];
            chunks = new GameObject[ChunksAcross * ((rows - 2) / ChunkCells + 1)];
            Remesh(0, 0, columns, rows);
            if (TryGetComponent(out Pickable pickable)) pickable.Refresh();
        }

        /// <summary>Replaces the samples from (x, z) on, with rows of `width`.</summary>
        public void SetHeights(int x, int z, int width, ReadOnlySpan<float> samples)
        {
            Picker.FinishJobs();
            Native.SetHeights(x, z, width, KerfStream.Floats(samples));
            for (int row = 0; row < samples.Length / width; row++) samples.Slice(row * width, width).CopyTo(heights.AsSpan((z + row) * columns + x));
            Remesh(x, z, width, samples.Length / width);
        }

        /// <summary>Makes each cell from (x, z) on a hole or solid, in rows of `width`.</summary>
        public void SetHoles(int x, int z, int width, ReadOnlySpan<bool> isHole)
        {
            Picker.FinishJobs();
            Native.SetHoles(x, z, width, KerfStream.Of(isHole, KerfFormat.U8));
            for (int i = 0; i < isHole.Length; i++) holes[(z + i / width) * (columns - 1) + x + i % width] = (byte)(isHole[i] ? 1 : 0);
            Remesh(x, z, width, isHole.Length / width);
        }

        /// <summary>The ground above or below a point of the world, unless that is over a hole or beyond the border.</summary>
        public bool TryGetGround(Vector3 point, out Vector3 ground)
        {
            var local = transform.InverseTransformPoint(point);
            bool isSolid = Native.GetSurface(local.x, local.z, out var hit);
            ground = isSolid ? transform.TransformPoint(hit.Point.ToUnity()) : default;
            return isSolid;
        }

        KerfTerrain Create(ReadOnlySpan<float> samples, int sampleColumns, int sampleRows)
        {
            var desc = KerfTerrainDesc.Default;
            (desc.CellsX, desc.CellsZ, desc.HeightScale) = (sampleColumns - 1, sampleRows - 1, size.y);
            desc.CellSize = new Double2((double)size.x / desc.CellsX, (double)size.z / desc.CellsZ);
            return KerfTerrain.Create(KerfRuntime.Context, desc, KerfStream.Floats(samples));
        }

        void LoadHeightmap()
        {
            if (heightmap == null)
            {
                Load(new float[FlatSamples * FlatSamples], FlatSamples);
                return;
            }
            if (!heightmap.isReadable) Problems.Throw($"The texture '{heightmap.name}' is not readable. Switch on Read/Write in its import settings.", this);
            Load(Array.ConvertAll(heightmap.GetPixels(), pixel => pixel.r), heightmap.width);
        }

        /// <summary>A sample bears on the normals of cells up to two away.</summary>
        void Remesh(int x, int z, int width, int depth)
        {
            for (int i = 0; i < chunks.Length; i++)
            {
                int left = i % ChunksAcross * ChunkCells, near = i / ChunksAcross * ChunkCells;
                var cells = new KerfRect(left, near, Math.Min(ChunkCells, columns - 1 - left), Math.Min(ChunkCells, rows - 1 - near));
                if (left > x + width || near > z + depth || left + cells.Columns < x - 1 || near + cells.Rows < z - 1) continue;
                using var mesh = Native.CreateMesh(cells);
                Surface.Show(ref chunks[i], gameObject, "Ground", mesh, material, colliders);
            }
        }

        void Start()
        {
            try
            {
                if (heights.Length == 0) LoadHeightmap();
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, this);
            }
        }

        void OnDestroy()
        {
            native?.Dispose();
            foreach (var chunk in chunks) Objects.Destroy(chunk);
        }

        void OnDrawGizmosSelected()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.green);
            Gizmos.DrawWireCube(size / 2, size);
        }
    }
}
