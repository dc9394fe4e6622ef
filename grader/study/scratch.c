#include "study/scratch.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"

static char *folder;
static int interruptions[2]; /* a pipe of signal numbers */

static void on_signal(int number)
{
    (void)!write(interruptions[1], &number, sizeof number);
}

/* A thread of its own, since a signal handler may not walk folders. */
static void *clean_up_when_interrupted(void *unused)
{
    int number;
    if (read(interruptions[0], &number, sizeof number) != sizeof number)
        return unused;
    confine_shut_down();
    /* The main thread may still be writing there. */
    for (int tries = 0; tries < 10 && access(folder, F_OK) == 0; tries++)
        kb_remove_tree(folder);
    signal(number, SIG_DFL);
    raise(number);
    return unused;
}

void scratch_begin(void)
{
    if (kb_make_temp_dir(&folder) != KB_OK)
        return;
    setenv("TMPDIR", folder, 1);
    pthread_t thread;
    if (pipe2(interruptions, O_CLOEXEC) != 0 ||
        pthread_create(&thread, NULL, clean_up_when_interrupted, NULL) != 0)
        return;
    pthread_detach(thread);
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < KB_COUNT(numbers); i++) {
        struct sigaction previous;
        sigaction(numbers[i], NULL, &previous);
        if (previous.sa_handler != SIG_IGN)
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    }
}

void scratch_end(void)
{
    if (folder)
        kb_remove_tree(folder);
}
