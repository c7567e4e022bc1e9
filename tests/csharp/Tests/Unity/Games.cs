using System;
using System.Linq;
using Kerf.Unity;
using Kerf.Unity.Samples;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;
using Object = UnityEngine.Object;

namespace Kerf.Tests
{
    /// <summary>What a game's own scripts and prefabs do to the components.</summary>
    sealed class Games : PlayTest
    {
        static readonly CutKind[] modes = (CutKind[])Enum.GetValues(typeof(CutKind));

        protected override bool IsKerfs(Mesh mesh) => base.IsKerfs(mesh) && mesh.name != "Doll";

        static GameObject Under(GameObject parent, GameObject child, Vector3 place = default)
        {
            child.transform.SetParent(parent.transform, false);
            child.transform.localPosition = place;
            return child;
        }

        /// <summary>0.8 cubic metres, from Y = 0 up.</summary>
        static Breakable Wall(CutKind mode)
        {
            var wall = Cube().AddComponent<Breakable>();
            (wall.mode, wall.anchorBottom, wall.transform.position, wall.transform.localScale) = (mode, true, Vector3.up, At(2, 2, 0.2f));
            return wall;
        }

        static void Hit(Collider struck, Vector3 point)
        {
            var ball = new GameObject().AddComponent<SphereCollider>();
            Engine.Collide(struck, ball, point, Vector3.forward * 10, 10);
            Settle();
        }

        /// <summary>Of all that is drawn, in the world.</summary>
        static double DrawnVolume() => Engine.Objects.OfType<MeshFilter>().Where(filter => filter.gameObject.activeInHierarchy && filter.sharedMesh != null)
            .Sum(filter => Volume(filter.sharedMesh) * Math.Abs(filter.transform.localToWorldMatrix.ToKerf().Axes.Determinant));

        static void EmptyScene()
        {
            foreach (var item in Engine.Objects.OfType<GameObject>().ToArray()) Object.DestroyImmediate(item);
        }

        static void Sweep(float y)
        {
            var sword = new GameObject().AddComponent<Blade>();
            (sword.hilt, sword.tip) = (At(0, 0, -3), At(0, 0, 3));
            for (int frame = 0; frame <= 12; frame++)
            {
                sword.transform.position = At(frame - 3, y, 0);
                Settle(1);
            }
            Settle();
            Object.DestroyImmediate(sword.gameObject);
        }

        /// <summary>Half a cone around a doll, from `top` down its back or its front.</summary>
        ClothBody Garment(Doll doll, float top, float side)
        {
            const int Side = 9;
            var all = Enumerable.Range(0, Side * Side).ToArray();
            var cells = all.Where(i => i % Side > 0 && i >= Side).SelectMany(i => new[] { i - Side - 1, i - Side, i, i - Side - 1, i, i - 1 });
            Vector3 Place(float u, float v) => At(MathF.Cos(MathF.PI * u), 0, side * MathF.Sin(MathF.PI * u)) * (0.235f + 0.2f * v) + Vector3.up * (top - 0.8f * v);
            return Under(doll.Root, Show(Asset(all.Select(i => Place(i % Side / (Side - 1f), i / Side / (Side - 1f))), cells.ToArray()))).AddComponent<ClothBody>();
        }

        [Test]
        public void ANestedPrefabBreaksInEveryModeHoweverItIsPlaced()
        {
            foreach (var scale in new[] { Vector3.one, At(2, 0.5f, 1), At(-1, 1, 1), At(1.5f, -1, -2) })
            {
                foreach (var (mode, hasBody) in modes.SelectMany(mode => new[] { (mode, true), (mode, false) }))
                {
                    var root = new GameObject();
                    var (lower, upper) = (Under(Under(root, new GameObject()), Cube()), Under(root, Cube(), At(0, 0.9f, 0)));
                    (upper.transform.localScale, upper.transform.localRotation) = (At(-0.5f, 0.8f, 0.5f), Quaternion.AngleAxis(30, Vector3.up));
                    Object.DestroyImmediate(upper.GetComponent<Collider>());
                    (root.transform.position, root.transform.rotation, root.transform.localScale) = (At(50, 3, -20), Quaternion.AngleAxis(40, At(1, 2, 3).normalized), scale);
                    if (hasBody) root.AddComponent<Rigidbody>().mass = 12;
                    root.AddComponent<Breakable>().mode = mode;

                    double whole = DrawnVolume();
                    Hit(lower.GetComponent<Collider>(), lower.transform.TransformPoint(At(0.1f, 0.2f, -0.5f)));
                    Assert.IsTrue(!root.activeSelf, $"{mode} at {scale} left it whole");
                    var largest = LivePieces().OrderBy(piece => piece.Volume).Last();
                    Assert.IsTrue(Slicer.Slice(largest.gameObject, new Plane(At(1, 1, 0), largest.Body.worldCenterOfMass)).WasCut);
                    double lost = whole - DrawnVolume(), tool = mode == CutKind.Carve ? 4 * Math.PI / 3 * 0.027 : 0;
                    Assert.IsTrue(lost > -1e-3 && lost < tool + 1e-3, $"{mode} at {scale} lost {lost}");
                    if (hasBody) Assert.AreEqual(12 * (1 - lost / whole), LivePieces().Sum(piece => piece.Body.mass), 1e-2);
                    EmptyScene();
                }
            }
        }

