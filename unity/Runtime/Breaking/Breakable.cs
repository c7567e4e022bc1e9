using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Kerf.Unity
{
    /// <summary>Breaks an object when something hits it, or on a call. Put it on the prefab's root. Its `Sliceable` says what the pieces are like.</summary>
    [DisallowMultipleComponent, RequireComponent(typeof(Sliceable)), AddComponentMenu("Kerf/Breakable")]
    public sealed class Breakable : MonoBehaviour
    {
        /// <summary>What is knocked out of a fixed object flies at this share of the speed of what hit it.</summary>
        const float PushShare = 0.5f;

        const float DefaultLifetime = 10;

        [Tooltip("What a hit does.")]
        public CutKind mode;

        [Tooltip("Breaks it on a collision. Debris never does.")]
        public bool onCollision = true;

        [Tooltip("The least speed of a collision that breaks it, in metres a second along the contact's normal."), Min(0)]
        public float minSpeed = 3;

        [Tooltip("The least impulse of a collision that breaks it, in N·s."), Min(0)]
        public float minImpulse = 1;

        [Tooltip("How many more times a collision can break what has come loose."), Min(0)]
        public int generations;

        [Tooltip("The shape of the pieces.")]
        public KerfPattern pattern = KerfPattern.Stone;

        [Tooltip("About how many pieces there are."), Range(1, 500)]
        public int cellCount = 20;

        [Tooltip("Equal seeds and hits give equal pieces on every platform.")]
        public int seed;

        [Tooltip("The farthest that a crack strays from its plane, in metres."), Min(0)]
        public float roughDepth;

        [Tooltip("How far a hit reaches, in metres."), Min(1e-3f)]
        public float impactRadius = 0.3f;

        [Tooltip("What Carve takes out: twice the radius wide and long, and along the hit.")]
        public KerfTool tool = KerfTool.Sphere;

        [Tooltip("Pieces that touch one of these box, sphere, capsule or convex colliders stay, and hold up the rest. An object that physics moves has no anchors.")]
        public List<Collider> anchors = new List<Collider>();

        [Tooltip("Anchors its lowest pieces. Local Fracture and Carve do so anyway if there is no other anchor.")]
        public bool anchorBottom;

        [Tooltip("The tension that the bonds between anchored pieces bear, in megapascals: about 6 for stone and 0.3 for mortar."), Min(0)]
        public float strength = 6;

        [Tooltip("Pieces from the button below, which Fracture takes in place of working them out.")]
        public BakedPieces? baked;

        [Tooltip("Raised after each cut of this object or of its pieces, whatever made it.")]
        public UnityEvent<SliceResult> onCut = new UnityEvent<SliceResult>();

        [Tooltip("Raised with each new piece, before On Cut.")]
        public UnityEvent<Piece> onPiece = new UnityEvent<Piece>();

        SliceOperation? latest;

        /// <summary>What stands of it once it has broken.</summary>
        Support? remains;

        [NonSerialized] bool hasFailed;
        [NonSerialized] Collider? lastOther, lastOwn;
        [NonSerialized] int lastFrame;

        /// <summary>Breaks it at its middle, from above. It logs a failure, so a button or a `UnityEvent` can call it.</summary>
        public void Break()
        {
            try
            {
                Problems.ThrowIfGone(this, "object to break");
                BreakAt(Middle(), Vector3.down);
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, this);
            }
        }

        /// <summary>Breaks it as a hit along `direction` would, off the main thread. What comes loose flies that way at `speed`.
        /// Null if the hit only knocks pieces out of a fractured structure, which it does at once.
        /// Once it has broken, the hit goes to what stands of it; if nothing does, the result is null too.</summary>
        public SliceOperation? BreakAt(Vector3 point, Vector3 direction, float speed = 0)
        {
            Problems.ThrowIfGone(this, "object to break");
            if (!float.IsFinite(point.sqrMagnitude + direction.sqrMagnitude + speed)) Problems.Throw("The hit's point, direction or speed is not finite.", this);
            return Strike(new Blow(point, impactRadius, direction.normalized * speed, Vector3.zero), direction);
        }

        /// <summary>Fractures it evenly into a new asset, for `baked`. Nothing changes in the scene.</summary>
        public BakedPieces Bake()
        {
            var root = Roots.Of(gameObject);
            return BakedPieces.Bake(root, GetComponent<Sliceable>().settings, Cells(Middle(), false).ToCutter(root.transform));
        }

        /// <summary>The one that speaks for a root.</summary>
        internal static Breakable? Of(GameObject root) => Roots.SliceableOf(root) is { } sliceable && sliceable.TryGetComponent(out Breakable found) ? found : null;

        /// <summary>Null if nothing anchors it.</summary>
        internal Support? CreateSupport(GameObject root) =>
            remains = IsAnchored(root) ? new Support(root.transform, anchors, anchorBottom || !HasAnchors, strength * 1e6) : null;

        /// <summary>One that a template gave the piece is left as it is.</summary>
        internal void CopyTo(Piece piece)
        {
            if (piece.TryGetComponent(out Breakable _)) return;
            var copy = piece.gameObject.AddComponent<Breakable>();
            (copy.mode, copy.onCollision, copy.minSpeed, copy.minImpulse) = (mode, onCollision, minSpeed, minImpulse);
            (copy.pattern, copy.cellCount, copy.seed, copy.roughDepth, copy.impactRadius, copy.tool) = (pattern, cellCount, seed + 1, roughDepth, impactRadius, tool);
            (copy.anchors, copy.anchorBottom, copy.strength, copy.onCut, copy.onPiece) = (anchors, anchorBottom, strength, onCut, onPiece);
            copy.generations = IsDebris(gameObject) && !piece.Stays ? Math.Max(generations - 1, 0) : generations;
        }

        bool HasAnchors => anchors.Exists(anchor => anchor != null);

        static bool IsDebris(GameObject target) => target.TryGetComponent(out Piece piece) && !piece.Stays && !piece.IsStanding;

        bool IsAnchored(GameObject root) => !Roots.IsMoved(root) && !IsDebris(root) && (anchorBottom || HasAnchors || mode is CutKind.LocalFracture or CutKind.Carve);

        SliceOperation? Strike(in Blow blow, Vector3 direction)
        {
            if (!gameObject.activeInHierarchy)
                return remains?.Nearest(blow.Point) is { } heir && heir.TryGetComponent(out Breakable next) ? next.Strike(blow, direction) : null;

            var root = Roots.Of(gameObject);
            var local = blow.Under(root.transform.worldToLocalMatrix);

            // A second fracture would break each piece of the first into as many again.
            if (mode == CutKind.Fracture && CutQueue.FractureOf(root) is { } waiting)
            {
                waiting.Cutter.Blows.Add(local);
                return waiting;
            }
            if (mode == CutKind.Fracture && root.TryGetComponent(out Piece piece) && piece.IsShard && piece.Support is { } support)
            {
                support.Hit(local);
                support.Step(0);
                return null;
            }
            var cutter = CutterFor(root, blow.Point, direction.sqrMagnitude > 1e-10f ? direction.normalized : Vector3.down);
            cutter.Blows.Add(local);
            return latest = SliceOperation.Request(gameObject, null, cutter, true);
        }

        Cutter CutterFor(GameObject root, Vector3 point, Vector3 along)
        {
            if (mode == CutKind.Carve)
                return Cutter.Of(tool, Matrix4x4.TRS(point, Quaternion.FromToRotation(Vector3.up, along), Vector3.one * (2 * impactRadius)));
            if (mode == CutKind.Slice)
            {
                // A plane that holds the hit and the middle cannot merely graze the object.
                var inward = Middle() - point;
                var normal = Vector3.Cross(along, inward.normalized);
                if (normal.sqrMagnitude < 0.01f) normal = Vector3.Cross(inward.sqrMagnitude > 1e-10f ? inward.normalized : along, Mathf.Abs(along.y) < 0.9f ? Vector3.up : Vector3.forward);
                return Cutter.Of(new Plane(normal, point));
            }

            // A structure will take more hits, so its cells do not crowd around the first.
            var cutter = Cells(point, mode == CutKind.LocalFracture || !IsAnchored(root)).ToCutter(root.transform);
            if (mode == CutKind.Fracture && baked != null) cutter.Baked = baked;
            return cutter;
        }

        FractureSettings Cells(Vector3 point, bool crowds) => new FractureSettings
        {
            pattern = pattern, cellCount = cellCount, seed = seed, roughDepth = roughDepth, impact = point, impactRadius = crowds ? impactRadius : 0, local = crowds && mode == CutKind.LocalFracture,
        };

        Vector3 Middle()
        {
            Bounds? all = null;
            foreach (var renderer in GetComponentsInChildren<Renderer>())
            {
                if (!renderer.enabled || !renderer.gameObject.activeInHierarchy || renderer is not (MeshRenderer or SkinnedMeshRenderer)) continue;
                var box = all ?? renderer.bounds;
                box.Encapsulate(renderer.bounds);
                all = box;
            }
            return all?.center ?? transform.position;
        }

        internal void Collide(Collision collision, ContactPoint contact)
        {
            if (!isActiveAndEnabled || !onCollision || hasFailed || (generations == 0 && IsDebris(gameObject))) return;
            var velocity = collision.relativeVelocity;
            if (Mathf.Abs(Vector3.Dot(velocity, contact.normal)) < minSpeed || collision.impulse.magnitude < minImpulse) return;
            if (collision.collider.GetComponentInParent<Piece>() is { } other && other != null && IsDebris(other.gameObject)) return;

            // Unity reports each pair of colliders, so one landing may come several times.
            if (lastOther == collision.collider && lastOwn != contact.thisCollider && lastFrame == Time.frameCount) return;
            (lastOther, lastOwn, lastFrame) = (collision.collider, contact.thisCollider, Time.frameCount);
            try
            {
                // Physics has already given a moving object its share.
                var push = Roots.IsMoved(gameObject) ? Vector3.zero : velocity * PushShare;
                hasFailed = latest?.Failure != null;
                if (!hasFailed) Strike(new Blow(contact.point, impactRadius, push, velocity.normalized * collision.impulse.magnitude), velocity);
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, this);
                hasFailed = true;
            }
        }

        void OnEnable()
        {
            (hasFailed, latest) = (false, null);
            Start();
        }

        // Again, for children that the script which added this one added later.
        void Start() => CollisionRelay.Cover(Roots.Of(gameObject));

        // Its collisions may now go to a body above it. A piece that carries others is covered already.
        void OnTransformParentChanged()
        {
            if (isActiveAndEnabled && !Roots.IsCarried(gameObject)) Start();
        }

        // The editor calls this when the component is added.
        void Reset()
        {
            if (TryGetComponent(out Sliceable sliceable) && sliceable.settings.lifetime == 0) sliceable.settings.lifetime = DefaultLifetime;
        }
    }
}
