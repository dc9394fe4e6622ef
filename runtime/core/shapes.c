/* Each compiler has its own words for a shape that is not a constant, and none says what to do. */
#include "core/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"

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

/* NVRTC has one message for every constant that is not one, but quotes the line over a caret. */
static bool caret_is_in_shape(const kb_log_entry *error)
{
    int depth = 0;
    for (unsigned i = 0; i + 1 < error->caret && error->quoted[i]; i++)
        depth += (error->quoted[i] == '[') - (error->quoted[i] == ']');
    return depth > 0 || strstr(error->quoted, "KB_TILE");
}

static shape_error classify(const kb_log_entry *error)
{
    const char *message = error->kind == KB_LOG_ERROR ? error->message : "";
    if (strstr(message, "variable length array") || strstr(message, "variable-length array") ||
        (strstr(message, "must have a constant value") && caret_is_in_shape(error)))
        return RUN_TIME_SHAPE;
    if (!strstr(message, "array with a negative size") &&
        !strstr(message, "size of an array must be greater than zero"))
        return OTHER_ERROR;
    bool is_view = strstr(message, "kb_view_needs_an_array") ||
                   strstr(error->quoted, "KB_TILE_READ") || strstr(error->quoted, "KB_TILE_WRITE");
    return is_view ? LOST_SHAPE : EMPTY_SHAPE;
}

void kb_explain_shapes(void)
{
    kb_log original = kb_log_parse(kb_last_error());
    kb_text log = {0};
    bool seen[OTHER_ERROR] = {false};
    const kb_log_entry *last = NULL; /* the latest to be reworded */
    bool is_repeat = false; /* clang objects twice to one array; that goes, with its quote */
    for (size_t i = 0; i < original.count; i++) {
        kb_log_entry *entry = &original.entries[i];
        shape_error error = classify(entry);
        if (entry->kind & (KB_LOG_ERROR | KB_LOG_WARNING))
            is_repeat = error != OTHER_ERROR && last && last->line == entry->line &&
                        strcmp(last->file, entry->file) == 0;
        if (is_repeat)
            continue;
        if (error == OTHER_ERROR) {
            kb_text_printf(&log, "%s\n", entry->text);
        } else {
            free(entry->message);
            entry->message = kb_strdup(EXPLANATIONS[error].message);
            kb_log_write(&log, entry);
            seen[error] = true;
            last = entry;
        }
    }
    for (size_t i = 0; i < KB_COUNT(seen); i++)
        if (seen[i])
            kb_text_printf(&log, "%s\n", EXPLANATIONS[i].advice);
    if (last)
        kb_fail(KB_BUILD_FAILED, "%.*s", (int)log.length - 1, log.data);
    kb_text_free(&log);
    kb_log_free(&original);
}

const char *kb_shape_advice(const char *message)
{
    for (size_t i = 0; i < KB_COUNT(EXPLANATIONS); i++)
        if (strcmp(message, EXPLANATIONS[i].message) == 0)
            return EXPLANATIONS[i].advice;
    return NULL;
}
