/* Libraries that are loaded at run time, so that a program links and starts without them. */
#ifndef KB_BASE_LIBRARY_H
#define KB_BASE_LIBRARY_H

#include <stddef.h>

typedef struct {
    const char *name;
    void *pointer; /* the address of the function pointer to set */
} kb_symbol;

/* For an X macro that lists (result, name, parameters...). */
#define KB_FUNCTION_POINTER(result, name, ...) result (*name)(__VA_ARGS__); /* NOLINT */

/* Loads a library for good and binds every symbol. Gives NULL, or a malloc'd reason why not. */
char *kb_library_load(const char *file, const kb_symbol *symbols, size_t count);

#endif
