using System;
using System.Linq;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;
using Object = UnityEngine.Object;

namespace Kerf.Tests
{
    sealed class Prefabs : PlayTest
    {
        static GameObject Part(GameObject parent, Vector3 place, Vector3 size)
        {
            var part = Cube();
            part.transform.SetParent(parent.transform, false);
            (part.transform.localPosition, part.transform.localScale) = (place, size);
            return part;
        }

        /// <summary>The triangles that a camera would see, in the world.</summary>
        static Vector3[][] Drawn(Component root) => root.GetComponentsInChildren<Renderer>().Where(each => each.enabled).SelectMany(renderer =>
        {
            var mesh = renderer is SkinnedMeshRenderer ? new Mesh { name = "built in" } : MeshOf(renderer);
            (renderer as SkinnedMeshRenderer)?.BakeMesh(mesh, true);
            var (points, corners) = (Array.ConvertAll(mesh.vertices, renderer.transform.TransformPoint), (renderer is SkinnedMeshRenderer skin ? skin.sharedMesh : mesh).GetTriangles(0));
            return Enumerable.Range(0, corners.Length / 3).Select(i => new[] { points[corners[3 * i]], points[corners[3 * i + 1]], points[corners[3 * i + 2]] });
        }).ToArray();

        static double Area(Vector3[][] triangles) => triangles.Sum(each => Vector3.Cross(each[1] - each[0], each[2] - each[0]).magnitude / 2.0);

        static float Top(Vector3[][] triangles) => triangles.SelectMany(corners => corners).Select(point => point.y).Max();

        static double AreaOf(Component root) => Area(Drawn(root));

        static Transform Named(GameObject root, string name) => root.GetComponentsInChildren<Transform>().First(each => each.name == name);

        [Test]
        public void ATableOfChildrenIsOneBodyAndItsUncutLampMovesAsItIs()
        {
            var table = new GameObject("Table");
            table.transform.SetPositionAndRotation(At(100, 0, 0), Quaternion.AngleAxis(90, Vector3.up));
            table.AddComponent<Rigidbody>().mass = 31;
            table.AddComponent<Sliceable>();
            var (top, lamp) = (Part(table, At(0, 1.05f, 0), At(2, 0.1f, 1)), Part(table, At(0, 1.15f, 0), At(1, 0.1f, 0.1f)));
            var legs = new[] { -0.9f, 0.9f }.Select(x => Part(table, At(x, 0.5f, 0), At(-0.1f, 1, 0.5f))).ToArray();
            (legs[1].GetComponent<Renderer>().sharedMaterial, lamp.AddComponent<Light>().enabled) = (Paint("iron"), true);

            var pieces = Slicer.Slice(legs[0], new Plane(Vector3.up, -0.4f)).Pieces;
            Assert.AreEqual(new[] { 27.0, 2, 2 }, pieces.Select(piece => Math.Round(piece.Body.mass, 3)));
            Assert.IsTrue(!table.activeSelf && lamp.transform.parent == pieces[0].transform && lamp.activeInHierarchy);
            Assert.AreEqual(new[] { 4, 1, 1 }, pieces.Select(piece => piece.GetComponentsInChildren<Collider>().Count(each => each.enabled)));
            Assert.AreEqual(2, pieces.SelectMany(piece => piece.GetComponentsInChildren<Renderer>()).Count(each => each.sharedMaterial.name == "iron"));
            Assert.AreEqual(0.02, Volume(MeshOf(pieces[1])), 1e-5);

            // The top and the lamp, which moved whole, are cut next time.
            var halves = Slicer.Slice(top, new Plane(Vector3.forward, 0)).Pieces;
            Assert.AreEqual(new[] { 13.5, 13.5 }, halves.Select(piece => Math.Round(piece.Body.mass, 3)));
            foreach (var half in halves) Assert.AreEqual(3, half.GetComponentsInChildren<Renderer>().Length);
        }

        [Test]
        public void AFenceOnAShipIsCutAloneAndAnOpenedLidIsNoticed()
        {
            var ship = new GameObject("Ship");
            ship.AddComponent<Rigidbody>().constraints = RigidbodyConstraints.FreezeRotation;
            Part(ship, default, Vector3.one);
            var fence = Part(ship, At(0, 1, 0), Vector3.one).AddComponent<Sliceable>();
            var lid = Part(fence.gameObject, At(0, 1, 0), Vector3.one);
            fence.Prepare();
            lid.transform.localPosition = At(1, 0, 0);

            var pieces = Slicer.Slice(fence.gameObject, new Plane(Vector3.up, -1.25f)).Pieces;
            Assert.AreEqual(new[] { 0.5, 1.5 }, pieces.Select(piece => Math.Round(piece.Volume, 4)));
            Assert.IsTrue(ship.activeSelf && pieces[0].Body.constraints == RigidbodyConstraints.None);
        }

