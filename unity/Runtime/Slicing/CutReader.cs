using System;
using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Reads a root's meshes, colliders and skeleton into one compound.</summary>
    sealed class CutReader : IDisposable
    {
        readonly Transform root;
        readonly SliceSettings settings;
        readonly Rig? rig;
        readonly List<KerfPart> parts = new List<KerfPart>();
        readonly List<PartFormat> formats = new List<PartFormat>();
        readonly List<ShownPart> shown = new List<ShownPart>();
        readonly List<KerfPartCollider> hulls = new List<KerfPartCollider>();
        readonly List<Collider?> colliders = new List<Collider?>();
        int targetCount;

        CutReader(GameObject root, SliceSettings settings, bool isCharacter) =>
            (this.root, this.settings, rig) = (root.transform, settings, isCharacter ? new Rig(root.transform, Matrix4x4.identity) : null);

        /// <summary>Null if the mesh that an object shows can be cut.</summary>
        public static string? ProblemOf(GameObject target) =>
            Problems.OfMeshOn(target) ?? (target.TryGetComponent(out SkinnedMeshRenderer _) ? null : Problems.OfScale(target.transform.localToWorldMatrix));

        /// <summary>The first thing that keeps a root from being read, and the object that has it.</summary>
        public static (string? Problem, GameObject About) Check(GameObject root, bool isCharacter)
        {
            var all = Survey.Of(root, isCharacter).Shown;
            if (all.Count == 0)
                return (isCharacter ? "There is no renderer to cut. Pass the active object that holds the character's meshes and bones." : Problems.Of(null), root);

            // Beside a skin or the root's own mesh, a child that cannot be cut is handed on whole.
            bool IsMain(GameObject target) => target == root || (isCharacter && target.TryGetComponent(out SkinnedMeshRenderer _));
            bool hasMain = all.Exists(each => IsMain(each.Target));
            foreach (var (target, _) in all)
            {
                if ((!hasMain || IsMain(target)) && ProblemOf(target) is { } problem) return (problem, target);
            }
            return (null, root);
        }

        public static CutSource Read(GameObject root, SliceSettings settings, bool isCharacter)
        {
            var (problem, about) = Check(root, isCharacter);
            Problems.Throw(problem, about);
            using var marker = Markers.Read.Auto();
            using var reader = new CutReader(root, settings, isCharacter);
            return reader.Read(Survey.Of(root, isCharacter));
        }

        public void Dispose()
        {
            foreach (var part in parts) part.Mesh.Dispose();
            foreach (var collider in hulls) collider.Hull?.Dispose();
        }

        CutSource Read(Survey survey)
        {
            var usable = survey.Shown.FindAll(each => ProblemOf(each.Target) == null);
            var skeletons = usable.ConvertAll(each => rig != null && each.Target.TryGetComponent(out SkinnedMeshRenderer skin) ? Skeleton.Of(skin) : null);
            for (int i = 0; i < usable.Count; i++)
            {
                if (skeletons[i] != null) AddPart(usable[i].Target, usable[i].Mesh!, skeletons[i]);
            }
            for (int i = 0; i < usable.Count; i++)
            {
                if (skeletons[i] == null) AddPart(usable[i].Target, usable[i].Mesh!, null);
            }

            var found = survey.FindColliders();
            var controllers = rig == null || root.TryGetComponent(out Piece _) ? new List<Collider>() : found.FindAll(IsController);
            if (rig == null) AddPropColliders(found);
            else AddRagdoll(found.FindAll(collider => !controllers.Contains(collider)), survey);

            var desc = KerfCompoundDesc.Default;
            desc.Density = settings.density;
            if (rig == null && root.TryGetComponent(out Rigidbody body)) desc.Mass = body.mass;
            var compound = KerfCompound.Create(KerfRuntime.Context, parts.ToArray(), hulls.ToArray(), rig?.Parents.ToArray(), desc);
            var model = new Model(formats.ToArray(), rig, targetCount, found.Exists(collider => collider is MeshCollider { convex: false }));
            var source = new CutSource(compound, model) { Joints = rig?.Joints.ToArray(), Colliders = colliders.ToArray(), Controllers = controllers.ToArray() };
            shown.CopyTo(source.Parts);

            // So that a character that was prepared allocates no pose when it is cut.
            if (rig != null) CharacterPose.Of(source).Release();
            return source;
        }

        void AddPart(GameObject target, Mesh mesh, Skeleton? skeleton)
        {
            bool isSkinned = rig != null && target.TryGetComponent(out SkinnedMeshRenderer _);
            var (place, map, joint) = (Matrix4x4.identity, Array.Empty<int>(), -1);
            if (skeleton != null) (place, map) = rig!.Add(target.GetComponent<SkinnedMeshRenderer>(), skeleton);
            else if (rig != null) place = rig.BindPoses[joint = rig.JointOf(target.transform)].inverse;
            else place = target.transform.MatrixTo(root);

            var native = MeshTransfer.Read(mesh, out var layout, settings.weldTolerance, isSkinned ? targetCount : (int?)null);
            parts.Add(new KerfPart(native, joint < 0 ? (int?)null : joint) { Transform = place.ToKerf(), JointMap = map });
            formats.Add(new PartFormat(layout, mesh.subMeshCount, isSkinned, joint, place));
            shown.Add(new ShownPart { Target = target, Mesh = mesh, Place = place, JointMap = map });
            targetCount += layout.BlendShapes?.TargetCount ?? 0;
        }

        /// <summary>The prop's own if all are convex and readable, and otherwise one around each mesh.</summary>
        void AddPropColliders(List<Collider> found)
        {
            found.RemoveAll(collider => Problems.OfScale(collider.transform.localToWorldMatrix) != null);
            if (found.Count > 0 && found.TrueForAll(Colliders.IsConvex))
            {
                foreach (var collider in found) Add(new KerfPartCollider(Colliders.ToHull(collider, collider.transform.MatrixTo(root))), collider);
                return;
            }
            for (int i = 0; i < parts.Count; i++)
            {
                if (parts[i].Mesh.Info.IndexCount > 0) Add(new KerfPartCollider(Colliders.Around(parts[i].Mesh, shown[i].Place)), found.Count > 0 ? found[0] : null);
            }
        }

        /// <summary>Whether a collider stands for all of the character: it rides no bone, no mesh and no body but the root's.</summary>
        bool IsController(Collider collider)
        {
            for (var item = collider.transform; item != root; item = item.parent)
            {
                int joint = rig!.Joints.IndexOf(item);
                if (item.TryGetComponent(out Rigidbody _) || rig.Bones.Contains(joint) || (joint >= 0 && formats.Exists(part => part.Joint == joint))) return false;
            }
            return true;
        }

        void AddRagdoll(List<Collider> found, Survey survey)
        {
            foreach (var member in survey.Members)
            {
                if (member.TryGetComponent(out Joint _)) rig!.JointOf(member);
            }
            foreach (var collider in found)
            {
                if (!Colliders.IsConvex(collider) || Problems.OfScale(collider.transform.localToWorldMatrix) != null) continue;
                int joint = rig!.JointOf(collider.transform);
                Add(new KerfPartCollider(Colliders.ToHull(collider, rig.BindPoses[joint].inverse), joint), collider);
            }
            if (hulls.Count > 0) return;

            // Kerf wraps pieces only if their compound has a collider. This one stays with the character, as a controller does.
            var box = parts[0].Mesh.Info.Bounds;
            Add(new KerfPartCollider(KerfHull.Around(KerfRuntime.Context, Corners(box), MeshTransfer.ColliderHull), rig!.AddSpare()), null);
        }

        Float3[] Corners(KerfBounds box)
        {
            var bounds = box.ToUnity();
            var corners = KerfPrimitive.Box(bounds.center.ToKerf(), bounds.extents.ToKerf()).GetPoints();
            return Array.ConvertAll(corners, corner => shown[0].Place.MultiplyPoint3x4(corner.ToUnity()).ToKerf());
        }

        void Add(KerfPartCollider hull, Collider? collider)
        {
            hulls.Add(hull);
            colliders.Add(collider);
        }
    }
}
