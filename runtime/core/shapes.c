/* Each compiler has its own words for a shape that is not a constant, and none says what to do. */
#include "core/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

typedef enum { RUN_TIME_SHAPE, EMPTY_SHAPE, LOST_SHAPE, OTHER_ERROR } shape_error;

static const struct {
    const char *message, *advice;
} EXPLANATIONS[] = {
    [RUN_TIME_SHAPE] =
        {"this array's shape is not known until run time",
         "A tile's shape must be a compile-time constant; only its offset may vary at run time. So "
         "min(TILE, total - offset) cannot be a shape. Method A, preferred: choose a TILE that "
         "divides the total, and assert that it does. Method B: loop over the full tiles, then "
         "handle the tail, whose size is a second constant, TAIL, under #if TAIL > 0. "
         "kb_tile_define() passes such constants to a build. If the total cannot be known by then, "
         "keep the full shape and mask the last tile."},
    [EMPTY_SHAPE] = {"this array's shape is not at least 1",
                     "If it is a tail, which may be empty, put it and its code under #if TAIL > 0. "
                     "An ordinary if is not enough: the code in it must still compile."},
    [LOST_SHAPE] = {"this view is given a pointer, which has no shape",
                    "A view takes its shape from an array: give it a tile's own name, as declared "
                    "by KB_TILE(), and then the global array."},
};

static const char error_tag[] = "error: ";

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static const char *find_in_line(const char *line, const char *words)
{
    return memmem(line, strcspn(line, "\n"), words, strlen(words));
}

/* NVRTC has one message for every constant that is not one, but quotes the line over a caret. */
static bool caret_is_in_shape(const char *quoted)
{
    const char *under = next_line(quoted);
    const char *caret = find_in_line(under, "^");
    int depth = 0;
    for (ptrdiff_t i = 0; caret && i < caret - under && quoted[i] != '\n'; i++)
        depth += (quoted[i] == '[') - (quoted[i] == ']');
    return depth > 0 || find_in_line(quoted, "KB_TILE");
}

static shape_error classify(const char *message)
{
    const char *quoted = next_line(message);
    if (find_in_line(message, "variable length array") ||
        find_in_line(message, "variable-length array") ||
        (find_in_line(message, "must have a constant value") && caret_is_in_shape(quoted)))
        return RUN_TIME_SHAPE;
    if (!find_in_line(message, "array with a negative size") &&
        !find_in_line(message, "size of an array must be greater than zero"))
        return OTHER_ERROR;
    bool is_view = find_in_line(message, "kb_view_needs_an_array") ||
                   find_in_line(quoted, "KB_TILE_READ") || find_in_line(quoted, "KB_TILE_WRITE");
    return is_view ? LOST_SHAPE : EMPTY_SHAPE;
}

/* The length of "FILE:LINE:" in "FILE:LINE:COLUMN: error: ...". */
static size_t place_length(const char *line, const char *tag)
{
    for (const char *at = line; at < tag; at++) {
        size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
        if (digits > 0 && at[1 + digits] == ':')
            return (size_t)(at - line) + digits + 2;
    }
    return (size_t)(tag - line);
}

void kb_explain_shapes(void)
{
    kb_text log = {0};
    bool seen[OTHER_ERROR] = {false};
    const char *last = NULL; /* the latest reworded line */
    bool is_repeat = false;  /* clang objects twice to one array; that goes, with its quote */
    for (const char *line = kb_last_error(); *line; line = next_line(line)) {
        const char *tag = find_in_line(line, error_tag);
        shape_error error = tag ? classify(tag + strlen(error_tag)) : OTHER_ERROR;
        if (tag || find_in_line(line, "warning: "))
            is_repeat =
                error != OTHER_ERROR && last && !strncmp(last, line, place_length(line, tag));
        if (is_repeat)
            continue;
        if (error == OTHER_ERROR) {
            kb_text_append(&log, line, strcspn(line, "\n"));
        } else {
            kb_text_printf(&log, "%.*s%s%s", (int)(tag - line), line, error_tag,
                           EXPLANATIONS[error].message);
            seen[error] = true;
            last = line;
        }
        kb_text_append(&log, "\n", 1);
    }
    for (size_t i = 0; i < KB_COUNT(seen); i++)
        if (seen[i])
            kb_text_printf(&log, "%s\n", EXPLANATIONS[i].advice);
    if (last)
        kb_fail(KB_BUILD_FAILED, "%.*s", (int)log.length - 1, log.data);
    kb_text_free(&log);
}

const char *kb_shape_advice(const char *message)
{
    for (size_t i = 0; i < KB_COUNT(EXPLANATIONS); i++)
        if (strcmp(message, EXPLANATIONS[i].message) == 0)
            return EXPLANATIONS[i].advice;
    return NULL;
}
