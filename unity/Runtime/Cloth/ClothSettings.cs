using System;
using UnityEngine;

namespace Kerf.Unity
{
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

        [Tooltip("Stands still while no camera sees it.")]
        public bool cullWhenUnseen = true;

        [Tooltip("A factor on its distance from the main camera. It gets cheaper from 10, 20 and 40 m. Zero keeps full detail, and never fades."), Min(0)]
        public float distanceScale = 1;

        [Tooltip("From this many metres a garment is shown as it is skinned, and bones as they are animated. It fades over the last quarter."), Min(1)]
        public float fadeDistance = 40;

        public ClothSettings Clone() => (ClothSettings)MemberwiseClone();

        /// <summary>Gives a cloth these settings and its place, and says whether it is culled and how much of its motion to show.</summary>
        internal (bool IsCulled, float Share) Apply(KerfCloth cloth, Transform place, in Air air, Camera? viewer, bool isVisible)
        {
            var (material, forces) = (ToMaterial(), ToSettings(air));
            if (!SameBytes(material, cloth.Material)) cloth.Material = material;
            if (!SameBytes(forces, cloth.Settings)) cloth.Settings = forces;
            cloth.SetTransform(place.RigidMatrix().ToKerf());

            // Without a camera, as on a server, nothing is visible and all still has to move.
            bool isCulled = cullWhenUnseen && viewer != null && !isVisible;
            var middle = place.position + place.rotation * cloth.Info.Bounds.ToUnity().center;
            float distance = viewer == null ? 0 : distanceScale * (viewer.transform.position - middle).magnitude;
            cloth.SetView(distance, !isCulled);
            return (isCulled, Mathf.Clamp01(4 * (1 - distance / Mathf.Max(fadeDistance, 1))));
        }

        internal bool IsTeleport(Vector3 move) => teleportDistance > 0 && move.magnitude > teleportDistance;

        static unsafe bool SameBytes<T>(T a, T b) where T : unmanaged => new ReadOnlySpan<byte>(&a, sizeof(T)).SequenceEqual(new ReadOnlySpan<byte>(&b, sizeof(T)));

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
