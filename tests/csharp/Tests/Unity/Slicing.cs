using System;
using System.Linq;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using UnityEngine.Rendering;
using static Kerf.Tests.Check;
using Object = UnityEngine.Object;

namespace Kerf.Tests
{
    sealed class Slicing : PlayTest
    {
        static readonly Plane level = new Plane(Vector3.up, 0), upright = new Plane(Vector3.right, 0);

        [Test]
        public void CollidersAreInsetOnceHoweverOftenTheyAreCut()
        {
            var settings = new SliceSettings { hullInset = 0.05f };
            var half = Slicer.Slice(Show(Box(default, Vector3.one)), level, settings).Pieces[0];
            var quarter = Slicer.Slice(half.gameObject, upright, settings).Pieces[0];
            Assert.AreEqual(0.4 * 0.4 * 0.9, Volume(quarter.GetComponent<MeshCollider>().sharedMesh), 1e-5);
        }

        [Test]
        public void AStretchedMirroredTwoMaterialObjectIsCut()
        {
            var mesh = Box(default, Vector3.one);
            mesh.subMeshCount = 2;
            mesh.SetIndices(Shapes.BoxIndices.Take(12).ToArray(), MeshTopology.Triangles, 0);
            mesh.SetIndices(Shapes.BoxIndices.Skip(12).ToArray(), MeshTopology.Triangles, 1);
            var (target, materials) = (Show(mesh), new[] { Paint("a"), Paint("b"), Paint("cap") });
            var (place, turn) = (At(10, 20, 30), Quaternion.AngleAxis(40, At(1, 2, 3)));
            target.transform.SetPositionAndRotation(place, turn);
            (target.transform.localScale, target.layer, target.tag) = (At(-4, 2, 3), 5, "Crate");
            target.GetComponent<Renderer>().sharedMaterials = materials.Take(2).ToArray();
            target.GetComponent<Renderer>().receiveShadows = false;
            target.AddComponent<BoxCollider>();
            var body = target.AddComponent<Rigidbody>();
            (body.mass, body.angularVelocity, body.useGravity) = (48, At(0, 0, 2), false);
#if UNITY_6000_0_OR_NEWER
            body.linearVelocity = At(1, 0, 0);
#else
            body.velocity = At(1, 0, 0);
#endif

            var plane = new Plane(turn * Vector3.right, place + turn * Vector3.right);
            var result = Slicer.Slice(target, plane, new SliceSettings { capMaterial = materials[2], loops = true });
            Assert.AreEqual(new[] { KerfSide.Front, KerfSide.Back }, result.Pieces.Select(piece => piece.Side));
            foreach (var (piece, length, middle) in new[] { (result.Pieces[0], 1f, 1.5f), (result.Pieces[1], 3f, -0.5f) })
            {
                var distances = WorldVertices(piece).Select(plane.GetDistanceToPoint).ToArray();
                Assert.AreEqual(middle - 1 - length / 2, distances.Min(), 1e-4);
                Assert.AreEqual(middle - 1 + length / 2, distances.Max(), 1e-4);
                // Unity turns the faces of a mirrored object itself, so the mesh still winds outward.
                Assert.AreEqual(length / 4, Volume(MeshOf(piece)), 1e-5);
                Near(At(-4, 2, 3), piece.transform.lossyScale);
                Assert.AreEqual(materials, piece.GetComponent<Renderer>().sharedMaterials);
                Assert.IsTrue(MeshOf(piece).GetTriangles(2).All(corner => Math.Abs(distances[corner]) < 1e-4));
                Assert.AreEqual((5, "Crate", false), (piece.gameObject.layer, piece.gameObject.tag, piece.GetComponent<Renderer>().receiveShadows));

                var collider = piece.gameObject.GetComponents<MeshCollider>().Single();
                Assert.IsTrue(collider.convex && !piece.Body.useGravity);
                Assert.AreEqual(length / 4, Volume(collider.sharedMesh), 1e-5);
                Assert.AreEqual(12 * length, piece.Body.mass, 1e-3);
                Near(place + turn * At(middle, 0, 0), piece.Body.worldCenterOfMass);
                Near(At(13, length * length + 9, length * length + 4) * length, piece.Body.inertiaTensor, 1e-3);
                foreach (var point in new[] { place, At(0, 1, 2) }) Near(body.GetPointVelocity(point), piece.Body.GetPointVelocity(point), 1e-3);
            }
            Assert.IsTrue(result.Loops.Single().All(point => Math.Abs(plane.GetDistanceToPoint(point)) < 1e-4));
            Assert.IsFalse(target.activeSelf);
        }

