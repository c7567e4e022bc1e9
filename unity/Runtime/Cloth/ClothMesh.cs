using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace Kerf.Unity
{
    /// <summary>A Unity mesh at its size in the world, since a cloth's space has no scale. It never changes.</summary>
    sealed class ClothMesh
    {
        public static readonly KerfField[] MovingFields = { KerfField.Position(), KerfField.Normal(12), KerfField.Tangent(24) };

        /// <summary>Each vertex's own number, by which a cloth's vertices find their colours and UVs.</summary>
        public static readonly KerfField[] OriginFields = { new KerfField(KerfAttribute.Label, 1, 0, KerfFormat.I32) };

        const int UvSets = 8;

        public readonly Moving[] Rest;
        public readonly Color32[] Colors;

        /// <summary>Each set with its count of components. That is zero, and it is empty, if the mesh lacks it.</summary>
        public readonly (Vector4[] Values, int Size)[] Uvs = new (Vector4[], int)[UvSets];

        public readonly KerfSection[] Sections;

        /// <summary>One for each section.</summary>
        public readonly Material?[] Materials;

        readonly int[] indices;
        readonly bool hasNormals;

        public ClothMesh(Mesh mesh, Matrix4x4 toCloth, Material[] materials)
        {
            var (positions, normals, tangents) = (mesh.vertices, mesh.normals, mesh.tangents);
            using (var snapshot = Mesh.AcquireReadOnlyMeshData(mesh))
            using (var finest = MeshTransfer.Create(snapshot[0], new KerfVertices().With<Vector3>(positions, KerfField.Position())))
            {
                finest.ReadIndices(indices = new int[finest.Info.IndexCount]);
                finest.GetSections(Sections = new KerfSection[finest.Info.SectionCount]);
            }
            Materials = Array.ConvertAll(Sections, section => materials.Length == 0 ? null : materials[Math.Min(section.Material, materials.Length - 1)]);

            bool isMirrored = toCloth.ToKerf().Axes.Determinant < 0;
            for (int i = 0; i < indices.Length && isMirrored; i += 3) (indices[i + 1], indices[i + 2]) = (indices[i + 2], indices[i + 1]);

            var (colors, uvs, forNormals) = (mesh.colors, new List<Vector4>(), toCloth.inverse.transpose);
            for (int set = 0; set < UvSets; set++)
            {
                mesh.GetUVs(set, uvs);
                Uvs[set] = (uvs.ToArray(), uvs.Count == 0 ? 0 : mesh.GetVertexAttributeDimension(VertexAttribute.TexCoord0 + set));
            }
            (Rest, Colors, hasNormals) = (new Moving[positions.Length], new Color32[positions.Length], normals.Length > 0);
            for (int i = 0; i < positions.Length; i++)
            {
                // A detailed mesh can only give back tangents that it has.
                var tangent = tangents.Length > 0 ? tangents[i] : new Vector4(1, 0, 0, 1);
                var along = toCloth.MultiplyVector(new Vector3(tangent.x, tangent.y, tangent.z)).normalized;
                Rest[i].Position = toCloth.MultiplyPoint3x4(positions[i]);
                Rest[i].Normal = hasNormals ? forNormals.MultiplyVector(normals[i]).normalized : Vector3.zero;
                Rest[i].Tangent = new Vector4(along.x, along.y, along.z, isMirrored ? -tangent.w : tangent.w);
                Colors[i] = colors.Length > 0 ? colors[i] : Color.white;
            }
        }

        /// <summary>One mesh with another's vertices, triangles and sections numbered after it.</summary>
        public ClothMesh(ClothMesh first, ClothMesh second)
        {
            (Rest, Colors, hasNormals) = (first.Rest.Concat(second.Rest).ToArray(), first.Colors.Concat(second.Colors).ToArray(), first.hasNormals && second.hasNormals);
            for (int set = 0; set < UvSets; set++)
            {
                int size = Math.Max(first.Uvs[set].Size, second.Uvs[set].Size);
                Uvs[set] = (size == 0 ? Array.Empty<Vector4>() : first.UvsOrZeros(set).Concat(second.UvsOrZeros(set)).ToArray(), size);
            }
            indices = first.indices.Concat(second.indices.Select(index => index + first.Rest.Length)).ToArray();
            Materials = first.Materials.Concat(second.Materials).ToArray();
            Sections = first.Sections.Concat(second.Sections).ToArray();
            for (int i = first.Sections.Length; i < Sections.Length; i++) Sections[i].FirstIndex += first.indices.Length;
        }

        public int TriangleCount => indices.Length / 3;

        /// <summary>The highest vertex.</summary>
        public int Top => indices.Aggregate((best, each) => Rest[each].Position.y > Rest[best].Position.y ? each : best);

        public KerfMesh CreateNative(SkinWeights skin = default)
        {
            var moving = hasNormals ? MovingFields : new[] { MovingFields[0], MovingFields[2] };
            var vertices = new KerfVertices().With<Moving>(Rest, moving).With<Vector4>(UvsOrZeros(0), KerfField.Uv()).With<int>(Enumerable.Range(0, Rest.Length).ToArray(), OriginFields);
            return KerfMesh.Create(KerfRuntime.Context, skin.AddTo(vertices), indices, Sections);
        }

        Vector4[] UvsOrZeros(int set) => Uvs[set].Size > 0 ? Uvs[set].Values : new Vector4[Rest.Length];

        [StructLayout(LayoutKind.Sequential)]
        public struct Moving
        {
            public Vector3 Position, Normal;
            public Vector4 Tangent;
        }
    }
}
