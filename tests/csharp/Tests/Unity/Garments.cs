using System;
using System.Linq;
using Kerf.Unity;
using Kerf.Unity.Samples;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;

namespace Kerf.Tests
{
    sealed class Garments : PlayTest
    {
        const int Side = 9;

        protected override bool IsKerfs(Mesh mesh) => base.IsKerfs(mesh) && mesh.name != "Doll";

        static Vector3[] Shown(ClothBody cloth) => WorldVertices(cloth.Renderer);

        /// <summary>In rows from the top.</summary>
        ClothBody Hang(Func<float, float, Vector3> place, Transform parent = null)
        {
            var all = Enumerable.Range(0, Side * Side).ToArray();
            var cells = all.Where(i => i % Side > 0 && i >= Side).SelectMany(i => new[] { i - Side - 1, i - Side, i, i - Side - 1, i, i - 1 });
            var cloth = Show(Asset(all.Select(i => place(i % Side / (Side - 1f), i / Side / (Side - 1f))), cells.ToArray())).AddComponent<ClothBody>();
            cloth.transform.SetParent(parent, false);
            cloth.doubleSided = false;
            return cloth;
        }

        ClothBody Flag(Transform parent = null) => Hang((u, v) => At(u, 0, v), parent);

        ClothBody Cape(Doll doll) => Hang((u, v) => At(MathF.Cos(MathF.PI * u), 0, -MathF.Sin(MathF.PI * u)) * (0.235f + 0.2f * v) + Vector3.up * (1.39f - v), doll.Root.transform);

        static Camera Viewer(Vector3 position, Vector3 forward)
        {
            var camera = new GameObject { tag = "MainCamera" }.AddComponent<Camera>();
            camera.transform.SetPositionAndRotation(position, Quaternion.LookRotation(forward));
            return camera;
        }

        [Test]
        public void AVolumeAndATransformHoldWhatTheyCoverAndCarryIt()
        {
            var (flag, clamp, hand) = (Flag(), Cube(), new GameObject().transform);
            (clamp.transform.localScale, hand.position, clamp.GetComponent<Collider>().enabled) = (Vector3.one * 0.3f, At(1, 0.2f, 0), false);
            flag.pinVolumes.Add(clamp.GetComponent<Collider>());
            flag.pinTransforms.Add(new ClothPin { target = hand });
            for (int frame = 0; frame < 60; frame++)
            {
                Engine.Frames();
                (clamp.transform.position, hand.position) = (clamp.transform.position + Vector3.up / 60, hand.position + At(-0.005f, 1 / 60f, 0));
            }
            Engine.Frames(30);
            Near(At(0.125f, 1, 0.125f), Shown(flag)[Side + 1], 1e-3);
            Near(At(0.7f, 1, 0), Shown(flag)[Side - 1], 1e-3);
            Assert.IsTrue(Shown(flag).Last().y < 0.6);
        }

        [Test]
        public void ItsStepRunsWhileTheMainThreadGoesOnAndAnEditWaitsForIt()
        {
            var (flag, wasBeside) = (Flag(), false);
            (Engine.HoldJobs, Engine.AfterLateUpdate) = (true, () => wasBeside = Engine.HasJobs);
            Engine.Frames(5);
            Assert.IsTrue(wasBeside && !Engine.HasJobs && Shown(flag)[0].y < 0);
            Engine.AfterLateUpdate = () =>
            {
                flag.ResetPose();
                wasBeside = Engine.HasJobs;
            };
            Engine.Frames();
            Assert.IsTrue(!wasBeside && Shown(flag)[0].y == 0 && Engine.Profiled.Contains("Kerf show cloth"));
            Engine.AfterLateUpdate = null;
        }

        [Test]
        public void UnseenItStandsStillAndFarAwayItIsCoarser()
        {
            var (flag, camera) = (Flag(), Viewer(At(0, 0, -5), Vector3.back));
            Engine.Frames(10);
            Assert.AreEqual(0f, Shown(flag)[0].y);
            foreach (var (distance, level) in new[] { (5, 0), (15, 1), (30, 2), (60, 3) })
            {
                camera.transform.SetPositionAndRotation(At(0, 0, -distance), Quaternion.identity);
                Engine.Frames(2);
                Assert.AreEqual(level, flag.Native.Info.LevelOfDetail);
            }
            Assert.IsTrue(Shown(flag)[0].y < 0);
        }

        [Test]
        public void ADressedCapeFadesToItsSkinByDistanceOrByBlend()
        {
            var (cape, camera) = (Cape(new Doll(Paint("skin"))), Viewer(At(0, 1, -3), Vector3.forward));
            var rest = WorldVertices(cape);
            float Stray() => Shown(cape).Select((point, i) => (point - rest[i]).magnitude).Max();
            cape.settings.wind = At(8, 0, 0);
            Engine.Frames(60);
            float near = Stray();
            Assert.IsTrue(cape.IsDressed && near > 0.1);
            camera.transform.position = At(0, 1, -100);
            Engine.Frames(120);
            Between(0, 0.01, Stray());
            (camera.transform.position, cape.blend) = (At(0, 1, -3), 0);
            Engine.Frames(60);
            Between(0, 0.01, Stray());
        }

