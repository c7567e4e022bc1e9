using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Passes collisions on to the `Breakable` that was hit. Unity tells only the object of the Rigidbody, or else that of the collider.</summary>
    [DisallowMultipleComponent, AddComponentMenu("")]
    sealed class CollisionRelay : MonoBehaviour
    {
        /// <summary>Puts one on all that is above and below a root. Nothing tells when a script gives one of those a body or a collider.</summary>
        public static void Cover(GameObject root)
        {
            foreach (var below in root.GetComponentsInChildren<Transform>(true)) AddTo(below);
            for (var above = root.transform.parent; above != null; above = above.parent) AddTo(above);
        }

        static void AddTo(Transform item)
        {
            if (!item.TryGetComponent(out CollisionRelay _)) item.gameObject.AddComponent<CollisionRelay>().hideFlags = HideFlags.HideInInspector;
        }

        void OnCollisionEnter(Collision collision)
        {
            if (collision.contactCount == 0) return;
            var contact = collision.GetContact(0);
            if (OwnerOf(contact.thisCollider) is { } struck) struck.Collide(collision, contact);
        }

        Breakable? OwnerOf(Collider collider)
        {
            if (Breakable.Of(Roots.Of(collider.gameObject)) is { } own) return own;

            // A collider beside a prop's only mesh belongs to their body.
            bool isBody = TryGetComponent(out Rigidbody _);
            if (isBody && Breakable.Of(gameObject) is { } ofBody) return ofBody;

            // A prop's child that has a body is no part of it, but a character's bone is.
            var above = collider.GetComponentInParent<Breakable>();
            return above != null && (!isBody || above.transform.IsChildOf(transform) || Roots.IsCharacter(above.gameObject)) ? above : null;
        }
    }
}
