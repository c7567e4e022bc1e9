// A room whose props Bullet moves and Kerf picks.
#pragma once

#include "prop.hpp"
#include "room.hpp"

class PropRoom : public Room {
public:
    PropRoom(KerfContext kerf, const Camera &view) : Room(kerf, view), scene(checked(kerf::Scene::create(kerf))) {
        world.setGravity({0, -9.81f, 0});
    }

    void step() override {
        world.stepSimulation(FRAME_SECONDS, 4, FRAME_SECONDS / 3);
        for (const auto &[id, prop] : props) {
            if (prop->body->isActive()) checked(scene.set_transform(prop->instance, to_kerf(prop->place())));
        }
    }

    void render() const override {
        for (const auto &[id, prop] : props) draw(prop->surface, prop->color, prop->place());
    }

    void add_lines(Lines &lines) const override {
        for (const auto &[id, prop] : props) lines.add(prop->compound, prop->place());
    }

    bool is_at_rest() const {
        return std::none_of(props.begin(), props.end(), [](const auto &entry) { return entry.second->body->isActive(); });
    }

protected:
    static constexpr uint32_t HULL_VERTICES = 24;

    static kerf::SliceDesc debris() {
        kerf::SliceDesc desc;
        desc.cap_material = 1;
        desc.lean = 1;
        desc.islands = KERF_ISLANDS_TOUCHING;
        desc.min_volume = 2e-4;
        desc.hull_caps.max_vertices = HULL_VERTICES;
        desc.hull_inset = Prop::MARGIN;
        return desc;
    }

    kerf::Compound compound_of(const kerf::Mesh &mesh, const std::vector<kerf::Hull> &hulls, double density) const {
        const std::vector<kerf::Part> parts{kerf::Part(mesh)};
        const std::vector<kerf::PartCollider> colliders(hulls.begin(), hulls.end());
        kerf::CompoundDesc desc;
        desc.set_parts(parts);
        desc.set_colliders(colliders);
        desc.density = density;
        return checked(kerf::Compound::create(context, desc));
    }

    /// Its id is then `last_id`.
    Prop &add(kerf::Compound piece, const btTransform &place, Color color, bool is_fixed = false) {
        Prop &prop = *(props[++last_id] = std::make_unique<Prop>(world, std::move(piece), place, color, is_fixed));
        const kerf::MeshTree tree = timed("mesh tree", [&] { return kerf::MeshTree::create(prop.mesh); });
        kerf::ShapeDesc shape(tree.handle());
        shape.transform = to_kerf(place);
        prop.instance = checked(scene.add(shape, 1, last_id));
        return prop;
    }

    /// What lay on it wakes.
    void remove(uint64_t id) {
        checked(scene.remove(props.at(id)->instance));
        props.erase(id);
        for (const auto &[other, prop] : props) prop->body->activate();
    }

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;

protected:
    btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};
    kerf::Scene scene;
    uint64_t last_id = 0;

public:
    /// By their instances' user values. Last, so that they leave the world before it ends.
    std::map<uint64_t, std::unique_ptr<Prop>> props;
};
