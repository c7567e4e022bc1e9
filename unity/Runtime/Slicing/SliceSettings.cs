using System;
using UnityEngine;

namespace Kerf.Unity
{
    /// <summary>What becomes of an object once it has been cut.</summary>
    public enum OriginalFate
    {
        Deactivate,
        Destroy,
        Keep,
    }

    /// <summary>How to cut, and what the pieces are like.</summary>
    [Serializable]
    public sealed class SliceSettings
    {
        [Tooltip("Closes the cut with new faces.")]
        public bool cap = true;

        [Tooltip("The material of the cut's faces. Without one they get the object's first.")]
        public Material? capMaterial;

        [Tooltip("Texture repeats a metre on the cut's faces."), Min(1e-6f)]
        public float capUvScale = 1;

        [Tooltip("Caps sheets too, such as a cape. Solids are capped without it, open or not.")]
        public bool capOpenLoops;

        [Tooltip("None: each side is one piece. Touching: parts that touch stay together. Connected: only parts that share vertices do.")]
        public KerfIslands islands = KerfIslands.Touching;

        [Tooltip("The sides of the plane that get pieces.")]
        public KerfSide keep = KerfSide.Both;

        [Tooltip("Smaller pieces vanish. In cubic metres."), Min(0)]
        public float minVolume;

        [Tooltip("Removes cut points that add nothing to the shape, so that debris stays small.")]
        public bool lean = true;

        [Tooltip("Closes cracks up to this fraction of the mesh's size when the mesh is first read."), Range(0, 0.01f)]
        public float weldTolerance;

        [Tooltip("Gives pieces convex Mesh Colliders, cut from the object's colliders or from a hull around its mesh.")]
        public bool colliders = true;

        [Tooltip("Moves the faces of the pieces' colliders in by this many metres, so that they start apart."), Min(0)]
        public float hullInset;

        [Tooltip("Gives pieces Rigidbodies.")]
        public bool rigidbodies = true;

        [Tooltip("In kg a cubic metre. An object that has a Rigidbody shares out its mass instead."), Min(1e-3f)]
        public float density = 500;

        [Tooltip("How fast pieces move apart, in metres a second."), Min(0)]
        public float separationSpeed;

        [Tooltip("What becomes of the object. Unless it is kept, its children go to the nearest piece, and a piece returns to the pool.")]
        public OriginalFate original = OriginalFate.Deactivate;

        [Tooltip("Pieces count against Debris.Limit, over which the oldest vanish.")]
        public bool debris = true;

        [Tooltip("The seconds until a piece of debris starts to shrink away. Zero is never."), Min(0)]
        public float lifetime;

        [Tooltip("The seconds that shrinking away takes."), Min(0)]
        public float shrinkTime = 1;

        [Tooltip("A prefab without a mesh, of which each piece is an instance. It gives pieces their scripts, sounds and effects.")]
        public GameObject? template;

        [Tooltip("Reports the lines along which the surface was cut, for sparks and decals.")]
        public bool loops;

        public SliceSettings Clone() => (SliceSettings)MemberwiseClone();

        internal KerfSliceDesc ToDesc(int capNumber)
        {
            var desc = KerfSliceDesc.Default;
            desc.CapMode = cap ? KerfCapMode.Material : KerfCapMode.None;
            desc.CapMaterial = capNumber;
            desc.CapUvScale = new Float2(capUvScale, capUvScale);
            desc.CapOpenLoops = capOpenLoops;
            desc.Islands = islands;
            // The inspector's "Everything" sets all bits.
            desc.Keep = keep & KerfSide.Both;
            desc.MinVolume = minVolume;
            desc.Lean = lean;
            desc.HullCaps = MeshTransfer.ColliderCaps;
            desc.HullInset = hullInset;
            return desc;
        }
    }
}
