using System;
using System.Numerics;

namespace Kerf
{
    public struct Byte4
    {
        public byte X, Y, Z, W;

        public Byte4(byte x, byte y, byte z, byte w) => (X, Y, Z, W) = (x, y, z, w);
    }

    public struct Int2
    {
        public int X, Y;

        public Int2(int x, int y) => (X, Y) = (x, y);
    }

    public struct Float2
    {
        public float X, Y;

        public Float2(float x, float y) => (X, Y) = (x, y);
    }

    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Float3(Vector3 v) => new Float3(v.X, v.Y, v.Z);

        public static implicit operator Vector3(Float3 v) => new Vector3(v.X, v.Y, v.Z);

        public override readonly string ToString() => ((Double3)this).ToString();
    }

    public struct Float4
    {
        public float X, Y, Z, W;

        public Float4(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }

    /// <summary>Two points.</summary>
    public struct Float3x2
    {
        public Float3 First, Second;

        public Float3x2(Float3 first, Float3 second) => (First, Second) = (first, second);
    }

    public struct Double2
    {
        public double X, Y;

        public Double2(double x, double y) => (X, Y) = (x, y);
    }

    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public readonly double Length => Math.Sqrt(Dot(this, this));

        public static double Dot(Double3 a, Double3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        public static Double3 Cross(Double3 a, Double3 b) =>
            new Double3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        public static Double3 operator +(Double3 a, Double3 b) => new Double3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Double3 operator -(Double3 a, Double3 b) => new Double3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Double3 operator *(Double3 v, double factor) => new Double3(v.X * factor, v.Y * factor, v.Z * factor);

        public static implicit operator Double3(Float3 v) => new Double3(v.X, v.Y, v.Z);

        public static implicit operator Double3(Vector3 v) => new Double3(v.X, v.Y, v.Z);

        public static explicit operator Float3(Double3 v) => new Float3((float)v.X, (float)v.Y, (float)v.Z);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public struct Double4
    {
        public double X, Y, Z, W;

        public Double4(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);
    }

    /// <summary>Two points.</summary>
    public struct Double3x2
    {
        public Double3 First, Second;

        public Double3x2(Double3 first, Double3 second) => (First, Second) = (first, second);
    }

    /// <summary>Three columns.</summary>
    public struct Double3x3
    {
        public Double3 X, Y, Z;

        public Double3x3(Double3 x, Double3 y, Double3 z) => (X, Y, Z) = (x, y, z);

        public readonly double Trace => X.X + Y.Y + Z.Z;

        public readonly double Determinant => Double3.Dot(X, Double3.Cross(Y, Z));

        public readonly Double3x3 Transposed =>
            new Double3x3(new Double3(X.X, Y.X, Z.X), new Double3(X.Y, Y.Y, Z.Y), new Double3(X.Z, Y.Z, Z.Z));

        public static Double3x3 Diagonal(double value) =>
            new Double3x3(new Double3(value, 0, 0), new Double3(0, value, 0), new Double3(0, 0, value));

        public static Double3 operator *(Double3x3 m, Double3 v) => m.X * v.X + m.Y * v.Y + m.Z * v.Z;

        public static Double3x3 operator *(Double3x3 a, Double3x3 b) => new Double3x3(a * b.X, a * b.Y, a * b.Z);

        public static Double3x3 operator *(Double3x3 m, double factor) => new Double3x3(m.X * factor, m.Y * factor, m.Z * factor);

        public static Double3x3 operator +(Double3x3 a, Double3x3 b) => new Double3x3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    }

    /// <summary>Sixteen numbers, in the order of the engine's own matrix.</summary>
    public struct Double4x4
    {
        public Double4 A, B, C, D;

        /// <summary>Widens any matrix of 16 floats.</summary>
        public static unsafe Double4x4 From<T>(T matrix) where T : unmanaged
        {
            Matrices.CheckSize<T>();
            var wide = new Double4x4();
            for (int i = 0; i < 16; i++) ((double*)&wide)[i] = ((float*)&matrix)[i];
            return wide;
        }
    }

    static class Matrices
    {
        public static unsafe void CheckSize<T>() where T : unmanaged
        {
            if (sizeof(T) != 16 * sizeof(float))
                throw KerfException.Invalid($"{typeof(T).Name} has {sizeof(T)} bytes, but a matrix is 16 floats");
        }
    }
}
