using System;
using System.Linq;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>What a cloth does not simulate, by the numbers of its original vertices and triangles. It never changes.</summary>
    sealed class ClothLook
    {
        public readonly Vertex[] Vertices;

        /// <summary>For each triangle, its place in `Materials`.</summary>
        public readonly int[] Slots;
        public readonly Material?[] Materials;

        public ClothLook(Vertex[] vertices, int[] slots, Material?[] materials) => (Vertices, Slots, Materials) = (vertices, slots, materials);

        /// <summary>This look with another's numbered after it.</summary>
        public ClothLook Followed(ClothLook other)
        {
            var materials = Materials.Union(other.Materials).ToArray();
            int[] Renumbered(ClothLook look) => Array.ConvertAll(look.Slots, slot => Array.IndexOf(materials, look.Materials[slot]));
            return new ClothLook(Vertices.Concat(other.Vertices).ToArray(), Renumbered(this).Concat(Renumbered(other)).ToArray(), materials);
        }

        public struct Vertex
        {
            public Color32 Color;
            public Vector2 Uv, SecondUv;
        }
    }
}
