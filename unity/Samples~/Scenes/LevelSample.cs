using System;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Kerf.Unity.Samples
{
    [AddComponentMenu("Kerf/Samples/Level Colliders")]
    public sealed class LevelSample : Sample
    {
        // One wedge, used by two nodes. A game would read this from a file.
        const string Gltf = @"{
            ""asset"": {""version"": ""2.0""}, ""scenes"": [{""nodes"": [0, 1]}],
            ""nodes"": [{""name"": ""Ramp"", ""mesh"": 0, ""scale"": [4, 2, 4]},
                      {""name"": ""Step-convcol"", ""mesh"": 0, ""translation"": [-5, 0, 0], ""scale"": [2, 2, 2]}],
            ""meshes"": [{""primitives"": [{""attributes"": {""POSITION"": 0}, ""indices"": 1}]}],
            ""accessors"": [{""bufferView"": 0, ""componentType"": 5126, ""count"": 6, ""type"": ""VEC3"", ""min"": [0, 0, 0], ""max"": [1, 1, 1]},
                          {""bufferView"": 1, ""componentType"": 5121, ""count"": 24, ""type"": ""SCALAR""}],
            ""bufferViews"": [{""buffer"": 0, ""byteLength"": 72}, {""buffer"": 0, ""byteOffset"": 72, ""byteLength"": 24}],
            ""buffers"": [{""uri"": ""wedge.bin"", ""byteLength"": 96}]}";

        static readonly float[] corners = { 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1 };
        static readonly byte[] indices = { 0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4, 0, 4, 5, 0, 5, 1, 0, 2, 4, 1, 5, 3 };

        public LevelColliders Level { get; private set; }

        protected override string Hint => "Click a ramp to drop a ball on it.";

        public override void Press(Vector2 point)
        {
            if (Picker.Pick(View, point, out var hit)) Shape(PrimitiveType.Sphere, hit.Point + Vector3.up, Vector3.one / 2, Color.red).AddComponent<Rigidbody>();
        }

        static void ReadWedge(string file, Span<byte> data)
        {
            MemoryMarshal.AsBytes<float>(corners).CopyTo(data);
            indices.CopyTo(data.Slice(sizeof(float) * corners.Length));
        }

        void Start()
        {
            Look(new Vector3(-2, 5, -6), new Vector3(-2, 1, 2));
            Floor();
            Level = new GameObject("Level").AddComponent<LevelColliders>();
            Level.pickable = true;
            Level.Load(Encoding.UTF8.GetBytes(Gltf), ReadWedge);

            // The colliders are invisible, so show them.
            foreach (var shape in Level.Colliders)
            {
                shape.gameObject.AddComponent<MeshFilter>().sharedMesh = shape.sharedMesh;
                shape.gameObject.AddComponent<MeshRenderer>().sharedMaterial = Paint(Color.cyan);
                shape.sharedMesh.RecalculateNormals();
            }
        }
    }
}
