using System;
using System.Linq;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode }

    public enum MessageType { Warning }

    public enum BuildTarget { StandaloneOSX, StandaloneWindows, iOS, Android, StandaloneWindows64, WebGL, StandaloneLinux64 }

    public enum AndroidArchitecture : uint { ARMv7, ARM64 }

    public sealed class PlayerSettings
    {
        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; } = AndroidArchitecture.ARM64;
        }
    }

    public class InitializeOnLoadMethodAttribute : Attribute { }

    public sealed class CanEditMultipleObjects : Attribute { }

    public class CustomEditor : Attribute
    {
        internal readonly Type Inspected;

        public CustomEditor(Type inspectedType) => Inspected = inspectedType;
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Announce() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static event Action quitting { add { } remove { } }

        internal static void Announce(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public class Editor : Object
    {
        public Object target { get; set; }

        public static Editor CreateEditor(Object targetObject)
        {
            var types = AppDomain.CurrentDomain.GetAssemblies().Where(assembly => assembly.FullName.StartsWith("Kerf")).SelectMany(assembly => assembly.GetTypes());
            var custom = types.Single(type => type.GetCustomAttributes(false).OfType<CustomEditor>().Any(mark => mark.Inspected == targetObject.GetType()));
            var editor = (Editor)Activator.CreateInstance(custom);
            editor.target = targetObject;
            return editor;
        }

        public virtual void OnInspectorGUI() { }

        public bool DrawDefaultInspector() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Engine.Drawn.Add(message);
    }

    /// <summary>An imported asset's path is its name.</summary>
    public sealed class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => assetObject.AssetPath ?? assetObject.name;
        public static void CreateAsset(Object asset, string path) => asset.AssetPath = path;
        public static void AddObjectToAsset(Object objectToAdd, string path) => objectToAdd.AssetPath = path;
        public static void SaveAssets() { }
    }

    /// <summary>The user accepts every dialog, and cancels nothing.</summary>
    public class EditorUtility
    {
        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) => $"Assets/{defaultName}.{extension}";
        public static bool DisplayCancelableProgressBar(string title, string info, float progress) => false;
        public static void ClearProgressBar() { }
        public static void SetDirty(Object target) { }
    }

    public sealed class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }

    public class AssetImporter : Object
    {
        public string assetPath => name;

        public static AssetImporter GetAtPath(string path) => Engine.Objects.OfType<AssetImporter>().FirstOrDefault(importer => importer.name == path);

        public void SaveAndReimport() => Engine.Objects.OfType<Mesh>().Single(mesh => mesh.name == name).isReadable = ((ModelImporter)this).isReadable;
    }

    public class ModelImporter : AssetImporter
    {
        public bool isReadable { get; set; }
    }

    public sealed class PluginImporter : AssetImporter
    {
        BuildTarget? compatible;

        public bool isNativePlugin => true;

        public static PluginImporter[] GetImporters(BuildTarget platform) => Engine.Objects.OfType<PluginImporter>().Where(plugin => plugin.compatible == platform).ToArray();

        public void SetCompatibleWithPlatform(BuildTarget platform, bool enable) => compatible = enable ? platform : null;
    }
}
