/* All the exercises of a tree: the folder that holds exercises/ and, perhaps, solutions/. */
#ifndef GRADER_EXERCISE_CATALOGUE_H
#define GRADER_EXERCISE_CATALOGUE_H

#include "exercise/definition.h"

typedef struct {
    char *tree;
    size_t count;
    exercise *exercises; /* in the book's order */
} catalogue;

/* The nearest folder, from `start` upwards, that holds `name`; malloc'd, or NULL. */
char *folder_above_holding(const char *start, const char *name);

/* The malloc'd tree of this installation: KB_TREE, else the nearest folder above the running
 * program that holds exercises/. NULL if there is none, and kb_last_error() then says so. */
char *catalogue_find_tree(void);

/* A NULL tree means catalogue_find_tree(). */
kb_status catalogue_load(const char *tree, catalogue *out);
void catalogue_free(catalogue *all);

/* Appends another tree's exercises, such as a teacher's own. Pointers to exercises go stale. */
kb_status catalogue_add_tree(catalogue *all, const char *tree);

/* NULL if no exercise has that name. */
const exercise *catalogue_find(const catalogue *all, const char *name);

#endif
