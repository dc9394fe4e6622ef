#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "class/grade/grade.h"
#include "term/term.h"

#define FORMAT_MARK "# format "
enum { FORMAT = 1, FEWEST_DIGITS_IN_A_DATE = 3, MOST_POINTS = 1000000 };
enum { STUDENT, CHANGE, VALUE, NOTE, FIELDS };

static const char *const TITLES[FIELDS] = {"student", "change", "value", "note"};

/* The file, and where its header puts each field. */
typedef struct {
    table table;
    size_t header; /* a row; or NO_INDEX */
    size_t columns[FIELDS];
    const char *folder;
    const course *term;
} sheet;

static const char *const KINDS[CHANGE_SCORE] = {"partner", "files",   "extension", "submitted",
                                                "total",   "comment", "bonus",     "penalty"};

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
    "# 4107,report,8,For a part that the course file has under by_hand\n"
    "# 4107,bonus,2,\n"
    "# 4107,penalty,10%,\n"
    "# everyone,extension,1 day,\n"
    "# 4107,comment,See me about line 12,\n";

static const char *find_scored(const course *term, nearest *guess)
{
    const assignment *a = &term->chosen;
    for (size_t i = 0; i < a->part_count + term->all.count; i++) {
        const char *name =
            i < a->part_count ? a->parts[i].name : term->all.exercises[i - a->part_count].name;
        if (strcasecmp(guess->typed, name) == 0)
            return name;
        nearest_offer(guess, name);
    }
    return NULL;
}

/* An exercise or a part may itself be called "bonus". */
static kb_status read_kind(const course *term, change *c)
{
    nearest guess = {.typed = c->name};
    const char *scored = find_scored(term, &guess);
    for (c->kind = 0; c->kind < CHANGE_SCORE; c->kind++) {
        if (strcasecmp(c->name, KINDS[c->kind]) == 0 && !(scored && c->kind >= CHANGE_BONUS))
            return KB_OK;
        nearest_offer(&guess, KINDS[c->kind]);
    }
    c->scored = scored;
    if (scored)
        return KB_OK;
    KB_TRY(catalogue_refuse_broken(&term->all, c->name));
    if (guess.best)
        return kb_fail(KB_INVALID, "\"%s\" is not a change; did you mean %s?", c->name, guess.best);
    return kb_fail(
        KB_INVALID,
        "\"%s\" is not a change; use an exercise's name, a part that the course file has "
        "under by_hand, total, bonus, penalty, extension, submitted, partner, files or "
        "comment",
        c->name);
}

static kb_status check_part_names(const assignment *a)
{
    for (size_t i = 0; i < a->part_count; i++)
        for (change_kind kind = 0; kind < CHANGE_BONUS; kind++)
            if (strcasecmp(a->parts[i].name, KINDS[kind]) == 0)
                return kb_fail(KB_INVALID,
                               "\"%s\" has a meaning in " ADJUSTMENTS_FILE
                               ", so give that part of by_hand another name",
                               a->parts[i].name);
    return KB_OK;
}

