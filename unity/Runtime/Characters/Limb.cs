using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A piece that comes off a character, with a copy of the bones that move it.</summary>
    sealed class Limb
    {
        public readonly Piece Piece;

        readonly CutSource from, own;
        readonly PieceData data;
        readonly SliceSettings settings;
        readonly Transform?[] joints, copies;

        /// <summary>Objects of the character's that it takes as they are, and their new parents.</summary>
        readonly List<(Transform Item, Transform Parent)> taken = new List<(Transform, Transform)>();

        readonly List<(ClothBody Garment, Transform Holder)> garments = new List<(ClothBody, Transform)>();

        /// <summary>The piece's own comes first.</summary>
        readonly List<(Rigidbody Body, Motion Motion)> bodies = new List<(Rigidbody, Motion)>();

        /// <summary>The bones that hang by a physics joint, parents first, and those that they hang from.</summary>
        readonly List<(int Bone, int Holder)> hinged = new List<(int, int)>();

        public Limb(GameObject character, CutSource from, PieceData data, SliceSettings settings, PieceData?[] carriers)
        {
            (this.from, this.data, this.settings, joints) = (from, data, settings, from.Joints!);
            (Piece = Piece.Create(settings.template)).Adopt(character, data, settings);
            own = new CutSource(data.Compound, from.Model) { Joints = copies = new Transform?[joints.Length], Controllers = from.Controllers };
            CopySkeleton(carriers);
            FindGarments(character);
            DrawParts(carriers);
            AddColliders(carriers);
            if (settings.rigidbodies) AddBodies(character, carriers);
            CutCache.Keep(Piece.gameObject, own);
        }

        /// <summary>Shows a piece of a part on `home`, with these joints. It may be the part's own object.</summary>
        public static ShownPart Draw(CutSource source, int part, PieceData piece, GameObject home, Transform?[] joints)
        {
            var (model, format) = (source.Parts[part], source.Model.Parts[part]);
            var mesh = piece.IsWhole[part] ? OwnedMeshes.Share(model.Mesh!, home) : home.GetOrAdd<OwnedMeshes>().Add(piece.Meshes[part]!);
            var (materials, map) = (source.Model.MaterialsFor(part, model, mesh), piece.IsWhole[part] ? model.JointMap : null);
            Renderer renderer;
            if (format.IsSkinned)
            {
                var (skin, copy) = (model.Target!.GetComponent<SkinnedMeshRenderer>(), home.GetOrAdd<SkinnedMeshRenderer>());
                if (format.Layout.BlendShapes is { } shapes) shapes.Show(skin, copy, mesh);
                else copy.sharedMesh = mesh;

                // Bones that a piece has no copy of weigh nothing in it.
                var bones = new Transform[map?.Length ?? joints.Length];
                for (int i = 0; i < bones.Length; i++) bones[i] = joints[map?[i] ?? i] ?? joints[0]!;
                (copy.bones, copy.quality, renderer) = (bones, skin.quality, copy);

                // The model's bounds are around a root bone that a loose part leaves behind.
                copy.updateWhenOffscreen |= copy != skin;
            }
            else
            {
                home.GetOrAdd<MeshFilter>().sharedMesh = mesh;
                renderer = home.GetOrAdd<MeshRenderer>();
            }
            Renderers.Dress(renderer, model.Target!, materials);
            if (home == model.Target) home.GetComponent<OwnedMeshes>().Remove(model.Mesh);
            else if (model.Target!.TryGetComponent(out Pickable _)) home.GetOrAdd<Pickable>();
            if (home != model.Target && renderer.probeAnchor != null && Array.IndexOf(source.Joints!, renderer.probeAnchor) is var anchor and >= 0) renderer.probeAnchor = joints[anchor];
            return new ShownPart { Target = home, Mesh = mesh, JointMap = map };
        }

        public static Collider AddHull(Transform?[] joints, int joint, Mesh hull, Collider? model)
        {
            var home = ((joint < 0 ? null : joints[joint]) ?? joints[0]!).gameObject;
            var collider = Colliders.AddConvex(home, home.GetOrAdd<OwnedMeshes>().Add(hull));
            Colliders.CopySettings(model, collider);
            return collider;
        }

        /// <summary>Unity takes this only for colliders that are in the scene.</summary>
        public static void Ignore(Collider?[] colliders, Collider[] controllers)
        {
            static bool IsLive(Collider? collider) => collider != null && collider.enabled && collider.gameObject.activeInHierarchy;
            foreach (var controller in controllers)
            {
                foreach (var collider in colliders)
                {
                    if (IsLive(controller) && IsLive(collider)) Physics.IgnoreCollision(collider!, controller);
                }
            }
        }

        /// <summary>It was weighed in `then`, and an animation may have carried it on since.</summary>
        public void FollowPose(CharacterPose then, KerfTransform toBody)
        {
            int top = data.RootJoint;
            if (top < 0 || joints[top] == null || Problems.OfScale(then.Matrices[top]) != null) return;
            var now = joints[top]!.MatrixTo(joints[0]!) * from.Model.BindPoses[top];
            var bound = (then.Matrices[top].inverse * joints[0]!.worldToLocalMatrix * joints[0]!.RigidMatrix()).MultiplyPoint3x4(data.Body.Center.ToUnity());
            data.Body.Center += toBody.Axes * (now.MultiplyPoint3x4(bound) - then.Matrices[top].MultiplyPoint3x4(bound)).ToKerf();
            Piece.Measure(data.Body);
        }

        public void Show()
        {
            // Unity counts a joint's limits from the pose in which it wakes, so a bent elbow wakes as it was bound.
            var posed = hinged.ConvertAll(link => copies[link.Bone]!.localRotation);
            foreach (var (bone, holder) in hinged) Straighten(bone, holder);
            Piece.gameObject.SetActive(true);
            for (int i = 0; i < posed.Count; i++) copies[hinged[i].Bone]!.localRotation = posed[i];
            foreach (var (item, parent) in taken)
            {
                if (item == null) continue;
                if (settings.rigidbodies) Originals.MakeConvex(item);
                item.SetParent(parent, false);
                Ignore(item.GetComponentsInChildren<Collider>(), from.Controllers);
            }
            foreach (var (garment, holder) in garments)
            {
                if (garment != null) garment.MoveTo(holder, bone => Array.IndexOf(joints, bone) is var joint and >= 0 ? copies[joint] : null, Piece.transform);
            }
            Ignore(own.Colliders, from.Controllers);
            if (bodies.Count == 1 && !Piece.IsRagdoll) Bodies.Weigh(bodies[0].Body, data.Body, settings.density);
            foreach (var (body, motion) in bodies) motion.Give(body, Vector3.zero);
        }

        /// <summary>Turns a bone to lie against `holder` as it does in the bind pose.</summary>
        void Straighten(int bone, int holder)
        {
            var between = Quaternion.identity;
            for (var item = copies[bone]!.parent; item != copies[holder]; item = item.parent) between = item.localRotation * between;
            copies[bone]!.localRotation = Quaternion.Inverse(between) * (from.Model.BindPoses[holder] * from.Model.BindPoses[bone].inverse).rotation;
        }

        void CopySkeleton(PieceData?[] carriers)
        {
            var (parents, isNeeded) = (from.Model.Parents, new bool[joints.Length]);
            foreach (var collider in data.Colliders)
            {
                if (collider.Joint >= 0) isNeeded[collider.Joint] = true;
            }
            for (int i = joints.Length - 1; i > 0; i--)
            {
                if (joints[i] is not { } joint) continue;

                // A rig has many bones that move nothing, such as the targets of its IK.
                isNeeded[i] |= data.Joints[i].Weight > 0 || carriers[i] == data || (data.Joints[i].IsOwned && (joint.childCount > 0 || joint.TryGetComponent(out Rigidbody _)));
                if (isNeeded[i]) isNeeded[parents[i]] = true;
            }

            copies[0] = Piece.transform;
            for (int i = 1; i < joints.Length; i++)
            {
                if (!isNeeded[i] || joints[i] is null) continue;
                var (joint, parent) = (joints[i]!, copies[parents[i]]!);
                if (ReferenceEquals(joint, joints[parents[i]]))
                {
                    copies[i] = parent;
                }
                else if (carriers[i] == data)
                {
                    copies[i] = joint;
                    if (carriers[parents[i]] != data) taken.Add((joint, parent));
                }
                else
                {
                    var copy = copies[i] = new GameObject(joint.name) { layer = joint.gameObject.layer }.transform;
                    copy.SetParent(parent, false);
                    (copy.localPosition, copy.localRotation, copy.localScale) = (joint.localPosition, joint.localRotation, joint.localScale);
                    if (data.Joints[i].IsOwned && carriers[i] == null) TakeExtras(joint, copy);
                }
            }
        }

        /// <summary>Lights, effects and whatever else hangs on a bone and was not cut.</summary>
        void TakeExtras(Transform bone, Transform copy)
        {
            for (int i = 0; i < bone.childCount; i++)
            {
                var child = bone.GetChild(i);
                bool isGarment = child.TryGetComponent(out ClothBody cloth) && cloth.Holder != null;
                if (!isGarment && !IsJoint(child) && !from.HasPartUnder(child)) taken.Add((child, copy));
            }
        }

        void FindGarments(GameObject character)
        {
            foreach (var each in ClothWorld.Enabled)
            {
                if (each is not ClothBody cloth || cloth.Holder == null || !cloth.transform.IsChildOf(character.transform)) continue;

                // A garment may have bones of its own, which hang from the body's.
                var bone = cloth.Holder;
                while (bone != null && !IsJoint(bone)) bone = bone.parent;
                int joint = Array.IndexOf(joints, bone);
                if (bone != null && joint > 0 && data.Joints[joint].IsOwned && copies[joint] is { } copy) garments.Add((cloth, copy));
            }
        }

        bool IsJoint(Transform item)
        {
            foreach (var joint in joints)
            {
                if (ReferenceEquals(joint, item)) return true;
            }
            return false;
        }

        void DrawParts(PieceData?[] carriers)
        {
            for (int part = 0; part < from.Parts.Length; part++)
            {
                if (!data.Has(part)) continue;
                int joint = from.Model.Parts[part].Joint;
                if (joint >= 0 && carriers[joint] == data) own.Parts[part] = from.Parts[part];
                else own.Parts[part] = Draw(from, part, data, joint >= 0 ? copies[joint]!.gameObject : AddChild(from.Parts[part].Target!.name), copies);
            }
        }

        GameObject AddChild(string name)
        {
            var child = new GameObject(name);
            child.transform.SetParent(Piece.transform, false);
            return child;
        }

        void AddColliders(PieceData?[] carriers)
        {
            var models = from.ModelsFor(data.Colliders);
            own.Colliders = new Collider?[models.Length];
            for (int i = 0; i < models.Length && settings.colliders; i++)
            {
                int joint = data.Colliders[i].Joint;
                if (data.HullMeshes[i] is { } hull) own.Colliders[i] = AddHull(copies, joint, hull, models[i]);
                else if (carriers[joint] == data) own.Colliders[i] = models[i];
                else if (models[i] != null) own.Colliders[i] = Ragdolls.Copy(models[i]!, copies[joint]!.gameObject);
            }
        }

        /// <summary>The topmost of its ragdoll's bodies goes on the piece itself, so that the bones above the cut follow it too.</summary>
        void AddBodies(GameObject character, PieceData?[] carriers)
        {
            Piece.SetBody(true);
            var twins = new Dictionary<Rigidbody, Rigidbody>();
            for (int i = 1; i < joints.Length; i++)
            {
                if (!data.Joints[i].IsOwned || carriers[i] != null || joints[i] == null || !joints[i]!.TryGetComponent(out Rigidbody body) || twins.ContainsKey(body)) continue;
                if (joints[i] == joints[0]) continue;
                var twin = twins[body] = twins.Count == 0 ? Piece.Body! : copies[i]!.gameObject.AddComponent<Rigidbody>();
                twin.mass = body.mass;
                bodies.Add((twin, new Motion(body.gameObject, keepsSettings: false)));
            }
            Piece.IsRagdoll = twins.Count > 0;
            if (!Piece.IsRagdoll)
            {
                var top = data.RootJoint < 0 ? null : joints[data.RootJoint];
                bodies.Add((Piece.Body!, new Motion(top != null ? top.gameObject : character, keepsSettings: false)));
            }
            foreach (var (body, twin) in twins)
            {
                if (twin == Piece.Body) continue;
                foreach (var joint in body.gameObject.GetComponents<Joint>())
                {
                    var other = joint.connectedBody != null && twins.ContainsKey(joint.connectedBody) ? joint.connectedBody : null;
                    Ragdolls.Copy(joint, twin.gameObject, other != null ? twins[other] : Piece.Body!);
                    if (other != null && joint is not FixedJoint && body.transform.IsChildOf(other.transform))
                        hinged.Add((Array.IndexOf(joints, body.transform), Array.IndexOf(joints, other.transform)));
                }
            }
        }
    }
}
