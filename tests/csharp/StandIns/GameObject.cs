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
            if (Rules<T>.IsSingle && TryGetComponent(out T _)) throw new InvalidOperationException($"a second {typeof(T)}");
            if (Rules<T>.Required is { } required && !components.Exists(required.IsInstanceOfType)) Attach(required).Added();
            var component = Attach(typeof(T));
            component.Added();
            return (T)component;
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

        public T GetComponentInChildren<T>()
        {
            if (TryGetComponent(out T found)) return found;
            foreach (var child in place.Children)
            {
                if (child.Owner.activeSelf && child.Owner.GetComponentInChildren<T>() is { } below) return below;
            }
            return default;
        }

        public T[] GetComponentsInParent<T>(bool includeInactive) => GetComponents<T>().Concat(place.parent?.Owner.GetComponentsInParent<T>(includeInactive) ?? new T[0]).ToArray();

        public T GetComponentInParent<T>() => activeInHierarchy && TryGetComponent(out T found) ? found : place.parent == null ? default : place.parent.Owner.GetComponentInParent<T>();

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public T[] GetComponentsInChildren<T>(bool includeInactive) => Gather(new List<T>(), includeInactive).ToArray();

        internal void GetComponentsInChildren<T>(List<T> results)
        {
            results.Clear();
            Gather(results, false);
        }

        internal void GetComponents<T>(List<T> results)
        {
            results.Clear();
            AddOwn(results);
        }

        internal Component Attach(Type type)
        {
            var component = (Component)Activator.CreateInstance(type);
            component.Owner = Check(this);
            components.Add(component);
            return component;
        }

        internal void Remove(Component component) => components.Remove(component);

        internal void RefreshScripts()
        {
            if (components.Count == 1 && place.Children.Count == 0) return;
            foreach (var component in Gather(new List<Component>(), true))
            {
                (component as Joint)?.Refresh();
                (component as MonoBehaviour)?.Refresh();
            }
        }

        /// <summary>Those below it hear of a new parent too.</summary>
        internal void AnnounceParent()
        {
            if (!activeInHierarchy || (components.Count == 1 && place.Children.Count == 0)) return;
            foreach (var script in Gather(new List<MonoBehaviour>(), false))
            {
                if (script.IsRunning) script.Send("OnTransformParentChanged");
            }
        }

        internal override void Die()
        {
            SetActive(false);
            foreach (var script in GetComponents<MonoBehaviour>()) script.Finish();
            foreach (var child in place.Children.ToArray()) DestroyImmediate(child.Owner);
            place.SetParent(null, false);
            foreach (var component in components) component.IsDestroyed = true;
        }

        void AddOwn<T>(List<T> results)
        {
            foreach (var component in Check(components))
            {
                if (component is T found) results.Add(found);
            }
        }

        List<T> Gather<T>(List<T> results, bool includeInactive)
        {
            AddOwn(results);
            foreach (var child in place.Children)
            {
                if (includeInactive || child.Owner.activeSelf) child.Owner.Gather(results, includeInactive);
            }
            return results;
        }

        static class Rules<T>
        {
            public static readonly bool IsSingle = typeof(T).IsDefined(typeof(DisallowMultipleComponent), true);
            public static readonly Type Required = typeof(T).GetCustomAttributes(true).OfType<RequireComponent>().FirstOrDefault()?.Required;
        }
    }
}
