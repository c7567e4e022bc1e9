using System;
using UnityEngine;

namespace Kerf.Unity
{
    static class EdgeColliders
    {
        /// <summary>Gives `child`, which is created if need be, one closed 2D edge collider for each loop.</summary>
        public static void Set(ref GameObject? child, GameObject parent, KerfOutlines outlines, float tolerance)
        {
            using var simple = outlines.Simplify(tolerance);
            var info = simple.Info;
            var (loops, points) = (new KerfOutline[info.LoopCount], new Vector2[info.PointCount]);
            simple.GetLoops(loops);
            simple.ReadPoints(KerfBuffer.Floats<Vector2>(points));

            if (child == null) child = Objects.CreateChild(parent, "Edges");
            var edges = child.GetComponents<EdgeCollider2D>();
            for (int i = 0; i < loops.Length; i++)
            {
                var closed = new Vector2[loops[i].PointCount + 1];
                Array.Copy(points, loops[i].FirstPoint, closed, 0, loops[i].PointCount);
                closed[closed.Length - 1] = closed[0];
                var edge = i < edges.Length ? edges[i] : child.AddComponent<EdgeCollider2D>();
                (edge.points, edge.enabled) = (closed, true);
            }
            for (int i = loops.Length; i < edges.Length; i++) edges[i].enabled = false;
        }
    }
}
