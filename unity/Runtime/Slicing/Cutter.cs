using System.Collections.Generic;
using UnityEngine;

namespace Kerf.Unity
{
    public enum CutKind
    {
        /// <summary>All of it goes to pieces. If it is anchored they hold together, and each hit knocks some out.</summary>
        Fracture,

        /// <summary>Shards break out around the hit, and the rest stays in one.</summary>
        LocalFracture,

        /// <summary>It is cut in two.</summary>
        Slice,

        /// <summary>A tool's shape is taken out.</summary>
        Carve,
    }

    /// <summary>One cut as it was asked for, which can be made on any thread.</summary>
    sealed class Cutter
    {
        public readonly CutKind Kind;
        public readonly Run Cut;

        /// <summary>The stroke that a cut ends, and its path.</summary>
        public Stroke? Stroke;
        public KerfBlade? Blade;

        /// <summary>Pieces to take in place of cutting, if they fit the object.</summary>
        public BakedPieces? Baked;

        /// <summary>The hit that caused it, and those that came while it was under way, in the object's space.</summary>
        public readonly List<Blow> Blows = new List<Blow>();

        public Cutter(CutKind kind, Run cut) => (Kind, Cut) = (kind, cut);

        /// <summary>Null if there is nothing to cut with. `place` is where the object stood when the cut was asked for.</summary>
        public delegate KerfCut? Run(KerfCompound compound, KerfSliceDesc desc, KerfTransform place, KerfPose? pose);

        public static Cutter Of(Plane plane)
        {
            float size = plane.normal.sqrMagnitude;
            if (!(size > 0) || !float.IsFinite(size + plane.distance)) Problems.Throw("The plane's normal is zero, or it is not finite. Give it a direction.");
            return new Cutter(CutKind.Slice, (compound, desc, place, pose) =>
            {
                desc.Plane = plane.ToKerf();
                return compound.Slice(desc, place, pose);
            });
        }

        public static Cutter Of(Stroke stroke)
        {
            var blade = stroke.Swept;
            return new Cutter(CutKind.Slice, (compound, desc, place, pose) => blade == null ? null : compound.Slice(desc, place, pose, blade)) { Stroke = stroke, Blade = blade };
        }

        public static Cutter Of(KerfTool tool, Matrix4x4 placement)
        {
            if (tool == KerfTool.Hull) Problems.Throw("The tool is a hull, which only the binding can give. Choose a box, a cylinder, a cone or a sphere.");
            if (Problems.OfScale(placement) != null) Problems.Throw("The tool has no volume, or is not finite. Give it a size along every axis.");
            var carve = KerfCarveDesc.Default;
            (carve.Tool, carve.Placement) = (tool, placement.ToKerf());
            return new Cutter(CutKind.Carve, (compound, desc, place, pose) => compound.Carve(carve, null, desc, place, pose));
        }
    }
}