static kb_status read_extension(const course *term, change *c)
{
    long seconds;
    c->is_waived = strcasecmp(c->value, "waived") == 0;
    if (c->is_waived)
        return KB_OK;
    if (duration_parse(c->value, &seconds) == KB_OK) {
        c->time = term->chosen.deadline + seconds;
        return KB_OK;
    }
    size_t digits = 0;
    for (const char *at = c->value; *at; at++)
        digits += strchr(DIGITS, *at) != NULL;
    return digits < FEWEST_DIGITS_IN_A_DATE ? KB_INVALID
                                            : deadline_parse(c->value, term->time_zone, &c->time);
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

static const char *field(const sheet *s, size_t row, int which)
{
    return table_text(&s->table, row, s->columns[which]);
}

static kb_status read_points(const sheet *s, size_t row, change *c)
{
    const table *t = &s->table;
    size_t column = s->columns[VALUE];
    bool is_extra = c->kind == CHANGE_BONUS || c->kind == CHANGE_PENALTY;
    const char *digits =
        c->value + (is_extra && *c->value == (c->kind == CHANGE_BONUS ? '+' : '-'));
    c->is_percent = is_extra && kb_ends_with(digits, "%");
    kb_phrase number =
        kb_say("%.*s", (int)strcspn(digits, c->is_percent ? " %\xc2\xe2" : ""), digits);
    if (!decimal_parse(number.text, &c->points) || c->points > MOST_POINTS)
        return kb_fail(KB_INVALID, "%s takes a number of points%s, not \"%s\"", c->name,
                       is_extra ? " or a percentage" : "", c->value);
    const char *next = column + 1 == s->columns[NOTE] ? field(s, row, NOTE) : "";
    if (t->separator == ',' && is_all_digits(c->value) && is_all_digits(next))
        return kb_fail(KB_INVALID, "a comma ends a cell here, so write %s.%s", c->value, next);
    return KB_OK;
}

/* A note that was typed without quotes may have separators in it. Columns with titles of the
 * teacher's own are not for the student. */
static char *read_note(const sheet *s, size_t row)
{
    kb_text note = {0};
    for (size_t column = s->columns[NOTE]; column < s->table.rows[row].count; column++) {
        const char *text = table_text(&s->table, row, column);
        if (column > s->columns[NOTE] && *table_text(&s->table, s->header, column))
            break;
        if (*text)
            kb_text_printf(&note, "%s%s", note.length ? ", " : "", text);
    }
    return kb_text_take(&note);
}

/* #N/A, #REF!, #NAME? and their translations. */
static bool is_formula_error(const char *text)
{
    if (*text != '#' || strpbrk(text, " abcdefghijklmnopqrstuvwxyz"))
        return false;
    return strpbrk(text, "/!?") || strcmp(text, "#NV") == 0 || strcmp(text, "#YOK") == 0 ||
           strcmp(text, "#ERROR") == 0 || strspn(text, "#") == KB_MAX(strlen(text), 3);
}

static kb_status read_change(const sheet *s, size_t row, change *c)
{
    *c = (change){table_line(&s->table, row), kb_strdup(field(s, row, STUDENT)),
                  kb_strdup(field(s, row, CHANGE)), kb_strdup(field(s, row, VALUE)),
                  read_note(s, row)};
    for (int which = 0; which < FIELDS; which++)
        if (is_formula_error(field(s, row, which)))
            return kb_fail(KB_INVALID,
                           "the %s is %s, which is a spreadsheet's error; mend the formula, or "
                           "delete the row",
                           TITLES[which], field(s, row, which));
    if (!*c->student || !*c->name || !*c->value)
        return kb_fail(KB_INVALID, "a row needs a student, a change and a value");
    KB_TRY(read_kind(s->term, c));
    c->is_for_everyone = strcasecmp(c->student, "everyone") == 0 || strcmp(c->student, "*") == 0;
    if (c->is_for_everyone && (c->kind == CHANGE_PARTNER || c->kind == CHANGE_FILES))
        return kb_fail(KB_INVALID, "%s is for one student, not for everyone", c->name);
    switch (c->kind) {
    case CHANGE_FILES:
        return find_files(s->folder, c);
    case CHANGE_EXTENSION:
        return read_extension(s->term, c);
    case CHANGE_SUBMITTED:
        return moment_parse(c->value, s->term->time_zone, &c->time);
    case CHANGE_TOTAL:
    case CHANGE_BONUS:
    case CHANGE_PENALTY:
    case CHANGE_SCORE:
        return read_points(s, row, c);
    default:
        return KB_OK;
    }
}

/* NO_INDEX if there is none. */
static size_t column_titled(const table *t, size_t row, const char *title)
{
    for (size_t column = 0; column < t->rows[row].count; column++)
        if (strcasecmp(table_text(t, row, column), title) == 0)
            return column;
    return NO_INDEX;
}

static bool is_header(const table *t, size_t row)
{
    return column_titled(t, row, TITLES[STUDENT]) != NO_INDEX &&
           column_titled(t, row, TITLES[CHANGE]) != NO_INDEX;
}

/* It need not be the first row, in a sheet that was sorted. A field with no title of its own keeps
 * its usual place, if that is free. */
static void find_header(sheet *s)
{
    s->header = NO_INDEX;
    for (size_t row = 0; row < s->table.count && s->header == NO_INDEX; row++)
        if (is_header(&s->table, row))
            s->header = row;
    for (size_t which = 0; which < FIELDS; which++)
        s->columns[which] =
            s->header == NO_INDEX ? which : column_titled(&s->table, s->header, TITLES[which]);
    for (size_t which = VALUE; which < FIELDS; which++) {
        bool is_free = s->columns[which] == NO_INDEX;
        for (size_t other = 0; other < FIELDS; other++)
            is_free &= s->columns[other] != which;
        if (is_free)
            s->columns[which] = which;
    }
}

static bool is_comment(const sheet *s, size_t row)
{
    const char *student = field(s, row, STUDENT), *first = table_text(&s->table, row, 0);
    bool has_change = *field(s, row, CHANGE) != '\0';
    if (*student == '#')
        return !(is_formula_error(student) && has_change);
    return *first == '#' && !is_formula_error(first) && !(s->columns[NOTE] == 0 && has_change);
}

static kb_status read_row(const sheet *s, size_t row, adjustments *all)
{
    const char *format = kb_after(field(s, row, STUDENT), FORMAT_MARK);
    if (format && strtol(format, NULL, 10) > FORMAT)
        return kb_fail(KB_INVALID, "this kernelbook reads formats up to %d; update it", FORMAT);
    int filled = !!*field(s, row, STUDENT) + !!*field(s, row, CHANGE) + !!*field(s, row, VALUE);
    bool is_title = s->header != NO_INDEX && row < s->header && filled == 1;
    if (filled == 0 || is_title || is_comment(s, row) || is_header(&s->table, row))
        return KB_OK;
    return read_change(s, row, KB_PUSH(all->changes, all->count));
}

kb_status adjustments_read(const char *folder, const course *c, adjustments *out)
{
    *out = (adjustments){.path = kb_format("%s/%s", folder, ADJUSTMENTS_FILE)};
    KB_TRY(check_part_names(&c->chosen));
    if (access(out->path, F_OK) != 0)
        return KB_OK;
    sheet s = {.folder = folder, .term = c};
    kb_status status = table_read(out->path, &s.table) == KB_OK ? KB_OK : KB_INVALID;
    if (status == KB_OK)
        find_header(&s);
    for (size_t row = 0; status == KB_OK && row < s.table.count; row++)
        if (read_row(&s, row, out) != KB_OK)
            status = kb_fail(KB_INVALID, "%s:%u: %s", out->path, table_line(&s.table, row),
                             kb_last_error());
    table_free(&s.table);
    return status;
}

/* NAN if the change is to a score that does not count in this run. */
static double maximum_for(const change *c, const assignment *a, const survey *s)
{
    for (size_t i = 0; i < a->part_count; i++)
        if (a->parts[i].name == c->scored)
            return a->parts[i].points;
    double sum = 0;
    for (size_t e = 0; e < s->count; e++) {
        const assigned_exercise *assigned = s->exercises[e].assigned;
        if (assigned->exercise->name == c->scored)
            return assigned->points;
        sum += assigned->points;
    }
    return c->kind == CHANGE_SCORE ? NAN : a->name ? a->whole_points : sum;
}

kb_status adjustments_check(const adjustments *all, const assignment *a, const survey *s,
                            notices *notes)
{
    for (const change *c = all->changes; c != all->changes + all->count; c++) {
        if (c->kind != CHANGE_SCORE && c->kind != CHANGE_TOTAL)
            continue;
        double most = maximum_for(c, a, s);
        if (isnan(most) && !a->is_narrowed)
            notices_add(notes, NOTICE_UNUSED_ROW, NULL, "line %u: %s is not among the exercises",
                        c->line, c->name);
        if (c->points > most + 0.005)
            return kb_fail(KB_INVALID,
                           "%s:%u: %s is out of %s, not %s. To give more than full marks, add a "
                           "row such as %s,bonus,2",
                           all->path, c->line, c->kind == CHANGE_TOTAL ? "the total" : c->name,
                           points_text(most).text, c->value, c->student);
    }
    return KB_OK;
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
