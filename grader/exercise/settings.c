/* Reads exercise.ini, and the hidden.ini beside a solution. */
#include <glob.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "encoding/encoding.h"
#include "exercise/exercise.h"

enum { MAX_FILE_SIZE = 1 << 16, MAX_CASES = 200, MAX_NUMBER = 100000 };

typedef struct {
    const char *word;
    unsigned bits;
} choice;

typedef struct {
    exercise *ex;
    bool hidden;
    bool has_format;
    char *error; /* the first */
} reader;

static kb_status read_number(const char *text, double *out)
{
    char *end = NULL;
    *out = strtod(text, &end);
    if (end == text || *end || !(*out >= 0 && *out <= MAX_NUMBER))
        return kb_fail(KB_INVALID, "\"%s\" is not a number from 0 to %d", text, MAX_NUMBER);
    return KB_OK;
}

static kb_status read_int(const char *text, int *out)
{
    double value = 0;
    KB_TRY(read_number(text, &value));
    *out = (int)value;
    return *out == value ? KB_OK : kb_fail(KB_INVALID, "\"%s\" is not a whole number", text);
}

/* Ors together the bits of one or both of two words. */
static kb_status read_words(const char *text, choice first, choice second, unsigned *out)
{
    *out = 0;
    for (const char *at = text; *(at += strspn(at, " ,"));) {
        size_t length = strcspn(at, " ,");
        if (kb_is_word(at, length, first.word))
            *out |= first.bits;
        else if (kb_is_word(at, length, second.word))
            *out |= second.bits;
        else if (kb_is_word(at, length, "both"))
            *out |= first.bits | second.bits;
        else
            return kb_fail(KB_INVALID, "expected %s, %s or both, not \"%s\"", first.word,
                           second.word, text);
        at += length;
    }
    return KB_OK;
}

static kb_status read_flag(const char *text, bool *out)
{
    *out = strcmp(text, "yes") == 0;
    if (!*out && strcmp(text, "no") != 0)
        return kb_fail(KB_INVALID, "expected yes or no, not \"%s\"", text);
    return KB_OK;
}

/* An indented line continues the value above it. */
static kb_status read_text(const char *text, char **out)
{
    char *joined = *out ? kb_format("%s %s", *out, text) : kb_strdup(text);
    free(*out);
    *out = joined;
    return KB_OK;
}

static kb_status read_format(reader *r, const char *value)
{
    int format = 0;
    KB_TRY(read_int(value, &format));
    if (format < 1 || format > EXERCISE_FORMAT)
        return kb_fail(KB_INVALID, "this kernelbook reads formats up to %d, not %d; update it",
                       EXERCISE_FORMAT, format);
    r->has_format = true;
    return KB_OK;
}

static kb_status read_property(exercise *ex, const char *key, const char *value)
{
    if (strcmp(key, "title") == 0)
        return read_text(value, &ex->title);
    if (strcmp(key, "function") == 0)
        return read_text(value, &ex->function);
    if (strcmp(key, "program") == 0) {
        ex->is_program = true;
        return read_text(value, &ex->function);
    }
    if (strcmp(key, "helper") == 0)
        return read_text(value, &ex->helper);
    if (strcmp(key, "order") == 0)
        return read_int(value, &ex->order);
    if (strcmp(key, "minutes") == 0)
        return read_int(value, &ex->minutes);
    if (strcmp(key, "points") == 0)
        return read_number(value, &ex->points);
    if (strcmp(key, "core") == 0)
        return read_flag(value, &ex->is_core);
    if (strcmp(key, "own_host") == 0)
        return read_flag(value, &ex->accepts_host);
    if (strcmp(key, "reword") == 0)
        return read_flag(value, &ex->reword);
    if (strcmp(key, "sim_only") == 0)
        return read_flag(value, &ex->sim_only);
    if (strcmp(key, "languages") == 0)
        return read_words(value, (choice){"cl", KB_OPENCL}, (choice){"cu", KB_CUDA},
                          &ex->languages);
    if (strcmp(key, "edit") == 0)
        return read_words(value, (choice){"kernel", EDIT_KERNEL}, (choice){"host", EDIT_HOST},
                          &ex->edits);
    return kb_fail(KB_INVALID, "[exercise] has no key \"%s\"", key);
}

static kb_status read_time(const char *text, double *out)
{
    char *end = NULL;
    *out = strtod(text, &end);
    if (*end || !(*out > 0 && *out < 1e15))
        return kb_fail(KB_INVALID, "\"%s\" is not a time in microseconds", text);
    return KB_OK;
}

