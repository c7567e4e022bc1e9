using System;
using System.Collections.Generic;

namespace Kerf.Tests
{
    static class Shapes
    {
        /// <summary>Corner `i` has bit 0 for +X, bit 1 for +Y and bit 2 for +Z.</summary>
        public static readonly int[] BoxIndices = { 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 };

        public static Double3 V(double x, double y, double z) => new Double3(x, y, z);

        public static KerfMesh Box(KerfContext context, double x = 1, double y = 1, double z = 1) =>
            KerfMesh.Create(context, KerfPrimitives.Box(default, V(x, y, z) * 0.5), BoxIndices);

        /// <summary>A closed ball of radius 1 and of 20 * 4^levels triangles.</summary>
        public static (Float3[] Positions, int[] Indices) Ball(int levels)
        {
            var points = new List<Double3> { V(0, 1, 0), V(0, -1, 0) };
            var indices = new List<int>();
            for (int i = 0; i < 10; i++)
            {
                points.Add(V(2 * Math.Cos(i * Math.PI / 5), 1 - i % 2 * 2, 2 * Math.Sin(i * Math.PI / 5)));
                int a = 2 + i, b = 2 + (i + 1) % 10, c = 2 + (i + 2) % 10;
                indices.AddRange(i % 2 == 0 ? new[] { 0, c, a, a, c, b } : new[] { 1, a, c, a, b, c });
            }
            for (int level = 0; level < levels; level++)
            {
                var (middles, finer) = (new Dictionary<(int, int), int>(), new List<int>());
                int Middle(int a, int b)
                {
                    if (middles.TryGetValue((b, a), out int known)) return known;
                    points.Add(points[a] + points[b]);
                    return middles[(a, b)] = points.Count - 1;
                }
                points = points.ConvertAll(point => point * (1 / point.Length));
                for (int i = 0; i < indices.Count; i += 3)
                {
                    int a = indices[i], b = indices[i + 1], c = indices[i + 2], ab = Middle(a, b), bc = Middle(b, c), ca = Middle(c, a);
                    finer.AddRange(new[] { a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca });
                }
                indices = finer;
            }
            return (points.ConvertAll(point => (Float3)(point * (1 / point.Length))).ToArray(), indices.ToArray());
        }

        public static KerfMesh Ball(KerfContext context, int levels)
        {
            var (positions, indices) = Ball(levels);
            return KerfMesh.Create(context, positions, indices);
        }

        /// <summary>An L of volume 5, with arms of 3 along X and Y, from Z = -0.5 to 0.5.</summary>
        public static (Float3[] Positions, int[] Indices) Ell()
        {
            var outline = new[] { (0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3) };
            var (positions, indices) = (new Float3[12], new List<int>());
            for (int i = 0, next = 1; i < 6; i++, next = (i + 1) % 6)
            {
                var (x, y) = outline[i];
                (positions[i], positions[i + 6]) = (new Float3(x, y, -0.5f), new Float3(x, y, 0.5f));
                indices.AddRange(new[] { i, next, next + 6, i, next + 6, i + 6 });
                if (i > 0 && next > 0) indices.AddRange(new[] { 0, next, i, 6, i + 6, next + 6 });
            }
            return (positions, indices.ToArray());
        }

        /// <summary>A level square metre, in rows along X.</summary>
        public static KerfCloth Sheet(KerfContext context, int side)
        {
            var desc = KerfClothDesc.Default;
            desc.Grid = new KerfClothGrid { Across = new Float3(1, 0, 0), Down = new Float3(0, 0, 1), Columns = side, Rows = side };
            return KerfCloth.Create(context, desc);
        }

        /// <summary>Managed bytes that the second of two runs allocates.</summary>
        public static long Garbage(Action action, Func<long> counter = null)
        {
            counter ??= GC.GetAllocatedBytesForCurrentThread;

            // A collection that is under way may empty pools, and disturbs the count.
            GC.Collect();
            GC.WaitForPendingFinalizers();
            action();
            long before = counter();
            action();
            return counter() - before;
        }
    }
}
