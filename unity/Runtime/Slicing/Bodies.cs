using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Rigidbodies, across the names that Unity 6 changed.</summary>
    static class Bodies
    {
        const double MinMass = 1e-7;

        /// <summary>Slivers spin out of control with their true inertia.</summary>
        const double MinMomentShare = 1e-3;

        /// <summary>Gives a piece's body its mass, and the motion and the settings of the body that `origin` belongs to.</summary>
        public static void Launch(Rigidbody body, in KerfBody shape, double mass, GameObject origin, Vector3 push)
        {
            mass = Math.Max(mass, MinMass);
            body.mass = (float)mass;
            body.centerOfMass = shape.Center.ToUnity();
            var (moments, rotation) = shape.GetPrincipalAxes();
            double least = MinMomentShare * (moments.X + moments.Y + moments.Z);
            var tensor = new Double3(Math.Max(moments.X, least), Math.Max(moments.Y, least), Math.Max(moments.Z, least)) * (mass / shape.Volume);
            if (Math.Min(tensor.X, Math.Min(tensor.Y, tensor.Z)) > 1e-30)
            {
                body.inertiaTensor = tensor.ToUnity();
                body.inertiaTensorRotation = rotation.ToRotation();
            }
            else
            {
                body.ResetInertiaTensor();
            }
            Inherit(body, origin.GetComponentInParent<Rigidbody>(), body.transform.position + body.transform.rotation * shape.Center.ToUnity(), push);
        }

        /// <summary>Sets a body loose with the settings of another, and that one's motion at `center`.</summary>
        public static void Inherit(Rigidbody body, Rigidbody? from, Vector3 center, Vector3 push)
        {
            bool isMoving = from != null;
            body.isKinematic = false;
            body.constraints = isMoving ? from!.constraints : RigidbodyConstraints.None;
            body.useGravity = !isMoving || from!.useGravity;
            body.interpolation = isMoving ? from!.interpolation : RigidbodyInterpolation.None;
            body.collisionDetectionMode = isMoving ? from!.collisionDetectionMode : CollisionDetectionMode.Discrete;
            body.angularVelocity = isMoving ? from!.angularVelocity : Vector3.zero;
            var velocity = isMoving ? from!.GetPointVelocity(center) + push : push;
#if UNITY_6000_0_OR_NEWER
            body.linearVelocity = velocity;
            (body.linearDamping, body.angularDamping) = isMoving ? (from!.linearDamping, from.angularDamping) : (0, 0.05f);
#else
            body.velocity = velocity;
            (body.drag, body.angularDrag) = isMoving ? (from!.drag, from.angularDrag) : (0, 0.05f);
#endif
        }

        /// <summary>An action for any thread, which cooks the meshes for convex colliders.</summary>
        public static Action Bake(Mesh[] hulls)
        {
#if UNITY_6000_3_OR_NEWER
            var ids = Array.ConvertAll(hulls, hull => hull.GetEntityId());
#else
            var ids = Array.ConvertAll(hulls, hull => hull.GetInstanceID());
#endif
            return () => Array.ForEach(ids, id => Physics.BakeMesh(id, true));
        }
    }
}
