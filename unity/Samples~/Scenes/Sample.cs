using UnityEngine;
using UnityEngine.Rendering;

namespace Kerf.Unity.Samples
{
    /// <summary>Put any sample on an empty object in an empty scene, and press Play.</summary>
    public abstract class Sample : MonoBehaviour
    {
        public Camera View { get; private set; }

        protected abstract string Hint { get; }

        /// <summary>`point` is in pixels from the bottom left.</summary>
        public virtual void Press(Vector2 point) { }

        public virtual void DragTo(Vector2 point) { }

        public virtual void Release(Vector2 point) { }

        protected static Material Paint(Color color)
        {
            bool isBuiltIn = GraphicsSettings.currentRenderPipeline == null;
            return new Material(Shader.Find(isBuiltIn ? "Standard" : "Universal Render Pipeline/Lit")) { color = color };
        }

        protected static GameObject Shape(PrimitiveType type, Vector3 position, Vector3 scale, Color color)
        {
            var shape = GameObject.CreatePrimitive(type);
            shape.transform.position = position;
            shape.transform.localScale = scale;
            shape.GetComponent<Renderer>().sharedMaterial = Paint(color);
            return shape;
        }

        protected static GameObject Floor() => Shape(PrimitiveType.Cube, new Vector3(0, -0.5f, 0), new Vector3(20, 1, 20), Color.gray);

        protected void Look(Vector3 from, Vector3 at)
        {
            View = Camera.main != null ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            View.transform.SetPositionAndRotation(from, Quaternion.LookRotation(at - from));
            var sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.transform.rotation = Quaternion.LookRotation(new Vector3(-0.4f, -1, 0.6f));
        }

        // IMGUI's events arrive with either input system.
        void OnGUI()
        {
            GUILayout.Label(Hint);
            var now = Event.current;
            var point = new Vector2(now.mousePosition.x, Screen.height - now.mousePosition.y);
            if (now.type == EventType.MouseDown) Press(point);
            else if (now.type == EventType.MouseDrag) DragTo(point);
            else if (now.type == EventType.MouseUp) Release(point);
        }
    }
}
