using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A renderer's materials, one for each section, and the cap's among them.</summary>
    readonly struct CutMaterials
    {
        readonly Material?[] materials;

        /// <summary>A section's material number is its index, so this is both.</summary>
        public readonly int CapSlot;

        public CutMaterials(GameObject target, KerfMesh mesh, Material? cap)
        {
            var shown = target.TryGetComponent(out Renderer renderer) ? renderer.sharedMaterials : Array.Empty<Material>();
            var sections = new KerfSection[mesh.Info.SectionCount];
            mesh.GetSections(sections);
            if (cap == null && shown.Length > 0) cap = shown[0];
            materials = new Material?[sections.Length + 1];
            materials[CapSlot = sections.Length] = cap;
            for (int i = 0; i < sections.Length; i++)
            {
                materials[i] = shown.Length == 0 ? null : shown[Math.Min(i, shown.Length - 1)];
                if (sections[i].IsCap && materials[i] == cap) CapSlot = i;
            }
        }

        public Material?[] For(Mesh piece) => materials.AsSpan(0, piece.subMeshCount).ToArray();
    }
}
