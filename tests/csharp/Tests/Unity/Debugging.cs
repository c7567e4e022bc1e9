using System;
using System.Linq;
using Kerf.Unity;
using Kerf.Unity.Samples;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using UnityEngine.Profiling;
using static Kerf.Tests.Check;

namespace Kerf.Tests
{
    sealed class Debugging : PlayTest
    {
        protected override bool IsKerfs(Mesh mesh) => base.IsKerfs(mesh) && mesh.name != "Doll";

        /// <summary>The ends of all lines.</summary>
        static Vector3[] Draw(DebugLines gizmos, KerfDebugKinds kinds)
        {
            Engine.Lines.Clear();
            gizmos.kinds = kinds;
            Engine.Send(gizmos, "OnDrawGizmos");
            return Engine.Lines.SelectMany(line => new[] { line.From, line.To }).ToArray();
        }

        static void AreCorners(Vector3[] corners, Vector3[] points)
        {
            static bool Covers(Vector3[] all, Vector3[] some) => some.All(point => all.Any(other => (other - point).magnitude < 1e-3));
            Assert.IsTrue(corners.Length > 0 && Covers(corners, points) && Covers(points, corners), "the lines are elsewhere");
        }

        static Vector3[] HullCorners() => Engine.Objects.OfType<MeshCollider>().Where(each => each.enabled && each.gameObject.activeInHierarchy)
            .SelectMany(each => each.sharedMesh.vertices.Select(each.transform.TransformPoint)).ToArray();

        static void Place(Transform item, float x) => item.SetPositionAndRotation(At(x, 3, -20), Quaternion.AngleAxis(x, Vector3.up));

        [Test]
        public void ZonesReachTheProfilerOnlyWhileItRecordsAndNotAfterAReloadBegins()
        {
            bool Shows()
            {
                Engine.Profiled.Clear();
                using var own = KerfContext.Create();
                Shapes.Box(own).Slice(new KerfPlane(Shapes.V(1, 0, 0), 0));
                return Engine.Profiled.Contains("Kerf slice");
            }
            Profiler.enabled = true;
            Engine.Await(Slicer.SliceAsync(Cube(), new Plane(Vector3.up, 0)));
            Assert.IsTrue(Engine.Profiled.Contains("Kerf slice"), "the first cut is missing");
            foreach (bool records in new[] { false, true })
            {
                Profiler.enabled = records;
                Engine.Frames();
                Assert.AreEqual(records, Shows());
            }

            Cube().AddComponent<ClothBody>();
            Engine.Frames(3);
            Assert.AreEqual(0L, Shapes.Garbage(() => Engine.Frames()));
            Engine.BeginReload();
            Assert.IsFalse(Shows());
        }

        [Test]
        public void HullsLieOnAPropAndThenOnItsPieces()
        {
            var (gizmos, crate) = (new GameObject().AddComponent<DebugLines>(), Cube().AddComponent<Sliceable>());
            Place(crate.transform, 50);
            crate.transform.localScale = At(-2, 1, 0.5f);
            AreCorners(WorldVertices(crate), Draw(gizmos, (KerfDebugKinds)(-1)));
            Assert.IsTrue(Engine.Lines.Count == 12 && Engine.Lines.All(line => line.Color.r < line.Color.b && line.Color.a == 1));
            Assert.AreEqual(0, Draw(gizmos, KerfDebugKinds.All & ~KerfDebugKinds.Hulls).Length);

            // Looking has not fixed what the cut reads.
            crate.GetComponent<BoxCollider>().size = At(1, 3, 1);
            var pieces = Slicer.Slice(crate.gameObject, new Plane(Vector3.up, -3)).Pieces;
            Place(pieces[0].transform, -30);
            AreCorners(HullCorners(), Draw(gizmos, KerfDebugKinds.Hulls));
            Assert.AreEqual(4.5, HullCorners().Max(point => point.y), 1e-4);
            Assert.AreEqual(24, Engine.Lines.Count);

            MeshOf(Cube().AddComponent<Sliceable>()).UploadMeshData(true);
            for (int repaint = 0; repaint < 2; repaint++) Draw(gizmos, KerfDebugKinds.Hulls);
            Logged("Read/Write");
            gizmos.enabled = false;
            Assert.AreEqual(0, Draw(gizmos, KerfDebugKinds.All).Length);
        }

