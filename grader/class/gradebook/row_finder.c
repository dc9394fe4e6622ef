#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/gradebook/gradebook.h"

enum { SAMPLED_STUDENTS = 64 };

static found_rows rows_holding(const gradebook *book, size_t column, const char *a, const char *b)
{
    found_rows found = {0};
    for (size_t row = 0; row < book->table.count; row++) {
        const char *key = gradebook_key(book, row, column);
        if (book->rows[row].is_student && (is_same_id(key, a) || is_same_id(key, b)))
            *KB_PUSH(found.rows, found.count) = row;
    }
    return found;
}

static found_rows rows_named(const gradebook *book, const char *name)
{
    found_rows found = {.is_by_name = true};
    char *folded = fold_name(name);
    for (size_t i = 0; *folded && i < book->table.count; i++) {
        const gradebook_row *row = &book->rows[i];
        if (row->is_student && (!strcmp(row->folded[0], folded) || !strcmp(row->folded[1], folded)))
            *KB_PUSH(found.rows, found.count) = i;
    }
    free(folded);
    return found;
}

/* Both come from one platform, so its own id decides, and nothing else may. */
static bool shares_ids(const gradebook *book, platform source)
{
    return source == PLATFORM_CANVAS ? book->is_canvas
                                     : source == PLATFORM_MOODLE && book->is_worksheet;
}

static bool may_hold_keys(const gradebook *book, platform source, size_t column)
{
    for (size_t i = 0; i < book->target_count; i++)
        if (book->targets[i].column == column)
            return false;
    return !shares_ids(book, source) || column == book->id_column;
}

/* A student's number may happen to be a score, or another student's id on a platform. So in a
 * column that is not known to hold such ids, most students must turn up before any is believed. */
static bool is_trusted(const gradebook *book, platform source, size_t column)
{
    bool is_platform_id = column == book->id_column && (book->is_canvas || book->is_worksheet);
    if (is_platform_id)
        return shares_ids(book, source) || source == PLATFORM_FOLDERS;
    return gradebook_is_key_column(book, column) && source != PLATFORM_MOODLE;
}

static size_t students_found_in(const gradebook *book, const roster *students, size_t column)
{
    size_t count = 0, sampled = KB_MIN(students->count, SAMPLED_STUDENTS);
    for (size_t i = 0; i < sampled; i++) {
        const identity *who = students->submissions[i * students->count / sampled].members;
        found_rows found = rows_holding(book, column, who->id, who->email);
        count += found.count > 0;
        free(found.rows);
    }
    if (is_trusted(book, students->platform, column))
        return count + 1;
    return 2 * count > sampled ? count : 0;
}

void rows_learn_keys(gradebook *book, const roster *students)
{
    size_t width = book->table.rows[book->header].count;
    size_t *fits = kb_alloc(width, sizeof *fits);
    for (size_t column = 0; column < width; column++) {
        if (may_hold_keys(book, students->platform, column))
            fits[column] = students_found_in(book, students, column);
        if (fits[column] == 0)
            continue;
        (void)KB_PUSH(book->keys, book->key_count);
        size_t at = book->key_count - 1;
        for (; at > 0 && fits[book->keys[at - 1]] < fits[column]; at--)
            book->keys[at] = book->keys[at - 1];
        book->keys[at] = column;
    }
    free(fits);
}

/* A Moodle team's folder has the group's name and id, and its members' rows have the name. */
static found_rows rows_of_team(const gradebook *book, const char *name)
{
    found_rows found = {0};
    size_t end = book->targets[0].column;
    for (size_t column = 2; column < end && found.count == 0; column++)
        found = rows_holding(book, column, name, "");
    found.is_team = true;
    return found;
}

static bool is_named(const gradebook *book, const found_rows *found, const char *name)
{
    char *folded = fold_name(name);
    bool is_same = found->count == 1 && strcmp(book->rows[*found->rows].folded[0], folded) == 0;
    free(folded);
    return is_same;
}

found_rows rows_of_student(const gradebook *book, platform source, const identity *who)
{
    found_rows found = {0};
    for (size_t i = 0; i < book->key_count && found.count == 0; i++)
        found = rows_holding(book, book->keys[i], who->id, who->email);
    if (source == PLATFORM_MOODLE && book->is_worksheet && !is_named(book, &found, who->name)) {
        found_rows team = rows_of_team(book, who->name);
        if (team.count > 0) {
            free(found.rows);
            return team;
        }
    }
    return found.count || shares_ids(book, source) ? found : rows_named(book, who->name);
}

found_rows rows_labelled(const gradebook *book, const char *label)
{
    found_rows found = {0};
    for (size_t i = 0; i < book->key_count && found.count == 0; i++)
        found = rows_holding(book, book->keys[i], label, "");
    for (size_t column = 0; column < book->table.rows[book->header].count && !found.count; column++)
        if (gradebook_is_key_column(book, column) || strchr(label, '@'))
            found = rows_holding(book, column, label, "");
    return found.count ? found : rows_named(book, label);
}

identity row_identity(const gradebook *book, size_t row)
{
    const char *id = gradebook_key(book, row, book->key_count ? book->keys[0] : book->id_column);
    return identity_of(*book->rows[row].name ? book->rows[row].name : id, id, "");
}

bool row_submission_time(const gradebook *book, size_t row, const char *zone, time_t *out)
{
    for (size_t column = 0; column < book->table.rows[book->header].count; column++)
        if (strcasecmp(table_text(&book->table, book->header, column),
                       "Last modified (submission)") == 0)
            return moment_parse(table_text(&book->table, row, column), zone, out) == KB_OK;
    return false;
}