        [Test]
        public void AShearedObjectKeepsItsShapeAndItsChildren()
        {
            var (parent, target, candle) = (new GameObject().transform, Cube().transform, Cube().transform);
            parent.localScale = At(1, 3, 1);
            target.SetParent(parent, false);
            target.localRotation = Quaternion.AngleAxis(30, Vector3.forward);
            candle.SetParent(target, false);
            candle.localPosition = At(0, -2, 0);
            var (corner, wick) = (target.TransformPoint(At(0.5f, 0.5f, 0.5f)), candle.position);
            var pieces = Slicer.Slice(target.gameObject, level, new SliceSettings { original = OriginalFate.Destroy }).Pieces;
            Assert.IsTrue(WorldVertices(pieces[0]).Any(point => (point - corner).magnitude < 1e-5));
            Assert.AreEqual(750, pieces[0].Body.mass, 0.01);
            Engine.Frames();
            Assert.IsTrue(target == null && candle.parent == pieces[1].transform);
            Near(wick, candle.position);
        }

        [Test]
        public void TheVertexLayoutSurvives()
        {
            const ushort halfOne = 0x3C00;
            var mesh = Box(default, Vector3.one);
            var corners = mesh.vertices;
            var layout = new[]
            {
                new VertexAttributeDescriptor(VertexAttribute.Position), new VertexAttributeDescriptor(VertexAttribute.Normal, VertexAttributeFormat.Float16, 4, 1),
                new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4, 3),
            };
            mesh.SetVertexBufferParams(8, layout);
            mesh.SetVertexBufferData(corners, 0, 0, 8);
            mesh.SetVertexBufferData(Enumerable.Repeat((ulong)halfOne, 8).ToArray(), 0, 0, 8, 1);
            mesh.SetVertexBufferData(Array.ConvertAll(corners, corner => (Color32)(corner.y > 0 ? Color.red : Color.black)), 0, 0, 8, 3);
            var top = MeshOf(Slicer.Slice(Show(mesh), level).Pieces[0]);
            Assert.AreEqual(layout, top.GetVertexAttributes());
            foreach (int corner in top.GetTriangles(0))
            {
                Assert.AreEqual(0.5 + top.vertices[corner].y, top.colors[corner].r, 0.01);
                Near(Vector3.right, top.normals[corner]);
            }
            foreach (int corner in top.GetTriangles(1)) Near(Vector3.down, top.normals[corner]);
        }

        [Test]
        public void IndicesWidenWhenACutNeedsItAndCollidersStayInTheLimit()
        {
            var (positions, indices) = Shapes.Ball(5);
            var soup = indices.Select(index => positions[index].ToUnity()).ToArray();
            // Small boxes bring it to the last 16-bit vertex, and the cut adds more.
            var filler = Enumerable.Range(0, 114).SelectMany(i => Shapes.BoxIndices.Select(corner => KerfPrimitives.Box(Shapes.V(0, 2 + i * 0.01, 0), Shapes.V(1, 1, 1) * 0.002)[corner].ToUnity()));
            var vertices = soup.Concat(filler).Take(ushort.MaxValue).ToArray();
            var mesh = Asset(vertices, Enumerable.Range(0, vertices.Length).ToArray());
            Assert.AreEqual(IndexFormat.UInt16, mesh.indexFormat);
            var pieces = Slicer.Slice(Show(mesh), new Plane(Vector3.up, 0.9995f), new SliceSettings { islands = KerfIslands.None, lean = false }).Pieces;
            Assert.AreEqual(new[] { IndexFormat.UInt32, IndexFormat.UInt16 }, pieces.Select(piece => MeshOf(piece).indexFormat));
            Assert.AreEqual(Volume(mesh), pieces.Sum(piece => Volume(MeshOf(piece))), 1e-4);
            Between(100, 255, pieces[0].GetComponent<MeshCollider>().sharedMesh.triangles.Length / 3);
        }

