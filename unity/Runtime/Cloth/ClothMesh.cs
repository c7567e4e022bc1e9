using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A Unity mesh at its size in the world, since a cloth's space has no scale.</summary>
    sealed class ClothMesh : IDisposable
    {
        public readonly KerfMesh Native;
        public readonly ClothLook Look;
        public readonly Color[] Colors;
        public readonly int[] Indices;

        public ClothMesh(Mesh mesh, Vector3 scale, Material[] materials)
        {
            var (indices, slots) = (new List<int>(), new List<int>());
            for (int slot = 0; slot < mesh.subMeshCount; slot++)
            {
                indices.AddRange(mesh.GetTriangles(slot));
                while (3 * slots.Count < indices.Count) slots.Add(Math.Max(0, Math.Min(slot, materials.Length - 1)));
            }
            Indices = indices.ToArray();
            bool isMirrored = scale.x * scale.y * scale.z < 0;
            if (isMirrored)
            {
                for (int i = 0; i < Indices.Length; i += 3) (Indices[i + 1], Indices[i + 2]) = (Indices[i + 2], Indices[i + 1]);
            }

            var (uv, secondUv, extras) = (mesh.uv, mesh.uv2, new ClothLook.Vertex[mesh.vertexCount]);
            Colors = mesh.colors;
            if (uv.Length == 0) uv = new Vector2[extras.Length];
            for (int i = 0; i < extras.Length; i++)
                extras[i] = new ClothLook.Vertex { Color = Colors.Length > 0 ? Colors[i] : Color.white, Uv = uv[i], SecondUv = secondUv.Length > 0 ? secondUv[i] : uv[i] };
            Look = new ClothLook(extras, slots.ToArray(), materials.Length > 0 ? materials : new Material?[1]);

            var positions = Array.ConvertAll(mesh.vertices, position => Vector3.Scale(position, scale));
            var normals = Array.ConvertAll(mesh.normals, normal => new Vector3(normal.x / scale.x, normal.y / scale.y, normal.z / scale.z).normalized);
            var vertices = new KerfVertices().With<Vector3>(positions, KerfField.Position()).With<Vector2>(uv, KerfField.Uv());
            if (normals.Length > 0) vertices = vertices.With<Vector3>(normals, KerfField.Normal());
            // A detailed mesh can only give back tangents that it has.
            var tangents = mesh.tangents.Length > 0 ? mesh.tangents : Array.ConvertAll(positions, _ => new Vector4(1, 0, 0, 1));
            for (int i = 0; i < tangents.Length; i++)
            {
                var along = Vector3.Scale(new Vector3(tangents[i].x, tangents[i].y, tangents[i].z), scale).normalized;
                tangents[i] = new Vector4(along.x, along.y, along.z, isMirrored ? -tangents[i].w : tangents[i].w);
            }
            vertices = vertices.With<Vector4>(tangents, KerfField.Tangent());
            Native = KerfMesh.Create(KerfRuntime.Context, vertices, Indices);
        }

        public void Dispose() => Native.Dispose();
    }
}
