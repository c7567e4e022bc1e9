using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Which of an object's components gives its shape.</summary>
    public enum PickSource
    {
        /// <summary>The first of: a Heightfield, a Terrain, a skinned mesh, a mesh, a collider.</summary>
        Automatic,
        Collider,
    }

    /// <summary>Lets `Picker` find this object, on its layer.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Kerf/Pickable")]
    public sealed class Pickable : MonoBehaviour
    {
        [Tooltip("Automatic takes a Heightfield, a Terrain, the mesh or a collider, whichever is found first.")]
        public PickSource source;

        [Tooltip("Follows changes of transform, layer, mesh and pose once a frame. Switch it off for scenery, and call Refresh after a change.")]
        public bool moves = true;

        [NonSerialized] internal ulong Key;

        PickShape? shape;
        KerfScene? scene;
        KerfInstance instance;
        [NonSerialized] PickSource shapeSource;
        [NonSerialized] Matrix4x4 matrix;
        [NonSerialized] int layer;
        [NonSerialized] bool hasFailed, isFlat;

        bool IsFlat => Problems.OfScale(transform.localToWorldMatrix) != null;

        /// <summary>Reads the object again before the next query. Call it after changing the contents of its mesh.</summary>
        public void Refresh()
        {
            if (Key == 0) return;
            Picker.FinishJobs();
            shape?.Invalidate();
            Leave();
            Picker.Request(this);
        }

        /// <summary>Brings its instance up to date. A failure is logged, and leaves it out until it is refreshed or has a size again.</summary>
        internal void Sync(KerfScene current)
        {
            if (hasFailed && (!isFlat || IsFlat)) return;
            try
            {
                if (shape != null && (scene != current || source != shapeSource || !shape.IsCurrent)) Leave();
                if (shape == null) Enter(current);
                else Follow(current, shape);
                shape!.Update();
                hasFailed = false;
            }
            catch (KerfException failure)
            {
                Leave();
                Problems.Log(failure, this);
                (hasFailed, isFlat) = (true, IsFlat);
            }
        }

        internal void Retry() => hasFailed = false;

        void Enter(KerfScene current)
        {
            (shape, shapeSource) = (PickShape.For(gameObject, source), source);
            (matrix, layer) = (shape.Matrix, gameObject.layer);
            Problems.Throw(Problems.OfScale(matrix), this);
            instance = current.Add(shape.Native.At(matrix.ToKerf()), 1u << layer, Key);
            scene = current;
        }

        void Follow(KerfScene current, PickShape followed)
        {
            var now = followed.Matrix;
            if (!now.Equals(matrix))
            {
                Problems.Throw(Problems.OfScale(matrix = now), this);
                current.SetTransform(instance, now.ToKerf());
            }
            if (layer != gameObject.layer) current.SetLayers(instance, 1u << (layer = gameObject.layer));
        }

        void Leave()
        {
            Picker.FinishJobs();
            if (scene != null && !scene.IsDisposed) scene.Remove(instance);
            shape?.Release();
            (scene, shape) = (null, null);
        }

        void OnEnable() => Picker.Add(this);

        void OnDisable()
        {
            Leave();
            Picker.Remove(this);
        }
    }
}
