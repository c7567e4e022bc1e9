using System;

namespace Kerf
{
    /// <summary>What a game keeps for an object that can be cut: a mesh and its convex colliders, which it owns.</summary>
    public sealed class KerfSolid : IDisposable
    {
        public KerfSolid(KerfMesh mesh, KerfHull[] hulls) => (Mesh, Hulls) = (mesh, hulls);

        public KerfMesh Mesh { get; }

        public KerfHull[] Hulls { get; }

        /// <summary>Takes a piece, with its hulls, from a cut.</summary>
        public static KerfSolid Take(KerfCut cut, int piece) => new KerfSolid(cut.GetPieceMesh(piece), cut.GetPieceHulls(piece));

        /// <summary>The body of the mesh, open or closed.</summary>
        public KerfBody Measure(in KerfTransform transform) => KerfBody.Of(Mesh.Mass, transform);

        /// <summary>How far a point lies in front of the nearest hull's farthest face; negative inside.</summary>
        public double EstimateDistance(Double3 point)
        {
            double nearest = double.PositiveInfinity;
            foreach (var hull in Hulls) nearest = Math.Min(nearest, hull.EstimateDistance(point));
            return nearest;
        }

        public void Dispose()
        {
            Mesh.Dispose();
            KerfObject.DisposeAll(Hulls);
        }
    }
}
