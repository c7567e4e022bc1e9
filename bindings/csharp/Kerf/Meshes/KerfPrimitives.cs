using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Points whose hull stands in for a physics engine's simple shapes.</summary>
    public static class KerfPrimitives
    {
        public static Float3[] Box(Double3 center, Double3 halfExtents) => KerfPrimitive.Box((Float3)center, (Float3)halfExtents).GetPoints();

        /// <summary>On the surface of a capsule, or of a sphere if its ends are equal.</summary>
        public static Float3[] Capsule(Double3 first, Double3 second, double radius) =>
            KerfPrimitive.Capsule((Float3)first, (Float3)second, (float)radius).GetPoints();
    }

    public unsafe partial struct KerfPrimitive
    {
        public static KerfPrimitive Box(Float3 center, Float3 halfExtents, Float4 rotation = default) =>
            new KerfPrimitive { Kind = KerfShapeKind.Box, Center = center, HalfExtents = halfExtents, Rotation = rotation };

        public static KerfPrimitive Sphere(Float3 center, float radius) => new KerfPrimitive { Kind = KerfShapeKind.Sphere, Center = center, Radius = radius };

        public static KerfPrimitive Capsule(Float3 first, Float3 second, float radius) =>
            new KerfPrimitive { Kind = KerfShapeKind.Capsule, Center = first, End = second, Radius = radius };

        /// <summary>Points on its surface, to build its hull from.</summary>
        public readonly Float3[] GetPoints()
        {
            KerfLibrary.Require();
            var shape = this;
            uint count;
            KerfException.Check(kerf_primitive_get_points((RawPrimitive*)&shape, null, 0, 0, &count));
            var points = new Float3[count];
            fixed (Float3* first = points) KerfException.Check(kerf_primitive_get_points((RawPrimitive*)&shape, (float*)first, count, 0, &count));
            return points;
        }
    }
}
