using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Kerf.Unity.Editor
{
    [CustomEditor(typeof(Breakable)), CanEditMultipleObjects]
    sealed class BreakableInspector : MeshInspector
    {
        /// <summary>Its Sliceable's inspector warns of those.</summary>
        protected override IEnumerable<GameObject> Shown => Enumerable.Empty<GameObject>();

        public override void OnInspectorGUI()
        {
            base.OnInspectorGUI();
            var owner = (Breakable)target;
            if (targets.Length > 1 || owner.mode != CutKind.Fracture || !GUILayout.Button("Bake Pieces Into an Asset")) return;
            string path = EditorUtility.SaveFilePanelInProject("Bake pieces", $"{target.name} Pieces", "asset", "Where should the pieces go?");
            if (path.Length > 0) Bake(owner, path);

            // The dialog has ended this pass of the layout.
            GUIUtility.ExitGUI();
        }

        internal static void Bake(Breakable owner, string path)
        {
            try
            {
                var pieces = owner.Bake();
                AssetDatabase.CreateAsset(pieces, path);
                AssetDatabase.SaveAssets();
                Undo.RecordObject(owner, "Bake Pieces");
                owner.baked = pieces;
                Save(owner);
            }
            catch (KerfException failure)
            {
                Problems.Log(failure, owner);
            }
        }
    }
}
