using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Kerf.Unity;
using Kerf.Unity.Samples;
using NUnit.Framework;
using StandIns;
using UnityEngine;
using static Kerf.Tests.Check;
using Object = UnityEngine.Object;

namespace Kerf.Tests
{
    /// <summary>Opens `abi/1.0/scene.unity`, and holds each component to what 1.0's manual and tooltips say of its fields.</summary>
    sealed class OldScene : PlayTest
    {
        readonly Dictionary<int, Object> objects = new Dictionary<int, Object>();

        protected override bool IsKerfs(Mesh mesh) => base.IsKerfs(mesh) && mesh.name != "Doll";

        static string Rocks()
        {
            string points = Convert.ToBase64String(MemoryMarshal.AsBytes<Float3>(Shapes.BoxIndices.Select(i => new Float3(i & 1, i / 2 & 1, i / 4)).ToArray()));
            return (@"{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],
                'nodes': [{'name': 'Rock-noimp', 'mesh': 0}, {'name': 'Rock far', 'mesh': 0, 'translation': [9, 0, 0]}, {'name': 'Tree', 'mesh': 0, 'translation': [0, 9, 0]}],
                'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 36, 'type': 'VEC3', 'min': [0, 0, 0], 'max': [1, 1, 1]}],
                'bufferViews': [{'buffer': 0, 'byteLength': 432}], 'buffers': [{'byteLength': 432, 'uri': 'data:application/octet-stream;base64," + points + "'}]}").Replace('\'', '"');
        }

        T Open<T>(int number)
        {
            // The cloth has no pins and hangs under a character, unseen and far away: all that would now dress or cull it.
            var (doll, heights) = (new Doll(Paint("skin")), new Texture2D(2, 2));
            var sheet = Asset(new[] { At(0, 1.4f, -0.3f), At(0.5f, 1.4f, -0.3f), At(0, 1.4f, -0.8f), At(0.5f, 1.4f, -0.8f) }, new[] { 0, 1, 2, 2, 1, 3 });
            sheet.colors = Enumerable.Repeat(Color.red, 4).ToArray();
            new GameObject { tag = "MainCamera", transform = { position = At(0, 0, 99) } }.AddComponent<Camera>();
            heights.SetPixels(Enumerable.Repeat(Color.gray, 4).ToArray());
            (objects[1], objects[2], objects[3]) = (Cube(), Show(Box(default, Vector3.one)), Show(sheet));
            ((GameObject)objects[3]).transform.SetParent(doll.Root.transform, false);
            for (int i = 4; i <= 6; i++) objects[i] = new GameObject { transform = { position = At(100 * i, 0, 0) } };
            var (hull, floor) = (((GameObject)objects[2]).AddComponent<MeshCollider>(), Cube().GetComponent<Collider>());
            (hull.convex, floor.transform.position, floor.transform.localScale) = (true, At(0, 0.5f, -50.25f), At(100, 1, 100));
            (objects[20], objects[21], objects[22], objects[23]) = (Paint("given"), hull, floor, doll.Root.GetComponentInChildren<SkinnedMeshRenderer>());
            (objects[24], objects[25], objects[26]) = (new GameObject().AddComponent<WindZone>(), heights, new TextAsset(Rocks()));
            ((WindZone)objects[24]).windPulseMagnitude = 0;
            new GameObject().AddComponent<WindZone>();

            SceneFile.Open("abi/1.0/scene.unity", objects);
            Engine.Frames();
            return ((GameObject)objects[number]).GetComponent<T>();
        }

        [Test]
        public void SliceablesCutAsTheyWereSet()
        {
            var bare = Open<Sliceable>(1);
            var result = Slicer.Slice(bare.gameObject, new Plane(Vector3.up, -0.25f));
            var piece = result.Pieces.Single();
            Assert.IsTrue(piece.Side == KerfSide.Back && bare.gameObject.activeSelf && Debris.Count == 0 && result.Loops.Count == 1);
            Assert.IsTrue(piece.Body == null && piece.GetComponent<Collider>() == null && MeshOf(piece).subMeshCount == 1);
            Assert.AreEqual(14, MeshOf(piece).triangles.Length / 3);
            Assert.IsTrue(Picker.Raycast(new Ray(At(0, 0, 5), Vector3.back), out var hit) && hit.Target.source == PickSource.Collider && !hit.Target.moves);

            var full = (GameObject)objects[2];
            var pieces = Slicer.Slice(full, new Plane(Vector3.up, -0.495f)).Pieces;
            Assert.AreEqual(700 * 0.995, pieces.Single().Body.mass, 1e-2);
            Near(At(0, -2, 0), pieces[0].Body.GetPointVelocity(default));
            Assert.AreEqual("given", pieces[0].GetComponent<Renderer>().sharedMaterials[1].name);

            // Debris had no lifetime.
            Engine.Frames(1200);
            Assert.IsTrue(full == null && Debris.Count == 1);
        }

