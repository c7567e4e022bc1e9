using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>Copies what Unity's ragdoll wizard makes.</summary>
    static class Ragdolls
    {
        public static Collider? Copy(Collider source, GameObject target)
        {
            Collider? copy = null;
            if (source is BoxCollider box)
            {
                var twin = target.AddComponent<BoxCollider>();
                (twin.center, twin.size, copy) = (box.center, box.size, twin);
            }
            else if (source is SphereCollider sphere)
            {
                var twin = target.AddComponent<SphereCollider>();
                (twin.center, twin.radius, copy) = (sphere.center, sphere.radius, twin);
            }
            else if (source is CapsuleCollider capsule)
            {
                var twin = target.AddComponent<CapsuleCollider>();
                (twin.center, twin.radius, twin.height, twin.direction, copy) = (capsule.center, capsule.radius, capsule.height, capsule.direction, twin);
            }
            else if (source is MeshCollider { convex: true } mesh)
            {
                copy = Colliders.AddConvex(target, OwnedMeshes.Share(mesh.sharedMesh, target));
            }
            if (copy != null) Colliders.CopySettings(source, copy);
            return copy;
        }

        /// <summary>A joint of a kind that no ragdoll uses becomes a Character Joint with Unity's default limits.</summary>
        public static void Copy(Joint source, GameObject target, Rigidbody connected)
        {
            Joint joint = source switch
            {
                HingeJoint hinge => Copy(hinge, target.AddComponent<HingeJoint>()),
                ConfigurableJoint configurable => Copy(configurable, target.AddComponent<ConfigurableJoint>()),
                CharacterJoint character => Copy(character, target.AddComponent<CharacterJoint>()),
                FixedJoint => target.AddComponent<FixedJoint>(),
                _ => target.AddComponent<CharacterJoint>(),
            };
            (joint.anchor, joint.axis, joint.connectedBody, joint.enablePreprocessing) = (source.anchor, source.axis, connected, source.enablePreprocessing);
        }

        static Joint Copy(HingeJoint model, HingeJoint joint)
        {
            (joint.useLimits, joint.limits) = (model.useLimits, model.limits);
            return joint;
        }

        static Joint Copy(CharacterJoint model, CharacterJoint joint)
        {
            (joint.swingAxis, joint.enableProjection) = (model.swingAxis, model.enableProjection);
            (joint.lowTwistLimit, joint.highTwistLimit, joint.swing1Limit, joint.swing2Limit) = (model.lowTwistLimit, model.highTwistLimit, model.swing1Limit, model.swing2Limit);
            return joint;
        }

        /// <summary>Without its drives: a limb that has come off is limp.</summary>
        static Joint Copy(ConfigurableJoint model, ConfigurableJoint joint)
        {
            (joint.secondaryAxis, joint.linearLimit, joint.xMotion, joint.yMotion, joint.zMotion) = (model.secondaryAxis, model.linearLimit, model.xMotion, model.yMotion, model.zMotion);
            (joint.angularXMotion, joint.angularYMotion, joint.angularZMotion) = (model.angularXMotion, model.angularYMotion, model.angularZMotion);
            (joint.lowAngularXLimit, joint.highAngularXLimit) = (model.lowAngularXLimit, model.highAngularXLimit);
            (joint.angularYLimit, joint.angularZLimit) = (model.angularYLimit, model.angularZLimit);
            return joint;
        }
    }
}
