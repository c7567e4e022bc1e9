using System;
using Kerf.Native;
using static Kerf.Native.KerfNative;

namespace Kerf
{
    public sealed unsafe partial class KerfCloth
    {
        /// <summary>Makes a garment a cloth that holds on a skinned body. Pose and step the cloth, and draw the detail.
        /// Whatever is given besides the two meshes is used as it is.</summary>
        public static (KerfCloth Cloth, KerfClothDetail Detail) Dress(
            KerfContext context, KerfMesh garment, KerfMesh body, KerfDressDesc? desc = null, KerfClothMaterial? material = null,
            KerfClothSettings? settings = null, KerfMesh? proxy = null, ReadOnlySpan<KerfBoneCapsule> capsules = default,
            KerfStream maxDistances = default, KerfStream backstops = default)
        {
            var (full, givenMaterial, givenSettings) = (desc ?? KerfDressDesc.Default, material.GetValueOrDefault(), settings.GetValueOrDefault());
            (full.garment, full.body, full.proxy) = (NotNull(garment, nameof(garment)).Raw, NotNull(body, nameof(body)).Raw, proxy?.Raw ?? default);
            full.material = material.HasValue ? (RawClothMaterial*)&givenMaterial : null;
            full.settings = settings.HasValue ? (RawClothSettings*)&givenSettings : null;
            RawCloth cloth;
            RawClothDetail detail;
            fixed (KerfBoneCapsule* firstCapsule = capsules)
            fixed (byte* firstDistance = maxDistances, firstBackstop = backstops)
            {
                full.capsules = (RawBoneCapsule*)firstCapsule;
                (full.capsule_count, full.max_distances, full.backstops) = ((uint)capsules.Length, maxDistances.Raw(firstDistance), backstops.Raw(firstBackstop));
                NotNull(context, nameof(context)).Check(kerf_cloth_dress(context.Raw, (RawDressDesc*)&full, &cloth, &detail), (garment, body, proxy));
            }
            return (new KerfCloth(context, cloth), new KerfClothDetail(context, detail));
        }

        /// <summary>What `KerfClothDetail.SaveDressed` gave these bytes of.</summary>
        public static (KerfCloth Cloth, KerfClothDetail Detail) RestoreDressed(KerfContext context, ReadOnlySpan<byte> bytes)
        {
            RawCloth cloth;
            RawClothDetail detail;
            fixed (byte* first = bytes)
                NotNull(context, nameof(context)).Check(kerf_cloth_restore_dressed(context.Raw, first, (ulong)bytes.Length, &cloth, &detail));
            return (new KerfCloth(context, cloth), new KerfClothDetail(context, detail));
        }

        /// <summary>Each cloth stays outside those before it. A group of one is none.</summary>
        public static void SetGroup(ReadOnlySpan<KerfCloth> cloths)
        {
            KerfLibrary.Require();
            using var handles = new Handles<KerfCloth>(cloths, nameof(cloths));
            fixed (ulong* first = handles) KerfException.Check(kerf_cloth_set_group((RawCloth*)first, handles.Count));
        }

        /// <summary>Shows it between its skin, at 0, and its simulation, at 1; and multiplies its max distances.</summary>
        public void SetBlend(float weight, float maxDistanceScale = 1) => Check(kerf_cloth_set_blend(Raw, weight, maxDistanceScale));

        /// <summary>Chooses the level of detail for a viewer so many metres away, or culls it.</summary>
        public void SetView(float distance, bool isVisible = true) => Check(kerf_cloth_set_view(Raw, distance, isVisible ? 1u : 0u));

        /// <summary>Pins the particles inside a collider to its transform.</summary>
        public void Attach(KerfCollider volume) => Check(kerf_cloth_attach(Raw, NotNull(volume, nameof(volume)).Raw, null, 0), volume);

        /// <summary>Pins these particles to a collider's transform.</summary>
        public void Attach(KerfCollider holder, ReadOnlySpan<int> particles)
        {
            if (particles.IsEmpty) return;
            fixed (int* first = particles)
                Check(kerf_cloth_attach(Raw, NotNull(holder, nameof(holder)).Raw, (uint*)first, (uint)particles.Length), holder);
        }
    }

    public sealed unsafe partial class KerfMesh
    {
        /// <summary>One even sheet of at most so many vertices, with this garment's borders.</summary>
        public KerfMesh CreateProxy(int particleCount)
        {
            RawMesh proxy;
            Check(kerf_mesh_create_proxy(Raw, (uint)particleCount, &proxy));
            return new KerfMesh(Context, proxy);
        }

        /// <summary>A copy of this garment with joints and weights from a body.</summary>
        public KerfMesh TransferWeights(KerfMesh body, Float3 up)
        {
            RawMesh skinned;
            Check(kerf_mesh_transfer_weights(Raw, NotNull(body, nameof(body)).Raw, (float*)&up, &skinned), body);
            return new KerfMesh(Context, skinned);
        }

        /// <summary>Writes a max distance and a backstop for each vertex of this garment.</summary>
        public void FindHolds(KerfMesh body, Float3 up, Span<Float2> limits)
        {
            fixed (Float2* first = limits)
            {
                var raw = new RawBuffer { data = first, capacity = (uint)limits.Length, format = (uint)KerfFormat.F32, components = 2 };
                Check(kerf_mesh_find_holds(Raw, NotNull(body, nameof(body)).Raw, (float*)&up, &raw), body);
            }
        }

        /// <summary>Tapered capsules for the bones of this body.</summary>
        public KerfBoneCapsule[] FitCapsules()
        {
            var (all, count) = (new KerfBoneCapsule[KERF_MAX_FITTED_CAPSULES], 0u);
            fixed (KerfBoneCapsule* first = all) Check(kerf_mesh_fit_capsules(Raw, (RawBoneCapsule*)first, (uint)all.Length, 0, &count));
            return all.AsSpan(0, (int)count).ToArray();
        }
    }
}
