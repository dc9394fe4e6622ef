/* The exercises, as their exercise.ini and README.md describe them. Nothing here runs one.
 *
 *   * Call catalogue_load() for those of this installation, and catalogue_add_tree() for a
 *     teacher's own.
 *   * catalogue_find() gives one by name. It lives until catalogue_free().
 *   * The exercise_ functions give its files, task and hints.
 * docs/exercises.md has the format. */
#ifndef GRADER_EXERCISE_EXERCISE_H
#define GRADER_EXERCISE_EXERCISE_H

#include "base/base.h"
#include "kb.h"

/* ---- One exercise ---- */

enum { EXERCISE_FORMAT = 1, EXERCISE_HINTS = 3, EXERCISE_MAX_PARAMS = 12 };

typedef struct {
    char name[24];
    double value;
} case_param;

typedef struct {
    char name[48];  /* for --case */
    char group[48]; /* results are shown by group */
    bool hidden;
    bool is_large; /* it runs whole, with only its bounds and its outputs checked */
    size_t param_count;
    case_param params[EXERCISE_MAX_PARAMS];
} exercise_case;

/* The files that the task asks the learner to write. */
enum { EDIT_KERNEL = 1, EDIT_HOST = 2 };

typedef struct {
    char *name;         /* "add" */
    char *chapter;      /* its folder: "03-add" */
    char *tree;         /* the folder that holds exercises/ */
    char *dir;          /* TREE/exercises/03-add/add */
    char *solution_dir; /* TREE/solutions/03-add/add; NULL where solutions are not shipped */
    char *title;
    int order; /* within the chapter */
    int minutes;
    bool is_core;
    unsigned languages;  /* KB_OPENCL, KB_CUDA or both, or-ed */
    unsigned edits;      /* EDIT_KERNEL, EDIT_HOST or both, or-ed */
    bool has_kernel;     /* false if there is no NAME.cl or NAME.cu */
    bool accepts_host;   /* a learner's NAME.c replaces the starter's */
    bool reword;         /* a CUDA learner reads its texts in CUDA's words */
    bool sim_only;       /* it cannot run on a real device */
    double points;       /* in all */
    double speed_points; /* of those; 0 if it is not scored for speed */
    bool has_timeline;   /* that speed is a whole run's, with overlap, and always modelled */
    bool is_program;     /* the answer is a whole program; `function` lists its arguments */
    char *function;      /* the C prototype of the host function that the judge calls */

    char *helper;   /* the sources of a program that the spec runs, relative to `dir`; or NULL */
    char *packages; /* all those under [needs], split by spaces; or NULL */
    char *missing_packages; /* those that this machine lacks; NULL if none */

    size_t case_count; /* visible ones, then hidden ones */
    exercise_case *cases;
    /* If it is scored for speed: the full size, and two sizes from which to extrapolate. */
    exercise_case full, smaller[2];
    /* By kb_language: the solution's modelled microseconds, as a handout stores them; else 0. */
    double stored_reference[3];
} exercise;

/* Reads TREE/exercises/CHAPTER/NAME. A failure names the file, the line and the cause. */
kb_status exercise_load(const char *tree, const char *chapter, const char *name, exercise *out);
void exercise_free(exercise *ex);

/* "cl" or "cu", or the language's full name; 0 for anything else, NULL included. */
kb_language language_named(const char *name);

/* "cl" or "cu". */
const char *exercise_extension(kb_language language);

/* The malloc'd path of NAME.EXTENSION ("c", "cl" or "cu"); NULL if there is no such file. */
char *exercise_starter(const exercise *ex, const char *extension);
char *exercise_solution(const exercise *ex, const char *extension);

/* From README.md, as malloc'd Markdown: the task without its hints, and hint 1, 2 or 3.
 * NULL if it is not there. */
char *exercise_task(const exercise *ex);
char *exercise_hint(const exercise *ex, int number);

/* Takes one of the exercise's texts, malloc'd or NULL, and gives it as a learner of `languages`
 * should read it: in CUDA's words if they use CUDA alone and the exercise has opted in. */
char *exercise_in_words(const exercise *ex, char *text, unsigned languages);
kb_phrase exercise_title(const exercise *ex, unsigned languages);

/* NULL if the case does not set it. */
const case_param *exercise_case_param(const exercise_case *c, const char *name);

/* "rows = 33, cols = 65", malloc'd. */
char *exercise_case_describe(const exercise_case *c);

/* Halves each size that is at least twice `least`'s, and keeps it a multiple of all that divides
 * both. The case loses its name. False if there is no such size. */
bool exercise_case_halve(exercise_case *c, const exercise_case *least);

/* The other parameters choose the contents. */
bool case_param_is_size(const case_param *param);

/* Reads exercise.ini, or the hidden.ini beside a solution, which may only add cases. */
kb_status settings_read(const char *path, bool hidden, exercise *ex);

/* What a # after a space means in a value. A title may be "Lab #1", and a folder "set #2". */
typedef enum { HASH_STARTS_COMMENT, LONE_HASH_STARTS_COMMENT, HASH_IS_TEXT } ini_hashes;

/* Without a comment at its end, or the spaces before that. */
size_t ini_value_length(const char *value, ini_hashes hashes);

/* Sets each "name=number" of a list, split by spaces or commas. */
kb_status case_parse_params(const char *text, exercise_case *c);
kb_status case_set_param(exercise_case *c, const char *name, double value);

/* ---- All those of a tree: the folder that holds exercises/ and, perhaps, solutions/ ---- */

/* One that cannot be loaded. It stops only what asks for it. */
typedef struct {
    char *name, *chapter;
    char *mistake; /* with its file and line */
} broken_exercise;

typedef struct {
    char *tree;
    size_t count;
    exercise *exercises; /* in the book's order */
    size_t broken_count;
    broken_exercise *broken;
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

/* KB_INVALID, with its mistake, if the exercise of that name is broken; with NULL, if any is. */
kb_status catalogue_refuse_broken(const catalogue *all, const char *name);

#endif
