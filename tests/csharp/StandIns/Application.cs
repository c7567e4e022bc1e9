using System;
using StandIns;

namespace UnityEngine
{
    public enum RuntimePlatform { OSXEditor, WindowsEditor, LinuxEditor }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public enum EventType { MouseDown, MouseUp, MouseMove, MouseDrag, Repaint, Layout }

    public enum FocusType { Passive }

    public enum LogType { Error, Warning }

    public class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }
        public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
        public static string streamingAssetsPath => Environment.GetEnvironmentVariable("KERF_ASSETS") ?? ".";

        public static void Quit() => quitting?.Invoke();
    }

    public class Time
    {
        public static int frameCount { get; internal set; }
        public static float deltaTime => 1 / 60f;
        public static float time => frameCount * deltaTime;
    }

    public class Debug
    {
        public static void Log(object message, Object context) => Engine.Drawn.Add(message.ToString());
        public static void LogWarning(object message) => Engine.Log.Add(message.ToString());
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogException(Exception exception, Object context) => Engine.Log.Add(exception.Message);
        public static void LogError(object message, Object context) => Engine.Log.Add(message.ToString());
    }

    public abstract class CustomYieldInstruction
    {
        public abstract bool keepWaiting { get; }
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => bytes = System.Text.Encoding.UTF8.GetBytes(text);

        public byte[] bytes { get; }
    }

    public sealed class Screen
    {
        public static int width => 800;
        public static int height => 600;
    }

    public sealed class Event
    {
        public static Event current { get; set; } = new Event { type = EventType.Repaint };
        public EventType type { get; set; }
        public Vector2 mousePosition { get; set; }
        public int button { get; set; }
        public bool alt { get; set; }
        public bool shift { get; set; }

        public void Use() => type = EventType.Layout;
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static void Label(string text, params GUILayoutOption[] options) => Engine.Drawn.Add(text);

        /// <summary>The user switches every toggle on.</summary>
        public static bool Toggle(bool value, string text, params GUILayoutOption[] options) => true;

        public static bool Button(string text, params GUILayoutOption[] options)
        {
            Engine.Drawn.Add(text);
            return Engine.Presses(text);
        }
    }

    public class GUIUtility
    {
        public static void ExitGUI() { }
        public static int GetControlID(FocusType focus) => 1;
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void DrawWireSphere(Vector3 center, float radius) => Engine.Drawn.Add($"sphere at {center}");
        public static void DrawLine(Vector3 from, Vector3 to) => Engine.Lines.Add((matrix.MultiplyPoint3x4(from), matrix.MultiplyPoint3x4(to), color));
        public static void DrawWireCube(Vector3 center, Vector3 size) => Engine.Drawn.Add($"cube at {center}");
    }
}
