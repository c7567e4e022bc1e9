using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Whether Kerf fits a garment to the character that it hangs under.</summary>
    public enum ClothDressing
    {
        /// <summary>It does, unless the vertex colours hold pins or there is a detailed mesh.</summary>
        Automatic,
        On,
        Off,
    }

    /// <summary>Simulates the object's mesh or skinned mesh as cloth, and draws that in its renderer's place. It is built in its first frame.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Cloth Body")]
    public sealed partial class ClothBody : MonoBehaviour, ISimulated, ISerializationCallbackReceiver
    {
        const int Format = 1;

        [Tooltip("The fabric and the forces on it.")]
        public ClothSettings settings = new ClothSettings();

        [Tooltip("Under a character, Kerf works out a proxy, weights, holds and colliders. Automatic does unless the vertex colours hold pins. Read when the cloth is built.")]
        public ClothDressing dressing;

        [Tooltip("The most particles in the proxy of a garment that Kerf dresses. Read when the cloth is built."), Range(50, 4000)]
        public int particleCount = 500;

        [Tooltip("Pins and weights from the vertex colours. Read when the cloth is built.")]
        public ClothPaint paint = new ClothPaint();

        [Tooltip("Each holds what starts inside it, and carries that along. They may be triggers, or disabled. Read when the cloth is built.")]
        public List<Collider> pinVolumes = new List<Collider>();

        [Tooltip("Each holds what starts near it, and carries that along. Read when the cloth is built.")]
        public List<ClothPin> pinTransforms = new List<ClothPin>();

        [Tooltip("On a skin or a character, 0 shows it as it is skinned and 1 as it is simulated."), Range(0, 1)]
        public float blend = 1;

        [Tooltip("How it resists folding, unless Kerf dresses it. Dihedral keeps pleats; Distance is the cheapest. Read when the cloth is built.")]
        public KerfBending bending = KerfBending.Dihedral;

        [Tooltip("Also draws the back. Switch it off for a shader that does so. Read when the cloth is built.")]
        public bool doubleSided = true;

        [Tooltip("A finer mesh in the same space, to draw in place of the simulated one. Read when the cloth is built.")]
        public Mesh? detailMesh;

        [Tooltip("Sphere, capsule, box, mesh and terrain colliders and character controllers that it stays outside of.")]
        public List<Collider> colliders = new List<Collider>();

        [Tooltip("Skinned meshes that it stays outside of. For a garment that Kerf dresses they are the body, and none means all of the character's.")]
        public List<SkinnedMeshRenderer> bodies = new List<SkinnedMeshRenderer>();

        [Tooltip("The wind zones that it feels.")]
        public List<WindZone> windZones = new List<WindZone>();

        [Tooltip("Adds the scene's wind zones to the list when the cloth is built.")]
        public bool findWindZones = true;

        readonly Obstacles obstacles = new Obstacles();
        readonly Pins pins = new Pins();

        /// <summary>Zero in a file of 1.0.</summary>
        [SerializeField, HideInInspector] int format;

        [SerializeField, HideInInspector] MeshRenderer? shown;
        [SerializeField, HideInInspector] bool isPart;

        /// <summary>Unlike `shown` it is null in a clone, which must not draw its model's mesh. It survives a script reload.</summary>
        Mesh? shownMesh;

        KerfCloth? cloth;
        ClothMesh? rest;
        ClothView? view;
        Skeleton? skeleton;
        Outfit? outfit;
        Wearer? wearer;
        KerfException? failure;
        [NonSerialized] Matrix4x4 toBind;
        [NonSerialized] Vector3 lastPosition;
        [NonSerialized] bool isCulled;

        /// <summary>Raised after the frame's step, if triangles, vertices or stitches have changed.</summary>
        public event Action<ClothBody>? TopologyChanged;

        /// <summary>Raised with each part that `Detach` makes.</summary>
        public event Action<ClothBody>? Detached;

        /// <summary>The native cloth, built if need be. Its space is the object's, without scale. Do not dispose it.</summary>
        public KerfCloth Native
        {
            get
            {
                ClothWorld.Wait();
                if (!IsBuilt) Rebuild();
                return cloth!;
            }
        }

        /// <summary>What is drawn; null until the cloth is built.</summary>
        public MeshRenderer? Renderer => shown == null ? null : shown;

        /// <summary>Whether it was built as a garment that Kerf dressed. Its particles are then a proxy's.</summary>
        public bool IsDressed => outfit != null;

        /// <summary>The bone that it hangs from, if it follows a skeleton. A cut leaves it with the piece that has that.</summary>
        internal Transform? Holder { get; private set; }

        bool IsBuilt => cloth != null && !cloth.IsDisposed;

        (KerfCloth Cloth, Transform Space)? ISimulated.Built => IsBuilt ? (cloth!, transform) : default((KerfCloth, Transform)?);

        internal bool IsNear(Bounds box) => IsBuilt && shown != null && shown.enabled && shown.bounds.Intersects(box);

        bool ISimulated.BeginStep(Camera? viewer)
        {
            try
            {
                if (isPart && !IsBuilt)
                {
                    Objects.Remove(gameObject);
                    return false;
                }
                var native = Native;
                obstacles.Sync(native, colliders, IsDressed ? null : bodies);
                pins.Sync();
                if (settings.IsTeleport(transform.position - lastPosition)) Teleport();
                lastPosition = transform.position;

                // A culled garment stays behind when its bones move, so its wearer's being seen counts too.
                bool isVisible = (shown != null && shown.isVisible) || (wearer != null && wearer.IsVisible);
                float share;
                (isCulled, share) = settings.Apply(native, transform, new Air(windZones, transform.position), viewer, isVisible);
                if (skeleton != null) native.SetBlend(share * Mathf.Clamp01(blend));
                SetPose();
                return true;
            }
            catch (KerfException cause)
            {
                Fail(cause);
                return false;
            }
        }

        void ISimulated.Step(float seconds)
        {
            try
            {
                cloth!.Step(seconds);
                view!.Read(onlyIfMoved: true, isCulled);
            }
            catch (KerfException cause)
            {
                failure = cause;
            }
        }

        void ISimulated.EndStep()
        {
            // A script that another cloth's event ran may have destroyed this one.
            if (this == null || !IsBuilt || shown == null) return;
            try
            {
                if (failure != null) throw failure;
                Show();
                if (!view!.HasChanged) return;
                if (settings.separateLooseParts && !IsDressed) Detach();
                view.HasChanged = false;
            }
            catch (KerfException cause)
            {
                Fail(cause);
                return;
            }
            TopologyChanged?.Invoke(this);
        }

        void ISerializationCallbackReceiver.OnBeforeSerialize() => format = Format;

        /// <summary>In 1.0 no cloth was dressed, culled or coarser at a distance.</summary>
        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            if (format == 0) (dressing, settings.cullWhenUnseen, settings.distanceScale) = (ClothDressing.Off, false, 0);
            format = Format;
        }

        /// <summary>Keeps a copy of the vertex colours, in the editor and before a build.</summary>
        internal void OnValidate() => paint.CopyColors(Problems.MeshOn(gameObject));

        void SetPose()
        {
            if (skeleton != null) cloth!.SetPose<Matrix4x4>(skeleton.GetPose(transform.RigidMatrix().inverse, toBind));
        }

        void Redraw()
        {
            view!.Read(onlyIfMoved: false);
            Show();
        }

        void Show()
        {
            if (shown == null || shownMesh == null) return;

            // The object's scale is in the cloth already.
            var scale = transform.lossyScale;
            if (scale.x * scale.y * scale.z != 0) shown.transform.localScale = new Vector3(1 / scale.x, 1 / scale.y, 1 / scale.z);
            view!.Show(shown, shownMesh);
            if (!gameObject.TryGetRenderer(out var source)) return;
            Renderers.Follow(shown, source);
            view.FollowMaterials(shown, source);
        }

        void SetShown(bool isShown)
        {
            if (shown == null) return;
            shown.forceRenderingOff = !isShown;
            if (gameObject.TryGetRenderer(out var source)) source.forceRenderingOff = isShown;
        }

        void Fail(KerfException cause)
        {
            Problems.Log(cause, this);
            obstacles.Release();
            (failure, enabled) = (null, false);
        }

        void Release()
        {
            ClothWorld.Wait();
            obstacles.Release();
            pins.Release();
            view?.Dispose();
            cloth?.Dispose();
        }

        void DropClonedRenderer()
        {
            if (shownMesh != null) return;
            if (shown != null) Objects.Remove(shown.gameObject);
            shown = null;
        }

        void Awake() => DropClonedRenderer();

        void OnEnable()
        {
            ClothWorld.Add(this);
            SetShown(true);
            if (IsBuilt) Teleport();
        }

        void OnDisable()
        {
            ClothWorld.Remove(this);
            SetShown(false);
        }

        // With scene reload off, this same object may play again.
        void OnDestroy()
        {
            Release();
            if (shown != null) Objects.Destroy(shown.gameObject);
            (shown, shownMesh, outfit, failure) = (null, null, null, null);
        }

        void OnDrawGizmosSelected()
        {
            var mesh = Problems.MeshOn(gameObject);
            if (IsBuilt || Problems.Of(mesh) != null) return;
            Gizmos.color = Color.red;
            foreach (var pin in pinTransforms)
            {
                if (pin?.target != null) Gizmos.DrawWireSphere(pin.target.position, pin.radius);
            }
            if (paint.Read(ClothWeight.Pins, mesh!) is not { } held) return;
            var vertices = mesh!.vertices;
            for (int i = 0; i < held.Length; i++)
            {
                if (held[i] >= 0.5f) Gizmos.DrawWireSphere(transform.TransformPoint(vertices[i]), 0.01f);
            }
        }
    }
}
