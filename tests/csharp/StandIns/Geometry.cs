using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        internal Numerics.Quaternion Numeric => new Numerics.Quaternion(x, y, z, w);

        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
        public static Quaternion AngleAxis(float angle, Vector3 axis) => From(Numerics.Quaternion.CreateFromAxisAngle(axis.normalized.Numeric, angle * Mathf.PI / 180));

        public static Quaternion LookRotation(Vector3 forward) =>
            From(Numerics.Quaternion.CreateFromYawPitchRoll(MathF.Atan2(forward.x, forward.z), -MathF.Asin(forward.normalized.y), 0));

        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
        {
            var (from, to) = (fromDirection.normalized, toDirection.normalized);
            var axis = Vector3.Cross(from, to);
            if (axis.sqrMagnitude < 1e-10f) axis = Vector3.Cross(from, Math.Abs(from.x) < 0.9f ? Vector3.right : Vector3.up);
            return AngleAxis(MathF.Acos(Math.Clamp(Vector3.Dot(from, to), -1, 1)) * 180 / Mathf.PI, axis);
        }

        public bool Equals(Quaternion other) => Numeric == other.Numeric;

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.Numeric * rhs.Numeric);
        public static Vector3 operator *(Quaternion rotation, Vector3 point) => Vector3.From(Numerics.Vector3.Transform(point.Numeric, rotation.Numeric));

        static Quaternion From(Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    // System.Numerics has row vectors and stores rows, which is the same memory as Unity's columns.
    public struct Matrix4x4 : IEquatable<Matrix4x4>
    {
        internal Numerics.Matrix4x4 Numeric;

        public static Matrix4x4 identity => From(Numerics.Matrix4x4.Identity);
        public Matrix4x4 inverse => Numerics.Matrix4x4.Invert(Numeric, out var result) ? From(result) : default;

        public Quaternion rotation => Numerics.Matrix4x4.Decompose(Numeric, out _, out var q, out _) ? new Quaternion(q.X, q.Y, q.Z, q.W) : Quaternion.identity;
        public Matrix4x4 transpose => From(Numerics.Matrix4x4.Transpose(Numeric));

        public unsafe float this[int index]
        {
            get
            {
                var copy = Numeric;
                return ((float*)&copy)[index];
            }
        }

        public static Matrix4x4 Translate(Vector3 vector) => From(Numerics.Matrix4x4.CreateTranslation(vector.x, vector.y, vector.z));
        public static Matrix4x4 Rotate(Quaternion q) => From(Numerics.Matrix4x4.CreateFromQuaternion(q.Numeric));
        public static Matrix4x4 Scale(Vector3 vector) => From(Numerics.Matrix4x4.CreateScale(vector.x, vector.y, vector.z));
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s)
        {
            var m = Numerics.Matrix4x4.CreateFromQuaternion(q.Numeric);
            return From(new Numerics.Matrix4x4(
                m.M11 * s.x, m.M12 * s.x, m.M13 * s.x, 0, m.M21 * s.y, m.M22 * s.y, m.M23 * s.y, 0, m.M31 * s.z, m.M32 * s.z, m.M33 * s.z, 0, pos.x, pos.y, pos.z, 1));
        }

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => From(rhs.Numeric * lhs.Numeric);
        public Vector3 MultiplyPoint3x4(Vector3 point) => Vector3.From(Numerics.Vector3.Transform(point.Numeric, Numeric));
        public Vector3 MultiplyVector(Vector3 vector) => Vector3.From(Numerics.Vector3.TransformNormal(vector.Numeric, Numeric));
        public bool Equals(Matrix4x4 other) => Numeric == other.Numeric;

        internal static Matrix4x4 From(Numerics.Matrix4x4 matrix) => new Matrix4x4 { Numeric = matrix };
    }

    public struct Plane
    {
        public Plane(Vector3 inNormal, float d) => (normal, distance) = (inNormal.normalized, d);

        public Plane(Vector3 inNormal, Vector3 inPoint) : this(inNormal, -Vector3.Dot(inNormal.normalized, inPoint)) { }

        public Vector3 normal { get; }
        public float distance { get; }

        public float GetDistanceToPoint(Vector3 point) => Vector3.Dot(normal, point) + distance;
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (min, max) = (center - size / 2, center + size / 2);

        public Vector3 min { get; private set; }
        public Vector3 max { get; private set; }
        public Vector3 center => (min + max) / 2;

        public Vector3 extents => (max - min) / 2;

        public bool Intersects(Bounds bounds) =>
            min.x <= bounds.max.x && min.y <= bounds.max.y && min.z <= bounds.max.z && max.x >= bounds.min.x && max.y >= bounds.min.y && max.z >= bounds.min.z;

        public void Encapsulate(Bounds bounds)
        {
            Encapsulate(bounds.min);
            Encapsulate(bounds.max);
        }

        public void Encapsulate(Vector3 point) =>
            (min, max) = (Vector3.From(Numerics.Vector3.Min(min.Numeric, point.Numeric)), Vector3.From(Numerics.Vector3.Max(max.Numeric, point.Numeric)));
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; }
        public float y { get; }
        public float width { get; }
        public float height { get; }
    }

    public struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) => (x, y, this.width, this.height) = (xMin, yMin, width, height);

        public int x { get; }
        public int y { get; }
        public int width { get; }
        public int height { get; }
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }
}
