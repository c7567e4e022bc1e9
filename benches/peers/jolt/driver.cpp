// Runs one soft body in Jolt, on the calling thread, for the cloth race.

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/Physics/SoftBody/SoftBodyShape.h>

using namespace JPH;

namespace {

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

bool start_jolt() {
    RegisterDefaultAllocator();
    CollisionDispatch::sInit();
    CapsuleShape::sRegister();
    MeshShape::sRegister();
    SoftBodyShape::sRegister();
    PhysicsMaterial::sDefault = new PhysicsMaterialSimple("default", Color::sGrey);
    return true;
}

} // namespace

struct Surface {
    const Float3 *positions;
    const uint32 (*triangles)[3];
    uint32 vertex_count, triangle_count;
};

struct Fabric {
    Surface surface;
    const float *inverse_masses;
    float stretch_compliance, bend_compliance, damping, friction, thickness;
    // The substeps of a frame are shared among its collision steps.
    uint32 substeps, collision_steps;
    bool has_braces, has_bending, has_tethers;
    // Whether the vertices without an inverse mass ride a joint.
    bool is_skinned;
};

struct Placement {
    Float3 position;
    Float4 rotation;

    Quat quat() const { return Quat(Vec4::sLoadFloat4(&rotation)); }
};

struct Scene {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter any_tree;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch{16 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    Body *cloth = nullptr;
    Array<BodyID> capsules;
    int collision_steps = 1;

    SoftBodyMotionProperties *motion() const {
        return static_cast<SoftBodyMotionProperties *>(cloth->GetMotionProperties());
    }
};

static Ref<SoftBodySharedSettings> weave(const Fabric &fabric) {
    using Shared = SoftBodySharedSettings;
    Ref<Shared> shared = new Shared;
    const Surface &surface = fabric.surface;
    for (uint32 v = 0; v < surface.vertex_count; ++v) {
        const float inverse_mass = fabric.inverse_masses[v];
        shared->mVertices.emplace_back(surface.positions[v], Float3(0, 0, 0), inverse_mass);
        // The other vertices have no max distance, so a skinned constraint would only cost time.
        if (fabric.is_skinned && inverse_mass == 0) {
            shared->mSkinnedConstraints.emplace_back(v, 0.0f, FLT_MAX, 0.0f);
            shared->mSkinnedConstraints.back().mWeights[0] = {0, 1.0f};
        }
    }
    if (fabric.is_skinned)
        shared->mInvBindMatrices.emplace_back(0, Mat44::sIdentity());
    for (uint32 t = 0; t < surface.triangle_count; ++t) {
        const uint32 *corners = surface.triangles[t];
        shared->AddFace({corners[0], corners[1], corners[2]});
    }
    // On a sheet or a cone the straight line to the nearest pin lies in the cloth. Jolt's geodesic
    // distance follows the edges, which is longer and would let it stretch more.
    const Shared::VertexAttributes attributes(
        fabric.stretch_compliance, fabric.stretch_compliance, fabric.bend_compliance,
        fabric.has_tethers ? Shared::ELRAType::EuclideanDistance : Shared::ELRAType::None);
    // Jolt braces each quad that is square to within this angle.
    const float tolerance = fabric.has_braces ? DegreesToRadians(8) : 0;
    const auto bending = fabric.has_bending ? Shared::EBendType::Dihedral : Shared::EBendType::None;
    shared->CreateConstraints(&attributes, 1, bending, tolerance);
    shared->CalculateSkinnedConstraintNormals();
    shared->mVertexRadius = fabric.thickness;
    shared->Optimize();
    return shared;
}

// `counts` gets the edges, the bends and the long-range attachments.
extern "C" Scene *jolt_create(const Fabric *fabric, uint32 *counts) {
    static bool is_started = start_jolt();
    Scene *scene = new Scene;
    scene->system.Init(8, 0, 64, 64, scene->layers, scene->any_tree, scene->any_pair);

    Ref<SoftBodySharedSettings> shared = weave(*fabric);
    counts[0] = uint32(shared->mEdgeConstraints.size());
    counts[1] = uint32(shared->mDihedralBendConstraints.size());
    counts[2] = uint32(shared->mLRAConstraints.size());

    SoftBodyCreationSettings settings(shared, RVec3::sZero(), Quat::sIdentity(), 0);
    scene->collision_steps = int(fabric->collision_steps);
    settings.mNumIterations = fabric->substeps / fabric->collision_steps;
    settings.mLinearDamping = fabric->damping;
    settings.mFriction = fabric->friction;
    settings.mUpdatePosition = false;
    settings.mAllowSleeping = false;
    BodyInterface &bodies = scene->system.GetBodyInterface();
    scene->cloth = bodies.CreateSoftBody(settings);
    bodies.AddBody(scene->cloth->GetID(), EActivation::Activate);
    scene->system.OptimizeBroadPhase();
    return scene;
}

static BodyID add_obstacle(Scene *scene, BodyCreationSettings body) {
    // Jolt takes the geometric mean of the two frictions.
    body.mFriction = scene->cloth->GetFriction();
    body.mAllowSleeping = false;
    BodyInterface &bodies = scene->system.GetBodyInterface();
    const BodyID id = bodies.CreateAndAddBody(body, EActivation::Activate);
    scene->system.OptimizeBroadPhase();
    return id;
}

extern "C" void jolt_add_mesh(Scene *scene, const Surface *surface) {
    VertexList vertices(surface->positions, surface->positions + surface->vertex_count);
    IndexedTriangleList triangles;
    for (uint32 t = 0; t < surface->triangle_count; ++t) {
        const uint32 *corners = surface->triangles[t];
        triangles.emplace_back(corners[0], corners[1], corners[2], 0);
    }
    Ref<MeshShapeSettings> mesh = new MeshShapeSettings(vertices, triangles);
    add_obstacle(scene, {mesh, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0});
}

extern "C" void jolt_add_capsule(Scene *scene, float half_height, float radius,
                                 const Placement *at) {
    const BodyCreationSettings body(new CapsuleShape(half_height, radius), RVec3(at->position),
                                    at->quat(), EMotionType::Kinematic, 0);
    scene->capsules.push_back(add_obstacle(scene, body));
}

// Sets where the next step ends. `joint` is four columns, and each capsule has a placement.
extern "C" void jolt_pose(Scene *scene, const Float3 *gravity, const Float4 *joint,
                          const Placement *placements, float seconds) {
    scene->system.SetGravity(Vec3(*gravity));
    BodyInterface &bodies = scene->system.GetBodyInterfaceNoLock();
    for (const BodyID capsule : scene->capsules) {
        bodies.MoveKinematic(capsule, RVec3(placements->position), placements->quat(), seconds);
        ++placements;
    }
    const Mat44 matrix = Mat44::sLoadFloat4x4(joint);
    const RMat44 space = scene->cloth->GetCenterOfMassTransform();
    scene->motion()->SkinVertices(space, &matrix, 1, false, scene->scratch);
}

extern "C" void jolt_step(Scene *scene, float seconds) {
    scene->system.Update(seconds, scene->collision_steps, &scene->scratch, &scene->jobs);
}

extern "C" void jolt_read(const Scene *scene, Float3 *positions) {
    for (const SoftBodyVertex &vertex : scene->motion()->GetVertices())
        Vec3(scene->cloth->GetCenterOfMassTransform() * vertex.mPosition).StoreFloat3(positions++);
}

extern "C" void jolt_destroy(Scene *scene) { delete scene; }
