using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Covers a concave mesh with convex Mesh Colliders, which a Rigidbody can use and a cut divides. The inspector bakes them into an asset.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Convex Colliders")]
    public sealed class ConvexColliders : MonoBehaviour
    {
        [Tooltip("The most colliders."), Range(1, 64)]
        public int maxHulls = 16;

        [Tooltip("The share of the colliders' volume that may lie outside the mesh. No more are made than that takes."), Range(0, 0.5f)]
        public float maxError = 0.02f;

        [Tooltip("The most vertices in a collider."), Range(4, 128)]
        public int maxVertices = 32;

        [SerializeField, HideInInspector] List<MeshCollider> made = new List<MeshCollider>();

        /// <summary>Replaces the colliders that it made before, and gives their error. It takes milliseconds, so prefer baking.</summary>
        public float Build(KerfProgress? progress = null)
        {
            var hulls = CreateMeshes(out float error, progress);
            var owner = gameObject.GetOrAdd<OwnedMeshes>();
            foreach (var old in made)
            {
                if (old != null) owner.Remove(old.sharedMesh);
            }
            Use(Array.ConvertAll(hulls, owner.Add));
            return error;
        }

        /// <summary>The hulls as new meshes, which are yours. Nothing changes in the scene.</summary>
        public Mesh[] CreateMeshes(out float error, KerfProgress? progress = null)
        {
            Problems.Throw(Problems.OfMeshOn(gameObject), this);
            using var mesh = MeshTransfer.Read(Problems.MeshOn(gameObject)!, out _);
            var desc = KerfDecomposeDesc.Default;
            (desc.MaxHulls, desc.MaxError, desc.Caps) = (maxHulls, maxError, MeshTransfer.ColliderCaps);
            desc.Caps.MaxVertices = (uint)Math.Clamp(maxVertices, 0, 255);
            var hulls = mesh.Decompose(desc, out error, progress);
            var meshes = Array.ConvertAll(hulls, hull => MeshTransfer.Write(hull, new Mesh { name = $"Hull {Array.IndexOf(hulls, hull)}" }));
            KerfObject.DisposeAll(hulls);
            return meshes;
        }

        /// <summary>Replaces the colliders that it made before by one for each mesh.</summary>
        public void Use(Mesh[] hulls) => Use(hulls, Colliders.Remove, _ => { });

        /// <summary>The editor removes and notes colliders in ways that it can undo.</summary>
        internal void Use(Mesh[] hulls, Action<MeshCollider> remove, Action<MeshCollider> note)
        {
            // Unity records the list at the next undoable step, so it changes first.
            var old = made;
            made = new List<MeshCollider>(Array.ConvertAll(hulls, hull => Colliders.AddConvex(gameObject, hull)));
            made.ForEach(note);
            old.FindAll(collider => collider != null).ForEach(remove);
            CutCache.Keep(Roots.Of(gameObject), null);
        }
    }
}
