/* Notices when the learner saves any exercise's file.
 *
 * It polls, since inotify reports nothing on WSL2's /mnt/c, NFS or a container's
 * shared folder. It goes by name, so an editor may save by renaming. */
#ifndef GRADER_STUDY_SAVES_H
#define GRADER_STUDY_SAVES_H

#include "study/workspace.h"

typedef struct saves saves;

typedef struct {
    const exercise *exercise; /* NULL if nothing was saved */
    kb_language language;     /* of the kernel file; 0 if it was neither, or both */
} save;

saves *saves_create(const study_book *book);

/* Accepts NULL. */
void saves_free(saves *s);

/* Looks at this exercise on every tick, and at the others in turn. Its files count as seen. */
void saves_follow(saves *s, const exercise *ex);

/* Call it once a tick. */
save saves_poll(saves *s);

#endif
