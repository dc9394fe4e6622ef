#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/grade.h"
#include "term/term.h"

#define FORMAT_MARK "# format "
enum { FORMAT = 1 };
enum { STUDENT, CHANGE, VALUE, NOTE };

static const char *const KINDS[CHANGE_SCORE] = {"partner",   "files", "extension",
                                                "submitted", "total", "comment"};

static const char TEMPLATE[] =
    "student,change,value,note\n" FORMAT_MARK "1,,,\n"
    "# Add rows like these without the # and run `kernelbook class` again.,,,\n"
    "# A student is an id or a name or an address. The note goes into their feedback.,,,\n"
    "# 4107,extension,2 days,\n"
    "# 4107,extension,waived,\n"
    "# 4107,submitted,2026-03-03 09:15,\n"
    "# 4107,partner,4108,\n"
    "# 4107,files,by-email/4107.zip,\n"
    "# 4107,add,7.5,One character from right\n"
    "# 4107,total,50,\n"
    "# 4107,comment,See me about line 12,\n";

static kb_status read_kind(const catalogue *all, change *c)
{
    nearest guess = {.typed = c->name};
    for (c->kind = 0; c->kind < CHANGE_SCORE; c->kind++) {
        if (strcasecmp(c->name, KINDS[c->kind]) == 0)
            return KB_OK;
        nearest_offer(&guess, KINDS[c->kind]);
    }
    for (c->exercise = all->exercises; c->exercise < all->exercises + all->count; c->exercise++) {
        if (strcasecmp(c->name, c->exercise->name) == 0)
            return KB_OK;
        nearest_offer(&guess, c->exercise->name);
    }
    if (guess.best)
        return kb_fail(KB_INVALID, "\"%s\" is not a change; did you mean %s?", c->name, guess.best);
    return kb_fail(KB_INVALID,
                   "\"%s\" is not a change; use an exercise's name, total, extension, submitted, "
                   "partner, files or comment",
                   c->name);
}

static kb_status read_extension(const course *term, change *c)
{
    long seconds;
    c->is_waived = strcasecmp(c->value, "waived") == 0;
    if (c->is_waived)
        return KB_OK;
    if (strspn(c->value, DIGITS) == 4 || strchr(c->value, '/'))
        return deadline_parse(c->value, term->time_zone, &c->time);
    KB_TRY(duration_parse(c->value, &seconds));
    c->time = term->chosen.deadline + seconds;
    return KB_OK;
}

static kb_status find_files(const char *folder, change *c)
{
    char *path = *c->value == '/' ? kb_strdup(c->value) : kb_format("%s/%s", folder, c->value);
    c->path = realpath(path, NULL);
    kb_status status =
        c->path ? KB_OK : kb_fail(KB_INVALID, "cannot read %s: %s", path, strerror(errno));
    free(path);
    return status;
}

static kb_status read_points(const table *t, size_t row, change *c)
{
    if (!table_number(t, row, VALUE, &c->points) || c->points > 1e6)
        return kb_fail(KB_INVALID, "%s takes a number of points, not \"%s\"", c->name, c->value);
    if (t->separator == ',' && is_all_digits(c->value) && is_all_digits(table_text(t, row, NOTE)))
        return kb_fail(KB_INVALID, "a comma ends a cell here, so write %s.%s", c->value,
                       table_text(t, row, NOTE));
    return KB_OK;
}

static kb_status read_change(const table *t, size_t row, const char *folder, const course *term,
                             change *c)
{
    /* A note that was typed without quotes may have separators in it. */
    kb_text note = {0};
    for (size_t column = NOTE; column < t->rows[row].count; column++)
        if (*table_text(t, row, column))
            kb_text_printf(&note, "%s%s", note.length ? ", " : "", table_text(t, row, column));
    *c = (change){table_line(t, row), kb_strdup(table_text(t, row, STUDENT)),
                  kb_strdup(table_text(t, row, CHANGE)), kb_strdup(table_text(t, row, VALUE)),
                  kb_text_take(&note)};
    if (!*c->student || !*c->name || !*c->value)
        return kb_fail(KB_INVALID, "a row needs a student, a change and a value");
    KB_TRY(read_kind(&term->all, c));
    switch (c->kind) {
    case CHANGE_FILES:
        return find_files(folder, c);
    case CHANGE_EXTENSION:
        return read_extension(term, c);
    case CHANGE_SUBMITTED:
        return moment_parse(c->value, term->time_zone, &c->time);
    case CHANGE_TOTAL:
    case CHANGE_SCORE:
        return read_points(t, row, c);
    default:
        return KB_OK;
    }
}

static kb_status read_row(const table *t, size_t row, const char *folder, const course *term,
                          adjustments *all)
{
    const char *first = table_text(t, row, STUDENT), *second = table_text(t, row, CHANGE);
    if (kb_starts_with(first, FORMAT_MARK) &&
        strtol(first + strlen(FORMAT_MARK), NULL, 10) > FORMAT)
        return kb_fail(KB_INVALID, "this kernelbook reads formats up to %d; update it", FORMAT);
    bool is_empty = !*first && !*second && !*table_text(t, row, VALUE);
    if (is_empty || *first == '#' ||
        (!strcasecmp(first, "student") && !strcasecmp(second, "change")))
        return KB_OK;
    return read_change(t, row, folder, term, KB_PUSH(all->changes, all->count));
}

kb_status adjustments_read(const char *folder, const course *c, adjustments *out)
{
    *out = (adjustments){.path = kb_format("%s/%s", folder, ADJUSTMENTS_FILE)};
    if (access(out->path, F_OK) != 0)
        return KB_OK;
    table t;
    kb_status status = table_read(out->path, &t) == KB_OK ? KB_OK : KB_INVALID;
    for (size_t row = 0; status == KB_OK && row < t.count; row++)
        if (read_row(&t, row, folder, c, out) != KB_OK)
            status =
                kb_fail(KB_INVALID, "%s:%u: %s", out->path, table_line(&t, row), kb_last_error());
    table_free(&t);
    return status;
}

void adjustments_offer(const adjustments *all)
{
    if (access(all->path, F_OK) != 0)
        kb_write_file(all->path, TEMPLATE, strlen(TEMPLATE));
}

void adjustments_free(adjustments *all)
{
    for (change *c = all->changes; c != all->changes + all->count; c++) {
        free(c->student);
        free(c->name);
        free(c->value);
        free(c->note);
        free(c->path);
    }
    free(all->changes);
    free(all->path);
}
