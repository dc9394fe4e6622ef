/* The commands that build a whole program against our CUDA and OpenCL libraries. */
#ifndef GRADER_TOOLCHAIN_RECIPE_H
#define GRADER_TOOLCHAIN_RECIPE_H

#include "kb.h"

typedef struct {
    char **words; /* ends with NULL */
    size_t count;
} command_line;

void command_add(command_line *line, const char *word);
void command_addf(command_line *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void command_add_all(command_line *line, const char *const *words); /* up to a NULL; may be NULL */
void command_free(command_line *line);

static inline const char *const *command_argv(const command_line *line)
{
    return (const char *const *)line->words;
}

typedef struct {
    char *tools; /* the folder of kb-lower, those libraries and their headers */
    char *lower, *clang;
    command_line flags; /* the user's -I and -D */
    bool sanitize, optimise, openmp;
} recipe;

/* KB_NO_DEVICE if the simulator's compiler is missing. Close it either way. */
kb_status recipe_open(const char *tools, recipe *out);
void recipe_close(recipe *r);

/* Whether the linker has the address sanitizer's library. */
bool recipe_can_sanitize(void);

typedef enum { SOURCE_NONE, SOURCE_CUDA, SOURCE_CXX, SOURCE_C } source_kind;

/* By its extension. */
source_kind source_kind_of(const char *path);

/* Prints a .cu file's lowered kernels. */
command_line recipe_kernels(const recipe *r, const char *source);

/* For a .cu file, `label` is a file that holds the path from which it will load those kernels. */
command_line recipe_object(const recipe *r, const char *source, const char *label,
                           const char *object);

/* `inputs` ends with NULL. */
command_line recipe_link(const recipe *r, const char *const *inputs, const char *program);

#endif
