using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A piece on its way from the native cut to a GameObject. It owns its solid and its meshes until then.</summary>
    sealed class PieceData
    {
        public readonly KerfSolid Solid;
        public readonly KerfSide Side;

        /// <summary>In the space of a Rigidbody: turned and moved with the object, but not scaled.</summary>
        public readonly KerfBody Body;
        public Mesh? Mesh;
        public Mesh[] Hulls = Array.Empty<Mesh>();

        public PieceData(KerfSolid solid, KerfSide side, KerfBody body) => (Solid, Side, Body) = (solid, side, body);

        public void CreateMeshes(VertexLayout layout, string name, bool colliders)
        {
            MeshTransfer.Write(Solid.Mesh, layout, Mesh = new Mesh { name = name });
            if (!colliders) return;
            Hulls = new Mesh[Solid.Hulls.Length];
            for (int i = 0; i < Hulls.Length; i++) MeshTransfer.Write(Solid.Hulls[i], Hulls[i] = new Mesh { name = name });
        }

        public void Discard()
        {
            Solid.Dispose();
            Objects.Destroy(Mesh);
            foreach (var hull in Hulls) Objects.Destroy(hull);
        }
    }
}