        [Test]
        public void ConvexCollidersKnowWhatTheyMade()
        {
            var hulls = Open<ConvexColliders>(2);
            hulls.Build();
            Engine.Frames();
            Assert.IsTrue(objects[21] == null);
            Assert.IsTrue(hulls.gameObject.GetComponents<MeshCollider>() is { Length: 1 or 2 } made && made.All(each => each.sharedMesh.vertexCount <= 6));
        }

        [Test]
        public void AClothIsNeitherDressedNorCulled()
        {
            var cloth = Open<ClothBody>(3);
            Engine.Frames(90);
            var (material, settings, denim) = (cloth.Native.Material, cloth.Native.Settings, KerfClothMaterial.For(KerfFabric.Denim));
            Assert.AreEqual((2 * denim.Density, 3 * denim.StretchCompliance, 4 * denim.BendCompliance, 0.01f), (material.Density, material.StretchCompliance, material.BendCompliance, material.Thickness));
            Assert.AreEqual((-9.81f / 2, 3f, 0.25f, 300f, 1.5f, true), (settings.Gravity.Y, settings.Damping, settings.LinearInertia, settings.SubstepRate, settings.TearStrain, settings.SelfCollision));
            Near(At(1, 0, 2), settings.Wind.ToUnity());

            // Red is its mass here, and not its pins.
            Assert.AreEqual(10 * 0.25 * material.Density, cloth.Native.Info.Mass, 1e-4);
            Assert.AreEqual((false, 0, 4), (cloth.IsDressed, cloth.Native.Info.LevelOfDetail, MeshOf(cloth.Renderer).vertexCount));
            Between(1, 1.02, WorldVertices(cloth.Renderer).Min(point => point.y));

            // Saved again, it stays as it is; a new one is not taken for an old one.
            Assert.AreEqual(ClothDressing.Off, Object.Instantiate(cloth.gameObject).GetComponent<ClothBody>().dressing);
            Assert.IsTrue(Object.Instantiate(Cube().AddComponent<ClothBody>().gameObject).GetComponent<ClothBody>() is { dressing: ClothDressing.Automatic, settings: { cullWhenUnseen: true } });
        }

        [Test]
        public void GroundIsBuiltAsItWasSet()
        {
            var (cave, desc, cells) = (Open<Cave>(4), KerfMapGeneratorDesc.Default, new byte[24 * 18]);
            (desc.Columns, desc.Rows, desc.Seed, desc.Fill, desc.Smoothing) = (24, 18, 7, 0.4f, 2);
            KerfCave.GenerateMap(KerfRuntime.Context, desc, cells);
            Assert.AreEqual(cells.Select(cell => cell == 1), cells.Select((_, i) => cave.IsRock(At(400 + i % 24 / 2f, i / 24 / 2f, 0))));
            var parts = cave.GetComponentsInChildren<Pickable>();
            Assert.IsTrue(parts.Length == 3 && parts.All(part => part.GetComponent<Renderer>().sharedMaterial.name == "given") && cave.GetComponentInChildren<EdgeCollider2D>() != null);
            Assert.AreEqual(3f, parts.SelectMany(WorldVertices).Max(point => point.z));

            var ground = ((GameObject)objects[5]).GetComponentInChildren<Renderer>();
            Near(At(504, 5, 6), WorldVertices(ground).Last());
            Assert.IsTrue(ground.sharedMaterial.name == "given" && ground.GetComponent<Collider>() == null);

            var rock = ((GameObject)objects[6]).GetComponent<LevelColliders>().Colliders.Single();
            Assert.IsTrue(rock.convex && rock.GetComponent<Pickable>() != null);
            Assert.AreEqual(1, Volume(rock.sharedMesh), 1e-5);
        }
    }
}
