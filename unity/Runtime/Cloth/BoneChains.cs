using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Swings chains of bones on top of their animation: hair, tails, ropes, and capes or skirts of bones. It is built in its first frame.</summary>
    [AddComponentMenu("Kerf/Bone Chains")]
    public sealed class BoneChains : MonoBehaviour, ISimulated
    {
        [Tooltip("The first bone of each chain, which stays in place; all below it swing. None means this object. Read when it is built.")]
        public List<Transform> roots = new List<Transform>();

        [Tooltip("Joins each chain to the next by cloth, in a row for a cape or a ring for a skirt. Read when it is built.")]
        public KerfChainLinks links;

        [Tooltip("Pulls the bones back to their animation, by its frequency in hertz. Zero is limp. Read when it is built."), Range(0, 20)]
        public float spring = 1;

        [Tooltip("The fabric and the forces on it. Thickness is the chains' radius.")]
        public ClothSettings settings = new ClothSettings { thickness = 0.02f };

        [Tooltip("Sphere, capsule, box, mesh and terrain colliders and character controllers that the chains stay outside of.")]
        public List<Collider> colliders = new List<Collider>();

        readonly Obstacles obstacles = new Obstacles();
        readonly List<WindZone> windZones = new List<WindZone>();
        KerfCloth? cloth;
        KerfException? failure;
        Skeleton? skeleton;
        Wearer? wearer;
        Link[] chain = Array.Empty<Link>();
        KerfChainPose[] poses = Array.Empty<KerfChainPose>();
        [NonSerialized] Vector3 lastPosition;
        [NonSerialized] bool isCulled;

        /// <summary>The native cloth, built if need be. Its space is that of the first chain's parent, without scale. Do not dispose it.</summary>
        public KerfCloth Native
        {
            get
            {
                ClothWorld.Wait();
                if (!IsBuilt) Rebuild();
                return cloth!;
            }
        }

        bool IsBuilt => cloth != null && !cloth.IsDisposed;

        (KerfCloth Cloth, Transform Space)? ISimulated.Built => IsBuilt ? (cloth!, Space) : default((KerfCloth, Transform)?);

        /// <summary>Never a bone that it turns.</summary>
        Transform Space => chain[0].Bone != null && chain[0].Bone.parent != null ? chain[0].Bone.parent : transform;

        /// <summary>Builds the chains again from the bones as they are animated now.</summary>
        public void Rebuild()
        {
            using var marker = Markers.ClothBuild.Auto();
            ClothWorld.Wait();
            Unswing();
            var found = new List<Link>();
            foreach (var root in roots.Exists(root => root != null) ? roots.FindAll(root => root != null) : new List<Transform> { transform })
            {
                if (root.childCount == 0) Problems.Throw("A chain needs a bone below its root. Choose a root that has children.", root);
                if (root.parent == null) Problems.Throw("A chain's root needs a parent to hang from. Put it under one.", root);
                Problems.Throw(Problems.OfScale(root.localToWorldMatrix), root);
                AddChains(root, found);
            }

            var toWorld = found[0].Bone.parent.RigidMatrix();
            var bones = new List<Transform>();
            var joints = found.ConvertAll(link =>
            {
                if (!bones.Contains(link.Bone)) bones.Add(link.Bone);
                return new KerfChainJoint { Joint = bones.IndexOf(link.Bone), IsRoot = link.IsRoot, Position = toWorld.inverse.MultiplyPoint3x4(link.Bone.position).ToKerf() };
            });
            var desc = KerfChainsDesc.Default;
            (desc.Links, desc.Spring) = (links, spring);
            var built = KerfCloth.CreateChains(KerfRuntime.Context, joints.ToArray(), desc, settings.ToMaterial(), settings.ToSettings(default));
            built.Teleport(toWorld.ToKerf());

            OnDestroy();
            (cloth, chain, poses) = (built, found.ToArray(), new KerfChainPose[found.Count]);
            skeleton = new Skeleton(bones.ToArray(), bones.ConvertAll(bone => bone.worldToLocalMatrix * toWorld).ToArray());
            (wearer, lastPosition) = (Wearer.Of(found[0].Bone), Space.position);
            Air.AddZones(windZones);
        }

        bool ISimulated.BeginStep(Camera? viewer)
        {
            try
            {
                var (native, space) = (Native, Space);
                Unswing();
                for (int i = 0; i < chain.Length; i++)
                {
                    if (chain[i].Bone != null) (chain[i].Animated, chain[i].AnimatedInWorld) = (chain[i].Bone.localRotation, chain[i].Bone.rotation);
                }
                obstacles.Sync(native, colliders, null);
                if (settings.IsTeleport(space.position - lastPosition)) Teleport();
                lastPosition = space.position;
                float share;
                (isCulled, share) = settings.Apply(native, space, new Air(windZones, space.position), viewer, wearer == null || wearer.IsVisible);
                native.SetBlend(share);
                native.SetPose<Matrix4x4>(skeleton!.GetPose(space.RigidMatrix().inverse, Matrix4x4.identity));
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
                cloth.GetChainPoses(poses);
            }
            catch (KerfException cause)
            {
                failure = cause;
            }
        }

        void ISimulated.EndStep()
        {
            if (this == null || !isActiveAndEnabled || isCulled || chain.Length == 0) return;
            if (failure != null)
            {
                Fail(failure);
                return;
            }
            var turn = Space.rotation;
            for (int i = 0; i < chain.Length; i++)
            {
                ref var link = ref chain[i];
                if (link.Bone == null || link.IsFork) continue;
                var swing = poses[i].Rotation;
                link.Bone.rotation = turn * new Quaternion(swing.X, swing.Y, swing.Z, swing.W) * Quaternion.Inverse(turn) * link.AnimatedInWorld;
                link.Swung = link.Bone.localRotation;
            }
        }

        /// <summary>Call this after moving the object by a jump that the chains should not feel.</summary>
        public void Teleport()
        {
            Native.Teleport(Space.RigidMatrix().ToKerf());
            obstacles.Teleport();
            lastPosition = Space.position;
        }

        /// <summary>The first child carries a chain on, and each other one starts a chain at the fork.</summary>
        static void AddChains(Transform root, List<Link> links)
        {
            var branches = new Queue<Transform>();
            for (int i = 0; i < root.childCount; i++) branches.Enqueue(root.GetChild(i));
            for (bool isFork = false; branches.Count > 0; isFork = true)
            {
                Transform? bone = branches.Dequeue();
                links.Add(new Link { Bone = bone.parent, IsRoot = true, IsFork = isFork });
                for (; bone != null; bone = bone.childCount > 0 ? bone.GetChild(0) : null)
                {
                    links.Add(new Link { Bone = bone });
                    for (int i = 1; i < bone.childCount; i++) branches.Enqueue(bone.GetChild(i));
                }
            }
        }

        /// <summary>Takes the last frame's swing off the bones that no animation has written since.</summary>
        void Unswing()
        {
            for (int i = 0; i < chain.Length; i++)
            {
                if (chain[i].Bone != null && chain[i].Swung is { } swung && chain[i].Bone.localRotation.Equals(swung)) chain[i].Bone.localRotation = chain[i].Animated;
                chain[i].Swung = null;
            }
        }

        void Fail(KerfException cause)
        {
            Problems.Log(cause, this);
            (failure, enabled) = (null, false);
        }

        void OnEnable()
        {
            ClothWorld.Add(this);
            if (IsBuilt) Teleport();
        }

        void OnDisable()
        {
            ClothWorld.Remove(this);
            Unswing();
        }

        void OnDestroy()
        {
            obstacles.Release();
            cloth?.Dispose();
            chain = Array.Empty<Link>();
        }

        struct Link
        {
            public Transform Bone;

            /// <summary>A fork is listed again at the start of each further branch.</summary>
            public bool IsRoot, IsFork;

            public Quaternion Animated, AnimatedInWorld;
            public Quaternion? Swung;
        }
    }
}
