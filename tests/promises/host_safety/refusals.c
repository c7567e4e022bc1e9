// Calls every export while the host's allocator refuses its Nth block, for every N: once, and from
// then on. The call gives its usual result, or OUT_OF_MEMORY and changes nothing. Either way each
// block goes back to where it came from, and none is lost.

#include "types.h"

#include "blocks.h"

#include "objects.h"

#include "arguments.h"

#include "heaps.h"

#include "digest.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static char trial[256];
static uint32_t trial_count, failed_count, lasting_count;

static void require(bool holds, const char *fault) {
    if (holds) return;
    fprintf(stderr, "%s: %s; last error: %s\n", trial, fault, kerf_last_error());
    _exit(1);
}

static void report_signal(int number) {
    require(false, number == SIGALRM ? "it hangs" : "it crashes");
}

// As an engine's worker does while it waits. The waiting call's refusals are not this one's.
static void call_kerf_again(void) {
    uint32_t requests = host.requests, last_refused = host.last_refused;
    KerfBlade blade;
    host.last_refused = 0;
    require(kerf_blade_create(context, &blade) == KERF_STATUS_OK, "a call within a hook fails");
    MUST(kerf_blade_destroy(blade));
    host.requests = requests, host.last_refused = last_refused;
}

static uint32_t report_progress(void *user, float done) {
    return (void)user, (void)done, call_kerf_again(), 0;
}

#include "workloads.h"

typedef struct Job {
    KerfTask task;
    void *data;
    uint32_t item;
} Job;

static void *run_job(void *pointer) {
    const Job *job = pointer;
    job->task(job->data, job->item, job->item + 1);
    return call_kerf_again(), NULL;
}

// Every other item runs on another thread. They take turns, so the Nth block is always the same.
static void parallel_for(void *user, uint32_t count, uint32_t range, KerfTask task, void *data) {
    (void)user, (void)range;
    for (Job job = {task, data, 0}; job.item < count; job.item++) {
        pthread_t thread;
        if (job.item % 2) run_job(&job);
        else if (pthread_create(&thread, NULL, run_job, &job) || pthread_join(thread, NULL)) abort();
    }
}

static KerfContextInfo context_info(void) {
    KerfContextInfo info = {.struct_size = sizeof info};
    MUST(kerf_context_get_info(context, &info));
    return info;
}

static bool context_is_as(KerfContextInfo before) {
    KerfContextInfo now = context_info();
    return memcmp(&before, &now, sizeof now) == 0;
}

static void *begin(const Workload *work) {
    KerfContextDesc desc;
    MUST(kerf_context_desc_init(&desc, sizeof desc));
    desc.parallel_for = parallel_for;
    MUST(kerf_profiler_set(begin_zone, end_zone, NULL));
    MUST(kerf_context_create(&desc, &context));
    void *arguments = new_arguments(type_named(work->export));
    if (work->change) work->change(arguments);
    alarm(20);
    return arguments;
}

// Gives the digest, if the call has left something to look at.
static uint64_t end(bool was_called) {
    bool is_gone = was_called && ends_with(export_under_test->name, "_destroy");
    uint64_t result = is_gone ? 0 : digest_blocks();
    if (is_calling("kerf_context_create"))
        kerf_context_destroy(*(KerfContext *)blocks[block_count - 1].data);
    kerf_context_destroy(context);
    return result;
}

static KerfStatus call_refusing(void *arguments, uint32_t first, uint32_t last) {
    host.requests = 0, host.first_refused = first, host.last_refused = last;
    KerfStatus status = export_under_test->call(arguments);
    host.last_refused = 0;
    require(zone_depth == 0, "it leaves a zone open");
    return status;
}

// What a call finds and leaves when nothing is refused.
typedef struct Usual {
    uint64_t before, after;
    uint32_t requests;
} Usual;

static void refuse(const Workload *work, const Usual *usual, uint32_t first, uint32_t last) {
    snprintf(trial, sizeof trial, "%s (%s), form %u, without blocks %u to %u of %u", work->export,
             work->name, variant, first, last, usual->requests);
    int64_t host_blocks = host.blocks, loans = system_blocks;
    void *arguments = begin(work);
    KerfContextInfo before = context_info();
    KerfStatus status = call_refusing(arguments, first, last);
    require(host.requests >= first, "nothing is refused");
    trial_count++;
    if (status == KERF_STATUS_OK) {
        bool edits = !strncmp(work->export, "kerf_cloth_", 11) || strstr(work->export, "_scene_") ||
                     strstr(work->export, "_blade_") || strstr(work->export, "_structure_");
        lasting_count += system_blocks != loans;
        require(system_blocks == loans || (edits && !ends_with(work->export, "_create")),
                "a loan outlives a call that is no edit");
    } else {
        failed_count++;
        require(status == KERF_STATUS_OUT_OF_MEMORY, "it has the wrong status");
        require(strstr(kerf_last_error(), "refused"), "its message does not name the cause");
        require(!strstr(kerf_last_error(), "fault"), "it panics");
        require(system_blocks == loans, "it fails, and keeps a loan");
        require(context_is_as(before), "it fails, and changes its context");
        require(digest_blocks() == usual->before, "it fails, and changes an object or an output");
        require(call_refusing(arguments, 0, 0) == KERF_STATUS_OK, "it fails again, with memory");
    }
    require(end(true) == usual->after, "its result is not the usual one");
    require(host.blocks == host_blocks && system_blocks == loans, "a block is lost");
}

