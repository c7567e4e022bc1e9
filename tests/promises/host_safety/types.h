// The header as data. `cargo xtask test promises` writes header_types.h from kerf.h.

#include "../zones.h"
#include "kerf.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum { BYTES, INTEGER, REAL, CHOICE, HOOK, HANDLE, STRUCT } Kind;

// A struct's field, or a function's parameter.
typedef struct Member {
    const char *name, *type;
    size_t offset;
    uint32_t length;
    bool is_pointer, is_const;
    // Whether its comment, or its type's, speaks of null.
    bool may_be_null;
} Member;

// An export is a struct of its arguments, with a `call`.
typedef struct Type {
    const char *name;
    Kind kind;
    size_t size;
    const Member *members;
    uint32_t member_count;
    KerfStatus (*call)(void *arguments);
} Type;

#include "header_types.h"

static const Type PLAIN_TYPES[] = {
    {"void", BYTES, 1, NULL, 0, NULL},       {"char", BYTES, 1, NULL, 0, NULL},
    {"int32_t", BYTES, 4, NULL, 0, NULL},    {"uint32_t", INTEGER, 4, NULL, 0, NULL},
    {"uint64_t", INTEGER, 8, NULL, 0, NULL}, {"float", REAL, 4, NULL, 0, NULL},
    {"double", REAL, 8, NULL, 0, NULL},      {"uint8_t", BYTES, 1, NULL, 0, NULL},
};

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && is(text + strlen(text) - strlen(end), end);
}

static const Type *find_type(const char *name) {
    for (size_t at = 0; at < COUNT(PLAIN_TYPES); at++)
        if (is(PLAIN_TYPES[at].name, name)) return &PLAIN_TYPES[at];
    for (size_t at = 0; at < COUNT(HEADER_TYPES); at++)
        if (is(HEADER_TYPES[at].name, name)) return &HEADER_TYPES[at];
    return NULL;
}

static const Type *type_named(const char *name) {
    const Type *type = find_type(name);
    if (!type) {
        fprintf(stderr, "this test does not know the type %s\n", name);
        exit(1);
    }
    return type;
}

static bool is_versioned(const Type *type) {
    return type->kind == STRUCT && is(type->members[0].name, "struct_size");
}
