using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    /// <summary>Mass properties at a density of one, after any stretch, shear or mirror.</summary>
    public readonly unsafe struct KerfBody
    {
        public readonly double Volume;
        public readonly Double3 Center;

        KerfBody(in KerfMassInfo mass) => (Volume, Center, Inertia) = (mass.Volume, mass.Center, mass.Inertia);

        /// <summary>About the centre.</summary>
        public Double3x3 Inertia { get; }

        KerfMassInfo Mass => Sized(new KerfMassInfo { Volume = Volume, Center = Center, Inertia = Inertia });

        /// <summary>A mesh that faces in counts as if it faced out.</summary>
        public static KerfBody Of(in KerfMassInfo mass, in KerfTransform transform)
        {
            var (result, place) = (Sized(mass), transform);
            KerfException.Check(kerf_mass_transform((RawMassInfo*)&result, (RawTransform*)&place, (RawMassInfo*)&result));
            return new KerfBody(result);
        }

        public static KerfBody Point(Double3 center) => new KerfBody(new KerfMassInfo { Center = center });

        public static KerfBody operator +(KerfBody a, KerfBody b)
        {
            var (sum, other) = (a.Mass, b.Mass);
            KerfException.Check(kerf_mass_add((RawMassInfo*)&sum, (RawMassInfo*)&other, (RawMassInfo*)&sum));
            return new KerfBody(sum);
        }

        /// <summary>The inertia as physics engines take it: its diagonal, and the unit quaternion that turns the axes of that.</summary>
        public (Double3 Moments, Double4 Rotation) GetPrincipalAxes()
        {
            var (mass, moments, rotation) = (Mass, default(Double3), default(Double4));
            KerfException.Check(kerf_mass_get_principal_axes((RawMassInfo*)&mass, &moments.X, &rotation.X));
            return (moments, rotation);
        }

        /// <summary>A host may have filled one itself, and may not have called Kerf yet.</summary>
        static KerfMassInfo Sized(KerfMassInfo mass)
        {
            KerfLibrary.Require();
            mass.struct_size = (uint)sizeof(KerfMassInfo);
            return mass;
        }
    }
}
