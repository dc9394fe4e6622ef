/* A CSV file as a platform or a spreadsheet saved it. Cells can be replaced, and every other byte
 * is written back as it was: encoding, separators, quotes, spaces and line ends. */
#ifndef GRADER_CLASS_TABLE_H
#define GRADER_CLASS_TABLE_H

#include "intake/intake.h"
#include "kb.h"

enum { TABLE_MAX_SIZE = 16 << 20, TABLE_MAX_CELLS = 2000000 };

typedef struct {
    char *text;          /* UTF-8, without quotes or the spaces around it */
    unsigned start, end; /* in table.bytes */
    char *replacement;   /* NULL while it is unchanged */
} table_cell;

typedef struct {
    size_t count, saved_count; /* cells now, and in the file */
    table_cell *cells;
} table_row;

typedef struct {
    kb_text bytes; /* the file; as UTF-8 if its characters are wider than a byte */
    text_form form;
    char separator;
    bool decimal_comma;
    size_t count; /* empty lines are left out */
    table_row *rows;
} table;

/* Free it either way. */
kb_status table_read(const char *path, table *out);
void table_free(table *t);

/* "" outside the table. */
const char *table_text(const table *t, size_t row, size_t column);

/* The line of the file on which a row begins. */
unsigned table_line(const table *t, size_t row);

/* Read 7.5 and 7,5 alike. False for anything else. */
bool decimal_parse(const char *text, double *out);
bool table_number(const table *t, size_t row, size_t column, double *out);

/* With the table's own decimal mark. */
void table_set_number(table *t, size_t row, size_t column, double value);
void table_save(const table *t, kb_text *out);

/* Appends a cell of a new, comma-separated file, such that no spreadsheet runs it as a formula. */
void csv_append_text(kb_text *out, const char *text);

/* To the hundredth, without trailing zeros: "7.5". */
kb_phrase points_text(double points);

#endif
