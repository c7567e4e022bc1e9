using System;
using System.Linq;
using System.Reflection;
using Kerf.Unity;
using NUnit.Framework;
using StandIns;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Kerf.Tests
{
    sealed class Editing : PlayTest
    {
        [Test]
        public void InspectorsWarnOfAnUnreadableMeshAndCureIt()
        {
            var mesh = Box(default, Vector3.one);
            _ = new ModelImporter { name = mesh.name };
            foreach (var component in new Component[] { Show(mesh).AddComponent<Sliceable>(), Show(mesh).AddComponent<Pickable>(), Show(mesh).AddComponent<ClothBody>() })
            {
                mesh.UploadMeshData(true);
                Engine.Drawn.Clear();
                for (int i = 0; i < 2; i++) UnityEditor.Editor.CreateEditor(component).OnInspectorGUI();
                StringAssert.Contains("Read/Write in its import settings", Engine.Drawn[0]);
                Assert.IsTrue(mesh.isReadable && Engine.Drawn.Count == 2);
            }
        }

        [Test]
        public void GizmosShowExtentsPinsAndTheCentreOfMass()
        {
            var mesh = Box(default, Vector3.one);
            mesh.colors = Array.ConvertAll(mesh.vertices, corner => corner.Equals(Vector3.one / 2) ? Color.red : Color.black);
            var target = Show(mesh);
            target.AddComponent<Rigidbody>();
            foreach (var script in new MonoBehaviour[] { target.AddComponent<ClothBody>(), target.AddComponent<Cave>(), target.AddComponent<Heightfield>(), target.AddComponent<Sliceable>() })
                Engine.Send(script, "OnDrawGizmosSelected");
            Assert.AreEqual(new[] { "sphere at (0.5, 0.5, 0.5)", "cube at (39.5, -1, 24.5)", "cube at (50, 10, 50)", "sphere at (0, 0, 0)" }, Engine.Drawn);
        }

        [Test]
        public void EveryFieldInTheInspectorHasATooltip()
        {
            var shown = typeof(Sliceable).Assembly.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) || (type.IsClass && type.IsSerializable));
            Assert.AreEqual(new FieldInfo[0], shown.SelectMany(type => type.GetFields()).Where(field => !field.IsDefined(typeof(TooltipAttribute))));
        }

        [Test]
        public void ABuildWithoutALibraryStopsAndNamesTheCommand()
        {
            var check = (IPreprocessBuildWithReport)Activator.CreateInstance(Assembly.Load("Kerf.Unity.Editor").GetType("Kerf.Unity.Editor.BuildCheck"));
            void Build(BuildTarget target) => check.OnPreprocessBuild(new BuildReport { summary = new BuildSummary { platform = target } });
            string Stop(BuildTarget target) => Assert.Throws<BuildFailedException>(() => Build(target)).Message;
            new PluginImporter { name = "Packages/com.kerf.unity/Plugins/windows-x64/kerf.dll" }.SetCompatibleWithPlatform(BuildTarget.StandaloneWindows64, true);
            new PluginImporter { name = "Assets/libother.so" }.SetCompatibleWithPlatform(BuildTarget.Android, true);
            Build(BuildTarget.StandaloneWindows64);
            StringAssert.Contains("cargo xtask package --out dist --target linux-x64,android-arm64", Stop(BuildTarget.Android));
            StringAssert.Contains("emscripten", Stop(BuildTarget.WebGL));
            StringAssert.Contains("64-bit", Stop(BuildTarget.StandaloneWindows));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARMv7;
            StringAssert.Contains("IL2CPP", Stop(BuildTarget.Android));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
        }
    }
}