        [Test]
        public void AWallAndItsAnchorMayGoAtAnyStageOfAHit()
        {
            var spoilers = new Action<Breakable>[] { wall => Object.DestroyImmediate(wall.gameObject), wall => wall.gameObject.SetActive(false) };
            foreach (var (mode, spoil) in modes.SelectMany(mode => spoilers.Select(spoil => (mode, spoil))))
            {
                for (int frames = 0; frames < 2; frames++)
                {
                    var (wall, anchor) = (Wall(mode), new GameObject().AddComponent<BoxCollider>());
                    wall.anchors.Add(anchor);
                    Engine.HoldJobs = frames == 0;
                    var cut = wall.BreakAt(At(0.1f, 1, -0.1f), Vector3.forward);
                    Settle(frames == 0 ? 0 : 1);
                    Object.DestroyImmediate(anchor);
                    spoil(wall);
                    Engine.HoldJobs = false;
                    Settle();
                    Assert.IsTrue(cut.IsDone && !cut.Result.WasCut && LivePieces().Length == 0);
                }
            }
        }

        [Test]
        public void TwoGarmentsHangAlikeOnACharacterHoweverItIsPlaced()
        {
            foreach (var scale in new[] { Vector3.one, Vector3.one * 2, At(-1, 1, 1) })
            {
                var doll = new Doll(Paint("skin"));
                var (cape, apron) = (Garment(doll, 1.39f, -1), Garment(doll, 1.39f, 1));
                (doll.Root.transform.position, doll.Root.transform.rotation, doll.Root.transform.localScale) = (At(30, 2, 7), Quaternion.AngleAxis(70, Vector3.up), scale);
                Engine.Frames(60);
                foreach (var (garment, side) in new[] { (cape, -1), (apron, 1) })
                {
                    var points = WorldVertices(garment.Renderer).Select(doll.Root.transform.InverseTransformPoint).ToArray();
                    Assert.IsTrue(garment.IsDressed && side * points.Average(point => point.z) > 0, $"it is on the wrong side at {scale}");
                    Near(MeshOf(garment).vertices[4], points[4], 0.05);
                }

                // One goes while both step.
                var doomed = cape.gameObject;
                Engine.AfterLateUpdate = () => Object.DestroyImmediate(doomed);
                Engine.Frames(2);
                Assert.IsTrue(apron.enabled && Slicer.Slice(doll.Root, new Plane(Vector3.up, doll.Root.transform.TransformPoint(At(0, 1.2f, 0)))).WasCut);
                Engine.Frames(2);
                Assert.IsTrue(apron.enabled && apron.transform.IsChildOf(LivePieces().Single().transform));
                EmptyScene();
            }
        }

