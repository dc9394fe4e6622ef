/* Stands in for libcsv, which conda-forge lacks: the calls and options that we use.
 * Only a build with conda's compiler uses it, and test_standins.c holds it to the real one. */
#ifndef GRADER_SETUP_STANDINS_CSV_H
#define GRADER_SETUP_STANDINS_CSV_H

#include <stdbool.h>
#include <stdio.h> /* these two as the real one does */
#include <stdlib.h>

#include "base/base.h"

/* Being strict matters only to csv_fini(), which then fails inside quotes. */
enum { CSV_STRICT = 1, CSV_REPALL_NL = 2, CSV_STRICT_FINI = 4 };

struct csv_parser {
    unsigned char options, delimiter;
    bool in_row, in_cell, is_quoted;
    bool may_be_closed; /* by the last quote */
    size_t tail;        /* bytes that go if the cell ends here: that quote, and spaces */
    kb_text cell;
};

typedef void csv_on_cell(void *bytes, size_t size, void *context);
typedef void csv_on_row(int terminator, void *context);

int csv_init(struct csv_parser *p, unsigned char options);
int csv_set_opts(struct csv_parser *p, unsigned char options);
void csv_set_delim(struct csv_parser *p, unsigned char delimiter);
void csv_set_blk_size(struct csv_parser *p, size_t size);
size_t csv_parse(struct csv_parser *p, const void *bytes, size_t size, csv_on_cell *on_cell,
                 csv_on_row *on_row, void *context);
int csv_fini(struct csv_parser *p, csv_on_cell *on_cell, csv_on_row *on_row, void *context);
void csv_free(struct csv_parser *p);

/* Quotes a cell into `out`, as far as it fits, and gives the size of the whole. */
size_t csv_write(void *out, size_t room, const void *bytes, size_t size);

#endif
