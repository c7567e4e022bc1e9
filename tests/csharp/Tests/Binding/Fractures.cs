using System;
using System.Linq;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Fractures : BindingTest
    {
        [Test]
        public void CellsAddUpAndSayWhereTheyTouch()
        {
            var (box, desc) = (Box(Context, 4, 2, 3), KerfFractureDesc.Default);
            var halves = box.Fracture(desc, new[] { new Float3(0, 0, 0), new Float3(2, 0, 0) });
            var contacts = new KerfCutContact[halves.Info.ContactCount];
            halves.GetContacts(contacts);
            Assert.AreEqual(6, contacts.Single().Area, 1e-4);
            Assert.AreEqual(6, halves.GetPieceMesh(contacts[0].Pieces.Y).Mass.Volume, 1e-4);
            desc.CellCount = 30;
            var cut = box.Fracture(desc, transform: KerfTransform.At(V(9, 9, 9)));
            Assert.AreEqual(24, Enumerable.Range(0, 30).Sum(piece => cut.GetPieceHulls(piece).Single().Mass.Volume), 1e-3);
        }

        [Test]
        public void ADecompositionReportsProgressAndCanBeCancelled()
        {
            var (corners, indices) = Ell();
            var (mesh, latest) = (KerfMesh.Create(Context, corners, indices), -1f);
            var hulls = mesh.Decompose(KerfDecomposeDesc.Default, out float error, done => (latest = done) >= 0);
            Assert.IsTrue(latest > 0 && error <= 0.02 && hulls.Length > 1);
            Between(4.9, 5.2, hulls.Sum(hull => hull.Mass.Volume));
            Assert.AreEqual(KerfStatus.Cancelled, Assert.Throws<KerfException>(() => mesh.Decompose(KerfDecomposeDesc.Default, out _, _ => false)).Status);
            Assert.IsTrue(Assert.Throws<KerfException>(() => mesh.Decompose(KerfDecomposeDesc.Default, out _, _ => throw new TimeoutException())).InnerException is TimeoutException);
        }
    }
}
