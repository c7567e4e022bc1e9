// The host's allocator, which refuses on demand, and a watch on the system's. Each notices a block
// that came from the other.

#include <errno.h>
#include <semaphore.h>
#include <stdint.h>

void *__libc_memalign(size_t alignment, size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

// Lies before each of the host's blocks. The mark is where glibc keeps a block's size.
typedef struct Label {
    uint64_t size, alignment, offset, mark;
} Label;
static const uint64_t MARK = 0x5A17C0DEFEEDFACE;

// Threads take turns in this test, so nothing here is locked.
static struct {
    int64_t blocks, bytes;
    // How many blocks were asked for. Those from `first_refused` to `last_refused` are refused.
    uint32_t requests, first_refused, last_refused;
    // No more bytes are held than this, unless it is zero.
    int64_t budget;
} host;
static int64_t system_blocks;

static void require(bool holds, const char *fault);

static Label *label_of(void *block) { return (Label *)((uintptr_t)block - sizeof(Label)); }

static void *host_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    uint32_t number = ++host.requests;
    if (number >= host.first_refused && number <= host.last_refused) return NULL;
    if (host.budget && host.bytes + (int64_t)size > host.budget) return NULL;
    size_t offset = alignment > sizeof(Label) ? alignment : sizeof(Label);
    char *block = (char *)__libc_memalign(alignment, offset + size) + offset;
    *label_of(block) = (Label){size, alignment, offset, MARK};
    host.blocks++, host.bytes += size;
    return block;
}

static void host_free(void *user, void *block, size_t size, size_t alignment) {
    (void)user;
    volatile Label *label = label_of(block);
    require(label->mark == MARK, "the host is given a block that is not its own");
    require(label->size == size && label->alignment == alignment, "a block has changed its shape");
    label->mark = 0;
    host.blocks--, host.bytes -= size;
    __libc_free((char *)block - label->offset);
}

// If set, this thread's next `malloc` posts the first, and returns once the second is posted.
static _Thread_local sem_t *volatile pause_in_malloc;

// These take the place of the C library's, for Kerf too.
void *malloc(size_t size) {
    void *block = __libc_memalign(16, size);
    system_blocks++;
    sem_t *turns = pause_in_malloc;
    pause_in_malloc = NULL;
    if (turns) sem_post(&turns[0]), sem_wait(&turns[1]);
    return block;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    system_blocks++;
    return (*block = __libc_memalign(alignment, size)) ? 0 : ENOMEM;
}

void *calloc(size_t count, size_t size) {
    system_blocks++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    system_blocks += !block;
    return __libc_realloc(block, size);
}

void free(void *block) {
    if (!block) return;
    require(label_of(block)->mark != MARK, "the system is given a block of the host's");
    system_blocks--;
    __libc_free(block);
}
