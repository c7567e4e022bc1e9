using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using StandIns;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public enum MeshTopology { Triangles, Quads, Lines }

    public struct BoneWeight
    {
        public float weight0 { get; set; }
        public float weight1 { get; set; }
        public float weight2 { get; set; }
        public float weight3 { get; set; }
        public int boneIndex0 { get; set; }
        public int boneIndex1 { get; set; }
        public int boneIndex2 { get; set; }
        public int boneIndex3 { get; set; }
    }

    public struct BoneWeight1
    {
        public float weight { get; set; }
        public int boneIndex { get; set; }
    }

#if UNITY_6000_2_OR_NEWER
    public struct MeshLodRange
    {
        public MeshLodRange(uint indexStart, uint indexCount) => (this.indexStart, this.indexCount) = (indexStart, indexCount);

        public uint indexStart { get; }
        public uint indexCount { get; }
    }
#endif

    public sealed class Mesh : Object
    {
        internal MeshStore Store = new MeshStore();

        /// <summary>Each frame holds only the vertices that it moves.</summary>
        internal readonly List<(string Name, List<(float Weight, List<(int Vertex, Vector3 Offset)> Offsets)> Frames)> Shapes = new List<(string, List<(float, List<(int, Vector3)>)>)>();

        internal volatile bool IsBaked;
        Block boneCounts, influences;
        Matrix4x4[] poses = { };

        public bool isReadable { get; internal set; } = true;
        public int vertexCount => Check(Store).VertexCount;
        public int blendShapeCount => Shapes.Count;
        public Bounds bounds { get; set; }
        public Matrix4x4[] bindposes { get => (Matrix4x4[])poses.Clone(); set => poses = value; }
        public IndexFormat indexFormat { get => Store.Format; set => Open.SetIndexLayout(0, value); }
        public int subMeshCount { get => Check(Store).Parts.Length; set => Array.Resize(ref Open.Parts, value); }
        public Vector3[] normals { get => Open.Get(VertexAttribute.Normal, ToVector); set => Open.Set(VertexAttribute.Normal, value); }
        public Vector2[] uv { get => Open.Get(VertexAttribute.TexCoord0, v => new Vector2(v[0], v[1])); set => Open.Set(VertexAttribute.TexCoord0, value); }
        public Vector4[] tangents => Open.Get(VertexAttribute.Tangent, v => new Vector4(v[0], v[1], v[2], v[3]));
        public Color[] colors { get => Open.Get(VertexAttribute.Color, v => new Color(v[0], v[1], v[2], v[3])); set => Open.Set(VertexAttribute.Color, value ?? new Color[0]); }
        public int[] triangles { get => Enumerable.Range(0, subMeshCount).SelectMany(GetTriangles).ToArray(); set => SetIndices(value, MeshTopology.Triangles, 0); }

        public Vector3[] vertices
        {
            get => Open.Get(VertexAttribute.Position, ToVector);
            set
            {
                Open.Set(VertexAttribute.Position, value);
                var box = new Bounds(value.FirstOrDefault(), default);
                foreach (var point in value) box.Encapsulate(point);
                bounds = box;
            }
        }

        /// <summary>Only the four heaviest of each vertex.</summary>
        public BoneWeight[] boneWeights
        {
            get => Influences().Select(all => all.Concat(new BoneWeight1[4]).ToArray()).Select(top => new BoneWeight
            {
                weight0 = top[0].weight, weight1 = top[1].weight, weight2 = top[2].weight, weight3 = top[3].weight,
                boneIndex0 = top[0].boneIndex, boneIndex1 = top[1].boneIndex, boneIndex2 = top[2].boneIndex, boneIndex3 = top[3].boneIndex,
            }).ToArray();
            set
            {
                var rows = Array.ConvertAll(value, each => new[] { (each.boneIndex0, each.weight0), (each.boneIndex1, each.weight1), (each.boneIndex2, each.weight2), (each.boneIndex3, each.weight3) }
                    .Where(pair => pair.Item2 > 0).OrderByDescending(pair => pair.Item2).Select(pair => new BoneWeight1 { boneIndex = pair.Item1, weight = pair.Item2 }).ToArray());
                SetRows(rows);
            }
        }

#if UNITY_6000_2_OR_NEWER
        public int lodCount { get => Store.Levels.Length; set => Array.Resize(ref Store.Levels, value); }

        /// <summary>Only for the first submesh.</summary>
        public void SetLod(int submesh, int level, MeshLodRange levelRange) => Store.Levels[level] = (levelRange.indexStart, levelRange.indexCount);
#endif

        public NativeArray<byte> GetBonesPerVertex() => new NativeArray<byte>(Unpacked.boneCounts ?? new Block(0), true);
        public NativeArray<BoneWeight1> GetAllBoneWeights() => new NativeArray<BoneWeight1>(Unpacked.influences ?? new Block(0), true);

        /// <summary>It takes only what Unity does: for each vertex at least one weight, the heaviest first and none zero.</summary>
        public void SetBoneWeights(NativeArray<byte> bonesPerVertex, NativeArray<BoneWeight1> weights)
        {
            using var unmanaged = Unmanaged.Begin();
            var all = weights.Span;
            int at = 0;
            foreach (byte count in bonesPerVertex.Span)
            {
                bool isSound = count > 0 && all[at + count - 1].weight > 0;
                for (int i = 1; i < count; i++) isSound &= all[at + i - 1].weight >= all[at + i].weight;
                at += isSound ? count : throw new ArgumentException("a vertex's bone weights are missing, zero or out of order");
            }
            if (bonesPerVertex.Length != vertexCount || at != all.Length) throw new ArgumentException("the bone weights do not fit the vertices");
            bonesPerVertex.Span.CopyTo((boneCounts = new Block(vertexCount)).Bytes);
            all.CopyTo((influences = new Block(8 * at)).As<BoneWeight1>());

            // The vertex buffer holds the first four.
            var heaviest = boneWeights;
            Store.Set(VertexAttribute.BlendWeight, Array.ConvertAll(heaviest, each => new Vector4(each.weight0, each.weight1, each.weight2, each.weight3)));
            Store.Set(VertexAttribute.BlendIndices, Array.ConvertAll(heaviest, each => (each.boneIndex0, each.boneIndex1, each.boneIndex2, each.boneIndex3)), VertexAttributeFormat.UInt32);
        }

        internal IEnumerable<BoneWeight1[]> Influences()
        {
            for (int vertex = 0, at = 0; vertex < Unpacked.boneCounts?.Length; at += boneCounts.Bytes[vertex++]) yield return influences.As<BoneWeight1>().Slice(at, boneCounts.Bytes[vertex]).ToArray();
        }

        /// <summary>With the weights that were written into the vertex buffer, in the order that they have there.</summary>
        Mesh Unpacked
        {
            get
            {
                if (Check(boneCounts) != null || Store.Find(VertexAttribute.BlendWeight).dimension == 0) return this;
                var rows = Store.Get(VertexAttribute.BlendIndices, v => v.ToArray()).Zip(Store.Get(VertexAttribute.BlendWeight, v => v.ToArray()), (bones, weights) =>
                    bones.Select((bone, i) => new BoneWeight1 { boneIndex = (int)bone, weight = weights[i] }).Reverse().SkipWhile(each => each.weight == 0).Reverse().ToArray());
                SetRows(rows.ToArray());
                return this;
            }
        }

        void SetRows(BoneWeight1[][] rows)
        {
            using var counts = new NativeArray<byte>(Array.ConvertAll(rows, row => (byte)row.Length), Allocator.Temp);
            using var all = new NativeArray<BoneWeight1>(rows.SelectMany(row => row).ToArray(), Allocator.Temp);
            SetBoneWeights(counts, all);
        }

        MeshStore Open => Check(isReadable) ? Store : throw new InvalidOperationException($"the mesh '{name}' is not readable");

        public static MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new MeshDataArray(mesh.Open, true);

        public static MeshDataArray AllocateWritableMeshData(int meshCount) => new MeshDataArray(new MeshStore { Parts = new SubMeshDescriptor[0] }, false);

        public static void ApplyAndDisposeWritableMeshData(MeshDataArray data, Mesh mesh, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            (mesh.Store, mesh.IsBaked, mesh.boneCounts) = (mesh.Check(data[0].Store), false, null);
            data.Dispose();
        }

        public void Clear() => Store = new MeshStore { Format = Open.Format };
        public void MarkDynamic() { }
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
        public void RecalculateNormals() => normals = Array.ConvertAll(vertices, point => (point - bounds.center).normalized);
        /// <summary>Along U, from the last triangle at each vertex.</summary>
        public void RecalculateTangents()
        {
            using var unmanaged = Unmanaged.Begin();
            var (points, uvs, corners, along) = (vertices, uv, triangles, new Vector4[vertexCount]);
            for (int i = 0; i < corners.Length; i++)
            {
                int a = corners[i], b = corners[i - i % 3 + (i + 1) % 3], c = corners[i - i % 3 + (i + 2) % 3];
                var (first, second) = (uvs[b] - uvs[a], uvs[c] - uvs[a]);
                var u = (((points[b] - points[a]) * second.y - (points[c] - points[a]) * first.y) / (first.x * second.y - second.x * first.y)).normalized;
                if (u.sqrMagnitude > 0) along[a] = new Vector4(u.x, u.y, u.z, 1);
            }
            Open.Set(VertexAttribute.Tangent, along);
        }

        public MeshTopology GetTopology(int submesh) => Check(Store).Parts[submesh].topology;
        public int[] GetTriangles(int submesh) => Open.GetIndices(submesh);
        public void SetTriangles(List<int> triangles, int submesh, bool calculateBounds) => Open.SetIndices(submesh, triangles.ToArray(), MeshTopology.Triangles);
        public void SetIndices(int[] indices, MeshTopology topology, int submesh) => Open.SetIndices(submesh, indices, topology);
        public VertexAttributeDescriptor[] GetVertexAttributes() => Check(Store).Attributes.ToArray();

        public int GetVertexAttributeDimension(VertexAttribute attr) => Check(Store).Find(attr).dimension;
        public void SetUVs(int channel, Vector3[] uvs) => Open.Set(VertexAttribute.TexCoord0 + channel, uvs);

        public void GetUVs(int channel, List<Vector4> uvs)
        {
            uvs.Clear();
            uvs.AddRange(Open.Get(VertexAttribute.TexCoord0 + channel, v => new Vector4(v[0], v[1], v[2], v[3])));
        }

        public int GetVertexBufferStride(int stream) => Store.Stride(stream);
        public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes) => Open.SetLayout(vertexCount, attributes);

        public void SetVertexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count, int stream = 0, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct =>
            data.AsSpan(dataStart, count).CopyTo(Open.Streams[stream].As<T>().Slice(meshBufferStart));

        public string GetBlendShapeName(int shapeIndex) => Shapes[shapeIndex].Name;
        public int GetBlendShapeFrameCount(int shapeIndex) => Shapes[shapeIndex].Frames.Count;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => Shapes[shapeIndex].Frames[frameIndex].Weight;

        public void GetBlendShapeFrameVertices(int shapeIndex, int frameIndex, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents)
        {
            foreach (var offsets in new[] { deltaVertices, deltaNormals, deltaTangents }) Array.Clear(Fitting(offsets), 0, vertexCount);
            foreach (var (vertex, offset) in Shapes[shapeIndex].Frames[frameIndex].Offsets) deltaVertices[vertex] = offset;
        }

        public void AddBlendShapeFrame(string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents)
        {
            using var unmanaged = Unmanaged.Begin();
            if (Shapes.LastOrDefault().Name != shapeName) Shapes.Add((shapeName, new List<(float, List<(int, Vector3)>)>()));
            Shapes.Last().Frames.Add((frameWeight, Fitting(deltaVertices).Select((offset, vertex) => (vertex, offset)).Where(each => each.offset.sqrMagnitude > 0).ToList()));
        }

        Vector3[] Fitting(Vector3[] offsets) => offsets.Length == vertexCount ? offsets : throw new ArgumentException("the offsets must be as many as the vertices");

        static Vector3 ToVector(float[] v) => new Vector3(v[0], v[1], v[2]);

        public struct MeshDataArray : IDisposable
        {
            readonly MeshData data;

            internal MeshDataArray(MeshStore store, bool isReadOnly)
            {
                Engine.CheckThread();
                data = new MeshData { Store = store, IsReadOnly = isReadOnly };
                Engine.Blocks++;
            }

            public MeshData this[int index] => data;

            public void Dispose() => Engine.Blocks--;
        }

        public struct MeshData
        {
            internal MeshStore Store;
            internal bool IsReadOnly;

            public int vertexCount => Store.VertexCount;
            public IndexFormat indexFormat => Store.Format;
            public int subMeshCount { get => Store.Parts.Length; set => Array.Resize(ref Store.Parts, value); }

#if UNITY_6000_2_OR_NEWER
            public int lodCount => Store.Levels.Length;

            public MeshLodRange GetLod(int submesh, int level) => new MeshLodRange(Store.Levels[level].Start, Store.Levels[level].Count);
#endif

            public NativeArray<T> GetVertexData<T>(int stream = 0) where T : struct => new NativeArray<T>(Store.Streams[stream], IsReadOnly);
            public NativeArray<T> GetIndexData<T>() where T : struct => new NativeArray<T>(Store.Indices, IsReadOnly);
            public SubMeshDescriptor GetSubMesh(int index) => Store.Parts[index];
            public void SetSubMesh(int index, SubMeshDescriptor desc, MeshUpdateFlags flags = MeshUpdateFlags.Default) => Store.Parts[index] = desc;
            public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes) => Store.SetLayout(vertexCount, attributes);
            public void SetIndexBufferParams(int indexCount, IndexFormat format) => Store.SetIndexLayout(indexCount, format);

            public void GetVertices(NativeArray<Vector3> outVertices)
            {
                var positions = Store.Get(VertexAttribute.Position, ToVector);
                for (int i = 0; i < positions.Length; i++) outVertices[i] = positions[i];
            }
        }
    }
}
