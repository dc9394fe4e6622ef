/* A teacher's exported gradebook: which rows are whose, and which columns take which score. */
#ifndef GRADER_CLASS_GRADEBOOK_H
#define GRADER_CLASS_GRADEBOOK_H

#include "class/gradebook/table.h"
#include "class/import/import.h"

typedef struct {
    size_t column;
    const char *scored; /* an exercise's or a hand-marked part's name; NULL for the total */
} gradebook_target;

typedef struct {
    bool is_student;
    char *name;
    char *folded[2]; /* the name's two halves in both orders */
} gradebook_row;

typedef struct {
    table table;
    size_t header;       /* a row */
    bool is_canvas;      /* then `id_column` is Canvas's own id */
    bool is_worksheet;   /* Moodle's, for one assignment; its ids are "Participant 3051" */
    bool has_names;      /* in columns that are known to hold them */
    size_t id_column;    /* or NO_INDEX */
    size_t maximum;      /* a worksheet's column; or NO_INDEX */
    gradebook_row *rows; /* one for each of the table's */
    size_t target_count;
    gradebook_target *targets;
    size_t key_count;
    size_t *keys; /* the columns that hold this download's ids or addresses, the best first */
} gradebook;

/* `column` is the title of the total's, in place of the course file's; or NULL.
 * KB_INVALID if there is nothing to fill. Free it either way. */
kb_status gradebook_open(const char *path, const assignment *a, const char *column,
                         const roster *students, gradebook *out);
void gradebook_free(gradebook *book);

/* What a row's student can be known by in this column. */
const char *gradebook_key(const gradebook *book, size_t row, size_t column);

/* Whether a column's title says that it holds ids, logins or addresses. */
bool gradebook_is_key_column(const gradebook *book, size_t column);

/* The most points that the platform takes there; 0 if the file does not say. */
double gradebook_maximum(const gradebook *book, size_t row, size_t column);

typedef struct {
    size_t count; /* more than 1 is a tie, unless they are a team */
    size_t *rows; /* malloc'd */
    bool is_by_name, is_team;
} found_rows;

/* Sets book->keys, from the columns in which the download's students turn up; gradebook_open()
 * does. */
void rows_learn_keys(gradebook *book, const roster *students);

found_rows rows_of_student(const gradebook *book, platform source, const identity *who);

/* By what a teacher typed: an id, a login, an address or a name. */
found_rows rows_labelled(const gradebook *book, const char *label);

/* The row's student, with the id that the download would have used. */
identity row_identity(const gradebook *book, size_t row);

/* When a Moodle worksheet in English says that the row's work came in. */
bool row_submission_time(const gradebook *book, size_t row, const char *zone, time_t *out);

#endif
