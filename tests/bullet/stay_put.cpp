// Fractures models, and lets the pieces float in Bullet. Any that moves was pushed by another.
// The argument, if there is one, is the folder of real models.

#include "../../playground/body.hpp"
#include "../../playground/shapes.hpp"

#include <algorithm>
#include <filesystem>
#include <random>

namespace {

/// How far a piece may move, as a share of its model's longest side.
constexpr double ALLOWED = 0.01;
constexpr int FRAMES = 10;
constexpr float SMALL_MARGIN = 0.001f;
/// Bullet's own default.
constexpr float DEFAULT_MARGIN = CONVEX_DISTANCE_MARGIN;

struct World {
    World() { dynamics.setGravity({0, 0, 0}); }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

std::vector<kerf::Compound> fractured(const kerf::Compound &model, uint64_t seed, float inset) {
    kerf::SliceDesc slice;
    slice.hull_inset = inset;
    kerf::FractureDesc desc;
    desc.cell_count = 20;
    desc.seed = seed;
    desc.slice = &slice;
    return checked(checked(model.fracture(desc)).compounds());
}

/// Whether no face of the hull would have to stop short of the inset.
bool is_thick_enough(const kerf::Hull &hull, float inset) {
    const Vector center = to_vector(checked(hull.mass()).center);
    const std::vector<KerfHullFace> faces = checked(hull.faces());
    return std::all_of(faces.begin(), faces.end(), [&](const KerfHullFace &face) {
        return (face.plane.distance - to_vector(face.plane.normal).dot(center)) * 15 / 16 >= inset;
    });
}

/// The farthest that a piece's centre moves, as a share of the model's longest side.
double drift(const kerf::Mesh &mesh, std::vector<kerf::Compound> pieces, float margin) {
    World world;
    std::vector<std::unique_ptr<Body>> bodies;
    std::vector<Vector> starts;
    for (kerf::Compound &piece : pieces) {
        bodies.push_back(std::make_unique<Body>(world.dynamics, std::move(piece), moved_to({0, 0, 0}), margin));
        starts.push_back(bodies.back()->center());
    }
    for (int frame = 0; frame < FRAMES; ++frame) world.dynamics.stepSimulation(1.0f / 60, 0);

    double farthest = 0;
    for (size_t at = 0; at < bodies.size(); ++at) {
        const double moved = bodies[at]->center().distance(starts[at]);
        farthest = std::isnan(moved) ? INFINITY : std::max(farthest, moved);
    }
    const KerfMeshInfo info = checked(mesh.info());
    const Vector size = to_vector(info.bounds.max) - to_vector(info.bounds.min);
    return farthest / size[size.maxAxis()];
}

Surface joined(Surface all, const Surface &part, const btTransform &place) {
    const auto corner = [&](size_t at) { return place * to_vector(part.vertices[part.indices[at]].position); };
    for (size_t at = 0; at < part.indices.size(); at += 3) all.add_flat_triangle(corner(at), corner(at + 1), corner(at + 2));
    return all;
}

/// Open, overlapping and interlocked solids, and sheets.
std::vector<std::pair<std::string, Surface>> messy_shapes() {
    // Only the generator's own numbers are the same everywhere, not those of a distribution.
    std::minstd_rand random(1);
    const auto within = [&] { return float(random() % 2001) / 1000 - 1; };
    const auto place = [&](float reach) {
        const btQuaternion turn{within(), within(), within(), 0.5f};
        return btTransform(turn.normalized(), Vector{within(), within(), within()} * reach);
    };
    Surface card, leaves, heap, open = crate(), turned = crate();
    open.indices.erase(open.indices.begin(), open.indices.begin() + 4 * 3);
    card.add_flat_triangle({-0.2f, 0, -0.2f}, {-0.2f, 0, 0.2f}, {0.2f, 0, 0.2f});
    card.add_flat_triangle({-0.2f, 0, -0.2f}, {0.2f, 0, 0.2f}, {0.2f, 0, -0.2f});
    for (int count = 0; count < 40; ++count) leaves = joined(leaves, card, place(1));
    for (int count = 0; count < 6; ++count) heap = joined(heap, open, place(1.2f));
    std::swap(turned.indices[0], turned.indices[1]);
    const Surface marble = lathe({{0, -0.25f}, {0.22f, -0.12f}, {0.22f, 0.12f}, {0, 0.25f}}, 6);
    const btTransform upright(btQuaternion(Vector(1, 0, 0), SIMD_HALF_PI), {0.5f, 0.2f, -0.2f});
    return {{"a crate with no bottom", open},
            {"an open pillar with a pennant", pillar()},
            {"a crate with a turned triangle", turned},
            {"a heap of open crates", heap},
            {"a marble in a vase", joined(vase(), marble, moved_to({0, 0.6f, 0}))},
            {"two links", joined(ring(), ring(), upright)},
            {"leaves", leaves}};
}

kerf::Mesh load(KerfContext context, const std::filesystem::path &path) {
    kerf::LevelDesc desc;
    desc.form = KERF_LEVEL_FORM_MERGED;
    const std::string name = path.string();
    return checked(checked(kerf::Level::load(context, kerf::LevelFileDesc(name.c_str()), desc)).shape(0)).mesh;
}

} // namespace

int main(int count, char **arguments) {
    const kerf::Context context = checked(kerf::Context::create());
    std::vector<std::pair<std::string, kerf::Mesh>> models;
    for (const auto &[name, surface] : messy_shapes()) models.emplace_back(name, surface.upload(context));
    if (count > 1) {
        const std::filesystem::path assets = arguments[1];
        std::vector<std::filesystem::path> paths{assets / "scenes/truck/CesiumMilkTruck.gltf"};
        for (const auto &entry : std::filesystem::directory_iterator(assets / "props")) {
            if (entry.path().extension() == ".glb") paths.push_back(entry.path());
        }
        std::sort(paths.begin(), paths.end());
        for (const auto &path : paths) models.emplace_back(path.filename().string(), load(context, path));
    }

    int failures = 0;
    size_t all_pieces = 0, thick_pieces = 0;
    for (const auto &[name, mesh] : models) {
        const std::vector<kerf::Part> parts{kerf::Part(mesh)};
        kerf::CompoundDesc desc;
        desc.set_parts(parts);
        const kerf::Compound model = checked(kerf::Compound::create(context, desc));
        double small = 0, large = 0;
        for (uint64_t seed = 0; seed < 3; ++seed) {
            small = std::max(small, drift(mesh, fractured(model, seed, SMALL_MARGIN), SMALL_MARGIN));

            // No hull can keep a margin of 4 cm within a crumb, so those are left out.
            const std::vector<kerf::Compound> full = fractured(model, seed, 0);
            std::vector<kerf::Compound> inset = fractured(model, seed, DEFAULT_MARGIN), thick;
            for (size_t at = 0; at < full.size(); ++at) {
                if (is_thick_enough(checked(full[at].hulls()).at(0), DEFAULT_MARGIN)) thick.push_back(std::move(inset.at(at)));
            }
            all_pieces += full.size();
            thick_pieces += thick.size();
            large = std::max(large, drift(mesh, std::move(thick), DEFAULT_MARGIN));
        }
        // Without an inset every model bursts, which shows that the pieces do meet in Bullet.
        const double without = drift(mesh, fractured(model, 0, 0), DEFAULT_MARGIN);
        const bool is_passing = small < ALLOWED && large < ALLOWED && without > ALLOWED;
        failures += !is_passing;
        std::printf("%-32s 1 mm: %5.2f%%   4 cm: %5.2f%%   4 cm, no inset: %5.2f%%%s\n", name.c_str(), 100 * small,
                    100 * large, 100 * without, is_passing ? "" : "   FAILED");
    }
    std::printf("%zu of %zu pieces were thick enough for 4 cm\n", thick_pieces, all_pieces);
    failures += thick_pieces == 0;
    return failures == 0 && calls.last_failure.empty() ? 0 : 1;
}
