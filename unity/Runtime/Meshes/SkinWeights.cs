using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A mesh's bone weights in rows of equal width, as Kerf holds them: each vertex's joints, and then its weights.</summary>
    readonly struct SkinWeights : IDisposable
    {
        /// <summary>As many as a vertex buffer holds.</summary>
        public const int UsualWidth = 4;

        /// <summary>The most that Kerf takes. Unity lists a vertex's heaviest first.</summary>
        const int MaxWidth = 8;

        readonly NativeArray<float> rows;
        readonly int width;

        SkinWeights(int vertexCount, int width) => (rows, this.width) = (new NativeArray<float>(2 * width * vertexCount, Allocator.Temp), width);

        public bool IsEmpty => width == 0;

        public KerfStream Joints => KerfStream.Of(Bytes, Stride, KerfFormat.I32, width);

        public KerfStream Weights => KerfStream.Of(Bytes, Stride, KerfFormat.F32, width, Stride / 2);

        int Stride => 2 * width * sizeof(float);

        Span<byte> Bytes => MemoryMarshal.AsBytes(rows.Writable());

        KerfField[] Fields => new[] { new KerfField(KerfAttribute.Joints, width, 0, KerfFormat.I32), new KerfField(KerfAttribute.Weights, width, Stride / 2) };

        /// <summary>Empty for a mesh without a skin. `jointMap` renumbers its bones.</summary>
        public static SkinWeights Read(Mesh mesh, int[]? jointMap = null)
        {
            var counts = mesh.GetBonesPerVertex();
            if (counts.Length == 0) return default;
            var influences = mesh.GetAllBoneWeights().Readable();
            int width = UsualWidth;
            foreach (byte count in counts.Readable()) width = Math.Max(width, Math.Min((int)count, MaxWidth));

            var skin = new SkinWeights(counts.Length, width);
            var rest = MemoryMarshal.Cast<float, int>(skin.rows.Writable());
            foreach (byte count in counts.Readable())
            {
                int kept = Math.Min((int)count, width);
                float sum = 0;
                for (int i = 0; i < kept; i++) sum += influences[i].weight;
                for (int i = 0; i < kept; i++)
                {
                    int bone = influences[i].boneIndex;
                    rest[i] = jointMap != null && bone < jointMap.Length ? jointMap[bone] : bone;
                    rest[width + i] = BitConverter.SingleToInt32Bits(kept < count ? influences[i].weight / sum : influences[i].weight);
                }
                influences = influences.Slice(count);
                rest = rest.Slice(2 * width);
            }
            return skin;
        }

        /// <summary>Zero if they hold no skin.</summary>
        public static int WidthOf(ReadOnlySpan<KerfVertexAttribute> attributes)
        {
            foreach (var attribute in attributes)
            {
                if (attribute.Attribute == KerfAttribute.Joints) return attribute.Components;
            }
            return 0;
        }

        /// <summary>For weights that no vertex buffer holds. Vertices beyond those of `source` repeat its last.</summary>
        public static void Write(KerfMesh source, int width, Mesh target)
        {
            int given = source.Info.VertexCount, total = target.vertexCount, used = 0;
            using var skin = new SkinWeights(given, width);
            source.ReadVertices(skin.Bytes, skin.Stride, skin.Fields);
            using var counts = new NativeArray<byte>(total, Allocator.Temp, NativeArrayOptions.UninitializedMemory);
            using var room = new NativeArray<BoneWeight1>(total * width, Allocator.Temp, NativeArrayOptions.UninitializedMemory);
            var rows = skin.rows.Readable();
            var joints = MemoryMarshal.Cast<float, int>(rows);
            var influences = room.Writable();
            var countOf = counts.Writable();
            for (int vertex = 0; vertex < total; vertex++)
            {
                int row = 2 * width * Math.Min(vertex, given - 1), first = used;
                for (int i = row; i < row + width; i++)
                {
                    float weight = rows[i + width];
                    if (!(weight > 0)) continue;

                    // Unity wants the heaviest first.
                    int at = used++;
                    for (; at > first && influences[at - 1].weight < weight; at--) influences[at] = influences[at - 1];
                    influences[at] = new BoneWeight1 { boneIndex = joints[i], weight = weight };
                }
                if (used == first) influences[used++] = new BoneWeight1 { weight = 1 };
                countOf[vertex] = (byte)(used - first);
            }
            target.SetBoneWeights(counts, room.GetSubArray(0, used));
        }

        public static int HeaviestJoint(KerfMesh mesh, int vertex)
        {
            var attributes = new KerfVertexAttribute[mesh.GetAttributes(default)];
            mesh.GetAttributes(attributes);
            int width = WidthOf(attributes), best = 0;
            using var skin = new SkinWeights(mesh.Info.VertexCount, width);
            mesh.ReadVertices(skin.Bytes, skin.Stride, skin.Fields);
            var row = skin.rows.Readable().Slice(2 * width * vertex);
            for (int i = 1; i < width; i++) best = row[width + i] > row[width + best] ? i : best;
            return MemoryMarshal.Cast<float, int>(row)[best];
        }

        public KerfVertices AddTo(KerfVertices vertices) => IsEmpty ? vertices : vertices.With(Bytes, Stride, Fields);

        public void Dispose()
        {
            if (!IsEmpty) rows.Dispose();
        }
    }
}
