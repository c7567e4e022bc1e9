using System;
using System.Collections.Generic;
using System.Reflection;
using StandIns;

namespace UnityEngine
{
    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Check(Owner);
        public Transform transform => gameObject.transform;

        internal override Object Named => Owner;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(gameObject.GetComponents<T>());
        }

        internal virtual void Added() { }

        internal override void Die() => Owner.Remove(this);
    }

    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get => Check(isEnabled);
            set
            {
                isEnabled = Check(value);
                (this as MonoBehaviour)?.Refresh();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool IsRunning;
        bool isAwake, hasStarted;
        Action update;

        internal override void Added() => Refresh();

        internal void Refresh()
        {
            if (IsDestroyed || !(Application.isPlaying || IsRunning || GetType().IsDefined(typeof(ExecuteAlways)))) return;
            if (!isAwake && Owner.activeInHierarchy)
            {
                isAwake = true;
                update = Find("Update");
                Engine.Scripts.Add(this);
                Send("Awake");
            }
            if (IsRunning != (enabled && Owner.activeInHierarchy)) Send((IsRunning = !IsRunning) ? "OnEnable" : "OnDisable");
        }

        internal void RunFrame()
        {
            if (!IsRunning) return;
            if (!hasStarted) Send("Start");
            hasStarted = true;
            update?.Invoke();
        }

        /// <summary>A script whose object was never active gets no OnDestroy.</summary>
        internal void Finish()
        {
            if (isAwake) Send("OnDestroy");
            Engine.Scripts.Remove(this);
        }

        internal void Send(string message) => Find(message)?.Invoke();

        internal override void Die()
        {
            enabled = false;
            Finish();
            base.Die();
        }

        Action Find(string message)
        {
            for (var type = GetType(); type != typeof(MonoBehaviour); type = type.BaseType)
            {
                if (type.GetMethod(message, Engine.Members) is MethodInfo method) return (Action)method.CreateDelegate(typeof(Action), this);
            }
            return null;
        }
    }
}
