using System.Linq;
using System.Numerics;
using NUnit.Framework;
using static Kerf.Tests.Shapes;

namespace Kerf.Tests
{
    sealed class Dressing : BindingTest
    {
        static readonly Float3 up = new Float3(0, 1, 0);

        /// <summary>A post 2 m high about the origin, on one joint.</summary>
        KerfMesh Post()
        {
            var vertices = new KerfVertices().With<Float3>(KerfPrimitives.Box(default, V(0.2, 1, 0.15)), KerfField.Position())
                .With<int>(new int[8], new KerfField(KerfAttribute.Joints, 1, format: KerfFormat.I32))
                .With<float>(Enumerable.Repeat(1f, 8).ToArray(), new KerfField(KerfAttribute.Weights, 1));
            return KerfMesh.Create(Context, vertices, BoxIndices);
        }

        /// <summary>20 by 20 vertices behind it, from the top down.</summary>
        KerfMesh Cape()
        {
            var all = Enumerable.Range(0, 400);
            var quads = all.Where(at => at < 380 && at % 20 < 19).SelectMany(at => new[] { at, at + 1, at + 21, at, at + 21, at + 20 });
            return KerfMesh.Create(Context, all.Select(at => new Float3((at % 20 * 0.02f) - 0.19f, 0.6f - (at / 20 * 0.05f), -0.21f)).ToArray(), quads.ToArray());
        }

        [Test]
        public void ADressedCapeFollowsItsBodyAndIsLoadedAgain()
        {
            var desc = KerfDressDesc.Default;
            desc.ParticleCount = 80;
            var first = KerfCloth.Dress(Context, Cape(), Post(), desc);
            var bytes = new byte[first.Detail.SaveDressed(default)];
            first.Detail.SaveDressed(bytes);
            var (cloth, drawn) = KerfCloth.RestoreDressed(Context, bytes);
            KerfCloth.SetGroup(new[] { cloth, first.Cloth });
            cloth.SetView(25);
            cloth.SetBlend(0);
            cloth.SetPose<Matrix4x4>(new[] { Matrix4x4.CreateTranslation(3, 0, 0) });
            cloth.Step(0.02f);
            Assert.AreEqual(2, cloth.Info.LevelOfDetail);
            var info = drawn.FollowCuts();
            var (places, indices, origins) = (new Float3[info.VertexCount], new int[info.IndexCount], new int[info.VertexCount]);
            drawn.ReadVertices<Float3>(places, KerfField.Position());
            drawn.ReadIndices(indices);
            drawn.ReadOrigins(origins);
            Assert.AreEqual(2.81, places[380].X, 1e-3);
            Assert.AreEqual(new[] { 21, 399 }, new[] { indices[2], origins[399] });
        }

        [Test]
        public void EachStepIsACallAndWhatIsGivenWins()
        {
            var (cape, post, limits) = (Cape(), Post(), new Float2[400]);
            cape.FindHolds(post, up, limits);
            Assert.IsTrue(limits[10].X == 0 && limits[390].X > 0.5f);
            var (cloth, _) = KerfCloth.Dress(
                Context, cape.TransferWeights(post, up), post, proxy: cape.CreateProxy(50), capsules: post.FitCapsules(),
                maxDistances: limits.Select(limit => limit.X).ToArray());
            Assert.AreEqual(50, cloth.Info.ParticleCount);
        }

        [Test]
        public void AChainSwingsDown()
        {
            var joints = new[] { new KerfChainJoint { IsRoot = true }, new KerfChainJoint { Joint = 1, Position = new Float3(1, 0, 0) } };
            var (chain, poses) = (KerfCloth.CreateChains(Context, joints), new KerfChainPose[2]);
            for (int frame = 0; frame < 120; frame++) chain.Step(0.1f);
            Assert.AreEqual(2, chain.GetChainPoses(poses));
            Assert.AreEqual(-1, poses[1].Position.Y, 0.01);
        }
    }
}