        [Test]
        public void CallsThatComeTogetherAreHitsOnOneObject()
        {
            var points = new[] { At(-0.5f, 1.5f, 0), At(0.5f, 1.5f, 0), At(-0.4f, 1.4f, 0) };
            foreach (var (mode, isAnchored) in new[] { (CutKind.Fracture, false), (CutKind.Fracture, true), (CutKind.LocalFracture, true) })
            {
                var (wall, made) = (Wall(mode), 0);
                wall.anchorBottom = isAnchored;
                wall.onPiece.AddListener(piece => made += piece.IsStanding && mode == CutKind.LocalFracture ? 0 : 1);
                foreach (var point in points) wall.BreakAt(point, Vector3.forward, 5);
                Settle(16);

                // A local hit makes about that many shards, and one that broke the others' shards would make its square.
                if (mode == CutKind.Fracture) Assert.AreEqual(wall.cellCount, made);
                else Between(wall.cellCount, 2 * points.Length * wall.cellCount, made);
                var flying = LivePieces().Where(piece => piece.Body != null && piece.Body.GetPointVelocity(default).z > 0).ToArray();
                foreach (var point in points) Assert.IsTrue(flying.Any(piece => piece.GetComponent<Renderer>().bounds.Intersects(new Bounds(point, Vector3.one * wall.impactRadius))));
                Assert.AreEqual(0.8, DrawnVolume(), 1e-3);
                EmptyScene();
            }
        }

        [Test]
        public void ACallOnWhatHasBrokenGoesToWhatStandsOfIt()
        {
            var vase = Cube().AddComponent<Breakable>();
            for (int press = 0; press < 2; press++)
            {
                vase.Break();
                Settle();
                Assert.AreEqual(1, DrawnVolume(), 1e-3);
            }
            EmptyScene();

            foreach (var mode in modes)
            {
                var (wall, standing) = (Wall(mode), 0.8);
                foreach (var point in new[] { At(-0.6f, 1.7f, 0), At(0.6f, 1.7f, 0), At(0.5f, 0.9f, 0) })
                {
                    wall.BreakAt(point, Vector3.forward);
                    Settle();
                    double now = LivePieces().Where(piece => piece.IsStanding).Sum(piece => piece.Volume);
                    Assert.IsTrue(now < standing + 1e-4 && DrawnVolume() < 0.801, $"{mode} made more wall");
                    if (mode != CutKind.Slice) Assert.IsTrue(now < standing - 1e-3, $"{mode} took nothing at {point}");
                    standing = now;
                }
                EmptyScene();
            }
        }

        [Test]
        public void WhatABladeLeftStandingStillShatters()
        {
            Wall(CutKind.Fracture);
            Sweep(1.5f);
            Hit(LivePieces().Single(piece => piece.IsStanding).GetComponent<Collider>(), At(0.8f, 1.3f, -0.1f));
            var standing = LivePieces().Where(piece => piece.IsStanding).ToArray();
            Assert.IsTrue(standing.Length > 1 && standing.Any(piece => !piece.GetComponent<Renderer>().bounds.Intersects(new Bounds(default, At(9, 0.1f, 9)))), "no piece stands on another");
            Between(0.3, 0.599, standing.Sum(piece => piece.Volume));
        }

        [Test]
        public void CollisionsArriveAfterAPropIsPickedUpThrownOrLoadedOnACart()
        {
            var changes = new Action<GameObject>[]
            {
                _ => { },
                root => root.AddComponent<Rigidbody>(),
                root => root.transform.parent.gameObject.AddComponent<Rigidbody>(),
                root => root.transform.parent.parent.gameObject.AddComponent<Rigidbody>(),
                root => Object.DestroyImmediate(root.GetComponent<Rigidbody>()),
                root => Under(Under(Cube().AddComponent<Rigidbody>().gameObject, new GameObject()), root),
            };
            foreach (var change in changes)
            {
                foreach (bool startsOn in new[] { false, true })
                {
                    var root = Under(Under(Cube(), new GameObject()), new GameObject());
                    if (change == changes[4]) root.AddComponent<Rigidbody>();
                    var collider = Under(root, Cube()).GetComponent<Collider>();
                    collider.enabled = startsOn;
                    root.AddComponent<Breakable>();
                    Engine.Frames();
                    collider.enabled = true;
                    change(root);
                    Hit(collider, default);
                    Assert.IsTrue(!root.activeInHierarchy, $"change {Array.IndexOf(changes, change)} lost the hit");
                }
            }
        }