        [Test]
        public void ASecondCutReadsNothingBackAndReusesTheCap()
        {
            var top = Slicer.Slice(Cube(), level, new SliceSettings { capMaterial = Paint("cap"), separationSpeed = 2 }).Pieces[0];
            Near(At(0, 2, 0), top.Body.GetPointVelocity(default));
            var mesh = MeshOf(top);
            mesh.UploadMeshData(true);
            var quarter = Slicer.Slice(top.gameObject, upright).Pieces[0];
            Assert.AreEqual(0.25, quarter.Volume, 1e-6);
            Assert.AreEqual(2, MeshOf(quarter).subMeshCount);
            Engine.Frames();
            Assert.IsTrue(mesh == null);
        }

        [Test]
        public void AMissChangesNothingAndAnOpenMeshWeighsAsAClosedOne()
        {
            var target = Show(Asset(Box(default, Vector3.one).vertices, Shapes.BoxIndices.Skip(6).ToArray()));
            Assert.IsFalse(Slicer.Slice(target, new Plane(Vector3.up, 3)).WasCut);
            Assert.IsTrue(target.activeSelf);
            var pieces = Slicer.Slice(target, new Plane(Vector3.up, 0.25f), new SliceSettings { keep = KerfSide.Back, density = 4 }).Pieces;
            Assert.AreEqual(1, pieces.Single().Body.mass, 1e-4);
        }

        [Test]
        public void ACompoundsCollidersAreEachCut()
        {
            var target = Show(Box(default, At(4, 1, 1)));
            target.AddComponent<BoxCollider>().center = At(-1.5f, 0, 0);
            target.AddComponent<SphereCollider>().center = At(1.5f, 0, 0);
            target.AddComponent<CapsuleCollider>().isTrigger = true;
            var volumes = Slicer.Slice(target, level).Pieces[0].gameObject.GetComponents<MeshCollider>().Select(each => Volume(each.sharedMesh)).ToArray();
            Assert.AreEqual(2, volumes.Length);
            Assert.AreEqual(0.5, volumes[0], 1e-5);
            Between(0.85 * Math.PI / 12, Math.PI / 12, volumes[1]);
        }

        [Test]
        public void AsynchronousCutsQueueFollowTheObjectAndBakeOffTheMainThread()
        {
            var target = Cube().AddComponent<Sliceable>();
            Engine.HoldJobs = true;
            var cuts = new[] { level, upright, new Plane(Vector3.forward, 0) }.Select(plane => Slicer.SliceAsync(target.gameObject, plane)).ToArray();
            var task = cuts[2].Task;
            target.transform.position = At(7, 0, 0);
            Engine.Frames(3);
            Assert.IsTrue(!cuts[0].IsDone && target.gameObject.activeSelf);
            Engine.Await(cuts[2]);
            Assert.AreEqual(new[] { 2, 4, 8 }, cuts.Select(cut => cut.Result.Pieces.Count));
            Assert.IsTrue(task.IsCompleted && task.Result.Pieces.All(piece => Math.Abs(piece.Volume - 0.125) < 1e-6 && piece.transform.position.x == 7));
            Assert.AreEqual((0, 8), (Engine.CookedOnMainThread, Debris.Count));
        }

