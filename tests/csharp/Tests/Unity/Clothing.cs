using System;
using System.Collections.Generic;
using System.Linq;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;
using Object = UnityEngine.Object;

namespace Kerf.Tests
{
    sealed class Clothing : PlayTest
    {
        const int Side = 7;

        static Vector3[] Shown(ClothBody cloth) => WorldVertices(cloth.Renderer);

        static int Triangles(ClothBody cloth) => MeshOf(cloth.Renderer).triangles.Length / 3;

        static int[] Row(int row) => Enumerable.Range(row * Side, Side).ToArray();

        static ClothBody Wear(GameObject target)
        {
            var cloth = target.AddComponent<ClothBody>();
            (cloth.doubleSided, cloth.settings.damping) = (false, 4);
            return cloth;
        }

        /// <summary>A level square metre that faces up, in rows along X. The first row may be red.</summary>
        Mesh Sheet(bool isPinned, int side = Side)
        {
            var all = Enumerable.Range(0, side * side).ToArray();
            var cells = all.Where(i => i % side > 0 && i >= side).SelectMany(i => new[] { i - side - 1, i, i - side, i - side - 1, i - 1, i });
            var mesh = Asset(all.Select(i => At(i % side, 0, i / side) / (side - 1)), cells.ToArray());
            mesh.uv = Array.ConvertAll(mesh.vertices, point => new Vector2(point.x, point.z));
            if (isPinned) mesh.colors = Array.ConvertAll(all, i => i < side ? Color.red : Color.green);
            return mesh;
        }

        [Test]
        public void AStretchedMirroredSheetHangsFromItsRedVerticesAtItsSizeInTheWorld()
        {
            var cloth = Wear(Show(Sheet(true)));
            (cloth.transform.position, cloth.transform.localScale, cloth.doubleSided) = (At(5, 5, 0), At(-2, 1, 0.5f), true);
            cloth.Rebuild();
            var mesh = MeshOf(cloth.Renderer);
            var (start, corners) = (Shown(cloth), mesh.triangles);
            Near(At(3, 5, 0.5f), start[Side * Side - 1]);
            Near(Vector3.up, Vector3.Cross(start[corners[1]] - start[corners[0]], start[corners[2]] - start[corners[0]]).normalized);
            Near(Vector3.up, mesh.normals[corners[0]]);
            Near(Vector3.down, mesh.normals[corners[3]]);
            Near(Vector3.one, cloth.Renderer.transform.lossyScale);
            Engine.Frames(200);
            Near(At(3, 5, 0), Shown(cloth)[Side - 1]);
            Near(At(3, 4.5f, 0), Shown(cloth)[Side * Side - 1], 0.04);
            Assert.AreEqual((1f, 1f, 4 * 36), (mesh.uv[Side - 1].x, mesh.colors[Side].g, Triangles(cloth)));
            Assert.AreEqual(-0.5, mesh.bounds.min.y, 0.04);
            Assert.IsTrue(cloth.GetComponent<Renderer>().forceRenderingOff);
            cloth.enabled = false;
            Assert.IsTrue(!cloth.GetComponent<Renderer>().forceRenderingOff && cloth.Renderer.forceRenderingOff);
        }

        [Test]
        public void ItRestsOnEachOfUnitysCollidersAndOnASkinnedBody()
        {
            GameObject Ground(Action<GameObject> add, float x, float y, float z, float scale)
            {
                var ground = new GameObject();
                (ground.transform.position, ground.transform.localScale) = (At(x, y, z), Vector3.one * scale);
                add(ground);
                return ground;
            }
            var slab = Box(default, Vector3.one);
            var grounds = new[]
            {
                Ground(ground => ground.AddComponent<BoxCollider>(), 0, -2.1f, 0, -4), Ground(ground => ground.AddComponent<SphereCollider>(), 0.5f, -20.1f, 0.5f, 40),
                Ground(ground => ground.AddComponent<CapsuleCollider>(), 0.5f, -40.1f, 0.5f, 40), Ground(ground => ground.AddComponent<MeshCollider>().sharedMesh = slab, 0, -2.1f, 0, 4),
                Ground(ground => (ground.AddComponent<MeshCollider>().convex, ground.GetComponent<MeshCollider>().sharedMesh) = (true, slab), 0, -2.1f, 0, 4),
                Ground(ground => ground.AddComponent<TerrainCollider>().terrainData = new TerrainData { heightmapResolution = 3, size = At(9, 1, 9) }, -3, -0.1f, -3, 7),
            };
            var cloths = grounds.Select(_ => Wear(Show(Sheet(false)))).ToList();
            for (int i = 0; i < grounds.Length; i++) cloths[i].colliders.Add(grounds[i].GetComponent<Collider>());
            var (body, bone) = (Box(At(0, -9, 0), At(4, 4, 4)), new GameObject().transform);
            body.boneWeights = Enumerable.Repeat(new BoneWeight { weight0 = 1 }, 8).ToArray();
            cloths.Add(Wear(Show(Sheet(false))));
            cloths.Last().bodies.Add(Skinned(body, bone).GetComponent<SkinnedMeshRenderer>());
            bone.position = At(0, 6.9f, 0);
            Engine.Frames(60);
            foreach (var cloth in cloths) Between(-0.1, -0.08, Shown(cloth)[Side * Side / 2].y);

            grounds[0].transform.position += Vector3.up * 0.05f;
            grounds[1].GetComponent<SphereCollider>().radius = 0.499f;
            Object.Destroy(grounds[2]);
            Engine.Frames(60);
            Between(-0.05, -0.03, Shown(cloths[0])[Side * Side / 2].y);
            Between(-0.14, -0.12, Shown(cloths[1])[Side * Side / 2].y);
            Assert.IsTrue(Shown(cloths[2])[Side * Side / 2].y < -0.3);
        }

