using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A channel of the vertex colours.</summary>
    public enum ColorChannel
    {
        None,
        Red,
        Green,
        Blue,
        Alpha,
    }

    /// <summary>What is read from the vertex colours when a cloth is built. A mesh without colours has none of it.</summary>
    [Serializable]
    public sealed class ClothPaint
    {
        [Tooltip("From 0.5 up, pins a vertex. On a skinned mesh, 1 rides the skin and 0 may stray by Max Distance.")]
        public ColorChannel pins = ColorChannel.Red;

        [Tooltip("0 is a tenth of the fabric's weight, 0.5 leaves it, and 1 is ten times it.")]
        public ColorChannel mass;

        [Tooltip("A factor on the stiffness against stretch, from a tenth to ten as for Mass.")]
        public ColorChannel stretch;

        [Tooltip("A factor on the stiffness against bending, from a tenth to ten as for Mass.")]
        public ColorChannel bend;

        [Tooltip("On a skinned mesh, how far a vertex may sink behind the skin, as a share of Max Distance.")]
        public ColorChannel backstop;

        [Tooltip("On a skinned mesh, how far an unpainted vertex may stray from the skin, in metres."), Min(0)]
        public float maxDistance = 2;

        internal void Apply(KerfCloth cloth, Color[] colors, bool isSkinned)
        {
            int count = cloth.Info.VertexCount;
            float[] Read(ColorChannel channel, Func<float, float> map)
            {
                var values = new float[count];
                for (int i = 0; i < count; i++) values[i] = map(colors.Length == 0 || channel == ColorChannel.None ? 0 : Mathf.Clamp01(colors[i][(int)channel - 1]));
                return values;
            }
            void Paint(KerfPaint property, ColorChannel channel, Func<float, float> map)
            {
                if (channel != ColorChannel.None && colors.Length > 0) cloth.Paint(property, Read(channel, map));
            }
            static float Factor(float value) => Mathf.Pow(10, 2 * value - 1);

            Paint(KerfPaint.Mass, mass, Factor);
            Paint(KerfPaint.Stretch, stretch, Factor);
            Paint(KerfPaint.Bend, bend, Factor);
            if (isSkinned)
            {
                cloth.Paint(KerfPaint.MaxDistance, Read(pins, value => (1 - value) * maxDistance));
                Paint(KerfPaint.Backstop, backstop, value => value * maxDistance);
                return;
            }
            var (held, particles, pinned) = (Read(pins, value => value), new int[count], 0);
            cloth.ReadData(KerfClothData.VertexParticles, particles);
            for (int i = 0; i < count; i++)
            {
                if (held[i] >= 0.5f) particles[pinned++] = particles[i];
            }
            cloth.SetPinned(particles.AsSpan(0, pinned), true);
        }
    }

    /// <summary>What may change while a cloth runs.</summary>
    [Serializable]
    public sealed class ClothSettings
    {
        [Tooltip("The preset that the next three multiply.")]
        public KerfFabric fabric = KerfFabric.Cotton;

        [Tooltip("A factor on the fabric's weight. Changing it costs as much as building the cloth."), Range(0.1f, 10)]
        public float weight = 1;

        [Tooltip("A factor on how far it stretches. Changing it costs as much as building the cloth."), Range(0, 100)]
        public float stretchiness = 1;

        [Tooltip("A factor on how easily it folds. Changing it costs as much as building the cloth."), Range(0, 100)]
        public float softness = 1;

        [Tooltip("The gap that collision keeps, in metres."), Range(0.001f, 0.1f)]
        public float thickness = 0.005f;

        [Tooltip("A factor on the gravity of Unity's physics."), Range(-2, 4)]
        public float gravityScale = 1;

        [Tooltip("The rate at which its motion dies down, in 1/s."), Range(0, 20)]
        public float damping = 1;

        [Tooltip("How much of the object's own travel and turning the cloth feels."), Range(0, 1)]
        public float inertia = 1;

        [Tooltip("The air's velocity in the world, in m/s. Wind zones add to it.")]
        public Vector3 wind;

        [Tooltip("The speed, in m/s, of a wind zone whose Main is 1."), Min(0)]
        public float windZoneSpeed = 5;

        [Tooltip("More is stiffer and slower."), Range(60, 2400)]
        public float substepRate = 600;

        [Tooltip("An edge tears when it has grown by this fraction. Zero never tears."), Range(0, 2)]
        public float tearStrain;

        [Tooltip("Keeps the cloth from passing through itself.")]
        public bool selfCollision;

        [Tooltip("Parts that come loose become objects of their own.")]
        public bool separateLooseParts;

        [Tooltip("A move of more than this in one frame is a teleport. Zero never is."), Min(0)]
        public float teleportDistance = 5;

        [Tooltip("The object, a pose or a collider whose velocity changes by more than this in one frame has teleported, in m/s."), Min(1)]
        public float jumpSpeed = 75;

        public ClothSettings Clone() => (ClothSettings)MemberwiseClone();

        internal KerfClothMaterial ToMaterial()
        {
            var material = KerfClothMaterial.For(fabric);
            material.Density *= weight;
            material.StretchCompliance *= stretchiness;
            material.BendCompliance *= softness;
            material.Thickness = thickness;
            return material;
        }

        internal KerfClothSettings ToSettings(in Air air)
        {
            var settings = KerfClothSettings.Default;
            (settings.Gravity, settings.Damping) = ((Physics.gravity * gravityScale).ToKerf(), damping);
            (settings.LinearInertia, settings.AngularInertia) = (inertia, inertia);
            (settings.Wind, settings.GustStrength) = ((wind + air.Wind * windZoneSpeed).ToKerf(), air.Turbulence);
            (settings.SubstepRate, settings.SelfCollision, settings.JumpSpeed) = (substepRate, selfCollision, jumpSpeed);
            if (tearStrain > 0) settings.TearStrain = tearStrain;
            return settings;
        }
    }
}
