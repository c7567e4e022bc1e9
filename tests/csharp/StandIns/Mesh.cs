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

    public sealed class Mesh : Object
    {
        internal MeshStore Store = new MeshStore();
        internal readonly List<(string Name, List<(float Weight, Vector3[] Offsets)> Frames)> Shapes = new List<(string, List<(float, Vector3[])>)>();
        internal volatile bool IsBaked;

        public bool isReadable { get; internal set; } = true;
        public int vertexCount => Check(Store).VertexCount;
        public int blendShapeCount => Shapes.Count;
        public Bounds bounds { get; set; }
        public Matrix4x4[] bindposes { get; set; } = { };
        public IndexFormat indexFormat { get => Store.Format; set => Open.SetIndexLayout(0, value); }
        public int subMeshCount { get => Check(Store).Parts.Length; set => Array.Resize(ref Open.Parts, value); }
        public Vector3[] normals { get => Open.Get(VertexAttribute.Normal, ToVector); set => Open.Set(VertexAttribute.Normal, value); }
        public Vector2[] uv { get => Open.Get(VertexAttribute.TexCoord0, v => new Vector2(v[0], v[1])); set => Open.Set(VertexAttribute.TexCoord0, value); }
        public Vector4[] tangents => Open.Get(VertexAttribute.Tangent, v => new Vector4(v[0], v[1], v[2], v[3]));
        public Vector2[] uv2 => Open.Get(VertexAttribute.TexCoord1, v => new Vector2(v[0], v[1]));
        public Color[] colors { get => Open.Get(VertexAttribute.Color, v => new Color(v[0], v[1], v[2], v[3])); set => Open.Set(VertexAttribute.Color, value); }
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

        public BoneWeight[] boneWeights
        {
            get
            {
                var weights = Open.Get(VertexAttribute.BlendWeight, v => (float[])v.Clone());
                return Open.Get(VertexAttribute.BlendIndices, v => (float[])v.Clone()).Select((bones, i) =>
                {
                    var shares = weights.Length > 0 ? weights[i] : new float[] { 1, 0, 0, 0 };
                    return new BoneWeight
                    {
                        weight0 = shares[0], weight1 = shares[1], weight2 = shares[2], weight3 = shares[3],
                        boneIndex0 = (int)bones[0], boneIndex1 = (int)bones[1], boneIndex2 = (int)bones[2], boneIndex3 = (int)bones[3],
                    };
                }).ToArray();
            }
            set
            {
                // Unity stores no weights where each vertex has one bone.
                if (value.All(each => each.weight0 == 1))
                {
                    Open.Set(VertexAttribute.BlendIndices, Array.ConvertAll(value, each => each.boneIndex0), VertexAttributeFormat.UInt32);
                    return;
                }
                Open.Set(VertexAttribute.BlendWeight, Array.ConvertAll(value, each => new Vector4(each.weight0, each.weight1, each.weight2, each.weight3)));
                Open.Set(VertexAttribute.BlendIndices, Array.ConvertAll(value, each => (each.boneIndex0, each.boneIndex1, each.boneIndex2, each.boneIndex3)), VertexAttributeFormat.UInt32);
            }
        }

        MeshStore Open => Check(isReadable) ? Store : throw new InvalidOperationException($"the mesh '{name}' is not readable");

        public static MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new MeshDataArray(mesh.Open, true);

        public static MeshDataArray AllocateWritableMeshData(int meshCount) => new MeshDataArray(new MeshStore { Parts = new SubMeshDescriptor[0] }, false);

        public static void ApplyAndDisposeWritableMeshData(MeshDataArray data, Mesh mesh, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            (mesh.Store, mesh.IsBaked) = (mesh.Check(data[0].Store), false);
            data.Dispose();
        }

        public void Clear() => Store = new MeshStore { Format = Open.Format };
        public void MarkDynamic() { }
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
        public void RecalculateNormals() => normals = Array.ConvertAll(vertices, point => (point - bounds.center).normalized);
        public MeshTopology GetTopology(int submesh) => Check(Store).Parts[submesh].topology;
        public int[] GetTriangles(int submesh) => Open.GetIndices(submesh);
        public void SetTriangles(List<int> triangles, int submesh, bool calculateBounds) => Open.SetIndices(submesh, triangles.ToArray(), MeshTopology.Triangles);
        public void SetIndices(int[] indices, MeshTopology topology, int submesh) => Open.SetIndices(submesh, indices, topology);
        public VertexAttributeDescriptor[] GetVertexAttributes() => Check(Store).Attributes.ToArray();
        public int GetVertexAttributeOffset(VertexAttribute attr) => Store.Offset(attr);
        public int GetVertexBufferStride(int stream) => Store.Stride(stream);
        public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes) => Open.SetLayout(vertexCount, attributes);

        public void SetVertexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count, int stream = 0, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct =>
            data.AsSpan(dataStart, count).CopyTo(Open.Streams[stream].As<T>().Slice(meshBufferStart));

        public string GetBlendShapeName(int shapeIndex) => Shapes[shapeIndex].Name;
        public int GetBlendShapeFrameCount(int shapeIndex) => Shapes[shapeIndex].Frames.Count;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => Shapes[shapeIndex].Frames[frameIndex].Weight;

        public void GetBlendShapeFrameVertices(int shapeIndex, int frameIndex, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents) =>
            Shapes[shapeIndex].Frames[frameIndex].Offsets.CopyTo(deltaVertices, 0);

        public void AddBlendShapeFrame(string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents)
        {
            if (Shapes.LastOrDefault().Name != shapeName) Shapes.Add((shapeName, new List<(float, Vector3[])>()));
            Shapes.Last().Frames.Add((frameWeight, deltaVertices.ToArray()));
        }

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
