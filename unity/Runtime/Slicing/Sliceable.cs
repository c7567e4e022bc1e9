using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Holds the settings for cuts of a prop or a character, and lets a `Blade` find it. Put it on the prefab's root.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Sliceable")]
    public sealed class Sliceable : MonoBehaviour
    {
        internal static readonly List<Sliceable> Enabled = new List<Sliceable>();

        static readonly List<Renderer> renderers = new List<Renderer>();

        [Tooltip("How this object and its pieces are cut.")]
        public SliceSettings settings = new SliceSettings();

        /// <summary>The native compound, read if need be. Do not dispose it.</summary>
        public KerfCompound Native
        {
            get
            {
                var root = Roots.Of(gameObject);
                var source = CutCache.Find(root, null) ?? CutReader.Read(root, settings, Roots.IsCharacter(root));
                CutCache.Keep(root, source);
                return source.Compound;
            }
        }

        /// <summary>Reads the meshes and the colliders now, so that the first cut need not.</summary>
        public void Prepare() => _ = Native;

        /// <summary>Call this after changing a mesh's contents or the colliders. Other meshes and moved children are noticed without it.</summary>
        public void Refresh()
        {
            var root = Roots.Of(gameObject);
            CutQueue.Forget(root);
            CutCache.Keep(root, null);
            if (Application.isPlaying && Breakable.Of(root) != null) CollisionRelay.Cover(root);
        }

        /// <summary>A blade's first, coarse test. It looks anew each time, since nothing tells of a change deep below.</summary>
        internal bool IsNear(Bounds box)
        {
            GetComponentsInChildren(renderers);
            bool isNear = false;
            for (int i = 0; i < renderers.Count && !isNear; i++) isNear = renderers[i].enabled && renderers[i].bounds.Intersects(box);
            renderers.Clear();
            return isNear;
        }

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);

        void OnDrawGizmosSelected()
        {
            if (!TryGetComponent(out Rigidbody body)) return;
            Gizmos.color = Color.yellow;
            Gizmos.DrawWireSphere(body.worldCenterOfMass, 0.05f);
        }
    }
}
