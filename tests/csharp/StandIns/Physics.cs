using System;
using System.Collections.Generic;
using StandIns;

namespace UnityEngine
{
    public enum RigidbodyConstraints { None, FreezePositionZ = 8, FreezeRotation = 112 }

    public enum RigidbodyInterpolation { None, Interpolate }

    public enum CollisionDetectionMode { Discrete, Continuous }

#if UNITY_6000_0_OR_NEWER
    public class PhysicsMaterial : Object { }
#else
    public class PhysicMaterial : Object { }
#endif

    public class Physics
    {
        public static Vector3 gravity => new Vector3(0, -9.81f, 0);

        public static bool GetIgnoreCollision(Collider collider1, Collider collider2) => Engine.Ignored.Contains((collider1, collider2)) || Engine.Ignored.Contains((collider2, collider1));

        public static void IgnoreCollision(Collider collider1, Collider collider2)
        {
            if (collider1.gameObject.activeInHierarchy && collider2.gameObject.activeInHierarchy) Engine.Ignored.Add((collider1, collider2));
            else Engine.Log.Add("both colliders need to be activated when calling IgnoreCollision");
        }

#if UNITY_6000_3_OR_NEWER
        public static void BakeMesh(EntityId meshEntityId, bool convex) => ((Mesh)meshEntityId.Target).IsBaked = convex;
#else
        public static void BakeMesh(int meshID, bool convex) => ((Mesh)Engine.All[meshID]).IsBaked = convex;
#endif
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
#if UNITY_2022_3_OR_NEWER
        public LayerMask includeLayers { get; set; }
        public LayerMask excludeLayers { get; set; }
        public int layerOverridePriority { get; set; }
#endif
#if UNITY_6000_0_OR_NEWER
        public PhysicsMaterial sharedMaterial { get; set; }
#else
        public PhysicMaterial sharedMaterial { get; set; }
#endif
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public Vector3 velocity { get; private set; }

        public void Move(Vector3 motion) => (transform.position, velocity) = (transform.position + motion, motion / Time.deltaTime);
    }

    public struct ContactPoint
    {
        internal ContactPoint(Collider own, Vector3 point, Vector3 normal) => (thisCollider, this.point, this.normal) = (own, point, normal);

        public Collider thisCollider { get; }

        public Vector3 point { get; }
        public Vector3 normal { get; }
    }

    public class Collision
    {
        readonly ContactPoint contact;

        internal Collision(Collider other, ContactPoint contact, Vector3 velocity, Vector3 impulse) => (collider, this.contact, relativeVelocity, this.impulse) = (other, contact, velocity, impulse);

        public Collider collider { get; }
        public Vector3 relativeVelocity { get; }
        public Vector3 impulse { get; }
        public int contactCount => 1;

        public ContactPoint GetContact(int index) => contact;
    }

    public class MeshCollider : Collider
    {
        static readonly List<MeshCollider> concave = new List<MeshCollider>();

        Mesh mesh;

        public bool convex { get; set; }

        public Mesh sharedMesh
        {
            get => mesh;
            set
            {
                if ((mesh = value) == null) return;
                int triangles = mesh.Store.Parts[0].indexCount / 3;
                if (convex && triangles > 255) Engine.Log.Add($"a convex collider of {triangles} triangles");
                if (mesh.Store.Indices.Length == 0) Engine.Log.Add("a collider without triangles");
                if (!convex) concave.Add(this);
                if (IsRefused) Engine.Log.Add("a concave collider on a body");
                if (!mesh.IsBaked) Engine.CookedOnMainThread++;
            }
        }

        bool IsRefused => !convex && enabled && mesh != null && Owner.activeInHierarchy && GetComponentInParent<Rigidbody>() is { isKinematic: false };

        /// <summary>For those that have come under a body that moves.</summary>
        internal static void CheckAll()
        {
            concave.RemoveAll(collider => collider == null);
            if (concave.RemoveAll(collider => collider.IsRefused) > 0) Engine.Log.Add("a concave collider under a body");
        }

        internal override void Added() => sharedMesh = TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;
    }

    public sealed class EdgeCollider2D : Behaviour
    {
        public Vector2[] points { get; set; }
    }

    public struct SoftJointLimit
    {
        public float limit { get; set; }
    }

