using System;
using System.Collections.Generic;
using System.Linq;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;

namespace Kerf.Tests
{
    /// <summary>A bar from x = -3 to 3, one unit square: a chest with two arms of two bones each, and a pair of gloves beyond them.</summary>
    sealed class Characters : PlayTest
    {
        static readonly float[] joints = { -2, -1, 0, 1, 2 };

        Transform root;
        Transform[] bones;
        SkinnedMeshRenderer body, gloves;

        static double PosedVolume(Component part) => part.GetComponentsInChildren<SkinnedMeshRenderer>().Where(skin => skin.enabled).Sum(skin => Volume(Bake(skin)));

        static Mesh Bake(SkinnedMeshRenderer skin)
        {
            var posed = new Mesh { name = "built in" };
            skin.BakeMesh(posed, true);
            posed.vertices = Array.ConvertAll(posed.vertices, skin.transform.TransformPoint);
            return posed;
        }

        static Vector3[] Points(Component part) => part.GetComponentsInChildren<SkinnedMeshRenderer>().Where(skin => skin.enabled).SelectMany(skin => Bake(skin).vertices).ToArray();

        /// <summary>Closed tubes along X, with a ring of four vertices at each place.</summary>
        SkinnedMeshRenderer Skin(params float[][] tubes)
        {
            var (vertices, indices) = (new List<Vector3>(), new List<int>());
            foreach (var rings in tubes)
            {
                int first = vertices.Count, last = first + 4 * (rings.Length - 1);
                vertices.AddRange(rings.SelectMany(x => new[] { At(x, -0.5f, -0.5f), At(x, 0.5f, -0.5f), At(x, 0.5f, 0.5f), At(x, -0.5f, 0.5f) }));
                for (int i = first; i < last; i++) indices.AddRange(new[] { i, i / 4 * 4 + (i + 1) % 4, i + 4, i / 4 * 4 + (i + 1) % 4, i / 4 * 4 + (i + 1) % 4 + 4, i + 4 });
                indices.AddRange(new[] { first, first + 2, first + 1, first, first + 3, first + 2, last, last + 1, last + 2, last, last + 2, last + 3 });
            }
            var mesh = Asset(vertices, indices.ToArray());
            mesh.boneWeights = vertices.ConvertAll(point => new BoneWeight { boneIndex0 = 2 + Math.Clamp((int)point.x, -2, 2), weight0 = 1 }).ToArray();
            var skin = Skinned(mesh, bones).GetComponent<SkinnedMeshRenderer>();
            skin.transform.SetParent(root, true);
            return skin;
        }

        void Build(bool hasRagdoll)
        {
            root = new GameObject("Hero").transform;
            bones = Array.ConvertAll(joints, x => new GameObject($"bone {x}") { transform = { position = At(x, 0, 0) } }.transform);
            foreach (int i in new[] { 2, 1, 3, 0, 4 })
            {
                bones[i].SetParent(i == 2 ? root : bones[i + Math.Sign(2 - i)], true);
                if (!hasRagdoll) continue;
                bones[i].gameObject.AddComponent<Rigidbody>().mass = 10 + i;
                bones[i].gameObject.AddComponent<CapsuleCollider>().radius = 0.1f * (1 + i);
                if (i != 2) bones[i].gameObject.AddComponent<CharacterJoint>().connectedBody = bones[i].parent.GetComponent<Rigidbody>();
            }
            body = Skin(Enumerable.Range(0, 25).Select(i => i / 4f - 3).ToArray());
            gloves = Skin(new[] { -4, -3.5f }, new[] { 3.5f, 4 });
        }

        static GameObject Hang(Transform bone, Vector3 point, float size)
        {
            var item = Cube();
            (item.transform.position, item.transform.localScale) = (point, Vector3.one * size);
            item.transform.SetParent(bone, true);
            return item;
        }

