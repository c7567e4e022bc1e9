using UnityEditor;
using UnityEngine;

namespace Kerf.Unity.Editor
{
    /// <summary>The usual inspector, below a warning if Kerf cannot read the object's mesh.</summary>
    abstract class MeshInspector : UnityEditor.Editor
    {
        protected virtual bool UsesShownMesh => true;

        public override void OnInspectorGUI()
        {
            var owner = ((Component)target).gameObject;
            if (UsesShownMesh && Problems.OfMeshOn(owner) is { } problem)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Warning);
                var mesh = Problems.MeshOn(owner);
                var importer = mesh == null || mesh.isReadable ? null : AssetImporter.GetAtPath(AssetDatabase.GetAssetPath(mesh)) as ModelImporter;
                if (importer != null && GUILayout.Button("Switch on Read/Write"))
                {
                    importer.isReadable = true;
                    importer.SaveAndReimport();
                }
            }
            DrawDefaultInspector();
        }
    }

    [CustomEditor(typeof(Sliceable)), CanEditMultipleObjects]
    sealed class SliceableInspector : MeshInspector { }

    [CustomEditor(typeof(ClothBody)), CanEditMultipleObjects]
    sealed class ClothBodyInspector : MeshInspector
    {
        protected override bool UsesShownMesh => ((ClothBody)target).Renderer == null;
    }

    [CustomEditor(typeof(Pickable)), CanEditMultipleObjects]
    sealed class PickableInspector : MeshInspector
    {
        protected override bool UsesShownMesh => target is Pickable { source: PickSource.Automatic } pickable && Problems.MeshOn(pickable.gameObject) != null;
    }
}
