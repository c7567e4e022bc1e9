using System;

namespace Kerf
{
    /// <summary>Mass properties at a density of one, after any stretch, shear or mirror.</summary>
    public readonly struct KerfBody
    {
        const int JacobiSweeps = 8;

        public readonly double Volume;
        public readonly Double3 Center;

        /// <summary>The second moments about the centre, which unlike inertia follow a linear map.</summary>
        readonly Double3x3 spread;

        KerfBody(double volume, Double3 center, Double3x3 spread) => (Volume, Center, this.spread) = (volume, center, spread);

        /// <summary>About the centre.</summary>
        public Double3x3 Inertia => Double3x3.Diagonal(spread.Trace) + spread * -1;

        /// <summary>A mesh that faces in counts as if it faced out.</summary>
        public static KerfBody Of(in KerfMassInfo mass, in KerfTransform transform)
        {
            var axes = transform.Axes;
            double factor = Math.Abs(axes.Determinant) * Math.Sign(mass.Volume);
            var spread = Double3x3.Diagonal(mass.Inertia.Trace / 2) + mass.Inertia * -1;
            return new KerfBody(mass.Volume * factor, transform.Apply(mass.Center), axes * spread * axes.Transposed * factor);
        }

        public static KerfBody Point(Double3 center) => new KerfBody(0, center, default);

        public static KerfBody operator +(KerfBody a, KerfBody b)
        {
            double volume = a.Volume + b.Volume;
            if (volume == 0) return b;
            var apart = b.Center - a.Center;
            var shift = new Double3x3(apart * apart.X, apart * apart.Y, apart * apart.Z) * (a.Volume * b.Volume / volume);
            return new KerfBody(volume, a.Center + apart * (b.Volume / volume), a.spread + b.spread + shift);
        }

        /// <summary>The inertia as physics engines take it: its diagonal, and the unit quaternion that turns the axes of that.</summary>
        public (Double3 Moments, Double4 Rotation) GetPrincipalAxes()
        {
            var inertia = Inertia;
            var (vector, scalar) = (default(Double3), 1.0);
            for (int turn = 0; turn < 3 * JacobiSweeps; turn++)
            {
                var (axis, product, difference) = (turn % 3) switch
                {
                    0 => (new Double3(1, 0, 0), inertia.Y.Z, inertia.Y.Y - inertia.Z.Z),
                    1 => (new Double3(0, 1, 0), inertia.Z.X, inertia.Z.Z - inertia.X.X),
                    _ => (new Double3(0, 0, 1), inertia.X.Y, inertia.X.X - inertia.Y.Y),
                };
                if (Math.Abs(product) <= 1e-12 * inertia.Trace) continue;
                double angle = Math.Atan(2 * product / difference) / 2;
                var step = Rotation(axis, angle);
                inertia = step.Transposed * inertia * step;
                var (part, cosine) = (axis * Math.Sin(angle / 2), Math.Cos(angle / 2));
                (vector, scalar) = (part * scalar + vector * cosine + Double3.Cross(vector, part), scalar * cosine - Double3.Dot(vector, part));
            }
            return (new Double3(inertia.X.X, inertia.Y.Y, inertia.Z.Z), new Double4(vector.X, vector.Y, vector.Z, scalar));
        }

        static Double3x3 Rotation(Double3 axis, double angle)
        {
            double cosine = Math.Cos(angle), sine = Math.Sin(angle);
            Double3 Turn(Double3 v) => v * cosine + Double3.Cross(axis, v) * sine + axis * (Double3.Dot(axis, v) * (1 - cosine));
            var identity = Double3x3.Diagonal(1);
            return new Double3x3(Turn(identity.X), Turn(identity.Y), Turn(identity.Z));
        }
    }
}
