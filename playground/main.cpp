// A small game on Kerf, Bullet and SDL. `cargo xtask play` builds and opens it.
//
// playground [MODEL]       plays, with that model dropped into the yard
// playground --script DIR  plays by itself, checks the outcome, and writes pictures to DIR
#include "script.hpp"

static void play(Game &game, SDL_Window *window) {
    for (Uint32 start = SDL_GetTicks(); game.update(); start = SDL_GetTicks()) {
        game.render();
        SDL_GL_SwapWindow(window);
        // A frame is a fixed step, so a fast display must not hurry it.
        const Uint32 spent = SDL_GetTicks() - start;
        if (spent < 16) SDL_Delay(16 - spent);
    }
}

static SDL_Window *open_window() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return nullptr;
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    // Smooth edges, where the display has them.
    for (const int samples : {4, 0}) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        SDL_Window *window = SDL_CreateWindow("Kerf", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1024, 600,
                                              SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
        if (window && SDL_GL_CreateContext(window)) return window;
        if (window) SDL_DestroyWindow(window);
    }
    return nullptr;
}

int main(int count, char **words) {
    const bool is_scripted = count == 3 && std::string(words[1]) == "--script";
    if (count > 2 && !is_scripted) {
        std::fprintf(stderr, "usage: playground [MODEL | --script DIR]\n");
        return 2;
    }
    SDL_Window *window = open_window();
    if (!window) {
        std::fprintf(stderr, "cannot open a window with OpenGL: %s\n", SDL_GetError());
        return 1;
    }
    const kerf::Context context = checked(kerf::Context::create());
    bool is_well = bool(context);
    if (is_well) {
        Game game(context, window);
        if (count == 2) game.yard.drop_file(words[1]);
        if (is_scripted) is_well = Script(game, words[2]).run();
        if (!is_scripted) play(game, window);
    }
    const uint64_t left = checked(context.info()).live_objects;
    if (left != 0) std::fprintf(stderr, "%llu handles are left\n", static_cast<unsigned long long>(left));
    SDL_Quit();
    return is_well && left == 0 ? 0 : 1;
}