        [Test]
        public void TheKnightIsCutInItsPoseOffTheMainThreadAndNothingIsLost()
        {
            var knight = Knight.Import(Check.Asset("characters/Knight.glb"), shapes: 2);
            Named(knight, "upperarm.l").localRotation *= Quaternion.AngleAxis(40, Vector3.forward);
            Named(knight, "1H_Sword").localScale = At(-1, 1, 1);
            knight.transform.SetPositionAndRotation(At(5, 0, 5), Quaternion.AngleAxis(30, Vector3.up));
            knight.GetComponent<CharacterController>().Move(At(0.05f, 0, 0));
            var (helmet, plane, area) = (Named(knight, "Knight_Helmet"), new Plane(Vector3.up, -0.9f), Area(Drawn(knight.transform)));

            (Engine.HoldJobs, Engine.CookedOnMainThread) = (true, 0);
            var cut = Slicer.SliceAsync(knight, plane);
            Engine.Frames(2);
            Assert.IsFalse(Engine.Profiled.Contains("Kerf cut object"));
            Engine.Await(cut);
            var upper = cut.Result.Pieces.OrderBy(piece => piece.Volume).Last();
            Assert.AreEqual(0, Engine.CookedOnMainThread);
            Assert.AreEqual(area, cut.Result.Pieces.Append<Component>(knight.transform).Sum(AreaOf), 1e-4 * area);
            Assert.IsTrue(Top(Drawn(knight.transform)) < 0.901 && helmet.IsChildOf(upper.transform));
            Near(At(3, 0, 0), upper.Body.GetPointVelocity(default), 1e-3);

            // Queued cuts reach the character and its limbs alike.
            var across = new Plane(knight.transform.right, knight.transform.position + knight.transform.right * 0.03f);
            Slicer.SliceAsync(upper.gameObject, new Plane(Vector3.up, -1.7f));
            Engine.Await(Slicer.SliceAsync(upper.gameObject, across));
            Engine.Frames();
            Assert.AreEqual(area, LivePieces().Append<Component>(knight.transform).Sum(AreaOf), 1e-3 * area);
            Assert.IsTrue(LivePieces().Count(piece => piece.Body.worldCenterOfMass.y > 1.7) >= 2);
            Assert.IsTrue(new[] { "Kerf read object", "Kerf cut object", "Kerf write meshes", "Kerf spawn pieces" }.All(Engine.Profiled.Contains));
        }

        [Test]
        public void TheKnightShattersFrozenInItsPose()
        {
            var knight = Knight.Import(Check.Asset("characters/Knight.glb"), shapes: 1);
            Named(knight, "spine").localRotation *= Quaternion.AngleAxis(50, Vector3.right);
            var before = Drawn(knight.transform);
            knight.AddComponent<Breakable>().Break();
            Settle();
            var after = LivePieces().SelectMany(Drawn).ToArray();
            Assert.AreEqual(Area(before), Area(after), 1e-3 * Area(before));
            Assert.AreEqual(Top(before), Top(after), 1e-4);
            Assert.IsTrue(!knight.activeSelf && LivePieces().All(piece => piece.GetComponentsInChildren<SkinnedMeshRenderer>().Length == 0));
        }

        [Test]
        public void TheKnightsCapeIsDressedWithNothingSetAndFollowsItsChest()
        {
            var knight = Knight.Import(Check.Asset("characters/Knight.glb"));
            knight.transform.localScale = Vector3.one * 0.8f;
            var rigid = Named(knight, "Knight_Cape");
            var cape = rigid.gameObject.AddComponent<ClothBody>();
            int collar = Array.IndexOf(WorldVertices(rigid), WorldVertices(rigid).OrderBy(point => point.y).Last());
            float trail = 0;
            for (int frame = 0; frame < 90; frame++)
            {
                knight.transform.position += Vector3.forward * Math.Min(frame, 30) / 600;
                Named(knight, "spine").localRotation *= Quaternion.AngleAxis(0.2f, Vector3.right);
                Engine.Frames();
                var (drawn, still) = (WorldVertices(cape.Renderer), WorldVertices(rigid));
                Near(still[collar], drawn[collar], 0.08);
                trail = Math.Max(trail, still.Select((point, i) => (drawn[i] - point).magnitude).Max());
            }
            Assert.IsTrue(cape.IsDressed && trail > 0.05);

            // A cut takes the cape along as cloth.
            var upper = Slicer.Slice(knight, new Plane(Vector3.up, -0.45f)).Pieces.OrderBy(piece => piece.Volume).Last();
            Assert.IsTrue(cape.transform.IsChildOf(upper.transform));
            var before = WorldVertices(cape.Renderer)[collar];
            for (int frame = 0; frame < 60; frame++)
            {
                upper.transform.position += Vector3.right / 30;
                Engine.Frames();
            }
            Near(before + Vector3.right * 2, WorldVertices(cape.Renderer)[collar], 0.08);
        }

