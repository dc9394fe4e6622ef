#include "class/grade/pool.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"

static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};

static _Atomic pid_t children[POOL_MAX_JOBS];
static atomic_int interruption;

static void end_children(void)
{
    for (size_t i = 0; i < POOL_MAX_JOBS; i++) {
        pid_t child = children[i];
        if (child > 0)
            kill(child, SIGTERM);
    }
}

static void on_stop(int number)
{
    interruption = number;
    end_children();
}

static bool start(const pool_desc *desc, size_t task, size_t slot)
{
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    pid_t child = kb_fork(SIGTERM);
    children[slot] = KB_MAX(child, 0); /* before on_stop() can look */
    sigprocmask(SIG_SETMASK, &mask, NULL);
    if (child == 0) {
        desc->work(task, desc->context);
        _exit(0);
    }
    return child > 0;
}

static size_t slot_of(pid_t child)
{
    size_t slot = 0;
    while (slot < POOL_MAX_JOBS && children[slot] != child)
        slot++;
    return slot;
}

static kb_status finish(const pool_desc *desc, size_t task, int end)
{
    kb_phrase failure = WIFSIGNALED(end) ? kb_say("%s", strsignal(WTERMSIG(end)))
                                         : kb_say("exit status %d", WEXITSTATUS(end));
    return desc->done ? desc->done(task, end ? failure.text : NULL, desc->context) : KB_OK;
}

static kb_status run_tasks(const pool_desc *desc)
{
    size_t tasks[POOL_MAX_JOBS], next = 0, running = 0;
    kb_status status = KB_OK;
    for (;;) {
        if (interruption || status != KB_OK) {
            next = desc->count;
            end_children();
        }
        if (next < desc->count && running < KB_MIN(desc->jobs, POOL_MAX_JOBS)) {
            size_t slot = slot_of(0);
            tasks[slot] = next;
            if (start(desc, next, slot)) {
                next++;
                running++;
                continue;
            }
            if (running == 0)
                return kb_fail(KB_NO_MEMORY, "cannot start a process: %s", strerror(errno));
        }
        if (running == 0)
            return status;
        int end;
        size_t slot = slot_of(wait(&end));
        if (slot == POOL_MAX_JOBS)
            continue;
        children[slot] = 0;
        running--;
        if (status == KB_OK && !interruption)
            status = finish(desc, tasks[slot], end);
    }
}

kb_status pool_run(const pool_desc *desc)
{
    struct sigaction previous[KB_COUNT(STOPS)];
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < KB_COUNT(STOPS); i++) {
        sigaction(STOPS[i], NULL, &previous[i]);
        if (previous[i].sa_handler != SIG_IGN)
            sigaction(STOPS[i], &(struct sigaction){.sa_handler = on_stop}, NULL);
    }
    malloc_trim(0); /* or every child would hold what the caller has freed */
    kb_status status = run_tasks(desc);
    for (size_t i = 0; i < KB_COUNT(STOPS); i++)
        sigaction(STOPS[i], &previous[i], NULL);
    if (interruption)
        raise(interruption);
    while (interruption) /* a handler may finish on another thread */
        pause();
    return status;
}

void *pool_share(size_t size)
{
    void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        perror("kernelbook: cannot map memory");
        abort();
    }
    return memory;
}

void pool_unshare(void *memory, size_t size)
{
    if (memory)
        munmap(memory, size + 1);
}
