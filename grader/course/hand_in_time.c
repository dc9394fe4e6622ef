#include <jansson.h>

#include "base/base.h"
#include "course/course.h"

enum { LARGEST_METADATA = 64 << 20 }; /* it holds earlier results */

static bool read_moment(const json_t *object, const char *key, time_t *out)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && moment_parse(text, NULL, out) == KB_OK;
}

static bool read_due_date(const json_t *holder, time_t *out)
{
    return read_moment(json_object_get(holder, "assignment"), "due_date", out);
}

static void find_deadline(const json_t *metadata, const assignment *chosen, hand_in_time *out)
{
    time_t everyones = 0;
    bool has_due_date = read_due_date(metadata, &everyones);
    out->is_known = chosen->has_deadline || has_due_date;
    out->deadline = chosen->has_deadline ? chosen->deadline : everyones;
    const json_t *users = json_object_get(metadata, "users");
    for (size_t i = 0; has_due_date && i < json_array_size(users); i++) {
        time_t own;
        if (read_due_date(json_array_get(users, i), &own) && own > everyones && own > out->deadline)
            out->deadline = own;
    }
}

kb_status hand_in_time_from_metadata(const char *path, const assignment *chosen, hand_in_time *out)
{
    *out = (hand_in_time){0};
    kb_text text = {0};
    KB_TRY(kb_read_file(path, LARGEST_METADATA, &text));
    json_error_t error;
    json_t *metadata = json_loadb(kb_text_string(&text), text.length,
                                  JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    kb_text_free(&text);
    if (!metadata)
        return kb_fail(KB_INVALID, "%s:%d: %s", path, error.line, error.text);
    /* Not the clock: a regrade runs later. */
    bool has_time = read_moment(metadata, "created_at", &out->submitted);
    find_deadline(metadata, chosen, out);
    json_decref(metadata);
    return has_time ? KB_OK : kb_fail(KB_INVALID, "%s has no time in \"created_at\"", path);
}
