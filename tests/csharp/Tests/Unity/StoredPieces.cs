using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Kerf.Unity;
using NUnit.Framework;
using UnityEngine;
using static Kerf.Tests.Check;

namespace Kerf.Tests
{
    /// <summary>Opens `abi/unity/baked-pieces.1.bin`, which `docs/promises.md` describes.</summary>
    sealed class StoredPieces : PlayTest
    {
        static BakedPieces Open()
        {
            using var file = new BinaryReader(File.OpenRead("abi/unity/baked-pieces.1.bin"));
            T[] Next<T>() where T : struct => MemoryMarshal.Cast<byte, T>(new System.ReadOnlySpan<byte>(file.ReadBytes(file.ReadInt32()))).ToArray();
            var baked = ScriptableObject.CreateInstance<BakedPieces>();
            void Set(string field, object value) => typeof(BakedPieces).GetField(field, BindingFlags.Instance | BindingFlags.NonPublic).SetValue(baked, value);
            Set("compounds", Next<byte>());
            Set("ends", Next<int>());
            Set("sections", Next<int>());
            float[] box = Next<float>();
            Set("bounds", new Bounds(At(box[0], box[1], box[2]), At(box[3], box[4], box[5]) * 2));
            return baked;
        }

        [Test]
        public void TheyStillFitTheirCubeAndBreakItIntoItsSlabs()
        {
            var cube = Cube().AddComponent<Breakable>();
            cube.gameObject.AddComponent<Rigidbody>().mass = 10;
            (cube.baked, cube.GetComponent<Sliceable>().settings.capMaterial) = (Open(), Paint("inside"));
            var pieces = cube.BreakAt(default, Vector3.down).Complete().Pieces.OrderBy(piece => piece.Body.worldCenterOfMass.x).ToArray();
            Assert.AreEqual(3, pieces.Length);
            foreach (var (piece, (middle, width)) in pieces.Zip(new[] { (-0.4f, 0.2), (-0.15f, 0.3), (0.25f, 0.5) }, (piece, slab) => (piece, slab)))
            {
                Assert.AreEqual(width, Volume(MeshOf(piece)), 1e-5);
                Assert.AreEqual(width, Volume(piece.GetComponent<MeshCollider>().sharedMesh), 1e-5);
                Assert.AreEqual(10 * width, piece.Body.mass, 1e-4);
                Near(At(middle, 0, 0), piece.Body.worldCenterOfMass);
                Assert.AreEqual("inside", piece.GetComponent<Renderer>().sharedMaterials[1].name);
            }
        }
    }
}