        [Test]
        public void AnObjectThatGoesMeanwhileIsNotCut()
        {
            var changes = new Action<GameObject>[]
            {
                Object.DestroyImmediate, target => target.SetActive(false), target => target.GetComponent<MeshFilter>().sharedMesh = Ball(0), _ => KerfRuntime.Shutdown(),
            };
            foreach (var change in changes)
            {
                for (int stage = 0; stage < 2; stage++)
                {
                    Engine.HoldJobs = true;
                    var target = Cube();
                    var cut = Slicer.SliceAsync(target.AddComponent<Sliceable>().gameObject, level);
                    if (stage == 1)
                    {
                        Engine.RunJobs();
                        Engine.Frames();
                    }
                    change(target);
                    Engine.Await(cut);
                    Assert.IsTrue(!cut.Result.WasCut && cut.Failure == null && Debris.Count == 0);
                }
            }
        }

        [Test]
        public void OldDebrisIsPooledUnlessItWasKeptOrChanged()
        {
            Debris.Limit = 4;
            var first = Slicer.Slice(Cube(), level).Pieces;
            var second = Slicer.Slice(Cube(), level).Pieces;
            first[1].gameObject.AddComponent<Light>();
            Debris.Keep(second[0]);
            Slicer.Slice(Cube(), level);
            Slicer.Slice(Cube(), level);
            Engine.Frames();
            Assert.IsTrue(!first[0].gameObject.activeSelf && first[1] == null && second[0].gameObject.activeSelf && Debris.Count == 4);
            var reused = Slicer.Slice(Show(Ball(1)), level, new SliceSettings { rigidbodies = false }).Pieces[0];
            Engine.Frames();
            Assert.IsTrue(reused == first[0] && reused.gameObject.activeSelf && reused.GetComponent<Rigidbody>() == null);
            Assert.AreEqual(reused.Volume, Volume(reused.GetComponent<MeshCollider>().sharedMesh), 1e-4);
        }

        [Test]
        public void GarbageDoesNotGrowWithTheMesh()
        {
            long Of(int levels)
            {
                var target = Show(Ball(levels)).AddComponent<Sliceable>();
                target.settings.original = OriginalFate.Keep;
                return Shapes.Garbage(() => Slicer.Slice(target.gameObject, new Plane(At(1, 2, 3), 0.1f)));
            }
            Assert.AreEqual(Of(1), Of(5), 4096);
        }

        [Test]
        public void BadInputNamesTheCureAndChangesNothing()
        {
            GameObject With(Action<GameObject> spoil)
            {
                var target = Show(Box(default, Vector3.one));
                spoil(target);
                return target;
            }
            var cases = new[]
            {
                ("was destroyed", With(Object.DestroyImmediate)),
                ("no mesh. Assign", With(target => target.GetComponent<MeshFilter>().sharedMesh = null)),
                ("not readable. Switch on Read/Write", With(target => MeshOf(target.transform).UploadMeshData(true))),
                ("Lines. Use triangles", With(target => MeshOf(target.transform).SetIndices(new[] { 0, 1 }, MeshTopology.Lines, 0))),
                ("scale of zero. Give", With(target => target.transform.localScale = At(1, 0, 1))),
                ("Batching Static", With(StaticBatchingUtility.Combine)),
                ("NaN", With(target => MeshOf(target.transform).vertices = Enumerable.Repeat(At(float.NaN, 0, 0), 8).ToArray())),
            };
            var good = Cube();
            int before = Engine.Objects.Count();
            foreach (var (words, target) in cases)
            {
                Refused(words, () => Slicer.Slice(target, level));
                Assert.IsTrue(target == null || target.activeSelf);
            }
            Refused("normal is zero", () => Slicer.SliceAsync(good, new Plane(Vector3.zero, 0)));
            var failed = Slicer.SliceAsync(good, level, new SliceSettings { minVolume = -1 });
            Engine.Await(failed);
            Logged("min_volume");
            Assert.IsTrue(failed.Task.IsFaulted && good.activeSelf);
            Assert.AreEqual(before, Engine.Objects.Count());
        }
    }
}
