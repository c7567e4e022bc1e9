namespace Kerf
{
    /// <summary>One mesh of a compound.</summary>
    public struct KerfPart
    {
        public KerfMesh Mesh;

        /// <summary>The joint that all of it rides, if it is an attachment.</summary>
        public int? Joint;

        /// <summary>From the mesh's space to the compound's, in the bind pose; null for the identity.</summary>
        public KerfTransform? Transform;

        /// <summary>The compound's joint for each of the mesh's; null if they are the same.</summary>
        public int[]? JointMap;

        public KerfPart(KerfMesh mesh, int? joint = null) => (Mesh, Joint, Transform, JointMap) = (mesh, joint, null, null);
    }

    /// <summary>One collider of a compound, in the compound's space and the bind pose.</summary>
    public struct KerfPartCollider
    {
        public KerfHull? Hull;

        /// <summary>Its shape if there is no hull.</summary>
        public KerfPrimitive Primitive;

        /// <summary>The joint that it rides, if any.</summary>
        public int? Joint;

        public KerfPartCollider(KerfHull hull, int? joint = null) => (Hull, Primitive, Joint) = (hull, default, joint);

        public KerfPartCollider(KerfPrimitive primitive, int? joint = null) => (Hull, Primitive, Joint) = (null, primitive, joint);
    }
}
