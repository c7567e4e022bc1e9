using System.Linq;
using System.Numerics;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Compounds : BindingTest
    {
        KerfMesh Block() => KerfMesh.Create(Context, KerfPrimitives.Box(V(0.5, 1, 1.5), V(0.5, 1, 1.5)), BoxIndices);

        /// <summary>A box of 1 by 2 by 3, and a second on joint 1 that floats above it.</summary>
        KerfCompound Figure()
        {
            var (box, desc) = (Block(), KerfCompoundDesc.Default);
            desc.Mass = 12;
            KerfPart[] parts = { new KerfPart(box, 0), new KerfPart(box, 1) { Transform = KerfTransform.At(V(0, 3, 0)) } };
            KerfPartCollider[] colliders =
            {
                new KerfPartCollider(KerfHull.Around(Context, box), 0),
                new KerfPartCollider(KerfPrimitive.Box(new Float3(0.5f, 4, 1.5f), new Float3(0.5f, 1, 1.5f)), 1),
            };
            return KerfCompound.Create(Context, parts, colliders, new[] { -1, 0 }, desc);
        }

        [Test]
        public void APieceIsCutInAPoseAndWeighedAndDrawn()
        {
            var (pose, desc, motion) = (new KerfPose(), KerfSliceDesc.Default, KerfRigidBodyDesc.Default);
            pose.SetMatrices<Matrix4x4>(new[] { Matrix4x4.Identity, Matrix4x4.CreateTranslation(0, 10, 0) });
            desc.Plane = new KerfPlane(V(0, 1, 0), 13.5);
            var top = Figure().Slice(desc, pose: pose).GetPieceCompound(0);
            var (joints, colliders, sections) = (new KerfCompoundJoint[2], new KerfCompoundCollider[1], new KerfCompoundSection[2]);
            Assert.AreEqual(5, top.GetJoints(joints) + top.GetColliders(colliders) + top.GetSections(sections));
            Assert.IsTrue(top.Info.RootJoint == 1 && joints[1].IsOwned && joints[0].Parent == -1 && colliders[0].IsTrimmed && sections[1].IsCap);
            Assert.AreEqual(4.5, top.GetHulls().Single().Mass.Volume, 1e-5);

            motion.ParentAngularVelocity = V(0, 0, 1);
            var body = top.GetRigidBody(KerfTransform.At(V(1, 0, 0)), pose, motion);
            Assert.AreEqual(4.5, body.Mass, 1e-5);
            Near(V(-14.25, 1.5, 0), body.Velocity);

            var cap = top.CreateMesh(1);
            var vertices = new Vector3[cap.Info.VertexCount];
            cap.ReadPosedVertices<Vector3>(pose, vertices, new[] { KerfField.Position() });
            Assert.IsTrue(vertices.All(vertex => vertex.Y == 13.5f));
        }

        [Test]
        public void ACompoundIsSavedBrokenAndSplit()
        {
            var (figure, cells) = (Figure(), KerfFractureDesc.Default);
            var bytes = new byte[figure.Save(default)];
            figure.Save(bytes);
            var loaded = KerfCompound.Restore(Context, bytes);
            cells.CellCount = 3;
            var cut = loaded.Fracture(cells);
            Assert.AreEqual(12, Enumerable.Range(0, cut.Info.PieceCount).Sum(piece => cut.GetPieceCompound(piece).GetRigidBody().Mass), 1e-4);
            Assert.AreEqual(1, loaded.SplitIslands().Info.PieceCount);
            Assert.AreEqual(2, loaded.CreateMesh(0, 2).SplitIslands().Info.PieceCount);
            Refused("cut short", () => KerfCompound.Restore(Context, bytes.Take(40).ToArray()));
        }

        [Test]
        public void ACharacterIsLoadedWithItsSkeleton()
        {
            var knight = KerfCompound.Load(Context, Asset("characters/Knight.glb"));
            var binds = new Matrix4x4[knight.Info.JointCount];
            knight.GetJointMatrices<Matrix4x4>(KerfJointMatrix.InverseBind, binds);
            Assert.AreEqual("head", knight.GetName(KerfNameOf.Joint, 14));
            Between(-1.3, -1.2, binds[14].M42);
        }

        [Test]
        public void AStrokeGivesItsWoundsAndItsPlanes()
        {
            var (box, blade) = (Block(), KerfBlade.Create(Context));
            foreach (double x in new[] { -1, 0.5 }) blade.Move(V(x, -1, 1), V(x, 3, 1));
            var wounded = box.Slice(KerfSliceDesc.Default, blade: blade);
            var (points, planes) = (new Float3[wounded.Info.WoundPointCount], new KerfPlane[1]);
            wounded.ReadWoundPoints(points);
            Assert.IsTrue(wounded.GetWounds(default) == 1 && points[0].X == 0.5f);
            blade.Move(V(2, -1, 1), V(2, 3, 1));
            box.Slice(KerfSliceDesc.Default, blade: blade).GetPlanes(planes);
            Assert.AreEqual(-1, planes[0].Distance, 1e-9);
        }

        [Test]
        public void AClothIsReadBySection()
        {
            var box = Block();
            var cloth = KerfCloth.Create(Context, box);
            var info = cloth.GetSectionInfo(box, 0);
            var (vertices, indices) = (new Vector3[info.VertexCount], new int[info.IndexCount]);
            cloth.ReadSection<Vector3>(box, 0, vertices, new[] { KerfField.Position() }, indices);
            Assert.IsTrue(indices.Length == 36 && indices.Max() == vertices.Length - 1 && vertices.Max(vertex => vertex.Z) == 3);
        }
    }
}