        [Test]
        public void AWindZoneBlowsIt()
        {
            var zone = new GameObject().AddComponent<WindZone>();
            zone.transform.rotation = Quaternion.LookRotation(Vector3.back);
            ClothBody blown = Wear(Show(Sheet(true))), sheltered = Wear(Show(Sheet(true)));
            sheltered.findWindZones = false;
            Engine.Frames(240);
            Assert.IsTrue(Shown(blown).Last().z < -0.3);
            Assert.AreEqual(0, Shown(sheltered).Last().z, 0.1);
        }

        [Test]
        public void ASkinnedCapeRidesItsBone()
        {
            var (mesh, bone) = (Sheet(true), new GameObject().transform);
            mesh.boneWeights = Enumerable.Repeat(new BoneWeight { weight0 = 0.5f, weight1 = 0.5f }, Side * Side).ToArray();
            var cloth = Wear(Skinned(mesh, bone));
            (bone.localScale, cloth.paint.maxDistance) = (Vector3.one * 2, 0.3f);
            for (int frame = 0; frame < 120; frame++)
            {
                bone.position = At(Math.Min(frame, 60) / 60f, 3, 0);
                Engine.Frames();
            }
            Near(At(3, 3, 0), Shown(cloth)[Side - 1], 1e-3);
            Between(0.2, 0.31, (Shown(cloth).Last() - At(3, 3, 2)).magnitude);
            Assert.AreEqual(4 * 0.15, cloth.Native.Info.Mass, 1e-4);
        }

        [Test]
        public void PinsAndDragsAreInTheWorldAndAJumpIsNotFelt()
        {
            var cloth = Wear(Show(Sheet(false)));
            cloth.transform.SetPositionAndRotation(At(9, 0, 0), Quaternion.AngleAxis(90, Vector3.up));
            Assert.IsTrue(cloth.Raycast(new Ray(At(9.02f, 1, -0.98f), Vector3.down), out var hit));
            Assert.AreEqual(cloth.GetVertexParticles()[Side - 1], hit.Particle);
            Near(At(9.02f, 0, -0.98f), hit.Point.ToUnity());
            cloth.SetPinned(new[] { 0 }, true);
            cloth.Move(0, At(9, 0.1f, 0));
            cloth.Drag(hit.Particle, At(9, 0.5f, -0.5f));
            Engine.Frames(240);
            var particles = new Vector3[Side * Side];
            cloth.GetParticles(particles);
            Near(At(9, 0.1f, 0), particles[0]);
            Near(At(9, 0.5f, -0.5f), particles[hit.Particle], 0.02);
            cloth.transform.position += At(100, 0, 0);
            Engine.Frames(2);
            Near(particles.Last() + At(100, 0, 0), Shown(cloth).Last(), 0.02);
            cloth.EndDrag(hit.Particle);
            cloth.Paint(KerfPaint.Mass, Enumerable.Repeat(2f, Side * Side).ToArray());
            cloth.ResetPose();
            Near(At(110, 0, -1), Shown(cloth).Last());
            Assert.AreEqual(0.3, cloth.Native.Info.Mass, 1e-5);
        }

        [Test]
        public void ASplitPartComesLooseAndIsMergedAndSewnBack()
        {
            var (cloth, parts, changes) = (Wear(Show(Sheet(true))), new List<ClothBody>(), 0);
            (cloth.settings.separateLooseParts, cloth.settings.gravityScale) = (true, 0);
            cloth.Detached += parts.Add;
            cloth.TopologyChanged += _ => changes++;
            var whole = cloth.Save();
            cloth.Split(Row(4));
            Engine.Frames(3);
            Assert.AreEqual((1, 48, 24), (changes, Triangles(cloth), Triangles(parts.Single())));
            Assert.AreEqual(Shown(parts[0]).Select(point => point.z), MeshOf(parts[0].Renderer).uv.Select(uv => uv.y));

            cloth.settings.separateLooseParts = false;
            cloth.Merge(parts[0]);
            cloth.SewNearBorders(0.01f, weld: true);
            cloth.Remove(KerfClothElement.Triangle, new[] { 0 });
            Engine.Frames();
            Assert.IsTrue(parts[0] == null);
            Assert.AreEqual((71, 0), (Triangles(cloth), cloth.Detach().Length));
            cloth.Restore(whole);
            Assert.AreEqual((72, Side * Side), (Triangles(cloth), Shown(cloth).Length));
        }