        [Test]
        public void APlaneTakesOffAPosedArmWithItsGloveItsSwordAndItsRagdoll()
        {
            Build(hasRagdoll: true);
            GameObject sword = Hang(bones[4], At(4, 1, 0), 0.2f), watch = Hang(bones[3], At(1.8f, 0.6f, 0), 0.1f), badge = Hang(bones[3], At(1.05f, 0.6f, 0), 0.1f);
            bones[4].GetComponent<CharacterJoint>().swing1Limit = new SoftJointLimit { limit = 33 };
            bones[4].GetComponent<Rigidbody>().angularVelocity = At(0, 0, 3);
            bones[4].localRotation = Quaternion.AngleAxis(20, Vector3.forward);
            root.position = At(10, 0, 0);
            var (before, swordPlace) = (PosedVolume(root), sword.transform.position);

            var arm = Slicer.SliceCharacter(root.gameObject, new Plane(Vector3.right, At(11.15f, 0, 0))).Pieces.Single();
            Engine.Frames();
            Assert.AreEqual(4.15 + 0.5, PosedVolume(root), 1e-3);
            Assert.AreEqual(before - 4.65, PosedVolume(arm), 1e-3);
            Assert.AreEqual(before - 4.65 + Math.Pow(0.2, 3) + Math.Pow(0.1, 3), arm.Volume, 1e-4);
            Assert.AreEqual(11.15, Points(arm).Min(point => point.x), 1e-4);
            Assert.AreEqual(new[] { true, true, false }, new[] { sword, watch, badge }.Select(item => item.transform.IsChildOf(arm.transform)));
            Near(swordPlace, sword.transform.position);

            var moved = arm.GetComponentsInChildren<Rigidbody>();
            Assert.AreEqual(new[] { 13f, 14 }, moved.Select(each => each.mass));
            Assert.AreEqual(new[] { 12f, 11, 10 }, root.GetComponentsInChildren<Rigidbody>().Select(each => each.mass));
            Assert.AreEqual((2, 3), (root.GetComponentsInChildren<Joint>().Length, root.GetComponentsInChildren<CapsuleCollider>().Length));
            var elbow = arm.GetComponentsInChildren<CharacterJoint>().Single();
            Assert.IsTrue(elbow.connectedBody == moved[0] && elbow.swing1Limit.limit == 33 && moved[1].angularVelocity.z == 3 && moved[1].GetComponent<CapsuleCollider>().radius == 0.5f);

            // All of the arm follows its own bodies, and the rest keeps animating.
            var resting = Points(arm);
            var places = Array.ConvertAll(moved, each => each.transform.position);
            for (int i = 0; i < moved.Length; i++) moved[i].transform.position = places[i] + Vector3.down;
            bones[2].position += Vector3.up;
            foreach (var (was, now) in resting.Zip(Points(arm), (was, now) => (was, now))) Near(was + Vector3.down, now);
            Assert.AreEqual(1.5, Points(root).Max(point => point.y), 1e-4);
        }

        [Test]
        public void ABentElbowKeepsItsKindAndCountsItsLimitsFromTheBindPose()
        {
            var kinds = new (Func<GameObject, Joint> Add, Predicate<Joint> IsAlike)[]
            {
                (bone => bone.AddComponent<CharacterJoint>(), joint => joint is CharacterJoint),
                (bone => bone.AddComponent<FixedJoint>(), joint => joint is FixedJoint),
                (bone =>
                {
                    var hinge = bone.AddComponent<HingeJoint>();
                    (hinge.useLimits, hinge.limits) = (true, new JointLimits { min = -5 });
                    return hinge;
                }, joint => joint is HingeJoint { useLimits: true, limits: { min: -5 } }),
                (bone =>
                {
                    var free = bone.AddComponent<ConfigurableJoint>();
                    (free.yMotion, free.angularZLimit) = (ConfigurableJointMotion.Locked, new SoftJointLimit { limit = 7 });
                    return free;
                }, joint => joint is ConfigurableJoint { yMotion: ConfigurableJointMotion.Locked, angularZLimit: { limit: 7 } }),
            };
            foreach (var (add, isAlike) in kinds)
            {
                Build(hasRagdoll: true);
                UnityEngine.Object.DestroyImmediate(bones[4].GetComponent<Joint>());
                add(bones[4].gameObject).connectedBody = bones[3].GetComponent<Rigidbody>();
                bones[4].localRotation = Quaternion.AngleAxis(60, Vector3.forward);

                var elbow = Slicer.Slice(root.gameObject, new Plane(Vector3.right, At(1.15f, 0, 0))).Pieces.Single().GetComponentInChildren<Joint>();
                Assert.IsTrue(isAlike(elbow), $"it became a {elbow.GetType().Name}");
                Near(bones[4].right, elbow.transform.right);
                Near(elbow is FixedJoint ? bones[4].right : Vector3.right, Engine.RestOf(elbow) * Vector3.right);
            }
        }

