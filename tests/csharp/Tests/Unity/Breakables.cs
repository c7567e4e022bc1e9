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
    sealed class Breakables : PlayTest
    {
        /// <summary>Without a body, from Y = 0 up.</summary>
        static Breakable Wall(CutKind mode, float width = 2, float height = 2)
        {
            var wall = Cube().AddComponent<Breakable>();
            (wall.mode, wall.transform.position, wall.transform.localScale) = (mode, At(0, height / 2, 0), At(width, height, 0.2f));
            return wall;
        }

        static void Hit(Component struck, Vector3 point, float speed = 10, float impulse = 10, Collider by = null)
        {
            Engine.Collide(struck.GetComponent<Collider>(), by ?? Cube().GetComponent<Collider>(), point, Vector3.forward * speed, impulse);
            Settle();
        }

        static Piece[] Standing() => Array.FindAll(LivePieces(), piece => piece.IsStanding);

        [Test]
        public void OnlyAHardHitBreaksItAndEventsAndTheTemplateReachEachPiece()
        {
            var (vase, template, log) = (Cube().AddComponent<Breakable>(), new GameObject(), new List<string>());
            vase.gameObject.AddComponent<Rigidbody>().mass = 6;
            template.AddComponent<Witness>();
            (vase.GetComponent<Sliceable>().settings.template, vase.cellCount) = (template, 5);
            vase.onPiece.AddListener(piece => log.Add(piece.GetComponent<Witness>().WokeWithMesh ? "piece" : "woke early"));
            vase.onCut.AddListener(result => log.Add($"cut {result.Pieces.Count}"));

            Hit(vase, default, speed: 2);
            Hit(vase, default, impulse: 0.5f);
            Assert.IsTrue(vase.gameObject.activeSelf && log.Count == 0);
            Hit(vase, default);
            Assert.AreEqual(Enumerable.Repeat("piece", 5).Append("cut 5"), log);
            Assert.AreEqual(6, LivePieces().Sum(piece => piece.Body.mass), 1e-4);

            // Debris neither breaks again nor breaks others, but a call still cuts it.
            var (shard, other) = (LivePieces().OrderBy(piece => piece.Volume).Last(), Cube().AddComponent<Breakable>());
            Hit(shard, shard.Body.worldCenterOfMass);
            Hit(other, default, by: shard.GetComponent<Collider>());
            Assert.AreEqual(5, LivePieces().Length);
            Slicer.Slice(shard.gameObject, new Plane(Vector3.up, shard.Body.worldCenterOfMass));
            Assert.AreEqual("cut 2", log.Last());
        }

        [Test]
        public void AHitOnAChildOrOnAShipsFenceReachesItAndAListenerMayThrow()
        {
            var (shed, plank, ship, fence) = (new GameObject(), Cube(), Cube(), Cube());
            plank.transform.SetParent(shed.transform, false);
            fence.transform.SetParent(ship.transform, false);
            ship.AddComponent<Rigidbody>();
            shed.AddComponent<Breakable>().onCut.AddListener(_ => throw new InvalidOperationException("a listener's own fault"));
            fence.AddComponent<Breakable>();

            Hit(ship.transform, default);
            Assert.IsTrue(fence.activeSelf);
            Hit(fence.transform, default);
            Hit(plank.transform, default);
            Logged("a listener's own fault");
            Assert.AreEqual((false, false, true, 40), (shed.activeSelf, fence.activeSelf, ship.activeSelf, LivePieces().Length));
        }

        [Test]
        public void DebrisBreaksAgainForItsGenerations()
        {
            var stone = Cube().AddComponent<Breakable>();
            (stone.mode, stone.generations) = (CutKind.Slice, 1);
            Hit(stone, At(0, 0, -0.5f));
            foreach (int count in new[] { 3, 3 })
            {
                var smallest = LivePieces().OrderBy(piece => piece.Volume).First();
                Hit(smallest, smallest.Body.worldCenterOfMass);
                Assert.AreEqual(count, LivePieces().Length);
            }
        }

        [Test]
        public void ALocalHitLeavesAWallStandingUntilItsFootIsGone()
        {
            var wall = Wall(CutKind.LocalFracture, 1, 3);
            (wall.transform.position, wall.GetComponent<Sliceable>().settings.lifetime) = (At(20, 6.5f, 0), 1);
            Hit(wall, At(20, 6, -0.1f));
            var stays = Standing().Single();
            Between(0.6 - Math.PI * 0.3 * 0.3 * 0.2 * 2, 0.595, stays.Volume);
            Assert.AreEqual(0.6, LivePieces().Sum(piece => piece.Volume), 1e-4);
            foreach (var shard in LivePieces().Where(piece => piece != stays))
            {
                Near(At(20, 6, 0), shard.Body.worldCenterOfMass, 0.45);
                Near(At(0, 0, 5), shard.Body.GetPointVelocity(default));
            }
            Engine.Frames(130);
            Assert.IsTrue(LivePieces().Single() == stays && stays.Body.isKinematic);

            foreach (float x in new[] { 19.6f, 20.4f, 19.75f, 20.25f }) Hit(Standing().OrderBy(piece => piece.Volume).Last(), At(x, 6, -0.1f));
            var top = LivePieces().OrderBy(piece => piece.Volume).Last();
            Assert.IsTrue(!top.Body.isKinematic && top.Body.worldCenterOfMass.y > 6.5 && Standing().Single().Body.worldCenterOfMass.y < 6);
        }

        [Test]
        public void ACarvedWallKeepsAConcaveColliderAndLosesTheToolsVolume()
        {
            var wall = Wall(CutKind.Carve);
            Object.DestroyImmediate(wall.GetComponent<Collider>());
            wall.gameObject.AddComponent<MeshCollider>();
            (wall.tool, wall.impactRadius) = (KerfTool.Box, 0.25f);
            Hit(wall, At(0, 1, -0.1f));
            var stays = Standing().Single();
            Assert.AreEqual(0.8 - 0.5 * 0.5 * 0.2, stays.Volume, 1e-5);
            var collider = stays.gameObject.GetComponents<MeshCollider>().Single(each => each.enabled);
            Assert.IsTrue(!collider.convex && collider.sharedMesh == MeshOf(stays));

            // A tool that takes its foot drops it, and then one that takes all leaves nothing.
            var rest = Slicer.Carve(stays.gameObject, KerfTool.Box, Matrix4x4.Scale(At(9, 0.4f, 9))).Pieces.Single();
            Engine.Frames();
            Assert.IsTrue(!rest.Body.isKinematic && rest.gameObject.GetComponents<MeshCollider>().All(each => each.convex && each.enabled));
            Assert.IsTrue(Slicer.Carve(rest.gameObject, KerfTool.Sphere, Matrix4x4.Scale(Vector3.one * 20)).WasCut && LivePieces().Length == 0);
        }

        [Test]
        public void ACutTreeKeepsItsStumpOnAnyAnchor()
        {
            var anchors = new Action<GameObject>[]
            {
                ground => ground.AddComponent<BoxCollider>(),
                ground => ground.AddComponent<SphereCollider>(),
                ground => (ground.AddComponent<MeshCollider>().convex, ground.GetComponent<MeshCollider>().sharedMesh) = (true, Box(default, Vector3.one)),
            };
            foreach (var add in anchors)
            {
                var (tree, ground) = (Wall(CutKind.Slice, 0.2f), new GameObject());
                (tree.transform.position, ground.transform.position, ground.transform.localScale) = (At(7, 1, 0), At(7, -0.9f, 0), Vector3.one * 2);
                add(ground);
                tree.anchors.Add(ground.GetComponent<Collider>());
                var pieces = Slicer.Slice(tree.gameObject, new Plane(Vector3.up, -0.5f)).Pieces;
                Assert.AreEqual(new[] { (false, false), (true, true) }, pieces.Select(piece => (piece.IsStanding, piece.Body.isKinematic)));
            }
        }

        /// <summary>A beam of depth h snaps under its own weight beyond a length of sqrt(strength * h / (3 * density * g)).</summary>
        [Test]
        public void StrengthDecidesWhetherABeamSnapsAndItFallsAsOneBody()
        {
            const float Critical = 3 * 500 * 9.81f * 3 * 3 / 0.2f / 1e6f;
            foreach (float factor in new[] { 2, 0.4f })
            {
                var (beam, post) = (Wall(CutKind.Fracture, 3.2f, 0.2f), Cube());
                (post.transform.position, beam.strength, beam.cellCount) = (At(-2, 0, 0), factor * Critical, 60);
                beam.anchors.Add(post.GetComponent<Collider>());
                var pieces = Slicer.Fracture(beam.gameObject, new FractureSettings { cellCount = 60 }).Pieces;
                Settle(120);
                double fallen = pieces.Where(piece => !piece.IsStanding).Sum(piece => piece.Volume) / (3.2 * 0.04);
                Assert.IsTrue(factor > 1 ? fallen == 0 : fallen > 0.6, $"{fallen} fell at {factor} times the strength that it needs");
                if (factor > 1) continue;

                var body = pieces.Where(piece => piece.Body != null).OrderBy(piece => piece.Body.mass).Last();
                var carried = body.GetComponentsInChildren<Piece>();
                Assert.IsTrue(carried.Length > 30 && body.GetComponentsInChildren<Rigidbody>().Length == 1);
                Assert.AreEqual(500 * carried.Sum(piece => piece.Volume), body.Body.mass, 1e-2);
                Assert.AreEqual(1.6 - body.Body.mass / 40, body.Body.worldCenterOfMass.x, 0.03);

                // It is cut as one too, whichever of its pieces is asked for.
                float mass = body.Body.mass;
                var halves = Slicer.Slice(carried.Last().gameObject, new Plane(Vector3.right, -1)).Pieces;
                Assert.AreEqual(2, halves.Count);
                Assert.AreEqual(0.6 * 0.04 * 500, halves[0].Body.mass, 1e-2);
                Assert.AreEqual(mass, halves.Sum(half => half.Body.mass), 1e-2);
            }
        }

        [Test]
        public void BakedPiecesAreUsedUntilTheMeshChanges()
        {
            var wall = Wall(CutKind.Fracture);
            (wall.cellCount, wall.anchorBottom, wall.GetComponent<Sliceable>().settings.capMaterial) = (7, true, Paint("inside"));
            UnityEditor.Editor.CreateEditor(wall).OnInspectorGUI();
            Assert.AreEqual("Assets/Cube Pieces.asset", UnityEditor.AssetDatabase.GetAssetPath(wall.baked));

            wall.cellCount = 3;
            var (twin, other) = (Object.Instantiate(wall.gameObject).GetComponent<Breakable>(), Object.Instantiate(wall.gameObject).GetComponent<Breakable>());
            var pieces = twin.BreakAt(At(0, 2, 0), Vector3.forward).Complete().Pieces;
            Assert.AreEqual((7, 6), (pieces.Count, Standing().Length));
            Assert.AreEqual(0.8, pieces.Sum(piece => piece.Volume), 1e-4);
            Assert.AreEqual("inside", pieces[0].GetComponent<Renderer>().sharedMaterials[1].name);

            other.GetComponent<MeshFilter>().sharedMesh = Ball(1);
            Assert.AreEqual(3, other.BreakAt(default, Vector3.up).Complete().Pieces.Count);
            Logged("Bake them again");
        }

        [Test]
        public void DebrisShrinksAboutItsCentreUnlessItIsKept()
        {
            var pieces = Slicer.Slice(Cube(), new Plane(Vector3.up, 0), new SliceSettings { lifetime = 1, shrinkTime = 2 }).Pieces;
            Debris.Keep(pieces[1]);
            Engine.Frames(59);
            Near(Vector3.one, pieces[0].transform.localScale);
            Engine.Frames(61);
            Near(Vector3.one / 2, pieces[0].transform.localScale, 1e-3);
            Near(At(0, 0.25f, 0), pieces[0].Body.worldCenterOfMass);
            Assert.AreEqual(0.375, WorldVertices(pieces[0]).Max(point => point.y), 1e-3);
            Engine.Frames(62);
            Assert.IsTrue(LivePieces().Single() == pieces[1]);
            Near(Vector3.one, Slicer.Slice(Cube(), new Plane(Vector3.up, 0)).Pieces[0].transform.localScale);
        }

        [Test]
        public void AnAnchoredWallKeepsItsMassThroughAnyMixOfHitsAndCuts()
        {
            for (int seed = 0; seed < 8; seed++)
            {
                var (wall, random) = (Wall(seed % 2 == 0 ? CutKind.Fracture : CutKind.LocalFracture), new Random(seed));
                (wall.anchorBottom, wall.pattern, wall.generations, wall.cellCount, wall.strength, Debris.Limit) = (true, (KerfPattern)(seed / 2 % 4), 1, 12, 0.02f, 10000);
                var targets = new[] { wall.gameObject };
                for (int step = 0; step < 20; step++)
                {
                    var target = targets[random.Next(Math.Min(targets.Length, 4))];
                    var point = WorldVertices(target.transform).Aggregate((sum, each) => sum + each) / MeshOf(target.transform).vertexCount;
                    if (step % 4 == 3) Slicer.SliceAsync(target, new Plane(At(random.Next(1, 9), random.Next(-9, 9), 1), point));
                    else Engine.Collide(target.GetComponent<Collider>(), Cube().GetComponent<Collider>(), point, Vector3.forward * 10, 10);

                    // Often the next comes before this one is done.
                    Settle(step == 0 ? 4 : random.Next(1, 4));
                    targets = LivePieces().Where(piece => piece.TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null)
                        .OrderByDescending(piece => piece.Volume).Select(piece => piece.gameObject).ToArray();
                }
                Settle(20);
                Assert.AreEqual(400, Engine.Objects.OfType<Rigidbody>().Where(body => body.gameObject.activeInHierarchy).Sum(body => body.mass), 0.1);
                Assert.AreEqual(0.8, LivePieces().Where(piece => piece.Body != null).SelectMany(piece => piece.GetComponentsInChildren<MeshFilter>()).Where(filter => filter.sharedMesh != null)
                    .Sum(filter => Volume(filter.sharedMesh) * 0.8), 1e-3);
                foreach (var item in Engine.Objects.OfType<GameObject>().ToArray()) Object.DestroyImmediate(item);
            }
        }

        [Test]
        public void ABadBreakableLogsOnceAndStaysWhole()
        {
            var spoilers = new (string, Action<Breakable>)[]
            {
                ("Read/Write", wall => MeshOf(wall).UploadMeshData(true)),
                ("cannot be an anchor", wall => wall.anchors.Add(new GameObject().AddComponent<TerrainCollider>())),
                ("strength", wall => (wall.anchorBottom, wall.strength) = (true, float.NaN)),
                ("The tool is a hull", wall => (wall.mode, wall.tool) = (CutKind.Carve, KerfTool.Hull)),
            };
            foreach (var (words, spoil) in spoilers)
            {
                var wall = Wall(CutKind.Fracture);
                spoil(wall);
                for (int hit = 0; hit < 3; hit++) Hit(wall, At(0, 1, 0));
                Logged(words);
                Assert.IsTrue(wall.gameObject.activeSelf && LivePieces().Length == 0);
            }
        }

        sealed class Witness : MonoBehaviour
        {
            public bool WokeWithMesh { get; private set; }

            void Awake() => WokeWithMesh = TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null && TryGetComponent(out Rigidbody _);
        }
    }
}