        [Test]
        public void AHitGoesToTheObjectWhoseColliderItIs()
        {
            var (crate, shed) = (new GameObject(), Cube());
            crate.AddComponent<Rigidbody>();
            Under(crate, Cube()).AddComponent<Breakable>();
            var (cart, beside, late) = (Under(shed, Cube()), Under(crate, new GameObject()).AddComponent<BoxCollider>(), Under(shed, new GameObject()));
            cart.AddComponent<Rigidbody>();
            shed.AddComponent<Breakable>();
            Engine.Frames();

            Hit(beside, default);
            Hit(cart.GetComponent<Collider>(), default);
            Assert.AreEqual((false, true), (crate.activeSelf, shed.activeSelf));
            Hit(late.AddComponent<BoxCollider>(), default);
            Assert.IsFalse(shed.activeSelf);
        }

        [Test]
        public void EachCollisionThatComesWhileACutIsPendingCounts()
        {
            var points = new[] { At(-0.6f, 1.6f, 0), At(0.6f, 1.6f, 0), At(0, 0.8f, 0) };
            foreach (var (mode, gap) in new[] { CutKind.Fracture, CutKind.LocalFracture, CutKind.Carve }.SelectMany(mode => new[] { (mode, 0), (mode, 1) }))
            {
                var (wall, ball) = (Wall(mode), new GameObject().AddComponent<SphereCollider>());
                wall.cellCount = mode == CutKind.Fracture ? 60 : 20;
                Engine.HoldJobs = true;
                foreach (var point in points)
                {
                    Engine.Collide(wall.GetComponent<Collider>(), ball, point, Vector3.forward * 10, 10);
                    Engine.Frames(gap);
                }
                Engine.HoldJobs = false;
                Settle(16);
                foreach (var piece in LivePieces().Where(piece => piece.IsStanding)) piece.gameObject.AddComponent<Pickable>();
                bool Stands(Vector3 point) => Picker.Raycast(new Ray(point + Vector3.back, Vector3.forward), out _);
                Assert.IsTrue(Stands(At(0.9f, 0.05f, 0)) && !points.Any(Stands), $"{mode} left wall where it was hit");
                if (mode == CutKind.Fracture) Assert.AreEqual(60, LivePieces().Length);
                EmptyScene();
            }
        }

        [Test]
        public void ALandingOnSeveralCollidersIsOneHit()
        {
            foreach (bool isOneFloor in new[] { true, false })
            {
                var (table, floor) = (Cube().AddComponent<Breakable>(), new GameObject().AddComponent<BoxCollider>());
                table.mode = CutKind.Slice;
                foreach (var foot in new[] { At(0.5f, -0.5f, 0), At(0, -0.5f, 0.5f) })
                    Engine.Collide(table.gameObject.AddComponent<BoxCollider>(), isOneFloor ? floor : new GameObject().AddComponent<BoxCollider>(), foot, Vector3.up * 10, 10);
                Settle(8);
                Assert.AreEqual(isOneFloor ? 2 : 4, LivePieces().Length);
                EmptyScene();
            }
        }

        [Test]
        public void WhatStandsMovesAndRestsWithItsParentUntilPhysicsMovesThat()
        {
            var (lift, wall) = (Cube(), Wall(CutKind.Fracture));
            wall.cellCount = 60;
            Under(lift, wall.gameObject, Vector3.up);
            void Move(float x, float angle) => lift.transform.SetPositionAndRotation(At(x, 0, 0), Quaternion.AngleAxis(angle, Vector3.up));
            Piece[] Standing() => Array.FindAll(LivePieces(), piece => piece.IsStanding);

            // The lift goes on while the first hit waits, and again before the second.
            foreach (var (point, x) in new[] { (At(-0.7f, 1.8f, 0), 10), (At(0.7f, 1.8f, 0), 20) })
            {
                var before = LivePieces().Except(Standing()).ToArray();
                wall.BreakAt(lift.transform.TransformPoint(point), Vector3.forward);
                if (x == 10) Move(x, 90);
                Settle();
                var fallen = LivePieces().Except(Standing()).Except(before).Where(piece => piece.Body != null).ToArray();
                Assert.IsTrue(fallen.Length > 0 && fallen.All(piece => piece.transform.parent == null));
                foreach (var piece in fallen) Near(lift.transform.TransformPoint(point), piece.Body.worldCenterOfMass, 0.6);
                Move(x + 5, 3 * x);
                foreach (var piece in Standing()) Near(lift.transform.TransformPoint(Vector3.up), piece.transform.position);
            }

            int count = Standing().Length;
            lift.SetActive(false);
            Settle();
            lift.SetActive(true);
            Settle();
            Assert.IsTrue(count > 40 && Standing().Length == count);

            // Without its foot the rest falls as one, about its own centre.
            foreach (var piece in Standing().Where(piece => piece.GetComponent<Renderer>().bounds.min.y < 0.02f)) Debris.Release(piece);
            Settle();
            var top = LivePieces().Where(piece => piece.Body != null).OrderBy(piece => piece.Body.mass).Last();
            Near(lift.transform.TransformPoint(At(0, 1.1f, 0)), top.Body.worldCenterOfMass, 0.3);

            var fence = Under(lift, Wall(CutKind.LocalFracture).gameObject, Vector3.up);
            fence.GetComponent<Breakable>().Break();
            Settle();
            var rest = Standing().Single();
            lift.AddComponent<Rigidbody>();
            Settle();
            Assert.IsTrue(!rest.IsStanding && !rest.Body.isKinematic && rest.transform.parent == null);
        }

