using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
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
        internal static int Blocks;

        static Thread mainThread;
        static Assembly runtime;

        public static List<string> Log { get; } = new List<string>();

        /// <summary>What gizmos and inspectors have drawn.</summary>
        public static List<string> Drawn { get; } = new List<string>();

        public static IEnumerable<Object> Objects => All.Where(item => item != null);

        /// <summary>Native arrays and mesh data that were not disposed.</summary>
        public static int LiveBlocks => Blocks;

        /// <summary>While set, a job runs only when it is waited for.</summary>
        public static bool HoldJobs { set => Worker.Hold(value); }

        /// <summary>Garbage made so far by the main thread and by jobs.</summary>
        public static long Garbage => GC.GetAllocatedBytesForCurrentThread() + Worker.Garbage;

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

        public static void Frames(int count = 1)
        {
            for (int frame = 0; frame < count; frame++)
            {
                Time.frameCount++;
                for (int i = 0; i < Scripts.Count; i++) Scripts[i].RunFrame();
                PlayerLoop.Run();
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

        public static void ResetAssets()
        {
            foreach (var item in Objects.ToArray()) Object.DestroyImmediate(item);
            All.Clear();
            Log.Clear();
            Drawn.Clear();
            (HoldJobs, CookedOnMainThread) = (false, 0);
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
