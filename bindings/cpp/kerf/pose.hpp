// The poses of characters.
#ifndef KERF_POSE_HPP
#define KERF_POSE_HPP

#include "span.hpp"

#include <kerf.h>

namespace kerf {

/// A matrix for each joint: 16 floats, with the translation in elements 12 to 14.
struct Pose {
    const float *matrices = nullptr;
    uint32_t count = 0;
    uint32_t stride = 0;

    Pose() noexcept = default;
    Pose(const float *first, uint32_t joints, uint32_t bytes_apart = 0) noexcept
        : matrices(first), count(joints), stride(bytes_apart) {}
    /// From an array of the host's own matrix type.
    template <class Range, class Matrix = detail::Element<const Range>>
    Pose(const Range &range) noexcept
        : Pose(reinterpret_cast<const float *>(std::data(range)),
               detail::narrow(std::size(range))) {
        static_assert(sizeof(Matrix) == 16 * sizeof(float), "a matrix is 16 floats");
    }
};

struct PoseDesc : KerfPoseDesc {
    explicit PoseDesc(const Pose &joints = {}, Span<const float> morphs = {}) noexcept
        : KerfPoseDesc{} {
        kerf_pose_desc_init(this, sizeof *this);
        matrices = joints.matrices;
        joint_count = joints.count;
        matrix_stride = joints.stride;
        morph_weights = morphs.data();
        morph_weight_count = morphs.size();
    }
};

} // namespace kerf

#endif
