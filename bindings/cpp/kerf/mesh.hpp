// Triangle meshes.
#ifndef KERF_MESH_HPP
#define KERF_MESH_HPP

#include "geometry.hpp"
#include "owner.hpp"
#include "pose.hpp"
#include "vertex_layout.hpp"

namespace kerf {

class Cut;
struct Decomposition;

struct MeshDesc : KerfMeshDesc {
    MeshDesc() noexcept : KerfMeshDesc{} { kerf_mesh_desc_init(this, sizeof *this); }

    void set_streams(Kept<Span<const KerfVertexStream>> given) noexcept {
        streams = given.data();
        stream_count = given.size();
    }
    void set_sections(Strided<const KerfSection> given) noexcept {
        sections = given.data();
        section_count = given.size();
        section_stride = given.stride();
    }
    /// One for each section.
    void set_section_kinds(Kept<Span<const KerfSectionKind>> given) noexcept {
        section_kinds = given.data();
    }
};

class Mesh : public Owner<KerfMesh, kerf_mesh_destroy>, public VertexSource<Mesh> {
public:
    using Owner::Owner;

    static Result<Mesh> create(KerfContext context, const KerfMeshDesc &desc) {
        return detail::create<Mesh>(kerf_mesh_create, context, &desc);
    }

    /// From the host's own vertices. `desc` gives all but the streams and the indices.
    template <class Vertex>
    static Result<Mesh> create(KerfContext context, const VertexLayout<Vertex> &layout,
                               detail::Exactly<Span<const Vertex>> corners, const Stream &triangles,
                               MeshDesc desc = {}) {
        desc.indices = triangles;
        return layout.with_streams(corners, [&](Span<const KerfVertexStream> streams) {
            desc.set_streams(streams);
            return create(context, desc);
        });
    }

    Result<Mesh> create_posed(const KerfPoseDesc &pose) const {
        return detail::create<Mesh>(kerf_mesh_create_posed, handle(), &pose);
    }

    Result<KerfMeshInfo> info() const {
        return detail::get_sized<KerfMeshInfo>(kerf_mesh_get_info, handle());
    }
    Result<KerfTopologyInfo> topology() const {
        return detail::get_sized<KerfTopologyInfo>(kerf_mesh_get_topology, handle());
    }
    Result<KerfSolidityInfo> solidity() const {
        return detail::get_sized<KerfSolidityInfo>(kerf_mesh_get_solidity, handle());
    }
    Result<KerfMassInfo> mass() const {
        return detail::get_sized<KerfMassInfo>(kerf_mesh_get_mass, handle());
    }
    Result<std::vector<KerfVertexAttribute>> attributes() const {
        return detail::list_strided<KerfVertexAttribute>(kerf_mesh_get_attributes, handle());
    }
    Result<std::vector<KerfSection>> sections() const {
        return detail::list_strided<KerfSection>(kerf_mesh_get_sections, handle());
    }
    Result<std::vector<KerfJointWeight>> joints() const {
        return detail::list_strided<KerfJointWeight>(kerf_mesh_get_joints, handle());
    }

    using VertexSource::read_vertices;
    Result<> read_vertices(Span<const KerfVertexBuffer> buffers) const {
        return Result<>(kerf_mesh_read_vertices(handle(), buffers.data(), buffers.size()));
    }
    Result<> read_posed_vertices(const KerfPoseDesc &pose,
                                 Span<const KerfVertexBuffer> buffers) const {
        return Result<>(
            kerf_mesh_read_posed_vertices(handle(), &pose, buffers.data(), buffers.size()));
    }
    template <class Vertex>
    Result<> read_posed_vertices(const KerfPoseDesc &pose, const VertexLayout<Vertex> &layout,
                                 detail::Exactly<Span<Vertex>> out) const {
        return layout.with_buffers(out, [&](Span<const KerfVertexBuffer> buffers) {
            return read_posed_vertices(pose, buffers);
        });
    }
    Result<> read_indices(const Buffer &out) const {
        return Result<>(kerf_mesh_read_indices(handle(), &out));
    }
    Result<> read_weld_ids(const Buffer &out) const {
        return Result<>(kerf_mesh_read_weld_ids(handle(), &out));
    }
    Result<> read_roles(const Buffer &out) const {
        return Result<>(kerf_mesh_read_roles(handle(), &out));
    }

    template <class Vertex>
    Result<std::vector<Vertex>> vertices(const VertexLayout<Vertex> &layout) const {
        return detail::collect<Vertex>(info(), &KerfMeshInfo::vertex_count,
                                       [&](auto &out) { return read_vertices(layout, out); });
    }
    template <class Index = uint32_t>
    Result<std::vector<Index>> indices() const {
        return detail::collect<Index>(info(), &KerfMeshInfo::index_count,
                                      [&](auto &out) { return read_indices(out); });
    }

    // Defined in slice.hpp.
    inline Result<Cut> slice(const KerfSliceDesc &desc) const;
    inline Result<Cut> slice(const KerfPlane &plane) const;
    inline Result<Cut> fracture(const KerfFractureDesc &desc) const;
    inline Result<Cut> carve(const KerfCarveDesc &desc) const;
    inline Result<Cut> split_islands(const KerfSliceDesc &desc) const;
    inline Result<Cut> split_islands() const;
    // Defined in dress.hpp.
    inline Result<Mesh> create_proxy(uint32_t particle_count) const;
    inline Result<Mesh> transfer_weights(KerfMesh body, const Float3 &up = {0, 1, 0}) const;
    inline Result<> find_holds(KerfMesh body, const Buffer &out,
                               const Float3 &up = {0, 1, 0}) const;
    inline Result<std::vector<KerfBoneCapsule>> fit_capsules() const;
    // Defined in decompose.hpp.
    inline Result<Decomposition> decompose(const KerfDecomposeDesc &desc) const;
};

} // namespace kerf

#endif
