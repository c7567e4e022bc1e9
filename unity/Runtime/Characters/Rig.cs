using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A character's skeleton, its ragdoll and what hangs on them, shared out among the parts of a cut.</summary>
    sealed class Rig
    {
        readonly Transform character;

        /// <summary>Bones, renderers that change, jointed bodies, and all that is above them; parents first.</summary>
        readonly List<Transform> frame;
        readonly List<(Rigidbody Body, Part Owner)> bodies;
        readonly List<(Transform Item, Part Owner)> attachments;

        public Rig(Transform character, IEnumerable<Transform> needed, Parts parts)
        {
            this.character = character;
            var jointed = character.GetComponentsInChildren<Joint>().Select(joint => joint.transform);
            var inFrame = new HashSet<Transform>(needed.Concat(jointed).SelectMany(Parts.Chain));
            var all = character.gameObject.GetComponentsInChildren<Transform>(true);
            frame = all.Where(inFrame.Contains).ToList();

            // A body goes to the part that has most weight on the bones which it moves.
            var carriers = frame.ToDictionary(bone => bone, bone => bone.gameObject.GetComponentInParent<Rigidbody>());
            Part OwnerOf(Rigidbody body)
            {
                var (part, weight) = parts.All
                    .Select(part => (part, frame.Where(bone => carriers[bone] == body).Sum(part.WeightOn)))
                    .OrderByDescending(pair => pair.Item2).FirstOrDefault();
                return weight > 0 ? part : parts.OwnerOf(body.transform);
            }
            bodies = frame.Skip(1).SelectMany(bone => bone.gameObject.GetComponents<Rigidbody>()).Select(body => (body, OwnerOf(body))).ToList();
            attachments = all.Skip(1)
                .Where(item => !inFrame.Contains(item) && inFrame.Contains(item.parent) && !item.TryGetComponent(out SkinnedMeshRenderer _))
                .Select(item => (item, parts.OwnerAt(item.parent, () => Originals.MiddleOf(item)))).ToList();
        }

        public bool HasBodies(Part part) => bodies.Exists(each => each.Owner == part);

        /// <summary>Builds the frame again below `root`, and moves the part's attachments onto it.</summary>
        public Dictionary<Transform, Transform> Copy(Transform root, Part part)
        {
            var copies = new Dictionary<Transform, Transform> { [character] = root };
            foreach (var bone in frame.Skip(1))
            {
                var copy = copies[bone] = new GameObject(bone.name) { layer = bone.gameObject.layer }.transform;
                copy.SetParent(copies[bone.parent], false);
                (copy.localPosition, copy.localRotation, copy.localScale) = (bone.localPosition, bone.localRotation, bone.localScale);
            }
            foreach (var (item, _) in attachments.Where(each => each.Owner == part)) item.SetParent(copies[item.parent], false);
            return copies;
        }

        /// <summary>Gives the copies the part's bodies, colliders and joints, and sets them loose.</summary>
        public void CopyRagdoll(GameObject root, Part part, Dictionary<Transform, Transform> copies)
        {
            var own = bodies.Where(each => each.Owner == part).Select(each => each.Body).ToList();
            var twins = own.ToDictionary(body => body, body => copies[body.transform].gameObject.AddComponent<Rigidbody>());
            foreach (var (bone, copy) in copies.Where(pair => own.Contains(pair.Key.gameObject.GetComponentInParent<Rigidbody>())))
            {
                foreach (var collider in bone.gameObject.GetComponents<Collider>()) Ragdolls.Copy(collider, copy.gameObject);
                foreach (var joint in bone.gameObject.GetComponents<Joint>().Where(joint => own.Contains(joint.connectedBody)))
                    Ragdolls.Copy(joint, copy.gameObject, twins[joint.connectedBody]);
            }

            // Bones above the cut still have some weight here, so they follow the first body.
            var first = twins[own[0]].transform;
            foreach (var twin in twins.Values) twin.transform.SetParent(root.transform, true);
            foreach (var stray in copies.Values.Where(copy => copy.parent == root.transform && !copy.TryGetComponent(out Rigidbody _)).ToArray()) stray.SetParent(first, true);

            root.SetActive(true);
            foreach (var (body, twin) in twins)
            {
                twin.mass = body.mass;
                Bodies.Inherit(twin, body, body.worldCenterOfMass, default);
            }
        }

        public void RemoveLostBodies(Part kept)
        {
            var lost = bodies.Where(each => each.Owner != kept).Select(each => each.Body).ToList();
            foreach (var joint in character.GetComponentsInChildren<Joint>())
            {
                if (lost.Contains(joint.connectedBody) || lost.Contains(joint.GetComponent<Rigidbody>())) Objects.Destroy(joint);
            }
            foreach (var bone in frame.Where(bone => lost.Contains(bone.gameObject.GetComponentInParent<Rigidbody>())))
            {
                foreach (var collider in bone.gameObject.GetComponents<Collider>()) Colliders.Remove(collider);
            }
            lost.ForEach(Objects.Destroy);
        }
    }
}
