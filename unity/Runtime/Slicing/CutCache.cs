using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Keeps a root's native form between cuts.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("")]
    sealed class CutCache : MonoBehaviour
    {
        public static readonly HashSet<CutCache> Enabled = new HashSet<CutCache>();

        public CutSource? Source { get; private set; }

        /// <summary>Null unless it was read, and has not changed since. Without `isCharacter`, either kind serves.</summary>
        public static CutSource? Find(GameObject root, bool? isCharacter) =>
            root.TryGetComponent(out CutCache cache) && cache.Source is { } kept && (isCharacter ?? kept.IsCharacter) == kept.IsCharacter && kept.IsCurrentFor(root)
                ? kept
                : null;

        /// <summary>Takes over `source`, and frees the one before.</summary>
        public static void Keep(GameObject root, CutSource? source)
        {
            if (!root.TryGetComponent(out CutCache cache))
            {
                if (source == null) return;
                (cache = root.AddComponent<CutCache>()).hideFlags = HideFlags.HideInInspector | HideFlags.DontSaveInEditor;
            }
            if (cache.Source != source) cache.OnDestroy();
            cache.Source = source;
        }

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);

        void OnDestroy()
        {
            Source?.Compound.Dispose();
            Source = null;
        }
    }
}
