#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/import/import.h"

const char *platform_name(platform value)
{
    static const char *const names[] = {[PLATFORM_FOLDERS] = "a folder for each student",
                                        [PLATFORM_CANVAS] = "Canvas",
                                        [PLATFORM_MOODLE] = "Moodle",
                                        [PLATFORM_GRADESCOPE] = "Gradescope"};
    return names[value];
}

static identity identity_from(const char *name, size_t name_length, const char *id)
{
    int id_length = (int)strcspn(id, "_");
    return (identity){name_length ? kb_format("%.*s", (int)name_length, name)
                                  : kb_format("%.*s", id_length, id),
                      kb_format("%.*s", id_length, id), kb_strdup("")};
}

/* What follows "123_"; NULL if the text does not start so. */
static const char *after_number(const char *text)
{
    size_t digits = strspn(text, DIGITS);
    return digits && text[digits] == '_' ? text + digits + 1 : NULL;
}

/* Reads what follows the student's id: "880213_add.cl", "text.html" or "link.html". */
static bool read_canvas_upload(const char *text, entry_name *out)
{
    out->is_typed = strcmp(text, "text.html") == 0 || strcmp(text, "link.html") == 0;
    out->serial = strtoull(text, NULL, 10);
    out->file = out->is_typed ? text : after_number(text);
    return out->file && *out->file;
}

static bool read_anonymous_canvas(const char *name, entry_name *out)
{
    out->is_late = strncasecmp(name, "LATE_", 5) == 0;
    name += out->is_late ? 5 : 0;
    const char *end = kb_starts_with(name, "anon_") ? strchr(name + 5, '_') : NULL;
    if (!end || !read_canvas_upload(end + 1, out))
        return false;
    out->who = identity_from(name, 4, name + 5);
    return true;
}

/* In "group_2_4107_880213_add.cl" the 2 is not the id, though in "a_4107_880213_2_add.cl" 4107 is.
 */
static bool ends_a_name(const char *number)
{
    const char *next = after_number(number), *third = after_number(next);
    entry_name unused;
    return third && read_canvas_upload(third, &unused) && (next - number <= 3 || *number == '0') &&
           (unused.is_typed || unused.file - third >= third - next);
}

bool entry_name_of_canvas(const char *name, entry_name *out)
{
    *out = (entry_name){0};
    if (read_anonymous_canvas(name, out))
        return true;
    for (const char *gap = strchr(name, '_'); gap; gap = strchr(gap + 1, '_')) {
        const char *id = gap + 1, *rest = after_number(id);
        if (!rest || !read_canvas_upload(rest, out))
            continue;
        out->is_late = gap - name >= 5 && strncasecmp(gap - 5, "_LATE", 5) == 0;
        if (!out->is_late && ends_a_name(id))
            continue;
        out->who = identity_from(name, (size_t)(gap - name) - (out->is_late ? 5 : 0), id);
        return true;
    }
    return false;
}

bool entry_name_of_moodle(const char *name, entry_name *out)
{
    static const char marker[] = "_assignsubmission_";
    const char *end = strstr(name, marker), *id = end;
    if (!end)
        return false;
    while (id > name && strchr(DIGITS, id[-1]))
        id--;
    /* The default group has no id. */
    bool has_id = id > name && id[-1] == '_';
    const char *plugin = end + strlen(marker);
    size_t length = strcspn(plugin, "_");
    *out = (entry_name){
        .who = identity_from(name, (size_t)(has_id ? id - 1 - name : end - name), has_id ? id : ""),
        .file = plugin + length + (plugin[length] == '_'),
        .is_typed = length != 4 || !kb_starts_with(plugin, "file"),
    };
    return true;
}

bool entry_is_of_gradescope(const char *name)
{
    return kb_starts_with(name, "submission_") && is_all_digits(name + 11);
}
