// Runs one soft body in Jolt, on the calling thread, for the cloth race.

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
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

struct Scene {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter any_tree;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch{16 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    Body *cloth = nullptr;
};

// A negative `bend_compliance` leaves bending out. `counts` gets the edges and the bends.
extern "C" Scene *jolt_create(const Surface *cloth, const float *inverse_masses,
                              float bend_compliance, const Surface *obstacle, uint32 *counts) {
    static bool is_started = start_jolt();
    Scene *scene = new Scene;
    scene->system.Init(8, 0, 64, 64, scene->layers, scene->any_tree, scene->any_pair);
    BodyInterface &bodies = scene->system.GetBodyInterface();

    Ref<SoftBodySharedSettings> shared = new SoftBodySharedSettings;
    for (uint32 v = 0; v < cloth->vertex_count; ++v)
        shared->mVertices.emplace_back(cloth->positions[v], Float3(0, 0, 0), inverse_masses[v]);
    for (uint32 t = 0; t < cloth->triangle_count; ++t) {
        const uint32 *corners = cloth->triangles[t];
        shared->AddFace({corners[0], corners[1], corners[2]});
    }
    using Bend = SoftBodySharedSettings::EBendType;
    const bool bends = bend_compliance >= 0;
    SoftBodySharedSettings::VertexAttributes rigid(0, 0, bends ? bend_compliance : FLT_MAX);
    shared->CreateConstraints(&rigid, 1, bends ? Bend::Dihedral : Bend::None);
    shared->Optimize();
    counts[0] = uint32(shared->mEdgeConstraints.size());
    counts[1] = uint32(shared->mDihedralBendConstraints.size());

    SoftBodyCreationSettings settings(shared, RVec3::sZero(), Quat::sIdentity(), 0);
    settings.mNumIterations = 10;
    settings.mLinearDamping = 2;
    settings.mUpdatePosition = false;
    settings.mAllowSleeping = false;
    scene->cloth = bodies.CreateSoftBody(settings);
    bodies.AddBody(scene->cloth->GetID(), EActivation::Activate);

    if (obstacle) {
        VertexList vertices(obstacle->positions, obstacle->positions + obstacle->vertex_count);
        IndexedTriangleList triangles;
        for (uint32 t = 0; t < obstacle->triangle_count; ++t) {
            const uint32 *corners = obstacle->triangles[t];
            triangles.emplace_back(corners[0], corners[1], corners[2], 0);
        }
        Ref<MeshShapeSettings> mesh = new MeshShapeSettings(vertices, triangles);
        BodyCreationSettings body(mesh, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
        body.mFriction = 1;
        bodies.CreateAndAddBody(body, EActivation::DontActivate);
    }
    scene->system.OptimizeBroadPhase();
    return scene;
}

extern "C" void jolt_step(Scene *scene, float seconds) {
    scene->system.Update(seconds, 1, &scene->scratch, &scene->jobs);
}

extern "C" void jolt_read(const Scene *scene, Float3 *positions) {
    auto *motion = static_cast<const SoftBodyMotionProperties *>(scene->cloth->GetMotionProperties());
    for (const SoftBodyVertex &vertex : motion->GetVertices())
        Vec3(scene->cloth->GetCenterOfMassTransform() * vertex.mPosition).StoreFloat3(positions++);
}

extern "C" void jolt_destroy(Scene *scene) { delete scene; }
