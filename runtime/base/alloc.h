/* Allocation for bookkeeping, which aborts with a message when memory runs out. Anything whose
 * size a user chooses is allocated with malloc() and fails with KB_NO_MEMORY instead. */
#ifndef KB_BASE_ALLOC_H
#define KB_BASE_ALLOC_H

#include <stdarg.h>
#include <stdlib.h> /* free() */

#define KB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KB_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed. */
void *kb_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
char *kb_strdup(const char *text) __attribute__((returns_nonnull));
char *kb_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *kb_vformat(const char *format, va_list args)
    __attribute__((format(printf, 1, 0), returns_nonnull));

/* In a function like printf: kb_vformat() of `format` and the arguments after it. */
#define KB_FORMAT_ARGUMENTS(format)                                                                \
    __extension__({                                                                                \
        va_list kb_args;                                                                           \
        va_start(kb_args, format);                                                                 \
        char *kb_formatted = kb_vformat(format, kb_args);                                          \
        va_end(kb_args);                                                                           \
        kb_formatted;                                                                              \
    })

/* Like realloc(): new bytes are not zeroed. */
void *kb_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes space for item `count` of an array that only ever grows through here, and zeroes it. */
void *kb_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Appends a zeroed item to a (pointer, count) pair, and gives its address. */
#define KB_PUSH(items, count)                                                                      \
    ((items) = kb_grow(items, count, sizeof *(items)), &(items)[(count)++])

#endif