        [Test]
        public void HullsRideACharactersBonesAndItsLimbs()
        {
            var (gizmos, doll) = (new GameObject().AddComponent<DebugLines>(), new Doll(Paint("skin")));
            foreach (var collider in doll.Root.GetComponentsInChildren<Collider>()) UnityEngine.Object.DestroyImmediate(collider);
            Place(doll.Root.transform, 50);
            doll.Head.localRotation = Quaternion.AngleAxis(30, Vector3.forward);
            var limb = Slicer.Slice(doll.Root, new Plane(Vector3.up, -4.2f)).Pieces.Single();
            Place(limb.transform, -30);
            AreCorners(HullCorners(), Draw(gizmos, KerfDebugKinds.Hulls));
            Debris.Release(limb);

            var knight = new Doll(Paint("skin"));
            foreach (var collider in knight.Root.GetComponentsInChildren<Collider>()) UnityEngine.Object.DestroyImmediate(collider);
            var helmet = knight.Head.gameObject.AddComponent<MeshCollider>();
            (helmet.convex, helmet.sharedMesh) = (true, Box(At(0, 0.1f, 0), At(0.2f, 0.3f, 0.4f)));
            knight.Root.AddComponent<Sliceable>();
            for (int angle = 20; angle < 90; angle += 40)
            {
                Place(knight.Root.transform, angle);
                knight.Head.localRotation = Quaternion.AngleAxis(angle, Vector3.right);
                AreCorners(HullCorners(), Draw(gizmos, KerfDebugKinds.Hulls));
            }
        }

        [Test]
        public void BondsJoinTheCentresOfAWallThatHasMoved()
        {
            var (gizmos, lift, wall) = (new GameObject().AddComponent<DebugLines>(), new GameObject().transform, Cube().AddComponent<Breakable>());
            (wall.anchorBottom, wall.transform.localScale) = (true, At(2, 2, 0.2f));
            wall.transform.SetParent(lift, false);
            Place(lift, 50);
            var pieces = Slicer.Fracture(wall.gameObject, new FractureSettings()).Pieces;
            Settle();
            Place(lift, -30);
            var ends = Draw(gizmos, KerfDebugKinds.Bonds);
            Assert.IsTrue(pieces.All(piece => ends.Any(end => (end - piece.Body.worldCenterOfMass).magnitude < 1e-3)), "a piece has no bond");
            Assert.IsTrue(ends.Select(lift.InverseTransformPoint).All(end => Math.Abs(end.x) < 1 && Math.Abs(end.y) < 1 && Math.Abs(end.z) < 0.1));
            AreCorners(HullCorners(), Draw(gizmos, KerfDebugKinds.Hulls));
        }

        [Test]
        public void AClothsLinesLieOnItsPinsAndItsColliderWhileItSteps()
        {
            const int Side = 7;
            var all = Enumerable.Range(0, Side * Side).ToArray();
            var cells = all.Where(i => i % Side > 0 && i >= Side).SelectMany(i => new[] { i - Side - 1, i, i - Side, i - Side - 1, i - 1, i });
            var mesh = Asset(all.Select(i => At(i % Side, 0, i / Side) / (Side - 1)), cells.ToArray());
            mesh.colors = Array.ConvertAll(all, i => i < Side ? Color.red : Color.black);
            var (gizmos, cloth, ball) = (new GameObject().AddComponent<DebugLines>(), Show(mesh).AddComponent<ClothBody>(), new GameObject().AddComponent<SphereCollider>());
            Place(cloth.transform, 50);
            cloth.transform.localScale = At(2, 1, 2);
            ball.transform.position = cloth.transform.TransformPoint(At(0.5f, -0.6f, 0.5f));
            cloth.colliders.Add(ball);
            Assert.AreEqual(0, Draw(gizmos, KerfDebugKinds.All).Length);
            Engine.Frames(30);

            Vector3[] colliders = null;
            Engine.AfterLateUpdate = () => colliders = Draw(gizmos, KerfDebugKinds.Colliders);
            Engine.Frames();
            Engine.AfterLateUpdate = null;
            Assert.IsTrue(colliders.Length > 0 && colliders.All(point => Math.Abs((point - ball.transform.position).magnitude - 0.5) < 1e-3));
            var (tethers, particles) = (Draw(gizmos, KerfDebugKinds.Tethers), WorldVertices(cloth.Renderer));
            Assert.IsTrue(tethers.Length >= 2 * Side * (Side - 1) && tethers.All(end => particles.Any(particle => (particle - end).magnitude < 0.02)));
            Draw(gizmos, KerfDebugKinds.Contacts);
            Assert.IsTrue(Engine.Lines.Count > 0, "nothing touches");
            foreach (var line in Engine.Lines) Between(0.48, 0.56, (line.From - ball.transform.position).magnitude);
        }

        [Test]
        public void TheCollidersOfBoneChainsLieWhereTheyAre()
        {
            var (gizmos, head, hair, end) = (new GameObject().AddComponent<DebugLines>(), Cube(), new GameObject(), new GameObject());
            hair.transform.SetParent(head.transform, false);
            end.transform.SetParent(hair.transform, false);
            (hair.transform.localPosition, end.transform.localPosition) = (Vector3.up, Vector3.right);
            Place(head.transform, 50);
            hair.AddComponent<BoneChains>().colliders.Add(head.GetComponent<Collider>());
            Engine.Frames(10);
            AreCorners(WorldVertices(head.transform), Draw(gizmos, KerfDebugKinds.Colliders));
        }
    }
}
