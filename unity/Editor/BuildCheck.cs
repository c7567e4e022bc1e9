using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Kerf.Unity.Editor
{
    /// <summary>Stops a player build that would lack the native library.</summary>
    sealed class BuildCheck : IPreprocessBuildWithReport
    {
        static readonly string[] libraryNames = { "kerf", "libkerf" };

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            var target = report.summary.platform;
            if (target == BuildTarget.Android && PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64)
                throw new BuildFailedException("Kerf's Android library is for ARM64. In Player Settings choose IL2CPP, and ARM64 as the only target architecture.");
            if (PluginImporter.GetImporters(target).Any(IsNativeKerf)) return;
            string? platforms = target switch
            {
                BuildTarget.StandaloneWindows64 => "windows-x64",
                BuildTarget.StandaloneLinux64 => "linux-x64",
                BuildTarget.StandaloneOSX => "macos-arm64,macos-x64",
                BuildTarget.Android => "android-arm64",
                BuildTarget.iOS => "ios-arm64",
                BuildTarget.WebGL => "emscripten",
                _ => null,
            };
            throw new BuildFailedException(platforms == null
                ? $"Kerf has no native library for {target}. It supports 64-bit Windows, Linux, macOS, Android, iOS and WebGL."
                : $"This Kerf package has no native library for {target}. In Kerf's source folder run `{Command(platforms)}`, and install the archive in dist/unity.");
        }

        static bool IsNativeKerf(PluginImporter plugin) => plugin.isNativePlugin && libraryNames.Contains(Path.GetFileNameWithoutExtension(plugin.assetPath));

        /// <summary>The editor needs its own library too.</summary>
        static string Command(string platforms)
        {
            string editor = Application.platform switch
            {
                RuntimePlatform.WindowsEditor => "windows-x64",
                RuntimePlatform.OSXEditor => "macos-arm64,macos-x64",
                _ => "linux-x64",
            };
            return $"cargo xtask package --out dist --target {(editor == platforms ? editor : $"{editor},{platforms}")}";
        }
    }
}
