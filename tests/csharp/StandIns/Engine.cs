using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using System.Threading;
using UnityEditor;
using UnityEngine;
using UnityEngine.LowLevel;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>What the tests do in place of Unity and its user. It is the one public type here that Unity lacks.</summary>
    public static class Engine
    {
        internal const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        internal static readonly List<Object> All = new List<Object>();
        internal static readonly List<Object> Doomed = new List<Object>();
        internal static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        internal static readonly List<Regex> Expected = new List<Regex>();
        internal static readonly HashSet<(Collider, Collider)> Ignored = new HashSet<(Collider, Collider)>();
        internal static int Blocks;
        internal static long NativeGarbage;

        static Thread mainThread;
        static Assembly runtime;

        public static List<string> Log { get; } = new List<string>();

        /// <summary>What gizmos and inspectors have drawn.</summary>
        public static List<string> Drawn { get; } = new List<string>();

        /// <summary>The lines that gizmos have drawn, in the world.</summary>
        public static List<(Vector3 From, Vector3 To, Color Color)> Lines { get; } = new List<(Vector3, Vector3, Color)>();

        /// <summary>The names of the Profiler's markers that have been entered.</summary>
        public static HashSet<string> Profiled { get; } = new HashSet<string>();

        /// <summary>Which buttons the user presses.</summary>
        public static Predicate<string> Presses { get; set; } = _ => true;

        /// <summary>In pixels from the bottom left.</summary>
        public static Vector2 Pointer { get; set; }

        public static bool IsPressed { get; set; }

        /// <summary>The shader of the active render pipeline. No other is in the project.</summary>
        public static string LitShader { get; set; } = "Standard";

        /// <summary>Whether a job has been scheduled that has not run.</summary>
        public static bool HasJobs => Worker.IsBusy;

        /// <summary>Runs where the main thread works between LateUpdate and the renderers' update.</summary>
        public static Action AfterLateUpdate { get; set; }

        public static IEnumerable<Object> Objects => All.Where(item => item != null);

        /// <summary>Native arrays and mesh data that were not disposed.</summary>
        public static int LiveBlocks => Blocks;

        /// <summary>While set, a job runs only when it is waited for.</summary>
        public static bool HoldJobs { set => Worker.Hold(value); }

        /// <summary>Garbage made so far by the main thread and by jobs, without what stands for Unity's native memory.</summary>
        public static long Garbage => GC.GetAllocatedBytesForCurrentThread() + Worker.Garbage - NativeGarbage;

        public static int CookedOnMainThread { get; set; }

        public static void Launch(Assembly runtimeAssembly, Assembly editorAssembly)
        {
            (mainThread, runtime) = (Thread.CurrentThread, runtimeAssembly);
            RunMarked<InitializeOnLoadMethodAttribute>(editorAssembly);
        }

        /// <summary>Without a domain reload.</summary>
        public static void EnterPlayMode()
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingEditMode);
            (Application.isPlaying, Time.frameCount) = (true, 0);
            RunMarked<RuntimeInitializeOnLoadMethodAttribute>(runtime);
        }

        /// <summary>Destroys the scene, but no asset.</summary>
        public static void ExitPlayMode()
        {
            Application.Quit();
            foreach (var root in Objects.OfType<GameObject>().ToArray()) Object.DestroyImmediate(root);
            EndFrame();
            Application.isPlaying = false;
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>Plays with scene reload off: afterwards the scene's scripts are the same objects, with their saved fields put back.</summary>
        public static void PlayInPlace(Action play)
        {
            var before = Objects.ToHashSet();
            var scripts = before.OfType<MonoBehaviour>().ToDictionary(script => script, Snapshot);
            EnterPlayMode();
            foreach (var script in scripts.Keys) script.Refresh();
            play();
            Application.Quit();
            foreach (var script in scripts.Keys) script.Rewind();
            foreach (var made in Objects.Where(item => item is GameObject or MonoBehaviour && !before.Contains(item)).ToArray()) Object.DestroyImmediate(made);
            EndFrame();
            foreach (var (script, saved) in scripts) Serialiser.Copy(saved, script, item => item);
            Application.isPlaying = false;
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>What physics reports when `other` runs into a collider: to the scripts of its body's object, or else of its own.</summary>
        public static void Collide(Collider struck, Collider other, Vector3 point, Vector3 velocity, float impulse)
        {
            var collision = new Collision(other, new ContactPoint(struck, point, velocity.normalized), velocity, velocity.normalized * impulse);
            var body = struck.GetComponentInParent<Rigidbody>();
            foreach (var script in (body != null ? body.gameObject : struck.gameObject).GetComponents<MonoBehaviour>()) script.Send("OnCollisionEnter", collision);
        }

        /// <summary>The turn against its connected body from which a joint's limits count.</summary>
        public static Quaternion RestOf(Joint joint) => joint.Rest.Value;

        /// <summary>What a build does to a scene: it is processed and saved, and then colours that no shader reads are stripped.</summary>
        public static void Build(Assembly editorAssembly)
        {
            foreach (var type in editorAssembly.GetTypes().Where(typeof(UnityEditor.Build.IProcessSceneWithReport).IsAssignableFrom))
                ((UnityEditor.Build.IProcessSceneWithReport)Activator.CreateInstance(type)).OnProcessScene(default, null);
            foreach (var mesh in Objects.OfType<Mesh>()) mesh.colors = null;
        }

        /// <summary>Takes out of the log what `LogAssert.Expect` announced, and says whether all of that came.</summary>
        public static bool MeetExpectations()
        {
            Expected.RemoveAll(pattern => Log.Remove(Log.Find(pattern.IsMatch)));
            return Expected.Count == 0;
        }

        public static void Frames(int count = 1)
        {
            for (int frame = 0; frame < count; frame++)
            {
                Time.frameCount++;
                for (int i = 0; i < Scripts.Count; i++) Scripts[i].RunFrame();
                PlayerLoop.Run();
                MeshCollider.CheckAll();
                EndFrame();
            }
        }

        /// <summary>Runs frames until the instruction stops waiting, and gives jobs time to end.</summary>
        public static void Await(CustomYieldInstruction instruction)
        {
            for (int frame = 0; instruction.keepWaiting; frame++)
            {
                if (frame > 100) throw new TimeoutException("still waiting after 100 frames");
                RunJobs();
                Frames();
            }
        }

        public static void RunJobs() => Worker.Drain();

        public static void BeginReload() => AssemblyReloadEvents.Announce();

        /// <summary>What a reload in play mode does to scripts: fields that Unity cannot save go back to how they start.</summary>
        public static void ReloadScripts()
        {
            BeginReload();
            var scripts = Scripts.Where(script => script.IsRunning).ToArray();
            foreach (var script in scripts) script.Send("OnDisable");
            foreach (var script in Objects.OfType<MonoBehaviour>().ToArray())
            {
                var fresh = (Object)Activator.CreateInstance(script.GetType());
                All.Remove(fresh);
                foreach (var field in script.GetType().GetFields(Members))
                {
                    if (field.IsInitOnly || field.IsNotSerialized || !CanSave(field.FieldType)) field.SetValue(script, field.GetValue(fresh));
                }
            }
            foreach (var script in scripts) script.Send("OnEnable");
        }

        public static void Send(MonoBehaviour script, string message) => script.Send(message);

        public static void Send(Editor editor, string message) => editor.GetType().GetMethod(message, Members).Invoke(editor, null);

        public static void ResetAssets()
        {
            foreach (var item in Objects.ToArray()) Object.DestroyImmediate(item);
            All.Clear();
            Log.Clear();
            Drawn.Clear();
            Expected.Clear();
            Ignored.Clear();
            Profiled.Clear();
            Lines.Clear();
            UnityEngine.Profiling.Profiler.enabled = false;
            Undo.IncrementCurrentGroup();
            (HoldJobs, CookedOnMainThread, Presses, IsPressed, LitShader, AfterLateUpdate) = (false, 0, _ => true, false, "Standard", null);
        }

        /// <summary>A copy of its saved fields, outside the scene.</summary>
        internal static Object Snapshot(Object item)
        {
            var copy = (Object)Activator.CreateInstance(item.GetType());
            All.Remove(copy);
            Serialiser.Copy(item, copy, same => same);
            return copy;
        }

        internal static void CheckThread()
        {
            if (Thread.CurrentThread != mainThread) throw new InvalidOperationException("only the main thread may do this");
        }

        static void EndFrame()
        {
            for (int i = 0; i < Doomed.Count; i++) Object.DestroyImmediate(Doomed[i]);
            Doomed.Clear();
        }

        static bool CanSave(Type type)
        {
            if (type.IsArray) return CanSave(type.GetElementType());
            if (type.IsGenericType) return type.GetGenericTypeDefinition() == typeof(List<>) && CanSave(type.GetGenericArguments()[0]);
            return !typeof(Delegate).IsAssignableFrom(type) && (type.IsSerializable || type.Assembly == typeof(Engine).Assembly || typeof(Object).IsAssignableFrom(type));
        }

        static void RunMarked<T>(Assembly assembly) where T : Attribute
        {
            var methods = assembly.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic));
            foreach (var method in methods.Where(method => method.IsDefined(typeof(T)))) method.Invoke(null, null);
        }
    }
}
