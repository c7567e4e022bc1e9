using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Marks an object that a cut made. It also has a `Sliceable`, with the settings of that cut.</summary>
    [DisallowMultipleComponent, AddComponentMenu("")]
    public sealed class Piece : MonoBehaviour
    {
        static readonly List<Component> components = new List<Component>();

        internal LinkedListNode<Piece>? Age;

        /// <summary>Unlike its place in the list, this survives a script reload.</summary>
        internal bool IsLimited;

        /// <summary>Whether the user has exempted it.</summary>
        internal bool IsKept;

        /// <summary>Whether it is a cell of a fracture, or a part of one. A hit knocks those out of a structure whole.</summary>
        internal bool IsShard;

        /// <summary>Whether it is what stays of its object, and so no debris.</summary>
        internal bool Stays;

        /// <summary>Whether it fell in one with its parent, whose body it is a part of.</summary>
        internal bool IsCarried;

        /// <summary>Whether its body is one of a ragdoll's, whose mass is not worked out.</summary>
        internal bool IsRagdoll;

        /// <summary>The structure that it stands in, and its number there.</summary>
        [NonSerialized] internal Support? Support;
        [NonSerialized] internal int Member;

        [SerializeField, HideInInspector] List<MeshCollider> colliders = new List<MeshCollider>();
        [SerializeField, HideInInspector] List<MeshCollider> drawnColliders = new List<MeshCollider>();
        [SerializeField, HideInInspector] Rigidbody? body;

        bool isFromTemplate;
        Transform[] templateChildren = Array.Empty<Transform>();

        /// <summary>They hold if the user takes its `Sliceable` off.</summary>
        SliceSettings? firstSettings;

        float lived;
        Vector3 center, fullScale;

        /// <summary>The side of the cut that it lay on.</summary>
        public KerfSide Side { get; private set; }

        /// <summary>In cubic metres.</summary>
        public float Volume { get; private set; }

        /// <summary>Null if the settings ask for none, or if it fell in one with another piece. Of a ragdoll it is the topmost body.</summary>
        public Rigidbody? Body => body == null ? null : body;

        /// <summary>Whether anchors hold it. Its body is then kinematic.</summary>
        public bool IsStanding => Support != null;

        internal bool IsReleased { get; private set; }

        /// <summary>Whether it has nothing that would turn up on the next piece.</summary>
        internal bool IsReusable
        {
            get
            {
                GetComponents(components);
                int own = components.FindAll(component =>
                    component is Transform or OwnedMeshes or CutCache or MeshFilter or MeshRenderer or Sliceable or Breakable or CollisionRelay or Piece or Rigidbody or Pickable).Count;
                bool isPlain = own + colliders.Count == components.Count && transform.childCount == 0;
                components.Clear();
                return isPlain && !isFromTemplate && !IsCarried && colliders.TrueForAll(collider => collider != null);
            }
        }

        SliceSettings Settings => TryGetComponent(out Sliceable own) ? own.settings : firstSettings ??= new SliceSettings();

        /// <summary>An inactive one, without a mesh.</summary>
        internal static Piece Create(GameObject? template)
        {
            GameObject target;
            if (template == null)
            {
                target = new GameObject();
            }
            else
            {
                // Under an inactive parent its scripts sleep until the piece is ready.
                var cradle = new GameObject();
                cradle.SetActive(false);
                (target = Instantiate(template, cradle.transform)).SetActive(false);
                target.transform.SetParent(null, false);
                Objects.Destroy(cradle);
            }
            target.GetOrAdd<OwnedMeshes>();
            target.GetOrAdd<Sliceable>();
            var piece = target.GetOrAdd<Piece>();
            piece.isFromTemplate = template != null;
            piece.templateChildren = new Transform[target.transform.childCount];
            for (int i = 0; i < piece.templateChildren.Length; i++) piece.templateChildren[i] = target.transform.GetChild(i);
            target.SetActive(false);
            return piece;
        }

        /// <summary>Takes the name and the place of what it was cut from.</summary>
        internal void Adopt(GameObject original, PieceData data, SliceSettings settings)
        {
            (Side, Stays, IsReleased, IsRagdoll, IsLimited, lived) = (data.Side, data.Stays, false, false, settings.debris && !data.Stays, 0);
            (name, gameObject.layer, gameObject.tag) = (original.name, original.layer, original.tag);
            TakePlaceOf(original.transform, IsSheared(original.transform));
            Measure(data.Body);
            var own = gameObject.GetOrAdd<Sliceable>();
            (own.settings, IsKept, IsShard) = (firstSettings = settings.Clone(), false, false);
            if (!isFromTemplate) own.enabled = true;
        }

        /// <summary>So that it moves with the lift or the door that its object was on.</summary>
        internal void StandBeside(Transform original)
        {
            if (original.parent != null && original.parent.gameObject.activeInHierarchy) TakePlaceOf(original, true);
        }

        /// <summary>Such a child goes with it, since the next pieces have their own.</summary>
        internal bool HasFromTemplate(Transform child) => Array.IndexOf(templateChildren, child) >= 0;

        internal void Measure(in KerfRigidBodyInfo shape) => (Volume, center) = ((float)shape.Volume, shape.Center.ToUnity());

        /// <summary>Gives it a convex collider for each mesh, like its model, and returns those.</summary>
        internal Collider?[] SetColliders(Mesh?[] hulls, Collider?[] models)
        {
            var (owner, made) = (GetComponent<OwnedMeshes>(), new Collider?[hulls.Length]);
            for (int i = 0; i < hulls.Length && hulls[i] != null; i++)
            {
                if (i == colliders.Count) colliders.Add(Colliders.AddEmpty(gameObject));
                (colliders[i].convex, colliders[i].isTrigger, colliders[i].sharedMesh, colliders[i].enabled) = (true, false, owner.Add(hulls[i]!), true);
                Colliders.CopySettings(models[i], made[i] = colliders[i]);
            }
            return made;
        }

        internal void SetBody(bool isWanted)
        {
            if (!isWanted && body != null) Objects.Destroy(body);
            body = isWanted ? gameObject.GetOrAdd<Rigidbody>() : null;
        }

        /// <summary>While it stands, it collides as it is drawn: hulls would close a doorway.</summary>
        internal void UseDrawnMeshes(CutSource source)
        {
            foreach (var part in source.Parts)
            {
                if (part.Target == null) continue;
                var collider = Colliders.AddEmpty(part.Target);
                Colliders.CopySettings(colliders.Count > 0 ? colliders[0] : null, collider);
                collider.sharedMesh = part.Mesh;
                drawnColliders.Add(collider);
            }
            foreach (var hull in colliders) hull.enabled = false;
        }

        /// <summary>Leaves its structure, ready to move. It is debris from now on.</summary>
        internal void Loosen()
        {
            (Support, Stays, IsLimited) = (null, false, Settings.debris && !IsKept);
            if (transform.parent != null && !IsSheared(transform)) TakePlaceOf(transform, false);
            if (IsLimited) Debris.Track(this);
            if (drawnColliders.Count == 0) return;
            RemoveDrawnColliders();
            foreach (var hull in colliders) hull.enabled = hull.sharedMesh != null;
        }

        /// <summary>Becomes a part of another piece's body.</summary>
        internal void Ride(Piece carrier)
        {
            Debris.Untrack(this);
            carrier.IsKept |= IsKept;
            CutQueue.Forget(gameObject);
            SetBody(false);
            IsCarried = true;
            transform.SetParent(carrier.transform, true);
        }

        /// <summary>The centre of all that it carries, about which it shrinks.</summary>
        internal void Carry(in KerfRigidBodyInfo group) => center = group.Center.ToUnity();

        /// <summary>Lets time pass, and says whether it has shrunk away.</summary>
        internal bool Wither(float seconds)
        {
            var settings = Settings;
            if (!(settings.lifetime > 0)) return false;
            float before = ShareAt(lived, settings), now = ShareAt(lived += seconds, settings);
            if (now == 1 || now == 0) return now == 0;
            if (before == 1)
            {
                fullScale = transform.localScale;

                // A ragdoll's joints would pull against the shrinking.
                foreach (var limb in GetComponentsInChildren<Rigidbody>())
                {
                    if (limb != body) Bodies.Hold(limb);
                }
            }
            transform.localScale = fullScale * now;
            transform.position += transform.rotation * center * (before - now);
            if (body != null) body.centerOfMass = center * now;
            return false;
        }

        /// <summary>Gives up its meshes, native and Unity's.</summary>
        internal void Strip()
        {
            IsReleased = true;
            Support?.Lose(this);
            CutQueue.Forget(gameObject);
            CutCache.Keep(gameObject, null);
            gameObject.SetActive(false);

            // Some are on children that other pieces have now.
            RemoveDrawnColliders();
            foreach (var collider in colliders)
            {
                if (collider != null) (collider.enabled, collider.sharedMesh) = (false, null);
            }
            if (TryGetComponent(out MeshFilter filter)) filter.sharedMesh = null;
            GetComponent<OwnedMeshes>().Clear();
        }

        /// <summary>Before it waits in the pool. These go at the end of the frame, and it is not taken until the next.</summary>
        internal void Tidy()
        {
            transform.SetParent(null, false);
            if (TryGetComponent(out Breakable breakable)) Objects.Destroy(breakable);
            if (TryGetComponent(out Pickable pickable)) Objects.Destroy(pickable);
        }

        void RemoveDrawnColliders()
        {
            drawnColliders.ForEach(Colliders.Remove);
            drawnColliders.Clear();
        }

        static float ShareAt(float age, SliceSettings settings) =>
            age <= settings.lifetime ? 1 : settings.shrinkTime > 0 ? Mathf.Clamp01(1 - (age - settings.lifetime) / settings.shrinkTime) : 0;

        /// <summary>Whether only its parent can give it its shape.</summary>
        static bool IsSheared(Transform item)
        {
            var axes = item.localToWorldMatrix.ToKerf().Axes;
            var error = axes + Matrix4x4.TRS(default, item.rotation, item.lossyScale).ToKerf().Axes * -1;
            return error.X.Length > 1e-4 * axes.X.Length || error.Y.Length > 1e-4 * axes.Y.Length || error.Z.Length > 1e-4 * axes.Z.Length;
        }

        /// <summary>At the root of the original's scene, or beside the original. That may be this piece itself.</summary>
        void TakePlaceOf(Transform original, bool isBeside)
        {
            var (parent, position, rotation, scale) = isBeside
                ? (original.parent, original.localPosition, original.localRotation, original.localScale)
                : (null, original.position, original.rotation, original.lossyScale);

            // Only a parent brings it into another scene.
            if (original != transform) transform.SetParent(original, false);
            transform.SetParent(parent, false);
            (transform.localPosition, transform.localRotation, transform.localScale) = (position, rotation, scale);
        }

        void OnEnable()
        {
            if (IsLimited) Debris.Track(this);
        }

        void OnDisable()
        {
            Age?.List?.Remove(Age);

            // One that only rests with its parent stands again when that comes back.
            if (!gameObject.activeSelf) Support?.Lose(this);
        }

        void OnDestroy() => Support?.Lose(this);
    }
}
