using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cube }

    public sealed class GameObject : Object
    {
        readonly List<Component> components = new List<Component>();
        readonly Transform place;

        public GameObject() : this("New Game Object") { }

        public GameObject(string name) => (this.name, place) = (name, AddComponent<Transform>());

        public Transform transform => Check(place);
        public int layer { get; set; }
        public string tag { get; set; } = "Untagged";
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => Check(activeSelf) && (place.parent == null || place.parent.Owner.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type) => Primitives.Create(type);

        public void SetActive(bool value)
        {
            activeSelf = Check(value);
            RefreshScripts();
        }

        public T AddComponent<T>() where T : Component
        {
            if (typeof(T).IsDefined(typeof(DisallowMultipleComponent), true) && TryGetComponent(out T _)) throw new InvalidOperationException($"a second {typeof(T)}");
            var component = Activator.CreateInstance<T>();
            component.Owner = Check(this);
            components.Add(component);
            component.Added();
            return component;
        }

        public bool TryGetComponent<T>(out T component)
        {
            foreach (var candidate in Check(components))
            {
                if (candidate is not T found) continue;
                component = found;
                return true;
            }
            component = default;
            return false;
        }

        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;

        public T[] GetComponents<T>() => Check(components).OfType<T>().ToArray();

        public T GetComponentInParent<T>() => activeInHierarchy && TryGetComponent(out T found) ? found : place.parent == null ? default : place.parent.Owner.GetComponentInParent<T>();

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            GetComponents<T>().Concat(place.Children.Where(child => includeInactive || child.Owner.activeSelf).SelectMany(child => child.Owner.GetComponentsInChildren<T>(includeInactive))).ToArray();

        internal void Remove(Component component) => components.Remove(component);

        internal void RefreshScripts()
        {
            foreach (var script in GetComponentsInChildren<MonoBehaviour>(true)) script.Refresh();
        }

        internal override void Die()
        {
            SetActive(false);
            foreach (var script in GetComponents<MonoBehaviour>()) script.Finish();
            foreach (var child in place.Children.ToArray()) DestroyImmediate(child.Owner);
            place.SetParent(null, false);
            foreach (var component in components) component.IsDestroyed = true;
        }
    }
}
