// Plays every room through SDL's events, checks what happens, and takes pictures.
#pragma once

#include "game.hpp"
#include "screenshot.hpp"

class Script {
public:
    Script(Game &game, std::string folder) : game_(game), folder_(std::move(folder)) {}

    bool run() {
        play_the_yard();
        play_the_cave();
        play_the_flag();
        play_the_fitting_room();
        play_the_catwalk();
        play_the_porch();
        return is_passing_;
    }

private:
    void play_the_yard() {
        const Yard &yard = game_.yard;
        wait(20);
        drag({-2.7f, 0.8f, 0}, {-1.1f, 0.25f, 0}, 4);
        expect(yard.props.size() == 5, "a drag across the crate halves it, and nothing else");
        drag({1.8f, 1, 0}, {2, -0.6f, 0}, 4);
        expect(yard.props.size() == 6, "a drag across the ring halves it");
        // From top to foot, through the holes in both.
        drag({0.9f, 1.9f, -2}, {1.2f, -0.3f, -2}, 4);
        expect(yard.props.size() == 7, "a drag down the open pillar halves it");
        for (auto half = yard.props.rbegin(); half != std::next(yard.props.rbegin(), 2); ++half) {
            const Surface &surface = half->second->surface;
            expect(surface.first_cap_index < surface.indices.size(), "its halves are capped");
        }
        const Vector foot = yard.soldier->place.getOrigin();
        drag(foot + Vector(-0.4f, 1.57f, 0), foot + Vector(0.4f, 1.57f, 0), 4);
        expect(yard.props.size() == 8 && yard.soldier, "a drag across the soldier's neck takes off one piece, and he marches on");
        expect(yard.props.rbegin()->second->center().y() > foot.y() + 1.75f, "his helmet leaves with his head");
        click({0, 0.6f, 0.5f});
        expect(yard.props.size() > 17, "a click shatters the vase");
        wait(8);
        shoot("yard");

        drag(foot + Vector(0, 1.9f, 0), foot + Vector(0, 0.5f, 0), 4);
        expect(!yard.soldier, "with his legs apart he falls");

        const size_t count = yard.props.size();
        click({3.4f, 0, -2.5f});
        const std::string model = folder_ + "/pyramid.obj";
        std::ofstream(model) << "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nv 4 8 4\nf 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n";
        SDL_Event drop{SDL_DROPFILE};
        drop.drop.file = SDL_strdup(model.c_str());
        send(drop);
        std::remove(model.c_str());
        expect(yard.props.size() == count + 2, "a click on the ground and a dropped file each add a prop");

        wait_for_rest(yard);
        for (const auto &[id, prop] : yard.props) {
            const double height = prop->center().y() - yard.ground.height_under(prop->center());
            expect(height > 0 && height < 1.2, "each piece lies on the terrain");
        }
        shoot("yard-at-rest");
        shoot_lines("yard", {"all", "hulls"});
    }

    void play_the_cave() {
        key(SDLK_2);
        const double rock = game_.mine.rock_area();
        drag({4, 0, 5}, {60, 0, 35}, 60);
        expect(game_.mine.rock_area() < rock - 30, "a drag digs a tunnel");
        shoot("cave");
    }

    void play_the_flag() {
        key(SDLK_3);
        const Fabric &flag = game_.flagpole.flag;
        const auto particles = [&] { return checked(flag.cloth.info()).particle_count; };
        wait(90);
        expect(particles() == Flagpole::COLUMNS * Flagpole::ROWS, "the wind alone tears nothing");
        shoot("flag");
        const Vector grip = flag.position(14 * Flagpole::COLUMNS + 22);
        drag(grip, grip + Vector(0.8f, -0.7f, 0), 30);
        expect(particles() > Flagpole::COLUMNS * Flagpole::ROWS, "a hard pull tears the flag");
        wait(10);
        shoot("flag-torn");
    }

    void play_the_fitting_room() {
        key(SDLK_4);
        const FittingRoom &room = game_.fitting_room;
        const Vector handle = Gizmo::handle(room.gizmo_place(), 2);
        drag(handle, handle - Vector(0, 0, 0.15f), 20);
        expect(std::abs(room.panels[0].offset.z() + 0.15f) < 0.01f, "the gizmo moves a panel");
        wait(60);

        const auto front = [&](uint32_t column, uint32_t row) { return room.panels[0].position(row * FittingRoom::COLUMNS + column); };
        const auto mass = [&] { return checked(room.panels[0].cloth.info()).mass; };
        const float whole = mass();
        key(SDLK_e);
        click(front(11, 8).lerp(front(12, 8), 0.5f));
        expect(mass() < whole, "a click removes an edge");
        key(SDLK_v);
        key(SDLK_s);
        // A notch around a piece of the hem.
        const uint32_t hem = FittingRoom::ROWS - 1;
        for (uint32_t row = hem; row > hem - 5; --row) {
            for (const uint32_t column : {8u, 14u}) click(front(column, row).lerp(front(11, row - 1), 0.05f));
        }
        for (uint32_t column = 8; column <= 14; ++column) click(front(column, hem - 5).lerp(front(column, hem - 6), 0.1f));
        expect(room.panels.size() > 2, "with separation on, a scrap becomes a cloth of its own");
        key(SDLK_m);
        shoot("panels");

        key(SDLK_RETURN);
        key(SDLK_v);
        wait(200);
        const KerfClothInfo garment = checked(room.panels[0].cloth.info());
        expect(garment.stitch_count > 40 && garment.bounds.max[1] > 1.44f, "the sewn garment hangs on the shoulders");
        expect(checked(room.panels[0].cloth.overlap()).inside_particle_count == 0, "the garment is outside the mannequin");
        shoot("fitting-room");
        shoot_lines("fitting-room", {"all", "colliders", "contacts"});
    }

