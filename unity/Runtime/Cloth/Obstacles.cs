using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Keeps one cloth's native colliders in step with its lists.</summary>
    sealed class Obstacles
    {
        readonly List<Component> wanted = new List<Component>();
        List<Obstacle> held = new List<Obstacle>();

        public void Sync(KerfCloth cloth, List<Collider> colliders, List<SkinnedMeshRenderer> bodies)
        {
            wanted.Clear();
            foreach (var collider in colliders)
            {
                if (collider != null && collider.enabled && collider.gameObject.activeInHierarchy) wanted.Add(collider);
            }
            foreach (var body in bodies)
            {
                if (body != null && body.gameObject.activeInHierarchy) wanted.Add(body);
            }
            bool isSame = wanted.Count == held.Count;
            for (int i = 0; i < held.Count && isSame; i++) isSame = held[i].Source == wanted[i] && held[i].IsCurrent;
            if (!isSame) Replace(cloth);
            foreach (var obstacle in held) obstacle.Sync();
        }

        public void Teleport() => held.ForEach(obstacle => obstacle.Native.Teleport());

        public void Release()
        {
            held.ForEach(obstacle => obstacle.Release());
            held.Clear();
        }

        void Replace(KerfCloth cloth)
        {
            // The old ones go last, so that those which stay keep their motion.
            var old = held;
            held = new List<Obstacle>();
            try
            {
                foreach (var source in wanted) held.Add(Obstacle.Acquire(source));
                cloth.SetColliders(held.ConvertAll(obstacle => obstacle.Native).ToArray());
            }
            finally
            {
                old.ForEach(obstacle => obstacle.Release());
            }
        }
    }
}
