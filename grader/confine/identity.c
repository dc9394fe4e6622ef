#include "confine/identity.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glob.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <pwd.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/policy.h"

/* Neither Debian nor systemd hands out the first ones, and a container's 65,536 ids include them.
 * It takes hundreds of jobs at once to need the rest. */
enum { FIRST_USER = 60706, UNUSED_USERS = 478, USER_COUNT = 3000 };

#define TEMP_DIR_PREFIX "/kernelbook-"

typedef struct __user_cap_data_struct capability_sets[2];

static bool capability_call(long call, capability_sets sets)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    return syscall(call, &header, sets) == 0;
}

static unsigned held_capabilities(void)
{
    capability_sets held = {0};
    capability_call(SYS_capget, held);
    return held[0].permitted;
}

/* We must also be able to kill such a child, and to clear up after it. */
static bool can_change_user(void)
{
    const unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL |
                            1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER;
    return geteuid() == 0 && (held_capabilities() & needed) == needed;
}

static bool has_account(uid_t user)
{
    char strings[4096];
    struct passwd account, *found = NULL;
    return getpwuid_r(user, &account, strings, sizeof strings, &found) != 0 || found;
}

/* The lock is a socket's abstract name: it needs no file, and goes with its process. */
static bool claim_user(identity *who)
{
    static atomic_uint serial;
    who->claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (who->claim < 0)
        kb_note_errno("a socket");
    unsigned start = ((unsigned)getpid() + serial++) % UNUSED_USERS;
    for (unsigned tries = 0; who->claim >= 0 && tries < USER_COUNT; tries++) {
        uid_t user = FIRST_USER + (start + tries) % USER_COUNT;
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "kernelbook-user-%u", user);
        if (!has_account(user) && bind(who->claim, (struct sockaddr *)&name, sizeof name) == 0) {
            who->user = user;
            who->since = time(NULL) - 1; /* files are stamped by a coarser clock */
            return true;
        }
    }
    return false;
}

static bool hand_over(const char *scratch, uid_t user)
{
    char *roots[] = {(char *)scratch, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    bool handed = walk && chmod(scratch, S_IRWXU) == 0;
    for (FTSENT *entry; handed && (entry = fts_read(walk));) {
        bool is_its_own = entry->fts_info == FTS_F && entry->fts_statp->st_nlink == 1;
        errno = entry->fts_errno;
        handed = entry->fts_errno == 0;
        if (is_its_own || entry->fts_info == FTS_D)
            handed = lchown(entry->fts_path, user, user) == 0;
    }
    if (!handed)
        kb_note_errno(scratch);
    if (walk)
        fts_close(walk);
    return handed;
}

/* Lets anyone pass through, but not list, our own temporary folders above the scratch folder. */
static void open_the_way(const char *scratch)
{
    char *path = kb_strdup(scratch);
    for (char *slash; (slash = strrchr(path, '/')) && slash > path;) {
        *slash = '\0';
        struct stat info;
        if (kb_starts_with(strrchr(path, '/'), TEMP_DIR_PREFIX) &&
            strlen(strrchr(path, '/')) == strlen(TEMP_DIR_PREFIX "XXXXXX") &&
            lstat(path, &info) == 0 && info.st_mode == (S_IFDIR | S_IRWXU) && info.st_uid == 0)
            (void)!chmod(path, S_IRWXU | S_IXGRP | S_IXOTH);
    }
    free(path);
}

/* Whether anyone can get to `path`, and has these rights on it. What is not there counts. */
static bool is_public(const char *path, mode_t rights)
{
    char *real = realpath(path, NULL);
    struct stat info;
    bool is_open = !real || (stat(real, &info) == 0 && (info.st_mode & rights) == rights);
    for (char *slash; real && is_open && (slash = strrchr(real, '/')) && slash > real;) {
        *slash = '\0';
        is_open = stat(real, &info) == 0 && (info.st_mode & S_IXOTH);
    }
    free(real);
    return is_open;
}

static bool must_pass_closed_folders(const confine_desc *desc, const char *program,
                                     const char *scratch, bool has_landlock)
{
    /* A lone program is started by its descriptor, and already in its folder. */
    if (!desc->may_spawn && !(desc->readable && *desc->readable))
        return false;
    /* A compiler's own files may be anywhere. */
    if (has_landlock && !desc->use_drivers)
        return true;
    bool is_open = !desc->may_spawn || (is_public(program, S_IXOTH) && is_public(scratch, 0));
    for (const char *const *path = desc->readable; path && *path; path++)
        is_open = is_open && is_public(*path, S_IROTH);
    return !is_open;
}

static void join_device_groups(identity *who)
{
    glob_t nodes = {0};
    glob("/dev/{nvidiactl,kfd,dri/renderD128,accel/accel0}", GLOB_BRACE, NULL, &nodes);
    for (size_t i = 0; i < KB_MIN(nodes.gl_pathc, IDENTITY_MAX_GROUPS); i++) {
        struct stat info;
        if (stat(nodes.gl_pathv[i], &info) == 0 && info.st_gid != 0)
            who->groups[who->group_count++] = info.st_gid;
    }
    globfree(&nodes);
}

identity identity_prepare(const confine_desc *desc, const char *program, const char *scratch,
                          bool has_landlock)
{
    identity who = {.claim = -1, .has_landlock = has_landlock, .passes_closed_folders = true};
    if (!confine_is_strict() || !can_change_user())
        return who;
    if (!claim_user(&who) || !hand_over(scratch, who.user)) {
        identity_release(&who, scratch);
        return who;
    }
    open_the_way(scratch);
    who.passes_closed_folders = must_pass_closed_folders(desc, program, scratch, has_landlock);
    if (desc->use_drivers)
        join_device_groups(&who);
    return who;
}

/* libc's versions of these calls would also change our parent's threads. */
static bool change_user(const identity *who)
{
    /* Otherwise the right would go with the id, and access() would ignore it. */
    if (who->passes_closed_folders && prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) != 0)
        prctl(PR_SET_KEEPCAPS, 1);
    return syscall(SYS_setgroups, who->group_count, who->groups) == 0 &&
           syscall(SYS_setresgid, who->user, who->user, who->user) == 0 &&
           syscall(SYS_setresuid, who->user, who->user, who->user) == 0;
}

bool identity_enter(const identity *who)
{
    bool changed = who->user && change_user(who);
    bool keeps_right = who->passes_closed_folders || !changed;
    unsigned right = keeps_right ? held_capabilities() & 1U << CAP_DAC_OVERRIDE : 0;
    capability_sets kept = {{.effective = right, .permitted = right, .inheritable = right}};
    bool dropped = capability_call(SYS_capset, kept);
    if (changed && right)
        prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return dropped && getuid() != 0 && geteuid() != 0 && (!right || who->has_landlock);
}

void identity_release(identity *who, const char *scratch)
{
    if (who->user)
        (void)!lchown(scratch, 0, 0);
    if (who->claim >= 0)
        close(who->claim);
    who->user = 0;
    who->claim = -1;
}
