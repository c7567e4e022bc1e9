using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace Kerf.Unity
{
    /// <summary>Draws a cloth, or a detailed mesh that follows it, through a Unity mesh.</summary>
    sealed class ClothView : IDisposable
    {
        static readonly KerfField[] movingFields = { KerfField.Position(), KerfField.Normal(12), KerfField.Tangent(24) };

        static readonly VertexAttributeDescriptor[] attributes =
        {
            new VertexAttributeDescriptor(VertexAttribute.Position),
            new VertexAttributeDescriptor(VertexAttribute.Normal),
            new VertexAttributeDescriptor(VertexAttribute.Tangent, dimension: 4),
            new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4, 1),
            new VertexAttributeDescriptor(VertexAttribute.TexCoord0, dimension: 2, stream: 1),
            new VertexAttributeDescriptor(VertexAttribute.TexCoord1, dimension: 2, stream: 1),
        };

        readonly KerfCloth cloth;
        readonly Renderer renderer;
        readonly Mesh mesh;
        readonly int sides;
        readonly ClothMesh? detailMesh;
        readonly KerfClothDetail? detail;
        MovingVertex[] vertices = Array.Empty<MovingVertex>();
        ClothLook look;
        KerfClothInfo info;
        ulong? shownVersion;
        Bounds bounds;
        bool isStale;

        public ClothView(KerfCloth cloth, ClothLook look, ClothMesh? detailMesh, GameObject target, bool isDoubleSided)
        {
            (this.cloth, this.look, this.detailMesh, sides) = (cloth, look, detailMesh, isDoubleSided ? 2 : 1);
            (renderer, mesh) = (target.GetComponent<Renderer>(), target.GetComponent<MeshFilter>().sharedMesh);
            if (detailMesh != null) detail = KerfClothDetail.Create(cloth, detailMesh.Native);
        }

        /// <summary>Set whenever it shows a new topology.</summary>
        public bool HasChanged { get; set; }

        public ClothLook Look
        {
            get => look;
            set => (look, shownVersion) = (value, null);
        }

        /// <summary>Takes the vertices from the cloth. It runs on any thread.</summary>
        public void Read(bool onlyIfMoved)
        {
            bool wasAsleep = info.IsAsleep;
            info = cloth.Info;
            if (onlyIfMoved && wasAsleep && info.IsAsleep && shownVersion == info.TopologyVersion) return;
            int count = detailMesh?.Look.Vertices.Length ?? info.VertexCount;
            if (vertices.Length != sides * count) vertices = new MovingVertex[sides * count];
            ((KerfVertexSource?)detail ?? cloth).ReadVertices<MovingVertex>(vertices.AsSpan(0, count), movingFields);
            bounds = info.Bounds.ToUnity();
            for (int i = 0; i < count && detail != null; i++) bounds.Encapsulate(vertices[i].Position);
            for (int i = count; i < vertices.Length; i++)
            {
                vertices[i] = vertices[i - count];
                (vertices[i].Normal, vertices[i].Tangent.w) = (-vertices[i].Normal, -vertices[i].Tangent.w);
            }
            isStale = true;
        }

        /// <summary>Gives Unity what `Read` took.</summary>
        public void Show()
        {
            if (!isStale || mesh == null) return;
            if (shownVersion != info.TopologyVersion) Rebuild();
            mesh.SetVertexBufferData(vertices, 0, 0, vertices.Length, 0, MeshTransfer.Trusted);
            mesh.bounds = bounds;
            (shownVersion, isStale) = (info.TopologyVersion, false);
        }

        public void Dispose() => detail?.Dispose();

        void Rebuild()
        {
            var shown = detailMesh?.Look ?? look;
            var (extras, indices, slots) = detailMesh != null ? (shown.Vertices, detailMesh.Indices, shown.Slots) : ReadTopology();
            HasChanged = true;
            mesh.Clear();
            mesh.SetVertexBufferParams(vertices.Length, attributes);
            for (int side = 0; side < sides; side++) mesh.SetVertexBufferData(extras, 0, side * extras.Length, extras.Length, 1, MeshTransfer.Trusted);
            mesh.SetVertexBufferData(vertices, 0, 0, vertices.Length, 0, MeshTransfer.Trusted);
            mesh.indexFormat = MeshTransfer.IndexFormatFor(vertices.Length);
            mesh.subMeshCount = shown.Materials.Length;
            var corners = new List<int>(sides * indices.Length);
            for (int slot = 0; slot < shown.Materials.Length; slot++)
            {
                corners.Clear();
                for (int i = 0; i < indices.Length; i += 3)
                {
                    if (slots[i / 3] != slot || indices[i] == indices[i + 1]) continue;
                    for (int corner = 0; corner < 3; corner++) corners.Add(indices[i + corner]);
                    for (int corner = 2; corner >= 0 && sides == 2; corner--) corners.Add(indices[i + corner] + extras.Length);
                }
                mesh.SetTriangles(corners, slot, false);
            }
            renderer.sharedMaterials = shown.Materials!;
        }

        (ClothLook.Vertex[] Extras, int[] Indices, int[] Slots) ReadTopology()
        {
            var (vertexOrigins, indices, triangleOrigins) = (new int[info.VertexCount], new int[info.IndexCount], new int[info.IndexCount / 3]);
            cloth.ReadData(KerfClothData.VertexOrigins, vertexOrigins);
            cloth.ReadData(KerfClothData.TriangleOrigins, triangleOrigins);
            cloth.ReadIndices(indices);
            // A state that was saved from another cloth has origins that this look lacks.
            return (
                Array.ConvertAll(vertexOrigins, origin => origin < look.Vertices.Length ? look.Vertices[origin] : default),
                indices,
                Array.ConvertAll(triangleOrigins, origin => origin < look.Slots.Length ? look.Slots[origin] : 0));
        }

        [StructLayout(LayoutKind.Sequential)]
        struct MovingVertex
        {
            public Vector3 Position, Normal;
            public Vector4 Tangent;
        }
    }
}
