using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Kerf.Unity
{
    /// <summary>Draws a cloth, or a detailed mesh that follows it, through a Unity mesh.</summary>
    sealed class ClothView : IDisposable
    {
        static readonly List<Material> followed = new List<Material>();

        static readonly VertexAttributeDescriptor[] attributes =
        {
            new VertexAttributeDescriptor(VertexAttribute.Position),
            new VertexAttributeDescriptor(VertexAttribute.Normal),
            new VertexAttributeDescriptor(VertexAttribute.Tangent, dimension: 4),
            new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4, 1),
        };

        readonly KerfCloth cloth;
        readonly KerfClothDetail? detail;
        readonly int sides, ownSections;
        ClothMesh source;
        KerfMesh? native;
        Material?[] materials;

        ClothMesh.Moving[] vertices = Array.Empty<ClothMesh.Moving>();
        int[] indices = Array.Empty<int>();

        /// <summary>For each vertex of one side, its vertex in `source`.</summary>
        int[] origins = Array.Empty<int>();

        /// <summary>Where each section's indices lie, and without a detailed mesh its vertices, from `BaseVertex` on.</summary>
        KerfSection[] sections = Array.Empty<KerfSection>();

        KerfClothInfo info;
        ulong? readVersion;
        Bounds bounds;
        bool isStale, isReshaped;

        /// <summary>`source` is what `detail` was made from, or else the cloth. It takes over `detail`.</summary>
        public ClothView(KerfCloth cloth, ClothMesh source, KerfClothDetail? detail, bool isDoubleSided)
        {
            (this.cloth, this.source, this.detail, sides) = (cloth, source, detail, isDoubleSided ? 2 : 1);
            (materials, ownSections) = ((Material?[])source.Materials.Clone(), source.Sections.Length);
            if (detail == null) native = source.CreateNative();
        }

        /// <summary>Set whenever it shows a new topology.</summary>
        public bool HasChanged { get; set; }

        /// <summary>Reads the topology again. Without a detailed mesh, `merged` is what the cloth is now made from.</summary>
        public void Invalidate(ClothMesh? merged = null)
        {
            readVersion = null;
            if (merged == null || detail != null || merged == source) return;
            native!.Dispose();
            (source, native, materials) = (merged, merged.CreateNative(), (Material?[])merged.Materials.Clone());
        }

        /// <summary>Takes the vertices from the cloth. It runs on any thread.</summary>
        public void Read(bool onlyIfMoved, bool isCulled = false)
        {
            bool wasAsleep = info.IsAsleep;
            info = cloth.Info;
            if (readVersion != info.TopologyVersion) ReadTopology();
            else if (isCulled || (onlyIfMoved && wasAsleep && info.IsAsleep)) return;

            int count = origins.Length;
            bounds = info.Bounds.ToUnity();
            if (detail != null)
            {
                detail.ReadVertices<ClothMesh.Moving>(vertices.AsSpan(0, count), ClothMesh.MovingFields);
                for (int i = 0; i < count; i++) bounds.Encapsulate(vertices[i].Position);
            }
            for (int i = 0; i < sections.Length && detail == null; i++)
                cloth.ReadSection<ClothMesh.Moving>(native!, i, vertices.AsSpan(sections[i].BaseVertex, count - sections[i].BaseVertex), ClothMesh.MovingFields);
            for (int i = count; i < vertices.Length; i++)
            {
                vertices[i] = vertices[i - count];
                (vertices[i].Normal, vertices[i].Tangent.w) = (-vertices[i].Normal, -vertices[i].Tangent.w);
            }
            isStale = true;
        }

        /// <summary>Gives Unity what `Read` took.</summary>
        public void Show(Renderer renderer, Mesh mesh)
        {
            if (!isStale) return;
            if (isReshaped) Reshape(renderer, mesh);
            else mesh.SetVertexBufferData(vertices, 0, 0, vertices.Length, 0, MeshTransfer.Trusted);
            (mesh.bounds, isStale, isReshaped) = (bounds, false, false);
        }

        /// <summary>Takes on materials that a script has given `model`. Those of merged cloths stay.</summary>
        public void FollowMaterials(Renderer renderer, Renderer model)
        {
            model.GetSharedMaterials(followed);
            bool isSame = true;
            for (int i = 0; i < ownSections && followed.Count > 0; i++)
            {
                var wanted = followed[Math.Min(i, followed.Count - 1)];
                (isSame, materials[i]) = (isSame && ReferenceEquals(materials[i], wanted), wanted);
            }
            if (!isSame) renderer.sharedMaterials = materials!;
            followed.Clear();
        }

        public void Dispose()
        {
            detail?.Dispose();
            native?.Dispose();
        }

        void ReadTopology()
        {
            if (detail != null) ReadDetail(detail);
            else ReadSections(native!);
            (vertices, readVersion, isReshaped) = (new ClothMesh.Moving[sides * origins.Length], info.TopologyVersion, true);
        }

        void ReadDetail(KerfClothDetail drawn)
        {
            var counts = drawn.FollowCuts();
            drawn.ReadOrigins(origins = new int[counts.VertexCount]);
            drawn.ReadIndices(indices = new int[counts.IndexCount]);
            sections = source.Sections;
        }

        void ReadSections(KerfMesh mesh)
        {
            sections = new KerfSection[source.Sections.Length];
            int vertexCount = 0, indexCount = 0;
            for (int i = 0; i < sections.Length; i++)
            {
                var size = cloth.GetSectionInfo(mesh, i);
                sections[i] = new KerfSection { BaseVertex = vertexCount, FirstIndex = indexCount, IndexCount = size.IndexCount };
                (vertexCount, indexCount) = (vertexCount + size.VertexCount, indexCount + size.IndexCount);
            }
            (origins, indices) = (new int[vertexCount], new int[indexCount]);
            for (int i = 0; i < sections.Length; i++)
            {
                var corners = KerfBuffer.Of(indices.AsSpan(sections[i].FirstIndex), KerfFormat.I32);
                cloth.ReadSection<int>(mesh, i, origins.AsSpan(sections[i].BaseVertex), ClothMesh.OriginFields, corners);
            }
        }

        /// <summary>Lays the mesh out. These have streams of their own, since a step leaves them as they are.</summary>
        void WriteColorsAndUvs(Mesh mesh)
        {
            var (layout, width) = (new List<VertexAttributeDescriptor>(attributes), 0);
            for (int set = 0; set < source.Uvs.Length; set++)
            {
                int size = source.Uvs[set].Size;
                if (size > 0) layout.Add(new VertexAttributeDescriptor(VertexAttribute.TexCoord0 + set, dimension: size, stream: 2));
                width += size;
            }
            var (colors, uvs, at) = (Array.ConvertAll(origins, origin => source.Colors[origin]), new float[width * origins.Length], 0);
            foreach (int origin in origins)
            {
                foreach (var (values, size) in source.Uvs)
                {
                    for (int i = 0; i < size; i++) uvs[at++] = values[origin][i];
                }
            }
            mesh.SetVertexBufferParams(vertices.Length, layout.ToArray());
            for (int side = 0; side < sides; side++)
            {
                mesh.SetVertexBufferData(colors, 0, side * colors.Length, colors.Length, 1, MeshTransfer.Trusted);
                if (width > 0) mesh.SetVertexBufferData(uvs, 0, side * uvs.Length, uvs.Length, 2, MeshTransfer.Trusted);
            }
        }

        void Reshape(Renderer renderer, Mesh mesh)
        {
            HasChanged = true;
            mesh.Clear();
            WriteColorsAndUvs(mesh);
            mesh.SetVertexBufferData(vertices, 0, 0, vertices.Length, 0, MeshTransfer.Trusted);
            (mesh.indexFormat, mesh.subMeshCount) = (MeshTransfer.IndexFormatFor(vertices.Length), sections.Length);

            var corners = new List<int>(sides * indices.Length);
            for (int slot = 0; slot < sections.Length; slot++)
            {
                corners.Clear();
                var section = sections[slot];
                for (int i = section.FirstIndex; i < section.FirstIndex + section.IndexCount; i += 3)
                {
                    for (int corner = 0; corner < 3; corner++) corners.Add(section.BaseVertex + indices[i + corner]);
                    for (int corner = 2; corner >= 0 && sides == 2; corner--) corners.Add(section.BaseVertex + indices[i + corner] + origins.Length);
                }
                mesh.SetTriangles(corners, slot, false);
            }
            renderer.sharedMaterials = materials!;
        }
    }
}