        [Test]
        public void ItKeepsEveryUvSetThroughACutAndAMerge()
        {
            var (mesh, plain, uvs) = (Sheet(true), Wear(Show(Sheet(true))), new List<Vector4>());
            foreach (int set in new[] { 0, 2, 7 }) mesh.SetUVs(set, Array.ConvertAll(mesh.vertices, point => At(point.x, set, point.z)));
            var cloth = Wear(Show(mesh));
            (cloth.doubleSided, cloth.settings.gravityScale, plain.transform.position) = (true, 0, At(5, 0, 0));
            cloth.Split(Row(4));
            cloth.Merge(plain);
            Engine.Frames();
            foreach (int set in new[] { 2, 7 })
            {
                MeshOf(cloth.Renderer).GetUVs(set, uvs);
                Assert.AreEqual(2 * (2 * Side * Side + Side), uvs.Count);
                foreach (var (point, uv) in Shown(cloth).Zip(uvs, (point, uv) => (point, uv))) Near(point.x > 2 ? default : At(point.x, set, point.z), At(uv.x, uv.y, uv.z));
            }
            Assert.AreEqual(3, MeshOf(cloth.Renderer).GetVertexAttributeDimension(UnityEngine.Rendering.VertexAttribute.TexCoord0));
        }

        [Test]
        public void AStrokeCutsIt()
        {
            var cloth = Wear(Show(Sheet(true)));
            (cloth.transform.position, cloth.transform.localScale) = (At(0, 5, 0), At(1, 1, 3));
            using var stroke = Stroke.Rectangle(cloth.gameObject, At(-1, 4, 2.01f), At(-1, 6, 2.01f), At(3, 0, 0));
            cloth.Cut(stroke);
            Refused("recorded on 'Cube'", () => cloth.Cut(new Stroke(Cube())));
            Assert.AreEqual(24, Triangles(cloth.Detach().Single()));
        }

        [Test]
        public void TwoPanelsKeepTheirMaterialsWhenSewn()
        {
            ClothBody left = Wear(Show(Sheet(true))), right = Wear(Show(Sheet(false)));
            (right.transform.position, left.settings.gravityScale) = (At(0, 0, 1.2f), 0);
            int first = left.Merge(right);
            left.SewBorders(new[] { Side * (Side - 1), Side * Side - 1 }, new[] { first, first + Side - 1 });
            left.SewPairs(new[] { Side * Side - 2, first + Side - 2 });
            Engine.Frames(120);
            var mesh = MeshOf(left.Renderer);
            Assert.AreEqual(new[] { left, right }.Select(panel => panel.GetComponent<Renderer>().sharedMaterial), left.Renderer.sharedMaterials);
            Assert.AreEqual((216, first), (mesh.GetTriangles(1).Length, mesh.GetTriangles(1).Min()));
            Near(Shown(left)[first - 1], Shown(left)[first + Side - 1], 0.02);
            Assert.IsFalse(right.gameObject.activeSelf);
        }

        [Test]
        public void ADetailedMeshIsDrawnInItsPlace()
        {
            var cloth = Wear(Show(Sheet(true)));
            cloth.detailMesh = Sheet(false, 19);
            Engine.Frames(200);
            Assert.AreEqual(19 * 19, Shown(cloth).Length);
            Near(At(1, -1, 0), Shown(cloth).Last(), 0.1);
        }

        [Test]
        public void AFrameMakesNoGarbage()
        {
            var floor = Cube().GetComponent<Collider>();
            floor.transform.position = At(0, -1, 0);
            new GameObject().AddComponent<WindZone>();
            for (int i = 0; i < 3; i++) Wear(Show(Sheet(true))).colliders.Add(floor);
            Assert.AreEqual(0L, Shapes.Garbage(() => Engine.Frames(10), () => Engine.Garbage));
        }

        [Test]
        public void ABadClothLogsOnceAndLeavesTheObjectAsItWas()
        {
            var spoilers = new (string, Action<ClothBody>)[]
            {
                ("Read/Write", cloth => MeshOf(cloth).UploadMeshData(true)), ("scale of zero", cloth => cloth.transform.localScale = default),
                ("density", cloth => cloth.settings.weight = -1), ("no mesh", cloth => cloth.GetComponent<MeshFilter>().sharedMesh = null),
            };
            foreach (var (words, spoil) in spoilers)
            {
                var cloth = Wear(Show(Sheet(true)));
                spoil(cloth);
                Engine.Frames(3);
                Logged(words);
                Assert.IsTrue(!cloth.enabled && cloth.transform.childCount == 0 && !cloth.GetComponent<Renderer>().forceRenderingOff);
            }
        }
    }
}
