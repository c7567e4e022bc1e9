using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>A hit on a `Breakable`.</summary>
    readonly struct Blow
    {
        public readonly Vector3 Point;
        public readonly float Radius;

        /// <summary>The velocity that it adds to what it knocks loose, in the world.</summary>
        public readonly Vector3 Push;

        /// <summary>What it loads a structure with, in N·s.</summary>
        public readonly Vector3 Impulse;

        public Blow(Vector3 point, float radius, Vector3 push, Vector3 impulse) => (Point, Radius, Push, Impulse) = (point, radius, push, impulse);

        /// <summary>In another space. A hit that waits is kept in its object's, which may move meanwhile.</summary>
        public Blow Under(Matrix4x4 matrix) => new Blow(matrix.MultiplyPoint3x4(Point), Radius, Push, matrix.MultiplyVector(Impulse));
    }
}
