using UnityEngine;

namespace Kerf.Unity
{
    static class Colliders
    {
        public static MeshCollider AddConvex(GameObject target, Mesh hull)
        {
            // A new collider would adopt the filter's mesh and cook it as concave.
            var shown = target.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;
            if (shown != null) filter.sharedMesh = null;
            var collider = target.AddComponent<MeshCollider>();
            if (shown != null) filter.sharedMesh = shown;
            (collider.convex, collider.sharedMesh) = (true, hull);
            return collider;
        }

        /// <summary>It stops colliding at once, and not at the end of the frame.</summary>
        public static void Remove(Collider? collider)
        {
            if (collider == null) return;
            collider.enabled = false;
            Objects.Destroy(collider);
        }
    }
}
