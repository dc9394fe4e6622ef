/* Finds students' rows in a gradebook. */
#ifndef GRADER_CLASS_ROW_FINDER_H
#define GRADER_CLASS_ROW_FINDER_H

#include "class/gradebook/gradebook.h"

typedef struct {
    size_t count; /* more than 1 is a tie, unless they are a team */
    size_t *rows; /* malloc'd */
    bool is_by_name, is_team;
} found_rows;

/* Sets book->keys, from the columns in which the download's students turn up. */
void rows_learn_keys(gradebook *book, const roster *students);

found_rows rows_of_student(const gradebook *book, platform source, const identity *who);

/* By what a teacher typed: an id, a login, an address or a name. */
found_rows rows_labelled(const gradebook *book, const char *label);

/* The row's student, with the id that the download would have used. */
identity row_identity(const gradebook *book, size_t row);

/* When a Moodle worksheet in English says that the row's work came in. */
bool row_submission_time(const gradebook *book, size_t row, const char *zone, time_t *out);

#endif
