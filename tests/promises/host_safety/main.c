// Calls every export of kerf.h with valid arguments, and then with each value spoiled in turn.
// No call may crash, hang, report a fault or write a NaN. One that fails gives a message, and
// changes neither its outputs nor its context. A profiler is set throughout.

#include "types.h"

#include "blocks.h"

#include "objects.h"

#include "arguments.h"

#include "spoils.h"

#include <signal.h>
#include <unistd.h>

static char trial[256];
static uint32_t failure_count, call_count;

static void complain(const char *fault) {
    fprintf(stderr, "%s: %s; last error: %s\n", trial, fault, kerf_last_error());
    failure_count++;
}

static void report_signal(int number) {
    complain(number == SIGALRM ? "it hangs" : "it crashes");
    _exit(1);
}

static uint64_t hash_outputs(void) {
    uint64_t hash = 0;
    for (const Block *block = blocks; block < blocks + block_count; block++) {
        // A short array is told how much it needs.
        if (block->is_input || is(block->name, "count") || is(block->name, "size")) continue;
        for (size_t at = 0; at < block_size(block); at++) hash = hash * 1000003 + block->data[at];
    }
    return hash;
}

static void check_outputs_are_numbers(void) {
    static Sites outputs;
    find_sites(&outputs, false);
    for (const Site *it = outputs.all; it < outputs.all + outputs.count; it++) {
        if (it->is_pointer || it->type->kind != REAL) continue;
        double value = it->type->size == 4 ? *(float *)it->place : *(double *)it->place;
        if (isnan(value) || (isinf(value) && !is(it->name, "max_distance"))) {
            complain("an output is not finite");
            return;
        }
    }
}

// A batch of rays refuses each in its own hit.
static bool has_bad_ray(void) {
    const Block *last = &blocks[block_count - 1];
    for (uint32_t at = 0; is(last->type->name, "KerfHit") && at < last->count; at++)
        if (((KerfHit *)last->data)[at].result == KERF_RAY_RESULT_BAD_RAY) return true;
    return false;
}

static KerfStatus call_and_check(const Type *export, void *arguments) {
    KerfContextInfo before = {.struct_size = sizeof before}, after = before;
    MUST(kerf_context_get_info(context, &before));
    uint64_t outputs = hash_outputs();
    // This leaves a known message, which a failure must replace.
    kerf_simd_set(99);
    alarm(20);
    KerfStatus status = export->call(arguments);
    call_count++;
    if (zone_depth != 0) complain("it leaves a zone open");
    if (status == KERF_STATUS_OK) {
        check_outputs_are_numbers();
    } else {
        if (status == KERF_STATUS_INTERNAL) complain("it reports a fault");
        if (!*kerf_last_error() || strstr(kerf_last_error(), "is 99,"))
            complain("it has no message");
        MUST(kerf_context_get_info(context, &after));
        if (memcmp(&before, &after, sizeof before) != 0)
            complain("it fails, and changes its context");
        if (hash_outputs() != outputs) complain("it fails, and changes an output");
    }
    if (status == KERF_STATUS_OK && is_calling("kerf_context_create"))
        MUST(kerf_context_destroy(*(KerfContext *)blocks[block_count - 1].data));
    kerf_context_destroy(context);
    return has_bad_ray() ? KERF_STATUS_INVALID_ARGUMENT : status;
}

static void *begin_trial(const Type *export) {
    MUST(kerf_profiler_set(begin_zone, end_zone, NULL));
    MUST(kerf_context_create(NULL, &context));
    return new_arguments(export);
}

// Whether each site has been refused as it must be, by any call so far.
static struct Duty {
    char path[128];
    bool is_due[SPOIL_COUNT], is_met[SPOIL_COUNT];
} duties[4096];
static uint32_t duty_count;

static struct Duty *duty_of(const Site *site) {
    for (uint32_t at = 0; at < duty_count; at++)
        if (is(duties[at].path, site->path)) return &duties[at];
    if (duty_count == COUNT(duties)) abort();
    strcpy(duties[duty_count].path, site->path);
    return &duties[duty_count++];
}

static void spoil_each(const Type *export, const Site *site) {
    struct Duty *duty = duty_of(site);
    for (Spoil spoil = 0; spoil < SPOIL_COUNT; spoil++) {
        if (!applies(spoil, site)) continue;
        snprintf(trial, sizeof trial, "%s, form %u, with %s as %s", export->name, variant,
                 SPOIL_NAMES[spoil], site->path);
        // Every trial of one form lays its blocks out alike.
        void *arguments = begin_trial(export);
        apply(spoil, site);
        KerfStatus status = call_and_check(export, arguments);
        KerfStatus required = required_status(spoil, site);
        duty->is_due[spoil] |= required != ANY_STATUS;
        duty->is_met[spoil] |=
            required == ANY_FAILURE ? status != KERF_STATUS_OK : status == required;
    }
}

static void test_export(const Type *export) {
    static Sites inputs;
    for (variant = 0, variant_count = 1; variant < variant_count; variant++) {
        snprintf(trial, sizeof trial, "%s, form %u", export->name, variant);
        void *arguments = begin_trial(export);
        find_sites(&inputs, true);
        // A context exists by now, so it is too late for an allocator.
        bool is_late = is_calling("kerf_allocator_set");
        if ((call_and_check(export, arguments) == KERF_STATUS_OK) == is_late)
            complain("arguments.h has no valid arguments for it");
        else
            for (uint32_t at = 0; at < inputs.count; at++) spoil_each(export, &inputs.all[at]);
    }
}

static void check_zones(void) {
    strcpy(trial, "the zones");
    uint32_t count = 0;
    while (count < 1000 && kerf_zone_name(count)) count++;
    if (count == 0 || count == 1000 || kerf_zone_name(UINT32_MAX)) complain("the list is wrong");
    if (zone_count == 0) complain("none began");
}

int main(void) {
    const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGALRM};
    for (size_t at = 0; at < COUNT(signals); at++) signal(signals[at], report_signal);
    uint32_t export_count = 0, required_count = 0;
    for (const Type *type = HEADER_TYPES; type < HEADER_TYPES + COUNT(HEADER_TYPES); type++)
        if (type->call) test_export(type), export_count++;
    check_zones();

    for (const struct Duty *duty = duties; duty < duties + duty_count; duty++) {
        for (Spoil spoil = 0; spoil < SPOIL_COUNT; spoil++) {
            required_count += duty->is_due[spoil];
            if (!duty->is_due[spoil] || duty->is_met[spoil]) continue;
            fprintf(stderr, "%s as %s never gets its status\n", SPOIL_NAMES[spoil], duty->path);
            failure_count++;
        }
    }
    printf("%u calls of %u exports, %u required refusals, %u failures\n", call_count, export_count,
           required_count, failure_count);
    return failure_count != 0;
}