        [Test]
        public void AHutsUntouchedWallsStillCollideWhileTheyStand()
        {
            var hut = new GameObject();
            var walls = new[] { -1, 0, 1 }.Select(x => Under(hut, Show(Box(default, Vector3.one)), At(x, 0.5f, 0))).ToArray();
            foreach (var wall in walls) wall.AddComponent<MeshCollider>();
            var breakable = hut.AddComponent<Breakable>();
            (breakable.mode, breakable.impactRadius) = (CutKind.LocalFracture, 0.2f);
            Hit(walls[0].GetComponent<Collider>(), At(-1.2f, 0.7f, -0.5f));
            for (int hit = 0; hit < 2; hit++)
            {
                var standing = LivePieces().Single(piece => piece.IsStanding);
                Assert.IsTrue(walls[2].transform.IsChildOf(standing.transform));
                foreach (var filter in standing.GetComponentsInChildren<MeshFilter>())
                    Assert.AreEqual(1, filter.gameObject.GetComponents<MeshCollider>().Count(each => each.enabled && !each.convex && each.sharedMesh == filter.sharedMesh));
                Assert.AreEqual(2, walls[2].GetComponents<MeshCollider>().Length);
                Hit(standing.GetComponent<Collider>(), At(-1.2f, 0.7f - 0.4f * hit, 0.5f));
            }
        }

        [Test]
        public void ATemplatesTrailAndEffectsAreNoPartOfThePiece()
        {
            var (melon, template) = (Cube(), new GameObject());
            var skin = melon.GetComponent<Renderer>().sharedMaterial;
            var trail = template.AddComponent<TrailRenderer>();
            (trail.sharedMaterial, trail.enabled) = (Paint("smoke"), false);
            Under(template, new GameObject("Dust"));
            melon.AddComponent<Sliceable>().settings.template = template;
            var half = Slicer.Slice(melon, new Plane(Vector3.up, 0)).Pieces[0];
            foreach (var quarter in Slicer.Slice(half.gameObject, new Plane(Vector3.right, 0)).Pieces)
            {
                var renderer = quarter.GetComponent<MeshRenderer>();
                Assert.IsTrue(renderer.enabled && renderer.sharedMaterial == skin, "it is drawn as the trail is");
                Assert.AreEqual(1, quarter.transform.childCount);
            }
        }

        [Test]
        public void APieceMayLoseItsSliceableAndThePoolForgetsThat()
        {
            var pieces = Slicer.Slice(Cube(), new Plane(Vector3.up, 0), new SliceSettings { lifetime = 0.1f, shrinkTime = 0 }).Pieces;
            Object.Destroy(pieces[0].GetComponent<Sliceable>());
            pieces[1].GetComponent<Sliceable>().enabled = false;
            Engine.Frames(10);
            Assert.AreEqual(0, LivePieces().Length);
            Slicer.Slice(Cube(), new Plane(Vector3.right, 0));
            Sweep(0.1f);
            Assert.AreEqual(4, LivePieces().Length);
        }

        [Test]
        public void APieceThatIsKeptWhileItStandsIsKeptWhenItFalls()
        {
            var wall = Wall(CutKind.Fracture);
            wall.GetComponent<Sliceable>().settings.lifetime = 0.1f;
            wall.onPiece.AddListener(Debris.Keep);
            wall.BreakAt(At(0, 1.8f, 0), Vector3.forward).Complete();
            foreach (var piece in LivePieces().Where(piece => piece.IsStanding).Take(3)) piece.GetComponent<Breakable>().Break();
            Engine.Frames(90);
            Assert.AreEqual(0.8, DrawnVolume(), 1e-3);
        }

