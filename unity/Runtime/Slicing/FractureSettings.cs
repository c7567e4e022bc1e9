using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Which cells an object breaks into. `SliceSettings` says what the pieces are like.</summary>
    [Serializable]
    public sealed class FractureSettings
    {
        [Tooltip("How many cells there are. A cell of a concave object may hold several pieces."), Range(1, 500)]
        public int cellCount = 20;

        [Tooltip("Equal seeds give equal cells on every platform.")]
        public int seed;

        [Tooltip("Where the cells crowd, in the world, if there is a radius.")]
        public Vector3 impact;

        [Tooltip("Three of four cells lie within this distance of the impact. Zero spreads them evenly."), Min(0)]
        public float impactRadius;

        [Tooltip("The cells' own centres, in the world, in place of all the above.")]
        public Vector3[] points = Array.Empty<Vector3>();

        [Tooltip("The most colliders for each piece. More than one fits concave pieces, and takes milliseconds for each."), Range(1, 16)]
        public int maxHulls = 1;

        [Tooltip("The shape of the cells. Glass and bricks take no points of your own.")]
        public KerfPattern pattern = KerfPattern.Stone;

        [Tooltip("The grain of wood, or upwards for bricks, in the world. Zero takes the longest axis for wood, and Y for bricks.")]
        public Vector3 direction;

        [Tooltip("The farthest that a crack strays from its plane, in metres."), Min(0)]
        public float roughDepth;

        [Tooltip("Breaks only what lies within the radius of the impact. What stays comes first among the pieces.")]
        public bool local;

        internal Cutter ToCutter(Transform target)
        {
            var desc = KerfFractureDesc.Default;
            var centers = Array.ConvertAll(points, point => target.InverseTransformPoint(point).ToKerf());
            (desc.CellCount, desc.Seed, desc.MaxHulls) = (centers.Length > 0 ? 0 : cellCount, (uint)seed, maxHulls);
            desc.Impact = target.InverseTransformPoint(impact).ToKerf();
            (desc.Pattern, desc.Direction, desc.RoughDepth, desc.Local) = (pattern, direction.ToKerf(), roughDepth, local);

            // Only a local fracture takes its radius in the world.
            float scale = local ? 1 : (float)Math.Cbrt(Math.Abs(target.localToWorldMatrix.ToKerf().Axes.Determinant));
            desc.ImpactRadius = centers.Length > 0 && !local ? 0 : impactRadius / scale;
            return new Cutter(local ? CutKind.LocalFracture : CutKind.Fracture, (compound, faces, place, pose) => compound.Fracture(desc, centers, faces, place, pose));
        }
    }
}