        [Test]
        public void AStrokeTakesOneOfTwoRaisedArmsAndThatIsCutAgain()
        {
            Build(hasRagdoll: false);
            (bones[1].localRotation, bones[3].localRotation) = (Quaternion.AngleAxis(-60, Vector3.forward), Quaternion.AngleAxis(60, Vector3.forward));
            double before = PosedVolume(root);
            var stroke = Stroke.Rectangle(root.gameObject, At(0.2f, 1.1f, -3), At(0.2f, 1.1f, 3), At(1.3f, 0, 0));
            Assert.IsFalse(Slicer.SliceCharacter(stroke).WasCut);
            stroke.Move(At(5, 1.1f, -3), At(5, 1.1f, 3));
            var arm = Slicer.SliceCharacter(stroke).Pieces.Single();
            Assert.IsTrue(Points(arm).All(point => point.x > 0 && point.y > 1.099) && Points(root).Max(point => point.y) > 2.5);
            Assert.AreEqual(before, PosedVolume(root) + PosedVolume(arm), 1e-3);
            Assert.AreEqual(500 * PosedVolume(arm), arm.Body.mass, 0.1);
            var hull = arm.GetComponentsInChildren<MeshCollider>().Single();
            Assert.AreEqual(Points(arm).Max(point => point.y), hull.sharedMesh.vertices.Max(point => hull.transform.TransformPoint(point).y), 1e-3);

            double whole = PosedVolume(arm);
            var rest = Slicer.SliceCharacter(arm.gameObject, new Plane(Vector3.forward, 0.1f)).Pieces;
            Engine.Frames();
            Assert.AreEqual(500 * whole, arm.Body.mass + rest.Sum(piece => piece.Body.mass), 0.1);
        }

        [Test]
        public void BothArmsComeOffAsTwoPiecesAndARigidPropIsCutToo()
        {
            Build(hasRagdoll: true);
            var spear = Hang(bones[2], At(0, 0.95f, 0), 1);
            spear.transform.localScale = At(-1, 1, 1);
            (bones[1].localRotation, bones[3].localRotation) = (Quaternion.AngleAxis(-60, Vector3.forward), Quaternion.AngleAxis(60, Vector3.forward));
            var pieces = Slicer.SliceCharacter(root.gameObject, new Plane(Vector3.up, -1.1f)).Pieces;
            Assert.AreEqual(3, pieces.Count);
            Assert.AreEqual(new[] { -1, 1 }, pieces.Take(2).Select(arm => Points(arm).Select(point => Math.Sign(point.x)).Distinct().Single()).OrderBy(sign => sign));
            Assert.AreEqual(0.35, pieces[2].Volume, 1e-5);
            Assert.AreEqual(0.65, Volume(MeshOf(spear.transform)), 1e-5);
        }

        [Test]
        public void BlendShapesAreCutInTheirPoseAndSurvive()
        {
            Build(hasRagdoll: false);
            var mesh = body.sharedMesh;
            foreach (var (weight, growth) in new[] { (50, 1f), (100, 4f) })
                mesh.AddBlendShapeFrame("tall", weight, Array.ConvertAll(mesh.vertices, point => At(0, point.y * growth, 0)), null, null);
            body.SetBlendShapeWeight(0, 75);
            var loose = Slicer.SliceCharacter(root.gameObject, new Plane(Vector3.up, -1.25f)).Pieces.Single();
            // Either may keep the character, but the gloves go with the lower.
            Assert.AreEqual(new[] { 6 * 0.5, 6 * 3 + 1 }, new[] { root, loose.transform }.Select(part => Math.Round(PosedVolume(part), 3)).OrderBy(volume => volume));
            Assert.AreEqual(("tall", 2), (body.sharedMesh.GetBlendShapeName(0), body.sharedMesh.GetBlendShapeFrameCount(0)));
            body.SetBlendShapeWeight(0, 0);
            Assert.AreEqual(0.5, Bake(body).vertices.Max(point => Math.Abs(point.y)), 1e-5);
        }

        [Test]
        public void BadCharactersNameTheCureAndStayWhole()
        {
            Build(hasRagdoll: true);
            var (plane, objects, mesh) = (new Plane(Vector3.right, -1.5f), Engine.Objects.Count(), body.sharedMesh);
            Refused("bones lie outside", () => Slicer.Slice(body.gameObject, plane));
            Refused("bones lie outside", () => Slicer.SliceCharacter(body.gameObject, plane));
            gloves.sharedMesh.UploadMeshData(true);
            Refused("Read/Write", () => Slicer.SliceCharacter(root.gameObject, plane));
            Assert.IsTrue(Engine.Objects.Count() == objects && body.sharedMesh == mesh);
        }
    }
}