    void play_the_catwalk() {
        key(SDLK_5);
        const auto hem = [&] { return to_vector(game_.catwalk.cape.surface.vertices.back().position); };
        wait(135);
        const Vector flying = hem();
        shoot("catwalk");
        shoot_lines("catwalk", {"all", "colliders", "contacts", "tethers"});
        key(SDLK_SPACE);
        wait(180);
        expect(hem().y() < flying.y() && hem().y() < 0.85f, "the cape flies, and comes down again");
        expect(std::abs(game_.catwalk.skirt.surface.vertices[0].position[1] - 1.04f) < 0.01f, "the skirt stays at the waist");
    }

    void play_the_porch() {
        key(SDLK_6);
        const Porch &porch = game_.porch;
        const auto share = [&](Porch::Material material, double whole) { return porch.standing_mass(material) / whole; };
        const double roof = 7.3 * 0.2 * 2400, wall = (3.3 * 2.4 - 1.4 * 1.1) * 0.2 * 1900, pane = 1.4 * 1.1 * 0.02 * 2500;
        wait(30);
        expect(porch.is_at_rest() && std::abs(share(Porch::STONE, roof) - 1) < 1e-4, "the roof stands on the wall and the post");
        click({-2, 1.35f, 0.01f});
        expect(share(Porch::GLASS, pane) > 0.5 && share(Porch::GLASS, pane) < 0.9, "a shot leaves a hole in the window");
        expect(std::abs(share(Porch::BRICK, wall) - 1) < 1e-4, "and the wall as it was");
        click({-0.55f, 1.3f, 0.1f});
        expect(share(Porch::BRICK, wall) > 0.85 && share(Porch::BRICK, wall) < 0.98, "a shot knocks bricks out of the wall");
        const double left = porch.standing_mass(Porch::BRICK);
        SDL_SetModState(KMOD_LSHIFT);
        click({-2.8f, 0.4f, 0.1f});
        SDL_SetModState(KMOD_NONE);
        expect(left - porch.standing_mass(Porch::BRICK) > 0.046 * 0.2 * 1900, "a drill takes its own section out of it");
        click({3.8f, 1.3f, 0.1f});
        wait(20);
        shoot("porch");
        wait(40);
        expect(share(Porch::STONE, roof) > 0.35 && share(Porch::STONE, roof) < 0.65, "without the post the roof snaps beside the wall");
        wait_for_rest(porch);
        for (const auto &[id, prop] : porch.props) expect(prop->center().y() > 0, "no rubble sinks through the floor");
        shoot("porch-at-rest");
        shoot_lines("porch", {"all", "hulls", "bonds"});
    }

    void wait_for_rest(const PropRoom &room) {
        for (int second = 0; second < 30 && !room.is_at_rest(); ++second) wait(60);
        expect(room.is_at_rest(), "the pieces come to rest");
    }

    void expect(bool holds, const char *what) {
        if (!holds) std::fprintf(stderr, "not so: %s\n", what);
        is_passing_ &= holds;
    }

    void wait(int frames) {
        while (frames-- > 0) game_.update();
        expect(std::exchange(calls.last_failure, {}).empty(), "no call fails");
    }

    void send(SDL_Event event) {
        SDL_PushEvent(&event);
        wait(1);
    }

    void key(SDL_Keycode code) {
        SDL_Event event{SDL_KEYDOWN};
        event.key.keysym.sym = code;
        send(event);
    }

    /// Moves the mouse, its left button down, over these points of the world.
    void drag(const Vector &from, const Vector &to, int frames) {
        const auto button = [&](Uint32 type, const Vector &point) {
            const Pixel at = game_.room->camera.pixel(point);
            SDL_Event event{type};
            event.button.button = SDL_BUTTON_LEFT;
            event.button.x = at.x;
            event.button.y = at.y;
            send(event);
        };
        button(SDL_MOUSEBUTTONDOWN, from);
        for (int frame = 1; frame <= frames; ++frame) {
            const Pixel at = game_.room->camera.pixel(from.lerp(to, float(frame) / float(frames)));
            SDL_Event event{SDL_MOUSEMOTION};
            event.motion.state = SDL_BUTTON_LMASK;
            event.motion.x = at.x;
            event.motion.y = at.y;
            send(event);
        }
        button(SDL_MOUSEBUTTONUP, to);
    }

    void click(const Vector &point) { drag(point, point, 0); }

    void shoot(const std::string &name) {
        game_.render();
        const Camera &camera = game_.room->camera;
        expect(glGetError() == GL_NO_ERROR, "OpenGL draws the frame");
        expect(save_screenshot(folder_ + "/" + name + ".png", camera.width, camera.height), "the picture is saved");
    }

    /// Takes a picture of each view that the key offers, until the lines are off again.
    void shoot_lines(const std::string &room, std::initializer_list<const char *> views) {
        for (const char *view : views) {
            key(SDLK_l);
            expect(game_.lines_name() == view, "the key shows each kind of line that the room has");
            shoot(room + "-lines-" + view);
        }
        key(SDLK_l);
        expect(game_.lines_name() == "off", "and then none");
    }

    Game &game_;
    std::string folder_;
    bool is_passing_ = true;
};
