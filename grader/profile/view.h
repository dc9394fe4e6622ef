/* What the text and the page both show, as strings. Any of them may hold the learner's bytes. */
#ifndef GRADER_PROFILE_VIEW_H
#define GRADER_PROFILE_VIEW_H

#include "compat/compat.h"
#include "diagnostic/diagnostic.h"
#include "judge/judge.h"
#include "term/term.h"

enum { VIEW_COLUMNS = 8 };

typedef struct {
    const char *title, *meaning; /* read the second through view_column_meaning() */
} view_column;

extern const view_column view_columns[VIEW_COLUMNS];

typedef struct {
    char text[24]; /* "" if the line has nothing of the kind */
    bool is_costly;
} view_cell;

typedef struct {
    unsigned line; /* 0 for a gap */
    char *source;  /* already safe to print; for a line of another file, its name */
    view_cell cells[VIEW_COLUMNS];
} view_row;

/* One kernel, by its slowest launch. */
typedef struct {
    const kb_launch_cost *cost;
    char *launch; /* "4 groups of 256 threads: 5.0 us" */
    char *occupancy;
    char *traffic;
    char *bottleneck;
    bool has_column[VIEW_COLUMNS];
    size_t row_count;
    view_row *rows;
} view_kernel;

typedef struct {
    char *title; /* "add.cu at n = 1024" */
    char *time;  /* of all launches, with the GPU and the reference's */
    size_t kernel_count;
    view_kernel *kernels;
} profile_view;

profile_view view_create(const judge_result *result, const judge_costs *costs);

/* For a whole program, whose kernels each have a file of their own. */
profile_view view_of_record(const kb_record *record);
judge_costs view_source_of(const kb_record *record, const kb_launch_cost *cost);

void view_free(profile_view *view);

/* Fills in all but kernel->cost, from the file and source of `costs`. */
void view_describe_kernel(view_kernel *kernel, const judge_costs *costs, size_t launches);

void profile_print_view(printer *out, const profile_view *view);

/* These are in the words of the launch's language. A bound's title is "memory bandwidth", say. */
const kb_vocabulary *view_words(const kb_launch_cost *cost);
kb_phrase view_column_meaning(const kb_launch_cost *cost, int column);
kb_phrase view_bound_title(const kb_launch_cost *cost, kb_bound bound);

/* Whether a file of a launch's costs is the kernel file, whose text we have. */
bool view_is_kernel_file(const judge_costs *costs, const char *file);

#endif