        [Test]
        public void ABladeFindsAModelThatWasSwappedIn()
        {
            var root = new GameObject();
            var models = Under(root, new GameObject());
            var (intact, damaged) = (Under(models, Cube()), Under(models, Cube()));
            damaged.SetActive(false);
            root.AddComponent<Sliceable>();
            Sweep(5);
            Object.DestroyImmediate(intact);
            damaged.SetActive(true);
            Sweep(0.1f);
            Assert.AreEqual(2, LivePieces().Length);
        }

        [Test]
        public void HairSwingsWhileACoarseLevelOfItsCharacterIsSeen()
        {
            var doll = new Doll(Paint("skin"));
            var (fine, coarse) = (doll.Root.GetComponentInChildren<SkinnedMeshRenderer>(), Under(doll.Root, new GameObject()).AddComponent<SkinnedMeshRenderer>());
            (coarse.sharedMesh, coarse.bones) = (fine.sharedMesh, fine.bones);
            var group = doll.Root.AddComponent<LODGroup>();
            group.SetLODs(new[] { new LOD(0.5f, new Renderer[] { fine }), new LOD(0.1f, new Renderer[] { coarse }) });
            group.ForceLOD(1);
            new GameObject { tag = "MainCamera" }.AddComponent<Camera>().transform.position = At(0, 1, -4);

            var hair = Under(doll.Head.gameObject, new GameObject());
            var end = Under(Under(hair, new GameObject(), At(0.3f, 0, 0)), new GameObject(), At(0.3f, 0, 0)).transform;
            hair.AddComponent<BoneChains>().spring = 0;
            Engine.Frames(30);
            Assert.IsTrue(end.position.y < hair.transform.position.y - 0.1f, "it stands still");
        }

        [Test]
        public void AListenerThatThrowsStopsNothingElseInItsFrame()
        {
            var sword = new GameObject().AddComponent<Blade>();
            (sword.hilt, sword.tip) = (At(0, 0, -3), At(0, 0, 3));
            sword.onCut.AddListener(_ => throw new InvalidOperationException("a listener's own fault"));
            Cube().AddComponent<Sliceable>();
            for (int frame = 0; frame < 10; frame++)
            {
                sword.transform.position = At(frame - 2, 0.1f, 0);
                Settle(1);
            }
            Logged("a listener's own fault");

            var doll = new Doll(Paint("skin"));
            var (torn, other) = (Garment(doll, 1.39f, -1), Garment(doll, 1.39f, 1));
            Engine.Frames();
            int changes = 0;
            torn.TopologyChanged += _ => throw new InvalidOperationException("a listener's own fault");
            other.TopologyChanged += _ => changes++;
            foreach (var garment in new[] { torn, other }) garment.Remove(KerfClothElement.Triangle, new[] { 0 });
            Engine.Frames();
            Logged("a listener's own fault");
            Assert.AreEqual(1, changes);
        }

        [Test]
        public void ASecondPlayWithoutReloadsSwingsBreaksAndCutsAgain()
        {
            Engine.ExitPlayMode();
            var (doll, wall) = (new Doll(Paint("skin")), Wall(CutKind.LocalFracture));
            var (cape, hair) = (Garment(doll, 1.39f, -1), Under(doll.Head.gameObject, new GameObject()));
            var end = Under(hair, new GameObject(), At(0.3f, 0, 0)).transform;
            hair.AddComponent<BoneChains>().spring = 0;
            wall.transform.position = At(5, 1, 0);
            for (int play = 0; play < 2; play++)
            {
                Engine.PlayInPlace(() =>
                {
                    wall.gameObject.SetActive(true);
                    Engine.Frames(20);
                    Hit(wall.GetComponent<Collider>(), At(5, 1.5f, 0));
                    Assert.IsTrue(cape.IsDressed && end.position.y < 1.45f && LivePieces().Count(piece => piece.IsStanding) == 1);
                    Sweep(0.5f);
                    Assert.AreEqual(0.2, LivePieces().Single(piece => piece.IsStanding).Volume, 1e-3);
                });
            }
            Engine.EnterPlayMode();
        }
    }
}
