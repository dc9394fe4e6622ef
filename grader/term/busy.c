#include "term/busy.h"

#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "term/printer.h"

enum { FRAME_MILLISECONDS = 125, FRAMES_A_SECOND = 8, SILENT_FRAMES = 5, ROOM_FOR_TIME = 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char label[128];
static pthread_t thread;
static int ended = -1; /* an eventfd, while the thread runs */

static bool can_redraw(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && tcgetpgrp(STDERR_FILENO) == getpgrp();
}

static void *spin(void *unused)
{
    unsigned frame = 0;
    while (poll(&(struct pollfd){ended, POLLIN, 0}, 1, FRAME_MILLISECONDS) <= 0) {
        if (++frame < SILENT_FRAMES)
            continue;
        printer out = printer_for(stderr);
        fputc('\r', stderr);
        pthread_mutex_lock(&lock);
        printer_write(&out, STYLE_DIM, "%c %.*s (%u s)", "|/-\\"[frame % 4],
                      (int)out.width - ROOM_FOR_TIME, label, frame / FRAMES_A_SECOND);
        pthread_mutex_unlock(&lock);
        fputs("\033[K", stderr);
    }
    if (frame >= SILENT_FRAMES)
        fputs("\r\033[K", stderr);
    return unused;
}

void busy_begin(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&lock);
    vsnprintf(label, sizeof label, format, arguments);
    pthread_mutex_unlock(&lock);
    va_end(arguments);

    if (ended >= 0 || !can_redraw() || (ended = eventfd(0, EFD_CLOEXEC)) < 0)
        return;
    fflush(stdout);
    if (pthread_create(&thread, NULL, spin, NULL) != 0) {
        close(ended);
        ended = -1;
    }
}

void busy_end(void)
{
    if (ended < 0)
        return;
    eventfd_write(ended, 1);
    pthread_join(thread, NULL);
    close(ended);
    ended = -1;
}
