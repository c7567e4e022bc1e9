using System;
using System.Linq;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Solids : BindingTest
    {
        [Test]
        public void TheHostsOwnVerticesGoInAndComeBack()
        {
            var vertices = KerfPrimitives.Box(default, V(1, 1, 1)).Select((corner, i) => new Vertex { Position = corner, Color = 0xFF000000u + (uint)i }).ToArray();
            var layout = new[] { KerfField.Position(4), new KerfField(KerfAttribute.Color, 4, 0, KerfFormat.Unorm8) };
            var uv = vertices.Select(vertex => new Float2(vertex.Position.X, 7)).ToArray();
            var sections = new[] { new KerfSection { IndexCount = 6, Material = 4 }, new KerfSection { FirstIndex = 6, IndexCount = 30, Material = 9 } };
            var mesh = KerfMesh.Create(Context, new KerfVertices().With<Vertex>(vertices, layout).With<Float2>(uv, KerfField.Uv(set: 1)), BoxIndices, sections);

            var (back, uvBack, indices, attributes) = (new Vertex[8], new Float2[8], new ushort[36], new KerfVertexAttribute[mesh.GetAttributes(default)]);
            mesh.ReadVertices<Vertex>(back, layout);
            mesh.ReadVertices<Float2>(uvBack, KerfField.Uv(set: 1));
            mesh.ReadIndices(indices);
            mesh.GetAttributes(attributes);
            Assert.AreEqual(vertices, back);
            Assert.AreEqual(uv, uvBack);
            Assert.AreEqual(BoxIndices, indices.Select(index => (int)index));
            Assert.AreEqual(new[] { KerfAttribute.Position, KerfAttribute.Color, KerfAttribute.Uv }, attributes.Select(each => each.Attribute));
            Array.Clear(sections, 0, mesh.GetSections(default));
            mesh.GetSections(sections);
            Assert.AreEqual(new[] { 4, 9 }, sections.Select(section => section.Material));
        }

        [Test]
        public void AnOpenBoxIsASolidUnlessTheHostSaysOtherwise()
        {
            var (corners, lidless) = (KerfPrimitives.Box(default, V(1, 1, 1)), BoxIndices.Skip(6).ToArray());
            var solidity = KerfMesh.Create(Context, corners, lidless).Solidity;
            Assert.AreEqual((1, 0, 2), (solidity.SolidShellCount, solidity.SheetShellCount, solidity.LidTriangleCount));
            KerfMesh Create(params KerfSectionKind[] kinds) =>
                KerfMesh.Create(Context, new KerfVertices().With<Float3>(corners, KerfField.Position()), lidless, kinds: kinds);
            var roles = new int[10];
            Create(KerfSectionKind.Sheet).ReadRoles(roles);
            Assert.IsTrue(roles.All(role => role == (int)KerfRole.Sheet));
            Refused("2 kinds for 1 sections", () => Create(KerfSectionKind.Sheet, KerfSectionKind.Solid));
        }

        [Test]
        public void ASolidKeepsItsHullsFromCutToCut()
        {
            var box = Box(Context, 2, 2, 2);
            var (solid, desc) = (new KerfSolid(box, new[] { KerfHull.Around(Context, box) }), KerfSliceDesc.Default);
            foreach (var normal in new[] { V(1, 0, 0), V(0, 1, 0) })
            {
                desc.Plane = new KerfPlane(normal, 0);
                solid = solid.TakePiece(solid.Mesh.Slice(desc, solid.Hulls), 0, isCapped: true);
            }
            Assert.IsTrue(solid.IsClosed);
            Assert.AreEqual(2, solid.Measure(KerfTransform.Identity).Volume, 1e-6);
            Assert.AreEqual(3, solid.EstimateDistance(V(-3, 0.5, 0)), 1e-6);
        }

        [Test]
        public void EveryKindOfCutTakesHullsAndATransform()
        {
            var box = Box(Context, 2, 2, 2);
            var (hulls, half) = (new[] { KerfHull.Around(Context, box) }, new KerfTransform(Double3x3.Diagonal(0.5), V(9, 0, 0)));
            var (slice, carve) = (KerfSliceDesc.Default, KerfCarveDesc.Default);
            (slice.Plane, carve.Tool, carve.Placement) = (new KerfPlane(V(1, 0, 0), 9.25), KerfTool.Box, KerfTransform.At(V(9.5, 0, 0)));
            double Hulls(KerfCut cut) => Enumerable.Range(0, cut.Info.PieceCount).SelectMany(cut.GetPieceHulls).Sum(hull => hull.Mass.Volume);
            Assert.AreEqual(2, box.Slice(slice, hulls, half).GetPieceHulls(0).Single().Mass.Volume, 1e-4);
            Assert.AreEqual(4, Hulls(box.Carve(carve, transform: half, hulls: hulls)), 1e-4);
            Assert.AreEqual(8, Hulls(box.SplitIslands(slice, hulls, half)), 1e-4);

            // The least volume is in the world, where the box has 1.
            slice.MinVolume = 2;
            var compound = KerfCompound.Create(Context, new[] { new KerfPart(box) });
            Assert.AreEqual((1, 0), (box.SplitIslands(slice).Info.PieceCount, box.SplitIslands(slice, transform: half).Info.PieceCount));
            Assert.AreEqual((1, 0), (compound.SplitIslands(slice).Info.PieceCount, compound.SplitIslands(slice, half).Info.PieceCount));
        }

        [Test]
        public void NoIndicesAreNotEmptyIndices()
        {
            var soup = BoxIndices.Select(index => KerfPrimitives.Box(default, V(1, 1, 1))[index]).ToArray();
            var mesh = KerfMesh.Create(Context, soup, default);
            var ids = new int[36];
            mesh.ReadWeldIds(ids);
            Assert.AreEqual((8, 0, 8), (mesh.Topology.WeldedVertexCount, mesh.Topology.OpenEdgeCount, ids.Distinct().Count()));
            Assert.AreEqual(0, KerfMesh.Create(Context, soup, new int[0]).Info.IndexCount);
        }

        [Test]
        public void HullsComeFromPointsMeshesAndPlanesAndSplit()
        {
            var hull = KerfHull.Around(Context, Box(Context, 1, 2, 3));
            var (faces, vertices, indices, corners) = (new KerfHullFace[6], new Float3[8], new int[36], new int[24]);
            Assert.AreEqual(6, hull.GetFaces(faces));
            hull.ReadVertices(vertices);
            hull.ReadIndices(KerfWinding.Reversed, indices);
            hull.ReadFaceIndices(KerfWinding.Standard, corners);
            var insideOut = KerfMesh.Create(Context, vertices, indices);
            Assert.AreEqual(6, insideOut.Mass.Volume, 1e-6);
            Assert.AreEqual(12, insideOut.Solidity.TurnedTriangleCount);
            Assert.AreEqual(faces[5].Plane.Distance, Double3.Dot(faces[5].Plane.Normal, vertices[corners[23]]), 1e-6);
            Assert.AreEqual(6, KerfHull.Behind(Context, faces.Select(face => face.Plane).ToArray()).Mass.Volume, 1e-5);
            double capsule = Math.PI * (2 + 4 / 3.0);
            Between(0.9 * capsule, capsule, KerfHull.Around(Context, KerfPrimitives.Capsule(V(1, 0, 0), V(1, 0, 2), 1)).Mass.Volume);

            var (desc, front, back) = (KerfHullSplitDesc.Default, new KerfHull[2], new KerfHull[2]);
            desc.Plane = new KerfPlane(V(0, 0, 1), 11);
            KerfHull.Split(new[] { hull, KerfHull.Around(Context, Box(Context)) }, desc, front, back, KerfTransform.At(V(0, 0, 10)));
            Assert.AreEqual(new[] { 1, 0, 5, 1.0 }, front.Concat(back).Select(part => Math.Round(part?.Mass.Volume ?? 0, 4)));
        }

        [Test]
        public void ACutGivesPiecesHullsAndLoops()
        {
            var (mesh, desc) = (Box(Context, 2, 2, 2), KerfSliceDesc.Default);
            desc.Plane = KerfPlane.Through(V(0, 5.5, 0), V(0, 1, 0));
            var job = new KerfSliceJob { Mesh = mesh, Desc = desc, Hulls = new[] { KerfHull.Around(Context, mesh) }, Transform = KerfTransform.At(V(0, 5, 0)) };
            foreach (var cut in KerfMesh.SliceBatch(new[] { job, job, job }).Append(mesh.Slice(desc, job.Hulls, job.Transform)))
            {
                var (loops, points) = (new KerfCutLoop[1], new Float3[cut.Info.LoopPointCount]);
                cut.GetLoops(loops);
                cut.ReadLoopPoints(points);
                Assert.IsTrue(loops[0].IsClosed && points.All(point => point.Y == 0.5f));
                Assert.AreEqual(KerfSide.Back, cut.GetPieceInfo(1).Side);
                Assert.AreEqual(2, cut.GetPieceMesh(0).Mass.Volume, 1e-6);
                Assert.AreEqual(6, cut.GetPieceHulls(1).Single().Mass.Volume, 1e-6);
            }
            Refused("hulls[0] is null", () => mesh.Slice(desc, new KerfHull[1]));
        }

        [Test]
        public void ManyMorphTargetsComeBackInOneRead()
        {
            const int targets = 100;
            var offsets = Enumerable.Range(0, 8 * targets).Select(i => new Float3(i / 8, i % 8, 0)).ToArray();
            var vertices = new KerfVertices().With<Float3>(KerfPrimitives.Box(default, V(1, 1, 1)), KerfField.Position()).WithMorphTargets(targets, offsets);
            var fields = Enumerable.Range(0, targets).Select(set => new KerfField(KerfAttribute.MorphPosition, 3, 12 * set, set: set)).ToArray();
            var read = new Float3[offsets.Length];
            KerfMesh.Create(Context, vertices, BoxIndices).ReadVertices(System.Runtime.InteropServices.MemoryMarshal.AsBytes<Float3>(read), 12 * targets, fields);
            Assert.AreEqual(read.Select((_, i) => new Float3(i % targets, i / targets, 0)), read);
            Refused("WithMorphTargets", () => new KerfVertices().With(new byte[12 * targets], 12 * targets, fields));
        }

        [Test]
        public void APoseAndABladeCutAloneOrInABatch()
        {
            var corners = KerfPrimitives.Box(default, V(1, 1, 1));
            var vertices = new KerfVertices().With<Float3>(corners, KerfField.Position())
                .With<int>(corners.Select(corner => corner.Y > 0 ? 1 : 0).ToArray(), new KerfField(KerfAttribute.Joints, 1, format: KerfFormat.I32))
                .With<float>(corners.Select(_ => 1f).ToArray(), new KerfField(KerfAttribute.Weights, 1))
                .WithMorphTargets(2, new Float3[8].Concat(corners.Select(corner => new Float3(corner.X, 0, 0))).ToArray());
            var (mesh, pose, blade) = (KerfMesh.Create(Context, vertices, BoxIndices), new KerfPose(), KerfBlade.Create(Context));
            pose.SetMatrices<System.Numerics.Matrix4x4>(new[] { System.Numerics.Matrix4x4.Identity, System.Numerics.Matrix4x4.CreateTranslation(0, 2, 0) });
            pose.SetMorphWeights(new[] { 1, 0.5f });
            Assert.AreEqual(3 * 4 * 2, mesh.CreatePosed(pose).Mass.Volume, 1e-5);
            var joints = new KerfJointWeight[2];
            mesh.GetJoints(joints);
            Assert.AreEqual((1, 4f), (joints[1].Joint, joints[1].Weight));

            foreach (int z in new[] { -5, 5 }) blade.Move(V(-5, 12, z), V(5, 12, z), KerfTransform.At(V(0, 10, 0)));
            Assert.AreEqual(100, blade.Info.Area, 1e-9);
            var job = new KerfSliceJob { Mesh = mesh, Desc = KerfSliceDesc.Default, Pose = pose, Blade = blade };
            foreach (var cut in KerfMesh.SliceBatch(new[] { job, job }).Append(mesh.Slice(job.Desc, pose: pose, blade: blade)))
                Assert.AreEqual(new[] { 6.0, 18 }, new[] { 0, 1 }.Select(piece => Math.Round(cut.GetPieceMesh(piece).CreatePosed(pose).Mass.Volume, 2)).OrderBy(volume => volume));
            blade.Reset();
            Assert.AreEqual(0, blade.Info.PositionCount);
        }

        [Test]
        public void ABodyEqualsThatOfTheTransformedMesh()
        {
            var random = new Random(3);
            Double3 Any() => V(random.NextDouble() - 0.5, random.NextDouble() - 0.5, random.NextDouble() - 0.5) * 4;
            for (int trial = 0; trial < 30; trial++)
            {
                var transform = new KerfTransform(new Double3x3(Any(), Any(), Any()), Any());
                var boxes = new[] { KerfPrimitives.Box(V(1, 0, 0), V(1, 2, 3)), KerfPrimitives.Box(V(5, 1, 2), V(1, 1, 1)) };
                var body = boxes.Select(box => KerfBody.Of(KerfMesh.Create(Context, box, BoxIndices).Mass, transform)).Aggregate((a, b) => a + b);
                var moved = boxes.SelectMany(box => box).Select(corner => (Float3)transform.Apply(corner)).ToArray();
                var exact = KerfMesh.Create(Context, moved, BoxIndices.Concat(BoxIndices.Select(index => index + 8)).ToArray()).Mass;
                Assert.AreEqual(Math.Abs(exact.Volume), body.Volume, 1e-3);
                Near(exact.Center, body.Center, 1e-3);

                var (moments, q) = body.GetPrincipalAxes();
                var turn = new System.Numerics.Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
                var axes = KerfTransform.FromMatrix(System.Numerics.Matrix4x4.CreateFromQuaternion(turn)).Axes;
                var inertia = exact.Inertia * Math.Sign(exact.Volume);
                foreach (var (axis, moment) in new[] { (axes.X, moments.X), (axes.Y, moments.Y), (axes.Z, moments.Z) })
                    Near(axis * moment, inertia * axis, 1e-4 * inertia.Trace);
            }
        }

        struct Vertex
        {
            public uint Color;
            public Float3 Position;
        }
    }
}
