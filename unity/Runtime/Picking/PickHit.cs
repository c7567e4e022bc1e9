using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Where a ray met an object, in the world. It is blittable, for jobs.</summary>
    public readonly struct PickHit
    {
        public readonly Vector3 Point, Normal, SmoothNormal, Barycentrics;
        public readonly Vector2 Uv;
        public readonly float Distance;

        /// <summary>A mesh's triangle, counted through all its submeshes, and the submesh that holds it.</summary>
        public readonly int Triangle, Submesh;

        readonly ulong key;

        internal PickHit(in KerfHit hit)
        {
            Point = hit.Point.ToUnity();
            Normal = hit.Normal.ToUnity();
            SmoothNormal = hit.SmoothNormal.ToUnity();
            Barycentrics = hit.Barycentrics.ToUnity();
            Uv = new Vector2(hit.Uv.X, hit.Uv.Y);
            Distance = (float)hit.Distance;
            Triangle = hit.Triangle;
            Submesh = hit.Section;
            key = hit.User;
        }

        public bool IsHit => key != 0;

        /// <summary>For the main thread. Null after a miss, or once the object has been disabled.</summary>
        public Pickable? Target => Picker.Find(key);
    }
}