static kb_status read_speed(exercise *ex, const char *key, const char *value)
{
    if (strcmp(key, "points") == 0)
        return read_number(value, &ex->speed_points);
    if (strcmp(key, "timeline") == 0)
        return read_flag(value, &ex->has_timeline);
    if (strcmp(key, "reference_cl") == 0)
        return read_time(value, &ex->stored_reference[KB_OPENCL]);
    if (strcmp(key, "reference_cu") == 0)
        return read_time(value, &ex->stored_reference[KB_CUDA]);
    exercise_case *size = strcmp(key, "full") == 0     ? &ex->full
                          : strcmp(key, "small") == 0  ? &ex->smaller[0]
                          : strcmp(key, "medium") == 0 ? &ex->smaller[1]
                                                       : NULL;
    if (!size)
        return kb_fail(KB_INVALID, "[speed] has no key \"%s\"", key);
    snprintf(size->name, sizeof size->name, "%s", key);
    snprintf(size->group, sizeof size->group, "full size");
    return case_parse_params(value, size);
}

static void append(char **list, const char *package)
{
    char *before = *list;
    *list = before ? kb_format("%s %s", before, package) : kb_strdup(package);
    free(before);
}

/* Records the package, and that it is missing unless some file matches the shell pattern. */
static kb_status read_need(exercise *ex, const char *package, const char *pattern)
{
    /* The name ends up in a command that the learner is told to run. */
    if (*package == '-' || package[strspn(package, "abcdefghijklmnopqrstuvwxyz0123456789+-.")])
        return kb_fail(KB_INVALID, "\"%s\" is not the name of a package", package);
    if (*pattern != '/')
        return kb_fail(KB_INVALID, "expected the full path of a file of %s, not \"%s\"", package,
                       pattern);
    glob_t found = {0};
    bool is_there = glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    append(&ex->packages, package);
    if (!is_there)
        append(&ex->missing_packages, package);
    return KB_OK;
}

static bool has_group(const exercise *ex, const char *group)
{
    for (size_t i = 0; i < ex->case_count; i++)
        if (strcmp(ex->cases[i].group, group) == 0)
            return true;
    return false;
}

static kb_status read_case(reader *r, const char *group, bool is_large, const char *name,
                           const char *value)
{
    exercise *ex = r->ex;
    if (is_large && !has_group(ex, group))
        return kb_fail(KB_INVALID, "large cases join a group, and no [cases: %s] comes before them",
                       group);
    if (ex->case_count == MAX_CASES)
        return kb_fail(KB_INVALID, "an exercise has at most %d cases", MAX_CASES);
    for (size_t i = 0; i < ex->case_count; i++)
        if (strcmp(ex->cases[i].name, name) == 0)
            return kb_fail(KB_INVALID, "there is already a case named \"%s\"", name);
    exercise_case *c = KB_PUSH(ex->cases, ex->case_count);
    if (strlen(name) >= sizeof c->name)
        return kb_fail(KB_INVALID, "the case name \"%s\" is too long", name);
    snprintf(c->name, sizeof c->name, "%s", name);
    snprintf(c->group, sizeof c->group, "%s", group);
    c->hidden = r->hidden;
    c->is_large = is_large;
    return case_parse_params(value, c);
}

static kb_status read_entry(reader *r, const char *section, const char *key, const char *value)
{
    const char *group = kb_after(section, "cases: ");
    const char *large_group = kb_after(section, "large cases: ");
    bool is_header = strcmp(section, "exercise") == 0;
    if (is_header && strcmp(key, "format") == 0)
        return read_format(r, value);
    if (!r->has_format)
        return kb_fail(KB_INVALID, "the file must begin with [exercise] and format = %d",
                       EXERCISE_FORMAT);
    if (group || large_group)
        return read_case(r, group ? group : large_group, !group, key, value);
    if (r->hidden)
        return kb_fail(KB_INVALID,
                       "this file may only hold [cases: GROUP] and [large cases: GROUP]");
    if (is_header)
        return read_property(r->ex, key, value);
    if (strcmp(section, "speed") == 0)
        return read_speed(r->ex, key, value);
    if (strcmp(section, "needs") == 0)
        return read_need(r->ex, key, value);
    return kb_fail(KB_INVALID, "unknown section [%s]", section);
}

static int on_entry(void *context, const char *section, const char *key, const char *value)
{
    reader *r = context;
    if (r->error)
        return 1;
    bool is_title = strcmp(section, "exercise") == 0 && strcmp(key, "title") == 0;
    size_t length = ini_value_length(value, is_title ? HASH_IS_TEXT : HASH_STARTS_COMMENT);
    char *bare = kb_format("%.*s", (int)length, value);
    if (read_entry(r, section, key, bare) != KB_OK)
        r->error = kb_strdup(kb_last_error());
    free(bare);
    return !r->error;
}

kb_status settings_read(const char *path, bool hidden, exercise *ex)
{
    kb_text text = {0};
    reader r = {.ex = ex, .hidden = hidden};
    kb_status status = text_file_read(path, MAX_FILE_SIZE, &text);
    int line = status == KB_OK ? ini_parse_string(kb_text_string(&text), on_entry, &r) : 0;
    if (line != 0)
        status = kb_fail(KB_INVALID, "%s:%d: %s", path, line,
                         r.error ? r.error : "expected [section] or key = value");
    free(r.error);
    kb_text_free(&text);
    return status;
}
