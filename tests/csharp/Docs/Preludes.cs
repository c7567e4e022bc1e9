using UnityEngine;

namespace Docs
{
    /// <summary>What the manual's fragments of plain C# take for granted.</summary>
    public abstract class Plain
    {
        public Kerf.KerfContext context;
        public Kerf.KerfCloth cloth;
        public Kerf.Float3[] positions;
        public System.Numerics.Vector2[] uvs;
        public System.Numerics.Vector3 point, normal;
        public int[] indices;
        public int count;
    }

    /// <summary>What those on Unity take for granted.</summary>
    public abstract class InUnity
    {
        public GameObject melon, target, vase, zombie;
        public Transform sword, marker;
        public Camera camera;
        public Plane plane;
        public Vector3 hilt, tip;
        public Vector2 mousePosition;
        public int groundLayers;
        public Kerf.Unity.PickHit hit;
        public Kerf.Unity.Stroke stroke;
        public Kerf.Unity.Cave cave;
    }
}
