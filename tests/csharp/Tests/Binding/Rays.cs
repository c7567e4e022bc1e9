using System;
using System.Linq;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Rays : BindingTest
    {
        static KerfRay Down(double x, double z) => new KerfRay(V(x, 10, z), V(0, -1, 0));

        [Test]
        public void ATerrainIsPickedEditedAndMeshed()
        {
            var desc = KerfTerrainDesc.Default;
            (desc.CellsX, desc.CellsZ) = (2, 1);
            var terrain = KerfTerrain.Create(Context, desc, new float[] { 0, 1, 2, 0, 1, 2 });
            Assert.IsTrue(terrain.Raycast(Down(1.5, 0.5), out var hit));
            Assert.AreEqual((8.5, 1), (hit.Distance, hit.Cell.X));
            terrain.SetHeights(2, 0, 1, new float[] { 5, 5 });
            terrain.SetHoles(0, 0, 1, new byte[] { 1 });
            var (hits, heights) = (new KerfHit[3], new float[3]);
            terrain.RaycastBatch(new[] { Down(0.5, 0.5), Down(1.5, 0.5), default }, hits);
            terrain.ReadHeights(new KerfRect(0, 1, 3, 1), heights);
            Assert.AreEqual(new[] { KerfRayResult.Miss, KerfRayResult.Hit, KerfRayResult.BadRay }, hits.Select(each => each.Result));
            Assert.AreEqual(new float[] { 0, 1, 5 }, heights);
            Assert.IsTrue(terrain.GetSurface(1.5, 0.5, out hit) && hit.Point.Y == 3);
            var ground = new double[2];
            terrain.SampleHeights(new[] { V(1.5, 0, 0.5), V(0.5, 0, 0.5) }, ground, missing: -9);
            Assert.AreEqual(new double[] { 3, -9 }, ground);
            Assert.IsFalse(terrain.HasLineOfSight(V(1, 2, 0.5), V(2, 2, 0.5)));
            Assert.AreEqual(6, terrain.CreateMesh(new KerfRect(0, 0, 2, 1)).Info.IndexCount);
            Assert.AreEqual(KerfFormat.U16, KerfTerrain.Create(Context, desc, new ushort[0]).Info.Format);
            Refused("no rows of 2", () => terrain.SetHeights(0, 0, 2, new float[3]));
        }

        [Test]
        public void AMeshTreeAnswersAndRefits()
        {
            var tree = KerfMeshTree.Create(Box(Context));
            var hits = new KerfHit[tree.RaycastAll(Down(0.1, 0.2), default)];
            tree.RaycastAll(Down(0.1, 0.2), hits);
            Assert.AreEqual(new[] { (9.5, false), (10.5, true) }, hits.Select(each => (Math.Round(each.Distance, 9), each.IsBackFace)));
            Assert.IsTrue(tree.GetClosestPoint(V(3, 0, 0), out var nearest) && !tree.Contains(V(1, 0, 0)));
            Near(V(0.5, 0, 0), nearest.Point);
            tree.Refit(KerfPrimitives.Box(default, V(2, 2, 2)));
            Assert.IsTrue(tree.Contains(V(1, 0, 0)) && tree.Info.Bounds.Max.X == 2);
        }

        [Test]
        public void ASceneHasEveryShapeWithLayersAndACamera()
        {
            var (scene, flat) = (KerfScene.Create(Context), KerfTerrainDesc.Default);
            (flat.CellsX, flat.CellsZ, flat.HeightOffset) = (1, 1, 0.5);
            var shapes = new[]
            {
                KerfShape.Sphere(default, 0.5), KerfShape.Box(default, V(1, 0.5, 1)), KerfShape.Capsule(V(-1, 0, 0), V(1, 0, 0), 0.5),
                KerfShape.Of(new KerfPlane(V(0, 1, 0), 0.5)), KerfShape.Of(KerfHull.Around(Context, Box(Context))), KerfShape.Of(KerfMeshTree.Create(Box(Context))),
                KerfShape.Of(KerfTerrain.Create(Context, flat)),
            };
            var instances = shapes.Select((shape, i) => scene.Add(shape.At(KerfTransform.At(V(0, -i, 0))), user: (ulong)i)).ToArray();
            scene.Optimize();
            for (int i = 0; i < shapes.Length; i++)
            {
                Assert.IsTrue(shapes[i].Raycast(Down(0, 0), out var alone));
                Assert.IsTrue(scene.Raycast(Down(0, 0), out var hit, new KerfQuery(KerfQueryDesc.Default, instances.AsSpan(0, i))));
                Assert.AreEqual(((ulong)i, 9.5 + i, 9.5), (hit.User, Math.Round(hit.Distance, 5), Math.Round(alone.Distance, 5)));
            }
            scene.Remove(instances[0]);
            scene.SetEnabled(instances[1], false);
            scene.SetLayers(instances[2], 2);
            scene.SetTransform(instances[3], KerfTransform.At(V(0, -50, 0)));
            var (query, hits) = (KerfQueryDesc.Default, new KerfHit[1]);
            query.Layers = 1;
            scene.RaycastBatch(new[] { Down(0, 0) }, hits, query);
            Assert.AreEqual((4UL, 6), (hits[0].User, scene.Info.InstanceCount));

            var camera = KerfCameraDesc.For(KerfCameraPreset.Direct3d);
            camera.View = Double4x4.From(System.Numerics.Matrix4x4.CreateLookAt(new System.Numerics.Vector3(0, -4, 5), new System.Numerics.Vector3(0, -4, 0), System.Numerics.Vector3.UnitY));
            camera.Projection = Double4x4.From(System.Numerics.Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 1, 20));
            camera.Viewport = new Double4(0, 0, 100, 100);
            Near(V(0, 0, -1), camera.GetRay(50, 50).Direction);
            var pixel = camera.GetPixel(V(0.1, -5, 0.5));
            Assert.IsTrue(scene.Pick(camera, pixel.X, pixel.Y, out var picked));
            Near(V(0.1, -5, 0.5), picked.Point);
            var selected = new KerfSelected[7];
            Assert.AreEqual(1, scene.Select(camera, new Double2(48, 48), new Double2(52, 52), KerfSelectMode.Touching, selected));
            Assert.AreEqual(4UL, selected[0].User);
            scene.SetTransforms(instances.AsSpan(5, 2), new[] { KerfTransform.At(V(20, 0, 0)), KerfTransform.At(V(40, 0, 0)) });
            Assert.AreEqual((1, 5UL), (scene.Overlap(KerfShape.Sphere(V(21, 0, 0), 0.6), selected), selected[0].User));
        }
    }
}