        [Test]
        public void ARagdolledKnightKeepsAllItsSurfaceThroughManyCuts()
        {
            for (int seed = 0; seed < 2; seed++)
            {
                var (knight, random) = (Knight.Import(Check.Asset("characters/Knight.glb"), shapes: 1), new Random(seed));
                Vector3 Any() => At(random.Next(-100, 100), random.Next(-100, 100), random.Next(-100, 100)) / 100 + At(0.003f, 0, 0);
                foreach (string name in "hips chest head upperarm.l lowerarm.l upperarm.r lowerarm.r upperleg.l lowerleg.l upperleg.r lowerleg.r".Split())
                {
                    var bone = Named(knight, name).gameObject;
                    var (above, capsule) = (bone.GetComponentInParent<Rigidbody>(), bone.AddComponent<CapsuleCollider>());
                    (capsule.center, capsule.radius, capsule.height, bone.AddComponent<Rigidbody>().isKinematic) = (At(0, 0.12f, 0), 0.1f, 0.35f, true);
                    if (above != null) bone.AddComponent<CharacterJoint>().connectedBody = above;
                    bone.transform.localRotation *= Quaternion.AngleAxis(25, Any());
                }
                double area = AreaOf(knight.transform);
                for (int cut = 0; cut < 10; cut++)
                {
                    var all = LivePieces().Select(piece => piece.gameObject).Append(knight).ToArray();
                    var target = all.OrderByDescending(each => AreaOf(each.transform)).ElementAt(random.Next(Math.Min(all.Length, 3)));
                    var corners = Drawn(target.transform);
                    if (corners.Length == 0) continue;

                    // Now and then it is read again from what the last cut left in the scene.
                    if (cut % 3 == 2 && target.TryGetComponent(out Sliceable sliceable)) sliceable.Refresh();
                    var (point, along, across) = (corners[random.Next(corners.Length)][0] + Any() / 100, Any().normalized * 3, Any().normalized * 3);
                    using var stroke = Stroke.Rectangle(target, point - along - across, point + along - across, across * 2);
                    Engine.Await(cut % 2 == 0 ? Slicer.SliceAsync(target, new Plane(Any(), point), new SliceSettings { cap = false }) : Slicer.SliceAsync(stroke, new SliceSettings { cap = false }));
                    Engine.Frames();
                    Assert.AreEqual(area, LivePieces().Append<Component>(knight.transform).Sum(AreaOf), 1e-3 * area);
                }
                foreach (var piece in LivePieces())
                    Assert.IsTrue(piece.Body.useGravity && !piece.Body.isKinematic && piece.GetComponentsInChildren<Collider>().Any(each => each.enabled), "a piece would hang, or fall through the floor");
                foreach (var joint in Engine.Objects.OfType<Joint>())
                    Assert.IsTrue(joint.connectedBody != null && joint.transform.IsChildOf(joint.connectedBody.transform), "a joint ties two pieces together");
                Debris.Clear();
                Object.Destroy(knight);
                Engine.Frames();
            }
        }

        [Test]
        public void WithSceneReloadOffEachPlayBuildsTheSame()
        {
            Engine.ExitPlayMode();
            var roots = new[] { new GameObject().AddComponent<Cave>().gameObject, new GameObject().AddComponent<Heightfield>().gameObject, Cube().AddComponent<ClothBody>().gameObject };
            int[] first = null;
            for (int play = 0; play < 2; play++)
            {
                Engine.PlayInPlace(() =>
                {
                    Engine.Frames(2);
                    var counts = Array.ConvertAll(roots, root => root.GetComponentsInChildren<MeshFilter>().Count(filter => filter.gameObject != root && filter.sharedMesh != null));
                    Assert.IsTrue(counts.All(count => count > 0));
                    Assert.AreEqual(first ??= counts, counts);
                });
            }
            Array.ForEach(roots, Object.DestroyImmediate);
            Engine.EnterPlayMode();
        }
    }
}
