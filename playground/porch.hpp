// A brick wall with a window, a wooden post and a stone roof, to shoot down.
#pragma once

#include "prop_room.hpp"

class Porch : public PropRoom {
public:
    enum Material { BRICK, GLASS, WOOD, STONE };

    explicit Porch(KerfContext kerf) : PropRoom(kerf, {{0.4f, 1.3f, 0}, 6.5f, 0.16f, 0.25f}) {
        floor_.setCollisionShape(&floor_shape_);
        floor_.setFriction(1);
        world.addCollisionObject(&floor_, btBroadphaseProxy::StaticFilter);
        key(SDLK_r);
    }
    ~Porch() override { world.removeCollisionObject(&floor_); }

    std::string help() const override { return "click to shoot, or with shift to drill    r: build it again"; }

    void press(Pixel at) override {
        const KerfHit hit = timed("pick", [&] { return scene.pick(camera.desc(), at.x, at.y); });
        const auto found = std::find_if(standing_.begin(), standing_.end(), [&](const auto &entry) { return entry.second == hit.user; });
        if (found == standing_.end()) return;
        push_ = to_vector(camera.ray(at).direction).normalized();
        if (SDL_GetModState() & KMOD_SHIFT) return drill(found->first, to_vector(hit.point));
        const Look &look = LOOKS[checked(structure.member(found->first)).user];
        const kerf::SliceDesc faces = shards();
        kerf::FractureDesc desc(look.cells);
        std::copy_n(to_floats(to_vector(hit.point)).data(), 3, desc.impact);
        desc.impact_radius = look.radius;
        desc.pattern = look.pattern;
        desc.rough_depth = look.rough_depth;
        desc.seed = last_id;
        desc.slice = &faces;
        timed("hit", [&] { return structure.hit(desc); });
    }

    void key(SDL_Keycode code) override {
        if (code != SDLK_r) return;
        while (!props.empty()) remove(props.begin()->first);
        standing_.clear();
        painted_.clear();
        structure = checked(kerf::Structure::create(context));
        checked(structure.add_anchor(kerf::ShapeDesc(KERF_SHAPE_KIND_PLANE)));
        const auto build = [&](kerf::MemberDesc desc, Material material) {
            desc.user = material;
            desc.strength = 3e6;
            checked(structure.add(desc));
        };
        const kerf::SliceDesc faces = shards();
        kerf::CarveDesc opening(KERF_TOOL_BOX);
        opening.placement = {{1.4, 0, 0}, {0, 1.1, 0}, {0, 0, 1}, {-2, 1.35, 0}};
        opening.slice = &faces;
        build(kerf::MemberDesc(checked(solid({-3.1f, 0, -0.1f}, {0.2f, 2.4f, 0.1f}, 1900).carve(opening))), BRICK);
        build(kerf::MemberDesc(solid({-2.7f, 0.8f, -0.01f}, {-1.3f, 1.9f, 0.01f}, 2500)), GLASS);
        build(kerf::MemberDesc(solid({3.7f, 0, -0.1f}, {3.9f, 2.4f, 0.1f}, 600)), WOOD);
        // A member bends and snaps only at its bonds, so the roof has cracks from the start.
        kerf::FractureDesc cracks(40);
        cracks.slice = &faces;
        build(kerf::MemberDesc(checked(solid({-3.2f, 2.4f, -0.5f}, {4.1f, 2.6f, 0.5f}, 2400).fracture(cracks))), STONE);
    }

    void step() override {
        const KerfStructureInfo frame = timed("loads", [&] { return structure.step(); });
        follow_what_stands();
        for (uint32_t group = 0; group < frame.group_count; ++group) {
            Prop &rubble = show(timed("group", [&] { return structure.group_compound(group); }), checked(structure.members(group)), false);
            if (rubble.body->getMass() < 40) rubble.body->setLinearVelocity(push_ * -3.5f);
        }
        PropRoom::step();
    }

