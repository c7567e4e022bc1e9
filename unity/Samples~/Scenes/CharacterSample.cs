using System;
using UnityEngine;

namespace Kerf.Unity.Samples
{
    [AddComponentMenu("Kerf/Samples/Character")]
    public sealed class CharacterSample : Sample
    {
        Transform neck;
        Stroke stroke;

        protected override string Hint => "Drag right through the swaying figure. The hat goes with its head.";

        public override void Press(Vector2 point) => stroke.Reset();

        /// <summary>The blade reaches from the camera into the scene.</summary>
        public override void DragTo(Vector2 point)
        {
            var ray = View.ScreenPointToRay(point);
            stroke.Move(ray.origin, ray.GetPoint(10));
            Slicer.SliceCharacter(stroke);
        }

        void Start()
        {
            Look(new Vector3(0, 1, -4), Vector3.up);
            Floor();
            var figure = new GameObject("Figure");
            figure.transform.position = Vector3.up;
            neck = new GameObject("Neck").transform;
            neck.SetParent(figure.transform, false);
            Shape(PrimitiveType.Cube, new Vector3(0, 2.1f, 0), new Vector3(0.6f, 0.2f, 0.6f), Color.black).transform.SetParent(neck, true);

            var capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            var model = capsule.GetComponent<MeshFilter>().sharedMesh;
            var mesh = new Mesh { name = "Figure", vertices = model.vertices, normals = model.normals, triangles = model.triangles };
            Destroy(capsule);
            mesh.bindposes = new[] { Matrix4x4.identity, Matrix4x4.identity };
            mesh.boneWeights = Array.ConvertAll(mesh.vertices, point => new BoneWeight { boneIndex0 = point.y > 0 ? 1 : 0, weight0 = 1 });
            var skin = figure.AddComponent<SkinnedMeshRenderer>();
            skin.sharedMesh = mesh;
            skin.bones = new[] { figure.transform, neck };
            skin.sharedMaterial = Paint(Color.green);
            figure.AddComponent<Sliceable>().settings.capMaterial = Paint(Color.red);
            stroke = new Stroke(figure);
        }

        void Update() => neck.localRotation = Quaternion.AngleAxis(20 * Mathf.Sin(2 * Time.time), Vector3.forward);
    }
}