static void refuse_each_block(const Workload *work) {
    snprintf(trial, sizeof trial, "%s (%s), form %u", work->export, work->name, variant);
    Usual usual;
    begin(work);
    usual.before = end(false);
    require(call_refusing(begin(work), 0, 0) == KERF_STATUS_OK, "it fails with memory");
    usual.requests = host.requests;
    usual.after = end(true);
    for (uint32_t block = 1; block <= usual.requests; block++) {
        refuse(work, &usual, block, block);
        refuse(work, &usual, block, UINT32_MAX);
    }
}

static void *fail_slowly(void *turns) {
    pause_in_malloc = turns;
    require(kerf_simd_set(99) == KERF_STATUS_INVALID_ARGUMENT, "it has the wrong status");
    return NULL;
}

// The other thread has the first block of its message from the system.
static void set_hooks_during_a_failing_call(void) {
    strcpy(trial, "a call that fails while the hooks are set");
    sem_t turns[2];
    pthread_t thread;
    alarm(20);
    sem_init(&turns[0], 0, 0), sem_init(&turns[1], 0, 0);
    if (pthread_create(&thread, NULL, fail_slowly, turns)) abort();
    sem_wait(&turns[0]);
    MUST(kerf_allocator_set(host_allocate, host_free, NULL));
    sem_post(&turns[1]);
    pthread_join(thread, NULL);
    require(host.requests > 0 && host.blocks == 0, "the hooks do not serve the rest of it");
}

static void report_bad_input_without_memory(void) {
    strcpy(trial, "a bad argument, without any memory");
    int64_t loans = system_blocks;
    host.first_refused = 0, host.last_refused = UINT32_MAX;
    require(kerf_simd_set(77) == KERF_STATUS_INVALID_ARGUMENT, "it has the wrong status");
    host.last_refused = 0;
    require(strstr(kerf_last_error(), "is 77,") && system_blocks == loans, "it has no message");
}

// The table of handles keeps what it takes, so it must take nothing on loan.
static void grow_the_table_of_handles(void) {
    strcpy(trial, "the table of handles");
    int64_t loans = system_blocks;
    uint32_t refusals = 0, made = 0;
    MUST(kerf_context_create(NULL, &context));
    // A blade is one block, so each later one is the table's.
    for (uint32_t refused = 2; made < 3000;) {
        KerfBlade blade;
        host.requests = 0, host.first_refused = host.last_refused = refused;
        KerfStatus status = kerf_blade_create(context, &blade);
        host.last_refused = 0;
        if (status == KERF_STATUS_OK) made++, refused = 2;
        else refusals++, refused++;
        require(status == KERF_STATUS_OK || status == KERF_STATUS_OUT_OF_MEMORY, "wrong status");
        require(context_info().live_objects == made && system_blocks == loans, "it keeps too much");
    }
    require(refusals >= 2, "it never grew");
    MUST(kerf_context_destroy(context));
}

static void slice_within_a_budget(void) {
    enum { TRIES = 40, BYTES_PER_TRY = 250000 };
    uint32_t refusals = 0;
    for (int64_t budget = 1; budget <= TRIES * BYTES_PER_TRY; budget += BYTES_PER_TRY) {
        snprintf(trial, sizeof trial, "121,056 triangles with %lld bytes", (long long)budget);
        int64_t host_blocks = host.blocks, loans = system_blocks;
        alarm(20);
        MUST(kerf_context_create(NULL, &context));
        KerfMesh ring = new_ring(312, 194);
        KerfSliceDesc desc;
        KerfCut cut = {0};
        MUST(kerf_slice_desc_init(&desc, sizeof desc));
        desc.plane = PLANE;
        KerfContextInfo before = context_info();
        host.budget = host.bytes + budget;
        KerfStatus status = kerf_mesh_slice(ring, &desc, &cut);
        host.budget = 0;
        bool is_refused = status == KERF_STATUS_OUT_OF_MEMORY && !cut.id && context_is_as(before);
        require(is_refused || status == KERF_STATUS_OK, "it neither succeeds nor fails cleanly");
        require(system_blocks == loans, "it keeps a loan");
        refusals += is_refused;
        MUST(kerf_context_destroy(context));
        require(host.blocks == host_blocks, "a block is lost");
    }
    require(refusals > 0 && refusals < TRIES, "the budgets do not span what it needs");
}

int main(void) {
    const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGALRM};
    for (size_t at = 0; at < COUNT(signals); at++) signal(signals[at], report_signal);
    set_hooks_during_a_failing_call();
    report_bad_input_without_memory();
    grow_the_table_of_handles();
    slice_within_a_budget();
    for (const Type *type = HEADER_TYPES; type < HEADER_TYPES + COUNT(HEADER_TYPES); type++) {
        if (!type->call || is(type->name, "kerf_allocator_set")) continue;
        for (variant = 0, variant_count = 1; variant < variant_count; variant++)
            refuse_each_block(&(Workload){type->name, "as it is", NULL});
    }
    variant = 0;
    for (size_t at = 0; at < COUNT(HEAVY); at++) refuse_each_block(&HEAVY[at]);
    unlink("refusals.obj");
    printf("%u calls were refused a block: %u failed, and %u succeeded and kept a loan\n",
           trial_count, failed_count, lasting_count);
    return 0;
}