    void render() const override {
        draw(lawn_, {0.5f, 0.64f, 0.42f});
        for (const auto &[id, part] : painted_) {
            const auto &[surface, color] = part;
            draw(surface, color, props.at(id)->place(), {0.8f * color[0], 0.8f * color[1], 0.8f * color[2]});
        }
    }

    void add_lines(Lines &lines) const override {
        lines.add(structure);
        for (const auto &[id, prop] : props) {
            if (!prop->body->isStaticObject()) lines.add(prop->compound, prop->place());
        }
    }

    double standing_mass(Material material) const {
        double mass = 0;
        for (const auto &[number, id] : standing_) {
            const KerfMemberInfo member = checked(structure.member(number));
            mass += member.user == material ? member.mass : 0;
        }
        return mass;
    }

    kerf::Structure structure;

private:
    struct Look {
        Color color;
        KerfPattern pattern;
        float radius;
        uint32_t cells;
        float rough_depth;
    };
    static constexpr Look LOOKS[] = {{{0.72f, 0.36f, 0.26f}, KERF_PATTERN_BRICK, 0.5f, 20, 0},
                                     {{0.62f, 0.85f, 0.92f}, KERF_PATTERN_GLASS, 0.45f, 30, 0},
                                     {{0.62f, 0.44f, 0.24f}, KERF_PATTERN_WOOD, 0.5f, 12, 0},
                                     {{0.66f, 0.65f, 0.62f}, KERF_PATTERN_STONE, 0.4f, 12, 0.015f}};

    static kerf::SliceDesc shards() {
        kerf::SliceDesc desc = debris();
        desc.min_volume = 2e-5;
        return desc;
    }

    kerf::Compound solid(const Vector &low, const Vector &high, double density) const {
        const kerf::Mesh mesh = block(low, high).upload(context);
        return compound_of(mesh, checked(mesh.decompose(kerf::DecomposeDesc())).hulls, density);
    }

    void drill(uint32_t member, const Vector &point) {
        const kerf::SliceDesc faces = shards();
        kerf::CarveDesc desc(KERF_TOOL_CYLINDER);
        const btMatrix3x3 turn(shortestArcQuat({0, 1, 0}, push_));
        desc.placement = to_kerf(btTransform(turn.scaled({0.25f, 2, 0.25f}), point));
        desc.slice = &faces;
        const kerf::Cut cut = timed("carve", [&] { return checked(structure.member_compound(member)).carve(desc); });
        if (checked(cut.info()).side == KERF_SIDE_BACK) return checked(structure.remove(member));
        checked(structure.replace(member, cut));
    }

    void follow_what_stands() {
        std::map<uint32_t, uint64_t> now;
        for (const uint32_t member : checked(structure.members())) {
            if (now.insert(standing_.extract(member)).inserted) continue;
            show(checked(structure.member_compound(member)), {member}, true);
            now[member] = last_id;
        }
        for (const auto &[member, id] : std::exchange(standing_, now)) {
            remove(id);
            painted_.erase(id);
        }
    }

    /// One body, whose members each keep their colour.
    Prop &show(kerf::Compound compound, const std::vector<uint32_t> &members, bool is_fixed) {
        Prop &prop = add(std::move(compound), moved_to({0, 0, 0}), {}, is_fixed);
        for (const uint32_t member : members) {
            const Surface surface = Surface::of(whole_mesh(checked(structure.member_compound(member))));
            painted_.insert({last_id, {surface, LOOKS[checked(structure.member(member)).user].color}});
        }
        return prop;
    }

    btStaticPlaneShape floor_shape_{{0, 1, 0}, 0};
    btCollisionObject floor_;
    Surface lawn_ = block({-9, -0.1f, -6}, {9, 0, 6});
    /// The prop of each member.
    std::map<uint32_t, uint64_t> standing_;
    /// What is drawn of each prop.
    std::multimap<uint64_t, std::pair<Surface, Color>> painted_;
    /// Where the last shot went.
    Vector push_{0, 0, 0};
};
