/* The folder in which a learner edits: CHAPTER/NAME/ for each exercise, and our own .kernelbook/.
 */
#ifndef GRADER_STUDY_WORKSPACE_H
#define GRADER_STUDY_WORKSPACE_H

#include "exercise/exercise.h"

enum { WORKSPACE_FORMAT = 1 };

typedef struct {
    char *dir;       /* relative, where it lies under the current folder */
    char *state_dir; /* DIR/.kernelbook */
    bool exists;
    bool needs_init;      /* there is none here, and nowhere to make one unasked */
    kb_language language; /* the caller's choice, as by --lang, which comes before the track */
} workspace;

/* The exercises, and the learner's copy of them. */
typedef struct {
    catalogue all;
    workspace space;
} study_book;

/* KB_WORKSPACE, else the nearest workspace at or above the current folder, else work/ in a tree
 * that has a Makefile. Creates nothing. KB_UNSUPPORTED if a later release made it. Close it either
 * way. */
kb_status workspace_open(const char *tree, workspace *out);
kb_status workspace_open_at(const char *dir, workspace *out);
void workspace_close(workspace *space);

/* Creates the workspace if need be, and gives it the exercise's task and starters: it adds those
 * that are missing, and renews those that are out of date and were never edited. */
kb_status workspace_top_up(workspace *space, const exercise *ex);

typedef struct {
    size_t added;  /* exercises that it did not have */
    size_t edited; /* exercises with the learner's edits, all left as they were */
    size_t own_count;
    const char *own[3]; /* those of our other files of which the learner has their own version */
} furnishing;

/* Tops up every exercise, and adds the editors' settings and a Makefile. `report` may be NULL. */
kb_status workspace_furnish(study_book *book, furnishing *report);

/* Adds or renews one file of the workspace's own, such as ".clangd", by the same rule.
 * Afterwards *is_ours says whether the file holds this text. */
kb_status workspace_offer(const workspace *space, const char *name, const char *text,
                          bool *is_ours);

/* The malloc'd path of NAME.EXTENSION ("c", "cl" or "cu"), or of the task for "md". */
char *workspace_file(const workspace *space, const exercise *ex, const char *extension);

/* Whether the file is there, and is neither the starter nor the one that was handed out. */
bool workspace_is_edited(const workspace *space, const exercise *ex, const char *extension);
bool workspace_has_edits(const workspace *space, const exercise *ex);

/* Puts the starter back. An edited file is first moved to a new name beside it, whose malloc'd
 * path goes to *kept; otherwise that is NULL. */
kb_status workspace_reset(workspace *space, const exercise *ex, const char *extension, char **kept);

enum { TRACK_BOTH = KB_OPENCL | KB_CUDA };

/* The track is the language that the learner has chosen: KB_OPENCL, KB_CUDA, TRACK_BOTH, or 0. */
unsigned track_read(const workspace *space);
kb_status track_write(const workspace *space, unsigned track);

/* "OpenCL", "CUDA" or "OpenCL and CUDA". */
const char *track_name(unsigned track);

/* The workspace's `language`, else KB_LANG, else the track, else both. */
unsigned track_followed(const workspace *space);

/* The same for one exercise, where the kernel that was last edited since choosing a track comes
 * before all but the workspace's `language`. */
unsigned track_for_exercise(const workspace *space, const exercise *ex);

/* A malloc'd copy of the path: relative, if it lies under the current folder. */
char *path_from_here(const char *path);

/* When the file was last written, in seconds; 0 for NULL or a file that is not there. */
double saved_at(const char *path);

#endif
