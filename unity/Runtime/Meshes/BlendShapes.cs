using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Kerf.Unity
{
    /// <summary>A mesh's blend shapes. Each frame of each shape is one of Kerf's morph targets.</summary>
    sealed class BlendShapes
    {
        readonly List<(string Name, int Shape, float Weight)> frames = new List<(string, int, float)>();
        readonly bool hasNormals, hasTangents;

        public BlendShapes(Mesh mesh, VertexLayout layout)
        {
            hasNormals = layout.Has(VertexAttribute.Normal);
            hasTangents = layout.Has(VertexAttribute.Tangent);
            for (int shape = 0; shape < mesh.blendShapeCount; shape++)
            {
                for (int frame = 0; frame < mesh.GetBlendShapeFrameCount(shape); frame++)
                    frames.Add((mesh.GetBlendShapeName(shape), shape, mesh.GetBlendShapeFrameWeight(shape, frame)));
            }
        }

        public KerfVertices AddTo(KerfVertices vertices, Mesh mesh)
        {
            int count = mesh.vertexCount;
            if (frames.Count == 0 || count == 0) return vertices;
            var one = new[] { new Vector3[count], new Vector3[count], new Vector3[count] };
            var all = Array.ConvertAll(new[] { true, hasNormals, hasTangents }, isUsed => new Float3[isUsed ? frames.Count * count : 0]);
            for (int target = 0, frame = 0; target < frames.Count; target++, frame++)
            {
                if (IsFirstOfShape(target)) frame = 0;
                mesh.GetBlendShapeFrameVertices(frames[target].Shape, frame, one[0], one[1], one[2]);
                for (int kind = 0; kind < all.Length; kind++)
                {
                    for (int i = 0; i < count && all[kind].Length > 0; i++) all[kind][target * count + i] = one[kind][i].ToKerf();
                }
            }
            return vertices.WithMorphTargets(frames.Count, all[0], all[1], all[2]);
        }

        public void Write(KerfMesh source, Mesh mesh)
        {
            if (frames.Count == 0) return;
            Vector3[] positions = new Vector3[mesh.vertexCount], normals = new Vector3[positions.Length], tangents = new Vector3[positions.Length];
            for (int target = 0; target < frames.Count; target++)
            {
                source.ReadVertices<Vector3>(positions, new KerfField(KerfAttribute.MorphPosition, 3, set: target));
                if (hasNormals) source.ReadVertices<Vector3>(normals, new KerfField(KerfAttribute.MorphNormal, 3, set: target));
                if (hasTangents) source.ReadVertices<Vector3>(tangents, new KerfField(KerfAttribute.MorphTangent, 3, set: target));
                mesh.AddBlendShapeFrame(frames[target].Name, frames[target].Weight, positions, normals, tangents);
            }
        }

        /// <summary>A shape's weight blends between the two frames around it, and carries on beyond the ends.</summary>
        public float[] GetTargetWeights(SkinnedMeshRenderer skin)
        {
            var weights = new float[frames.Count];
            for (int target = 0; target < frames.Count; target++)
            {
                bool isFirst = IsFirstOfShape(target), isLast = target + 1 == frames.Count || IsFirstOfShape(target + 1);
                float weight = skin.GetBlendShapeWeight(frames[target].Shape), from = isFirst ? 0 : frames[target - 1].Weight, to = frames[target].Weight;
                if (from == to || (weight <= from && !isFirst) || (weight > to && !isLast)) continue;
                weights[target] = (weight - from) / (to - from);
                if (!isFirst) weights[target - 1] = 1 - weights[target];
            }
            return weights;
        }

        bool IsFirstOfShape(int target) => target == 0 || frames[target - 1].Shape != frames[target].Shape;
    }
}
