// The rooms, the input and the panel of timings.
#pragma once

#include "catwalk.hpp"
#include "fitting_room.hpp"
#include "flagpole.hpp"
#include "mine.hpp"
#include "porch.hpp"
#include "yard.hpp"

class Game {
public:
    Game(KerfContext context, SDL_Window *window)
        : yard(context), mine(context), flagpole(context), fitting_room(context), catwalk(context), porch(context), window_(window) {
        enter(yard);
    }

    /// Handles the waiting events and steps the room. False once the player has left.
    bool update() {
        enter(*room);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return false;
            handle(event);
        }
        room->step();
        return true;
    }

    void render() const {
        const Camera &camera = room->camera;
        begin_frame(camera);
        room->render();
        if (view_ != 0) lines().draw();
        begin_overlay(camera);
        room->render_overlay();
        draw_text({12, 12}, "1 yard  2 cave  3 flag  4 fitting room  5 catwalk  6 porch    right button: look around    wheel: zoom");
        draw_text({12, 28}, room->help());
        draw_text({12, 44}, "l: debug lines: " + lines_name());
        Pixel at{12, camera.height - 22};
        for (const auto &[name, microseconds] : calls.microseconds) {
            char line[64];
            std::snprintf(line, sizeof line, "%-13s%9.1f us", name.c_str(), microseconds);
            draw_text(at, line);
            at.y -= 16;
        }
        if (!calls.last_failure.empty()) draw_text({12, 60}, calls.last_failure, CAP_COLOR);
    }

    std::string lines_name() const { return VIEWS[view_].name; }

    /// The debug lines that are shown.
    Lines lines() const {
        Lines found(VIEWS[view_].kinds);
        if (view_ != 0) room->add_lines(found);
        return found;
    }

    Yard yard;
    Mine mine;
    Flagpole flagpole;
    FittingRoom fitting_room;
    Catwalk catwalk;
    Porch porch;
    Room *room = nullptr;

private:
    struct View {
        const char *name;
        KerfDebugKinds kinds;
    };
    static constexpr View VIEWS[] = {{"off", 0},
                                     {"all", KERF_DEBUG_KINDS_ALL},
                                     {"hulls", KERF_DEBUG_KINDS_HULLS},
                                     {"bonds", KERF_DEBUG_KINDS_BONDS},
                                     {"colliders", KERF_DEBUG_KINDS_COLLIDERS},
                                     {"contacts", KERF_DEBUG_KINDS_CONTACTS},
                                     {"tethers", KERF_DEBUG_KINDS_TETHERS}};

    /// Passes over the kinds that the room lacks.
    void show_next_lines() {
        do view_ = (view_ + 1) % std::size(VIEWS);
        while (view_ != 0 && lines().size() == 0);
    }

    void enter(Room &next) {
        if (std::exchange(room, &next) != &next) calls.microseconds.clear();
        SDL_GetWindowSize(window_, &next.camera.width, &next.camera.height);
    }

    void handle(const SDL_Event &event) {
        const bool is_left = event.button.button == SDL_BUTTON_LEFT;
        if (event.type == SDL_MOUSEBUTTONDOWN && is_left) {
            calls.last_failure.clear();
            room->press({event.button.x, event.button.y});
        } else if (event.type == SDL_MOUSEBUTTONUP && is_left) {
            room->release({event.button.x, event.button.y});
        } else if (event.type == SDL_MOUSEMOTION) {
            if (event.motion.state & SDL_BUTTON_LMASK) room->drag({event.motion.x, event.motion.y});
            if (event.motion.state & SDL_BUTTON_RMASK) room->camera.orbit(event.motion.xrel, event.motion.yrel);
        } else if (event.type == SDL_MOUSEWHEEL) {
            room->camera.distance = std::clamp(room->camera.distance * std::pow(0.9f, float(event.wheel.y)), 0.5f, 70.0f);
        } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_l) {
            show_next_lines();
        } else if (event.type == SDL_KEYDOWN) {
            Room *const rooms[] = {&yard, &mine, &flagpole, &fitting_room, &catwalk, &porch};
            const SDL_Keycode key = event.key.keysym.sym;
            key >= SDLK_1 && key <= SDLK_6 ? enter(*rooms[key - SDLK_1]) : room->key(key);
        } else if (event.type == SDL_DROPFILE) {
            enter(yard);
            yard.drop_file(event.drop.file);
            SDL_free(event.drop.file);
        }
    }

    SDL_Window *window_;
    size_t view_ = 0;
};
