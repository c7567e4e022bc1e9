using UnityEngine;

namespace Kerf.Unity
{
    static class Objects
    {
        /// <summary>In play mode and out of it.</summary>
        public static void Destroy(Object? target)
        {
            if (target == null) return;
            if (Application.isPlaying) Object.Destroy(target);
            else Object.DestroyImmediate(target);
        }

        /// <summary>Destroys an object, which leaves the scene at once and not at the end of the frame.</summary>
        public static void Remove(GameObject? target)
        {
            if (target == null) return;
            target.SetActive(false);
            Destroy(target);
        }

        /// <summary>A child in its parent's place and layer, which owns meshes.</summary>
        public static GameObject CreateChild(GameObject parent, string name)
        {
            // Unity calls OnDestroy only on objects that have been active, so the owner comes before the parent.
            var child = new GameObject(name) { layer = parent.layer };
            child.AddComponent<OwnedMeshes>();
            child.transform.SetParent(parent.transform, false);
            return child;
        }

        public static T GetOrAdd<T>(this GameObject target) where T : Component => target.TryGetComponent(out T found) ? found : target.AddComponent<T>();
    }
}