        [Test]
        public void ADressedCapeTakesPaintEditsAndItsOwnWeights()
        {
            var doll = new Doll(Paint("skin"));
            var cape = Cape(doll);
            var (mesh, hem) = (MeshOf(cape), Side * Side - 1);
            UnityEngine.Object.DestroyImmediate(cape.GetComponent<MeshRenderer>());
            UnityEngine.Object.DestroyImmediate(cape.GetComponent<MeshFilter>());

            // Its bones come in another order than the body's, and only its hem's corner is painted.
            var skin = cape.gameObject.AddComponent<SkinnedMeshRenderer>();
            (skin.sharedMesh, skin.bones, mesh.bindposes) = (mesh, new[] { doll.Chest }, new[] { doll.Chest.worldToLocalMatrix });
            mesh.boneWeights = Enumerable.Repeat(new BoneWeight { weight0 = 1 }, mesh.vertexCount).ToArray();
            cape.paint.SetBrushed(ClothWeight.Pins, Enumerable.Range(0, mesh.vertexCount).Select(i => i == hem ? 1 : ClothPaint.Unpainted).ToArray());
            cape.settings.wind = At(0, 0, -6);
            for (int frame = 0; frame < 90; frame++)
            {
                doll.Chest.localRotation = Quaternion.AngleAxis(Math.Min(frame, 30), Vector3.up);
                Engine.Frames();
            }
            foreach (int held in new[] { Side / 2, hem }) Near(doll.Chest.rotation * mesh.vertices[held], Shown(cape)[held], 0.02);

            float mass = cape.Native.Info.Mass;
            cape.Paint(KerfPaint.Mass, Enumerable.Repeat(2f, mesh.vertexCount).ToArray());
            Assert.AreEqual(2 * mass, cape.Native.Info.Mass, 1e-5);
            var particles = new Vector3[cape.Native.Info.ParticleCount];
            cape.GetParticles(particles);
            Near(Shown(cape)[hem], particles[cape.GetVertexParticles()[hem]], 0.02);
            Refused("set Dressing to Off", () => cape.Detach());
        }

        [Test]
        public void OnlyAGarmentOfACharacterIsDressedAndBadOnesAreNamed()
        {
            var (level, doll) = (new GameObject().transform, new Doll(Paint("skin")));
            doll.Root.transform.SetParent(level, false);
            var (flag, pinned) = (Flag(level), Cape(doll));
            MeshOf(pinned).colors = Array.ConvertAll(MeshOf(pinned).vertices, point => point.y > 1.3 ? Color.red : Color.black);
            Engine.Frames();
            Assert.IsTrue(flag.enabled && !flag.IsDressed && pinned.enabled && !pinned.IsDressed);

            var spoilers = new (string, Action<ClothBody>)[]
            {
                ("far from the body", cape => cape.transform.localPosition = At(3, 0, 0)),
                ("painted on 2 vertices", cape => cape.paint.SetBrushed(ClothWeight.Pins, new float[2])),
                ("no character", cape =>
                {
                    cape.transform.SetParent(null, false);
                    cape.dressing = ClothDressing.On;
                }),
                ("Read/Write", _ => doll.Root.GetComponentInChildren<SkinnedMeshRenderer>().sharedMesh.UploadMeshData(true)),
            };
            foreach (var (words, spoil) in spoilers)
            {
                var cape = Cape(doll);
                spoil(cape);
                Engine.Frames(3);
                Logged(words);
                Assert.IsTrue(!cape.enabled && cape.transform.childCount == 0 && !cape.GetComponent<Renderer>().forceRenderingOff);
            }
        }

        [Test]
        public void AForkedChainHangsDownKeepsItsLengthsAndLetsGo()
        {
            var body = new GameObject().transform;
            body.SetPositionAndRotation(At(3, 5, 0), Quaternion.AngleAxis(70, Vector3.up));
            Transform Bone(Transform parent, Vector3 offset)
            {
                var bone = new GameObject().transform;
                bone.SetParent(parent, false);
                bone.localPosition = offset;
                return bone;
            }
            var root = Bone(body, default);
            var fork = Bone(root, At(0.3f, 0, 0));
            Transform tip = Bone(Bone(fork, At(0.3f, 0, 0)), At(0.3f, 0, 0)), twig = Bone(Bone(fork, At(0.1f, 0, 0)), At(0, 0, 0.2f));
            var (chains, rest) = (root.gameObject.AddComponent<BoneChains>(), tip.position);
            (chains.spring, chains.settings.damping) = (0, 4);
            Engine.Frames(300);
            Near(At(3, 4.1f, 0), tip.position, 0.1);
            Assert.IsTrue(twig.position.y < fork.position.y - 0.2);
            Assert.AreEqual(0L, Shapes.Garbage(() => Engine.Frames(), () => Engine.Garbage));

            chains.enabled = false;
            Near(rest, tip.position);
            tip.gameObject.AddComponent<BoneChains>();
            Engine.Frames(2);
            Logged("needs a bone below its root");
        }
    }
}
