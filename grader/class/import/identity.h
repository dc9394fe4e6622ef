/* Who a student is, as a download or a gradebook spells it. */
#ifndef GRADER_CLASS_IDENTITY_H
#define GRADER_CLASS_IDENTITY_H

#include <stdbool.h>

#define DIGITS "0123456789"

typedef struct {
    char *name, *id, *email; /* malloc'd; "" where unknown */
} identity;

identity identity_of(const char *name, const char *id, const char *email);
void identity_free(identity *who);

/* "name (id)", malloc'd. */
char *identity_label(const identity *who);

typedef bool name_test(const char *name, const void *context);

/* A malloc'd name for the student's files that needs no quoting: "Student_07-4107", and then "~2"
 * and so on while it is taken. */
char *identity_file_name(const identity *who, name_test *is_taken, const void *context);

/* The name in lower case, without accents, spaces or punctuation; malloc'd. */
char *fold_name(const char *name);

/* Ignores case, and the zeros that a spreadsheet drops or adds. "" equals nothing. */
bool is_same_id(const char *a, const char *b);

bool is_all_digits(const char *text);

#endif
