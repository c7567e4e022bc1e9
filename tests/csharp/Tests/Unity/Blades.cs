using System;
using System.Linq;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEngine;

namespace Kerf.Tests
{
    sealed class Blades : PlayTest
    {
        /// <summary>Four metres long, along Z.</summary>
        static Blade Sword()
        {
            var sword = Cube().AddComponent<Blade>();
            sword.transform.localScale = At(0.1f, 0.01f, 4);
            return sword;
        }

        static Sliceable Melon(float x, float z = 0)
        {
            var melon = Cube().AddComponent<Sliceable>();
            melon.transform.position = At(x, 0, z);
            return melon;
        }

        static void Swing(Component sword, float from, float to, int frames, float y = 0.25f)
        {
            for (int frame = 0; frame <= frames; frame++)
            {
                sword.transform.position = At(from + (to - from) * frame / frames, y, 0);
                Settle(1);
            }
        }

        [Test]
        public void ItCutsWhatItPassesRightThroughAtAnySpeed()
        {
            foreach (int frames in new[] { 1, 3, 40 })
            {
                var (sword, cuts) = (Sword(), 0);
                sword.onCut.AddListener(_ => cuts++);
                var (grazed, masked) = (Melon(0, 2.2f), Melon(0, -1.2f));
                (masked.gameObject.layer, sword.layers) = (3, ~8);
                Melon(-1);
                Melon(1);
                Swing(sword, -2, 2, frames);
                Settle(6);

                Assert.AreEqual(new[] { 0.25, 0.25, 0.75, 0.75 }, LivePieces().Select(piece => Math.Round(piece.Volume, 3)).OrderBy(volume => volume));
                Assert.IsTrue(cuts == 2 && grazed.gameObject.activeSelf && masked.gameObject.activeSelf);
                foreach (var item in Engine.Objects.OfType<GameObject>().ToArray()) UnityEngine.Object.DestroyImmediate(item);
            }
        }

        [Test]
        public void OneThatStandsStillCutsWhatFliesThroughIt()
        {
            foreach (var (reach, frames, count) in new[] { (2, 1, 2), (2, 20, 2), (4, 1, 0), (1, 200, 0) })
            {
                var melon = Melon(-reach);
                Sword().transform.position = At(0, 0.25f, 0);
                Swing(melon, -reach, reach, frames, 0);
                Settle(6);
                Assert.AreEqual(new[] { 0.25, 0.75 }.Take(count), LivePieces().Select(piece => Math.Round(piece.Volume, 3)).OrderBy(volume => volume));
                foreach (var item in Engine.Objects.OfType<GameObject>().ToArray()) UnityEngine.Object.DestroyImmediate(item);
            }
        }

        [Test]
        public void ItSparesItsWielderAndCutsNothingSlowlyOrByTeleport()
        {
            var (sword, wielder) = (Sword(), Melon(0));
            sword.transform.SetParent(wielder.transform, true);
            Swing(sword, -2, 2, 8);
            sword.transform.SetParent(null, true);
            Swing(sword, 2, 4, 1);
            Swing(sword, 4, -4, 1);
            Swing(sword, -4, -0.7f, 1);
            Swing(sword, -0.7f, 0.7f, 140);
            Settle();
            Assert.AreEqual(0, LivePieces().Length);

            // A swing that ends by switching the blade off has still cut.
            Swing(sword, 0.7f, -1, 2);
            sword.enabled = false;
            Settle(6);
            Assert.AreEqual(2, LivePieces().Length);
        }

        [Test]
        public void ItCutsCloth()
        {
            var points = Enumerable.Range(0, 10).Select(i => At(i % 2 - 0.5f, -i / 2 * 0.25f, 0));
            var mesh = Asset(points, Enumerable.Range(0, 4).SelectMany(row => new[] { 0, 1, 2, 2, 1, 3 }.Select(corner => 2 * row + corner)).ToArray());
            mesh.colors = Array.ConvertAll(mesh.vertices, point => point.y == 0 ? Color.red : Color.black);
            var banner = Show(mesh).AddComponent<ClothBody>();
            Swing(Sword(), -2, 2, 20, -0.5f);
            Settle(60);
            Assert.AreEqual(1, banner.Native.CountLooseParts());
            Assert.IsTrue(WorldVertices(banner.Renderer).Min(point => point.y) < -1.5);
        }

        [Test]
        public void WhatItCannotCutIsLoggedOnce()
        {
            MeshOf(Melon(0)).UploadMeshData(true);
            var sword = Sword();
            Swing(sword, -2, 2, 8);
            Swing(sword, 2, -2, 8);
            Logged("Read/Write");
            new GameObject().AddComponent<Blade>();
            Engine.Frames(3);
            Logged("has no edge");
        }

        [Test]
        public void AFrameInWhichItMeetsNothingMakesNoGarbage()
        {
            var sword = Sword().transform;
            Melon(0, 50);
            Engine.Frames();
            Assert.AreEqual(0L, Shapes.Garbage(() =>
            {
                sword.position += Vector3.right;
                Engine.Frames(2);
            }));
        }
    }
}
