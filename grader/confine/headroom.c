#include "confine/headroom.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"

/* A compiler is three processes deep, and maps a few hundred megabytes. */
enum { DISK = 16 << 20, MEMORY = 512 << 20, DESCRIPTORS = 16, TASKS = 4 };

/* Only asking shows a quota. */
bool confine_has_disk(const char *folder, size_t bytes)
{
    char *path = kb_format("%s/space-XXXXXX", folder);
    int fd = mkostemp(path, O_CLOEXEC);
    int cause = fd < 0 ? errno : posix_fallocate(fd, 0, (off_t)bytes);
    if (fd >= 0) {
        close(fd);
        unlink(path);
    }
    free(path);
    errno = cause;
    if (cause)
        kb_fail_errno(KB_NO_MEMORY, "cannot write in %s", folder);
    return cause == 0;
}

static bool has_memory(void)
{
    void *pages = mmap(NULL, MEMORY, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return !kb_fail_errno(KB_NO_MEMORY, "cannot get %d MiB of memory", MEMORY >> 20);
    munmap(pages, MEMORY);
    return true;
}

static bool has_descriptors(int count)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return !kb_fail_errno(KB_NO_MEMORY, "cannot open %d more files", DESCRIPTORS);
    bool has_all = count <= 2 || has_descriptors(count - 2);
    close(ends[0]);
    close(ends[1]);
    return has_all;
}

typedef struct {
    int wanted, cause;
} thread_chain;

/* Limits on processes count threads too, and those are cheaper. */
static void *start_threads(void *argument)
{
    thread_chain *chain = argument;
    if (chain->wanted-- == 0)
        return NULL;
    pthread_t next;
    int cause = pthread_create(&next, NULL, start_threads, chain);
    if (cause)
        chain->cause = cause;
    else
        pthread_join(next, NULL);
    return NULL;
}

static bool has_tasks(void)
{
    thread_chain chain = {.wanted = TASKS};
    start_threads(&chain);
    errno = chain.cause;
    return !chain.cause || !kb_fail_errno(KB_NO_MEMORY, "cannot start %d more processes", TASKS);
}

bool confine_has_headroom(const char *folder)
{
    return confine_has_disk(folder, DISK) && has_memory() && has_descriptors(DESCRIPTORS) &&
           has_tasks();
}
