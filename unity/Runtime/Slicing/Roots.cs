using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Finds the object that stands for all of a prefab.</summary>
    static class Roots
    {
        /// <summary>What is cut when `target` is asked for. A fence on a ship is itself, but a crate's only mesh is the crate.</summary>
        public static GameObject Of(GameObject target)
        {
            if (IsCarried(target)) return Of(target.transform.parent.gameObject);
            if (target.TryGetComponent(out Rigidbody _) || target.TryGetComponent(out SkinnedMeshRenderer _)) return target;
            for (var above = target.transform.parent; above != null; above = above.parent)
            {
                bool isLevel = above.TryGetComponent(out LODGroup group) && target.TryGetRenderer(out var renderer) && Lods.Draws(group, renderer);
                bool isSliceable = above.TryGetComponent(out Sliceable _), isBody = above.TryGetComponent(out Rigidbody _);
                if (!isLevel && !isSliceable && !isBody) continue;
                if (IsCharacter(above.gameObject)) break;
                bool belongs = isLevel || (isSliceable && !target.TryGetComponent(out Sliceable _)) || (isBody && DrawsOnly(above, target.transform));
                return belongs ? Of(above.gameObject) : target;
            }
            return target;
        }

        /// <summary>Whether it is drawn by skinned meshes that are not cloth.</summary>
        public static bool IsCharacter(GameObject root) => !root.TryGetComponent(out MeshFilter _) && HasSkin(root.transform);

        /// <summary>Whether it is a piece that fell as a part of another.</summary>
        public static bool IsCarried(GameObject target) => target.TryGetComponent(out Piece piece) && piece.IsCarried && target.transform.parent != null;

        /// <summary>Whether physics moves it: by its own body, or by one above.</summary>
        public static bool IsMoved(GameObject target)
        {
            for (var item = target.transform; item != null; item = item.parent)
            {
                if (item.TryGetComponent(out Rigidbody body) && !body.isKinematic) return true;
            }
            return false;
        }

        /// <summary>The `Sliceable` that speaks for a root: its own, or one on its mesh.</summary>
        public static Sliceable? SliceableOf(GameObject root)
        {
            if (root.TryGetComponent(out Sliceable own)) return own;
            foreach (var below in root.GetComponentsInChildren<Sliceable>())
            {
                if (Of(below.gameObject) == root) return below;
            }
            return null;
        }

        static bool HasSkin(Transform item)
        {
            if (item.TryGetComponent(out ClothBody _)) return false;
            if (item.TryGetComponent(out SkinnedMeshRenderer _)) return true;
            for (int i = 0; i < item.childCount; i++)
            {
                if (item.GetChild(i).gameObject.activeSelf && HasSkin(item.GetChild(i))) return true;
            }
            return false;
        }

        static bool DrawsOnly(Transform body, Transform part)
        {
            foreach (var renderer in body.GetComponentsInChildren<MeshRenderer>())
            {
                if (renderer.enabled && !renderer.transform.IsChildOf(part)) return false;
            }
            return true;
        }
    }
}
