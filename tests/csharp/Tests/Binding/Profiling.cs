using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using static Kerf.Tests.Check;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Profiling : BindingTest
    {
        int CutABox() => Box(Context).Slice(new KerfPlane(V(1, 0, 0), 0)).Info.PieceCount;

        [TearDown]
        public void Unhook() => KerfProfiler.Set(null, null);

        [Test]
        public void ZonesNestAndEndWithTheirTokensUntilTheHooksAreOff()
        {
            var (names, open, seen, deepest) = (KerfProfiler.GetZoneNames(), new Stack<(int, ulong)>(), new List<string>(), 0);
            KerfProfiler.Set(zone =>
            {
                seen.Add(names[zone]);
                open.Push((zone, ulong.MaxValue - (ulong)seen.Count));
                deepest = Math.Max(deepest, open.Count);
                return open.Peek().Item2;
            }, (zone, token) => Assert.AreEqual(open.Pop(), (zone, token)));
            CutABox();
            Assert.IsTrue(KerfProfiler.Failure == null && open.Count == 0 && deepest > 1 && seen.Contains("Kerf slice"));

            Refused("end is null", () => KerfProfiler.Set(_ => 0, null));
            KerfProfiler.Set(null, null);
            seen.Clear();
            CutABox();
            Assert.AreEqual(0, seen.Count);
        }

        [Test]
        public void AHookThatThrowsSpoilsNoCallAndOnlyZonesThatBeganEnd()
        {
            var (calls, open) = (0, 0);
            KerfProfiler.Set(_ => ++calls % 2 == 0 ? throw new InvalidOperationException("begin") : (ulong)++open, (_, _) => open--);
            Assert.AreEqual((2, 0, "begin"), (CutABox(), open, KerfProfiler.Failure.Message));
            KerfProfiler.Set(_ => 0, (_, _) => throw new InvalidOperationException("end"));
            Assert.AreEqual((2, "end"), (CutABox(), KerfProfiler.Failure.Message));
        }

        [Test]
        public void AZoneEndsWithTheHooksThatBeganIt()
        {
            var (mesh, first, second) = (Box(Context), 0, 0);
            KerfProfiler.Set(_ =>
            {
                // A hook must not call Kerf, so another thread changes them.
                var other = new System.Threading.Thread(() => KerfProfiler.Set(_ => (ulong)++second, (_, _) => second--));
                other.Start();
                other.Join();
                return (ulong)++first;
            }, (_, _) => first -= 10);
            mesh.Slice(new KerfPlane(V(1, 0, 0), 0));
            Assert.AreEqual((-9, 0), (first, second));
        }

        [Test]
        public void AZoneMakesNoGarbage()
        {
            var (cloth, count) = (KerfCloth.Create(Context, Box(Context)), 0);
            KerfProfiler.Set(_ => (ulong)++count, (_, _) => { });
            Assert.AreEqual(0L, Garbage(() => cloth.Step(1 / 60f)));
            Assert.IsTrue(count > 0);
        }

        [Test]
        public void ABoxHasTwelveEdgesAsAHullACompoundAndAMember()
        {
            var (box, lines, structure) = (Box(Context, 1, 2, 3), new KerfDebugLine[12], KerfStructure.Create(Context));
            var hull = KerfHull.Around(Context, box);
            var compound = KerfCompound.Create(Context, new[] { new KerfPart(box) }, new[] { new KerfPartCollider(hull) });
            structure.Add(compound, KerfTransform.At(V(10, 0, 0)));
            void Expect(int count, double right)
            {
                Assert.IsTrue(count == 12 && lines.All(line => line.Kind == KerfDebugKinds.Hulls && line.Color.W > 0));
                Assert.AreEqual(24, lines.Sum(line => (line.End - line.Start).Length), 1e-5);
                Assert.AreEqual(right, lines.Max(line => line.Start.X), 1e-5);
                Array.Clear(lines, 0, count);
            }
            Expect(hull.GetDebugLines(KerfDebugKinds.All, lines), 0.5);
            Expect(compound.GetDebugLines(KerfDebugKinds.Hulls, lines), 0.5);
            Expect(structure.GetDebugLines(KerfDebugKinds.Hulls, lines), 10.5);
            Assert.AreEqual((12, 0), (hull.GetDebugLines(KerfDebugKinds.Hulls, default), hull.GetDebugLines(KerfDebugKinds.Bonds, lines)));
        }
    }
}
