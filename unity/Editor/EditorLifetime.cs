using UnityEditor;

namespace Kerf.Unity.Editor
{
    /// <summary>The native library outlives scripts, so its objects are destroyed before they are.</summary>
    static class EditorLifetime
    {
        [InitializeOnLoadMethod]
        static void Listen()
        {
            AssemblyReloadEvents.beforeAssemblyReload += KerfRuntime.Shutdown;
            EditorApplication.quitting += KerfRuntime.Shutdown;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.ExitingEditMode || change == PlayModeStateChange.EnteredEditMode) KerfRuntime.Shutdown();
            };
        }
    }
}
