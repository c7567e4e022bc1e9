using System;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public enum LightType { Directional }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new Shader { name = name };
    }

    public class Material : Object
    {
        public Material(Shader shader) { }

        public Color color { get; set; }
    }

    public sealed class MaterialPropertyBlock { }

    public sealed class Light : Behaviour
    {
        public LightType type { get; set; }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        Material[] materials = { };
        bool hasBlock;

        public bool enabled { get; set; } = true;
        public bool forceRenderingOff { get; set; }
        public bool receiveShadows { get; set; } = true;
        public ShadowCastingMode shadowCastingMode { get; set; } = ShadowCastingMode.On;
        public uint renderingLayerMask { get; set; } = 1;
        public bool isPartOfStaticBatch { get; internal set; }
        public Material[] sharedMaterials { get => materials.ToArray(); set => materials = value.ToArray(); }
        public Material sharedMaterial { get => materials.FirstOrDefault(); set => materials = new[] { value }; }
        public Bounds bounds => new Bounds(transform.TransformPoint(TryGetComponent(out MeshFilter filter) ? filter.sharedMesh.bounds.center : default), default);

        public bool HasPropertyBlock() => hasBlock;
        public void GetPropertyBlock(MaterialPropertyBlock properties) { }
        public void SetPropertyBlock(MaterialPropertyBlock properties) => hasBlock = properties != null;
    }

    public class MeshRenderer : Renderer { }

    public sealed class StaticBatchingUtility
    {
        public static void Combine(GameObject staticBatchRoot) => staticBatchRoot.GetComponent<Renderer>().isPartOfStaticBatch = true;
    }

    public class SkinnedMeshRenderer : Renderer
    {
        readonly float[] shapeWeights = new float[8];

        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; } = { };
        public bool updateWhenOffscreen { get; set; }

        public float GetBlendShapeWeight(int index) => shapeWeights[index];
        public void SetBlendShapeWeight(int index, float value) => shapeWeights[index] = value;

        public void BakeMesh(Mesh mesh, bool useScale)
        {
            var pose = sharedMesh.bindposes.Select((bind, i) => transform.worldToLocalMatrix * bones[i].localToWorldMatrix * bind).ToArray();
            mesh.Clear();
            mesh.vertices = sharedMesh.vertices.Select(Morph).Zip(sharedMesh.boneWeights, (point, by) =>
                pose[by.boneIndex0].MultiplyPoint3x4(point) * by.weight0 + pose[by.boneIndex1].MultiplyPoint3x4(point) * by.weight1 +
                pose[by.boneIndex2].MultiplyPoint3x4(point) * by.weight2 + pose[by.boneIndex3].MultiplyPoint3x4(point) * by.weight3).ToArray();
            mesh.triangles = sharedMesh.triangles;
        }

        Vector3 Morph(Vector3 point, int vertex)
        {
            for (int shape = 0; shape < sharedMesh.blendShapeCount; shape++)
            {
                var (reached, offset) = (0f, Vector3.zero);
                foreach (var (weight, offsets) in sharedMesh.Shapes[shape].Frames)
                {
                    point += (offsets[vertex] - offset) * Mathf.Clamp01((shapeWeights[shape] - reached) / (weight - reached));
                    (reached, offset) = (weight, offsets[vertex]);
                }
            }
            return point;
        }
    }
}
