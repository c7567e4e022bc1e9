using System;

namespace Kerf
{
    /// <summary>What a game keeps for an object that can be cut: a mesh and its convex colliders, which it owns.</summary>
    public sealed class KerfSolid : IDisposable
    {
        public KerfSolid(KerfMesh mesh, KerfHull[] hulls) : this(mesh, hulls, mesh.Topology.UnbalancedEdgeCount == 0) { }

        KerfSolid(KerfMesh mesh, KerfHull[] hulls, bool isClosed) => (Mesh, Hulls, IsClosed) = (mesh, hulls, isClosed);

        public KerfMesh Mesh { get; }

        public KerfHull[] Hulls { get; }

        /// <summary>Whether the mesh encloses a volume.</summary>
        public bool IsClosed { get; }

        /// <summary>Takes a piece from a cut of this solid. `isCapped` says that the cut made caps.</summary>
        public KerfSolid TakePiece(KerfCut cut, int piece, bool isCapped) =>
            new KerfSolid(cut.GetPieceMesh(piece), cut.GetPieceHulls(piece), IsClosed && isCapped);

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
