/* Notices when the learner saves any exercise's file.
 *
 * It looks rather than listens, since inotify hears nothing on WSL2's /mnt/c, NFS or a container's
 * shared folder. It goes by name, so an editor may save by renaming. */
#ifndef GRADER_CLI_WATCH_SAVES_H
#define GRADER_CLI_WATCH_SAVES_H

#include "study/study.h"

enum { SAVES_TICK_MILLISECONDS = 100, SAVES_FILES = 3 };

typedef struct {
    const workspace *space;
    const catalogue *all;
    uint64_t (*seen)[SAVES_FILES]; /* a stamp for each file of each exercise */
    size_t current, turn;          /* indexes in the catalogue */

    /* A change is reported once it has stopped changing. */
    size_t changed;
    uint64_t latest[SAVES_FILES];
    unsigned ticks_to_settle; /* 0 while there is none */
} saves;

typedef struct {
    const exercise *exercise; /* NULL if nothing was saved */
    kb_language language;     /* of the kernel file; 0 if it was neither, or both */
} save;

saves saves_create(const workspace *space, const catalogue *all);
void saves_free(saves *s);

/* Looks at this exercise on every tick, and at the others in turn. Its files count as seen. */
void saves_follow(saves *s, const exercise *ex);

/* Call it once a tick. */
save saves_poll(saves *s);

#endif
