using System;
using System.Runtime.InteropServices;

namespace Kerf
{
    /// <summary>A character's joints and morph targets. Setting as many again makes no garbage.</summary>
    public sealed class KerfPose
    {
        int matrixFloats;

        /// <summary>The matrices, then the weights.</summary>
        internal float[] Numbers { get; private set; } = Array.Empty<float>();

        /// <summary>For each joint, 16 floats from the bind pose to this one, with the translation in 12 to 14.</summary>
        public void SetMatrices<T>(ReadOnlySpan<T> matrices) where T : unmanaged
        {
            Matrices.CheckSize<T>();
            Set(MemoryMarshal.Cast<T, float>(matrices), Numbers.AsSpan(matrixFloats));
        }

        public void SetMorphWeights(ReadOnlySpan<float> weights) => Set(Numbers.AsSpan(0, matrixFloats), weights);

        internal unsafe KerfPoseDesc Describe(float* numbers)
        {
            var desc = KerfPoseDesc.Default;
            (desc.joint_count, desc.morph_weight_count) = ((uint)matrixFloats / 16, (uint)(Numbers.Length - matrixFloats));
            desc.matrices = numbers;
            desc.morph_weights = numbers + matrixFloats;
            return desc;
        }

        void Set(ReadOnlySpan<float> matrices, ReadOnlySpan<float> weights)
        {
            if (matrices.Length + weights.Length != Numbers.Length) Numbers = new float[matrices.Length + weights.Length];
            matrices.CopyTo(Numbers);
            weights.CopyTo(Numbers.AsSpan(matrixFloats = matrices.Length));
        }
    }
}
