/* Whom a child runs as. Under the strict policy, root's children each get a user id that no one
 * else has, so that they can touch neither root's files nor each other. */
#ifndef KB_CONFINE_IDENTITY_H
#define KB_CONFINE_IDENTITY_H

#include <sys/types.h>

#include "confine/child.h"

enum { IDENTITY_MAX_GROUPS = 4 };

typedef struct {
    uid_t user;                        /* and group; 0 if the child stays who we are */
    int claim;                         /* a descriptor that keeps other judges off that id */
    gid_t groups[IDENTITY_MAX_GROUPS]; /* that own the GPUs */
    size_t group_count;
    time_t since; /* when it got that id */
    bool has_landlock;
    bool passes_closed_folders; /* it keeps root's right to, since its tools may lie in one */
} identity;

/* Chooses, and hands the scratch folder to that user. The paths are absolute. */
identity identity_prepare(const confine_desc *desc, const char *program, const char *scratch,
                          bool has_landlock);

/* In the child. Whether it is left with no right of root's that Landlock does not bound. */
bool identity_enter(const identity *who);

/* Once the child has gone: closes the scratch folder to that user, and frees the id. */
void identity_release(identity *who, const char *scratch);

#endif