    public class Joint : Component
    {
        public Rigidbody connectedBody { get; set; }
        public Vector3 anchor { get; set; }
        public Vector3 axis { get; set; }
        public bool enablePreprocessing { get; set; }

        /// <summary>How it lay against its connected body when it woke. Limits count from there.</summary>
        [NonSerialized] internal Quaternion? Rest;

        internal void Refresh() =>
            Rest = !Owner.activeInHierarchy || connectedBody == null ? null : Rest ?? Quaternion.Inverse(connectedBody.transform.rotation) * transform.rotation;
    }

    public class FixedJoint : Joint { }

    public struct JointLimits
    {
        public float min { get; set; }
    }

    public class HingeJoint : Joint
    {
        public bool useLimits { get; set; }
        public JointLimits limits { get; set; }
    }

    public enum ConfigurableJointMotion { Locked, Limited, Free }

    public class ConfigurableJoint : Joint
    {
        public Vector3 secondaryAxis { get; set; }
        public ConfigurableJointMotion xMotion { get; set; } = ConfigurableJointMotion.Free;
        public ConfigurableJointMotion yMotion { get; set; } = ConfigurableJointMotion.Free;
        public ConfigurableJointMotion zMotion { get; set; } = ConfigurableJointMotion.Free;
        public ConfigurableJointMotion angularXMotion { get; set; } = ConfigurableJointMotion.Free;
        public ConfigurableJointMotion angularYMotion { get; set; } = ConfigurableJointMotion.Free;
        public ConfigurableJointMotion angularZMotion { get; set; } = ConfigurableJointMotion.Free;
        public SoftJointLimit linearLimit { get; set; }
        public SoftJointLimit lowAngularXLimit { get; set; }
        public SoftJointLimit highAngularXLimit { get; set; }
        public SoftJointLimit angularYLimit { get; set; }
        public SoftJointLimit angularZLimit { get; set; }
    }

    public class CharacterJoint : Joint
    {
        public Vector3 swingAxis { get; set; }
        public bool enableProjection { get; set; }
        public SoftJointLimit lowTwistLimit { get; set; }
        public SoftJointLimit highTwistLimit { get; set; }
        public SoftJointLimit swing1Limit { get; set; }
        public SoftJointLimit swing2Limit { get; set; }
    }

    public enum ForceMode { Force, Impulse }

    public class Rigidbody : Component
    {
        Vector3 motion, moments = Vector3.one;

        public float mass { get; set; } = 1;
        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
        public float maxDepenetrationVelocity { get; set; } = 10;
#if UNITY_2022_3_OR_NEWER
        public LayerMask includeLayers { get; set; }
        public LayerMask excludeLayers { get; set; }
#endif
        public RigidbodyConstraints constraints { get; set; }
        public RigidbodyInterpolation interpolation { get; set; }
        public CollisionDetectionMode collisionDetectionMode { get; set; }
        public Vector3 angularVelocity { get; set; }
        public Vector3 centerOfMass { get; set; }
        public Vector3 worldCenterOfMass => transform.position + transform.rotation * centerOfMass;
        public Quaternion inertiaTensorRotation { get; set; } = Quaternion.identity;

        public void AddForce(Vector3 force, ForceMode mode) => throw new NotSupportedException("the stand-ins have no physics");

        public Vector3 inertiaTensor
        {
            get => moments;
            set => moments = value.x > 0 && value.y > 0 && value.z > 0 ? value : throw new ArgumentException($"an inertia of {value}");
        }

#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => motion; set => Move(value); }
        public float linearDamping { get; set; }
        public float angularDamping { get; set; }
#else
        public Vector3 velocity { get => motion; set => Move(value); }
        public float drag { get; set; }
        public float angularDrag { get; set; }
#endif

        public void ResetInertiaTensor() => moments = Vector3.one;

        public Vector3 GetPointVelocity(Vector3 worldPoint) => motion + Vector3.Cross(angularVelocity, worldPoint - worldCenterOfMass);

        /// <summary>An inactive body keeps no velocity.</summary>
        void Move(Vector3 value) => motion = isKinematic ? throw new InvalidOperationException("a kinematic body takes no velocity") : Owner.activeInHierarchy ? value : default;
    }
}
