using UnityEngine;

namespace Kerf.Unity
{
    static class Renderers
    {
        static MaterialPropertyBlock? properties;

        /// <summary>Makes a renderer look like that of `model`.</summary>
        public static void Dress(Renderer renderer, GameObject model, Material?[] materials)
        {
            renderer.sharedMaterials = materials!;
            renderer.enabled = model.TryGetComponent(out Renderer source) && source.enabled;
            if (source == null) return;
            renderer.shadowCastingMode = source.shadowCastingMode;
            renderer.receiveShadows = source.receiveShadows;
            renderer.renderingLayerMask = source.renderingLayerMask;
            // An empty block would take the renderer out of the SRP Batcher.
            if (source.HasPropertyBlock()) source.GetPropertyBlock(properties ??= new MaterialPropertyBlock());
            renderer.SetPropertyBlock(source.HasPropertyBlock() ? properties : null);
        }
    }
}
