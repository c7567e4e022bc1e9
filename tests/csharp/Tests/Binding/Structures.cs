using System;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Structures : BindingTest
    {
        /// <summary>A box of 1 by 2 by 3, of 6,000 kg.</summary>
        KerfCompound Block()
        {
            var mesh = KerfMesh.Create(Context, KerfPrimitives.Box(V(0.5, 1, 1.5), V(0.5, 1, 1.5)), BoxIndices);
            return KerfCompound.Create(Context, new[] { new KerfPart(mesh) });
        }

        KerfStructure OnTheGround()
        {
            var structure = KerfStructure.Create(Context);
            structure.AddAnchor(KerfShape.Of(new KerfPlane(V(0, 1, 0), 0)));
            return structure;
        }

        static KerfCut CutAt(KerfCompound whole, double height)
        {
            var desc = KerfSliceDesc.Default;
            desc.Plane = new KerfPlane(V(0, 1, 0), height);
            return whole.Slice(desc);
        }

        [Test]
        public void TheTopOfACutMemberFalls()
        {
            var (structure, members) = (OnTheGround(), new int[1]);
            int whole = structure.Add(Block(), KerfTransform.At(V(10, 0, 0)));
            int top = structure.Replace(whole, CutAt(structure.GetMemberCompound(whole), 0.5));
            Assert.IsTrue(structure.Step().GroupCount == 1 && structure.GetMembers(0, members) == 1 && members[0] == top);
            Assert.IsTrue(structure.GetMember(top).Parent == whole && structure.GetMember(top + 1).Group == KerfStructure.Standing);
            Near(V(10.5, 1.25, 1.5), structure.GetGroup(0).Center);
            Assert.AreEqual(4500, structure.GetGroupCompound(0).GetRigidBody().Mass, 1e-3);
            structure.Remove(top + 1);
            Assert.AreEqual(0, structure.GetMembers(KerfStructure.Standing, Span<int>.Empty));
        }

        [Test]
        public void TheShardsOfAHitFall()
        {
            var (structure, desc) = (OnTheGround(), KerfFractureDesc.Default);
            int whole = structure.Add(Block());
            (desc.CellCount, desc.Impact, desc.ImpactRadius) = (6, new Float3(1, 1, 1), 0.4f);
            var (first, count) = structure.Hit(desc);
            Assert.IsTrue(count > 2 && structure.GetMember(first).Parent == whole);
            Assert.AreEqual(count - 1, structure.Step().GroupCount);
        }

        [Test]
        public void ASavedStructureIsDamagedAndPushedOver()
        {
            var (built, bonds) = (OnTheGround(), new KerfBond[1]);
            int top = built.Add(CutAt(Block(), 1));
            var saved = new byte[built.Save(default)];
            built.Save(saved);
            var structure = KerfStructure.Restore(Context, saved);
            Assert.AreEqual(0, structure.Damage(V(0.5, 1, 1.5), 4, 0.5));
            structure.ApplyImpulse(top, V(0.5, 2, 1.5), V(1e5, 0, 0));
            structure.Step();
            Assert.IsTrue(structure.GetBonds(bonds, broken: true) == 1 && structure.Info.MemberCount == 1);
            Assert.AreEqual(0.5, bonds[0].Health, 1e-5);
        }
    }
}
