#include "test.hpp"

#include <new>

static size_t live_blocks = 0;

static void *allocate(void *user, size_t size, size_t alignment) {
    ++*static_cast<size_t *>(user);
    return operator new (size, std::align_val_t{alignment});
}

static void release(void *user, void *block, size_t, size_t alignment) {
    --*static_cast<size_t *>(user);
    operator delete (block, std::align_val_t{alignment});
}

TEST(the_allocator_hook_serves_a_mesh) {
    const size_t before = live_blocks;
    const kerf::Mesh mesh = box(context);
    CHECK(live_blocks > before);
}

int main() {
    MUST(kerf::set_allocator(allocate, release, &live_blocks));
    for (const Test &test : tests) {
        const kerf::Context context = MUST(kerf::Context::create());
        test.run(context);
        if (live(context) != 0) fail("it left a handle", test.name, 0);
    }
    std::printf("%d tests passed\n", static_cast<int>(tests.size()));
}
