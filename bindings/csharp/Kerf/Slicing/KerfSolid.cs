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
        public KerfBody Measure(in KerfTransform transform)
        {
            var body = KerfBody.Of(Mesh.Mass, transform);
            return body.Volume > 0 ? body : KerfBody.Point(transform.Apply(Mesh.Mass.Center));
        }

        /// <summary>How far a point lies in front of the nearest hull's farthest face; negative inside.</summary>
        public double EstimateDistance(Double3 point)
        {
            double nearest = double.PositiveInfinity;
            foreach (var hull in Hulls)
            {
                var faces = new KerfHullFace[hull.Info.FaceCount];
                hull.GetFaces(faces);
                double farthest = double.NegativeInfinity;
                foreach (var face in faces) farthest = Math.Max(farthest, Double3.Dot(face.Plane.Normal, point) - face.Plane.Distance);
                nearest = Math.Min(nearest, farthest);
            }
            return nearest;
        }

        public void Dispose()
        {
            Mesh.Dispose();
            KerfObject.DisposeAll(Hulls);
        }
    }
}
