#include "tests/pseudo_terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/harness.h"

/* Only a failing test waits this long. */
enum { PATIENCE_STEPS = 4000, STEP_MILLISECONDS = 25, MOST_ROWS = 64 };

static int master;
static struct termios first_modes;
static struct winsize size, largest; /* a picture may be under way when the size changes */
static kb_text transcript, plain, rows[MOST_ROWS], picture;
static size_t parsed, row, column;
static bool is_alternate, cursor_is_hidden;

static void obey(const char *arguments, char command)
{
    if (command == 'H') {
        row = strtoul(arguments, NULL, 10) - 1;
        ck_assert_uint_lt(row, largest.ws_row);
        kb_text_free(&rows[row]);
        column = 0;
    } else if (strncmp(arguments, "?1049", 5) == 0) {
        is_alternate = command == 'h';
        for (size_t i = 0; i < MOST_ROWS; i++)
            kb_text_free(&rows[i]);
    } else if (strncmp(arguments, "?25", 3) == 0) {
        cursor_is_hidden = command == 'l';
    }
}

static void parse(void)
{
    for (; parsed < transcript.length; parsed++) {
        const char *at = transcript.data + parsed;
        if (*at == '\033') {
            size_t length = 1 + strspn(at + 1, "[?;0123456789");
            if (!at[length])
                return;
            obey(at + 2, at[length]);
            parsed += length;
        } else if (is_alternate) {
            column += (*at & 0xC0) != 0x80;
            if (*at == '\n' || column > largest.ws_col)
                ck_abort_msg("row %zu overflows: %s", row, kb_text_string(&rows[row]));
            kb_text_append(&rows[row], at, 1);
        } else {
            kb_text_append(&plain, at, 1);
        }
    }
}

static void take_output(int *steps, const char *awaited)
{
    if (poll(&(struct pollfd){master, POLLIN, 0}, 1, STEP_MILLISECONDS) > 0) {
        char bytes[4096];
        ssize_t got = read(master, bytes, sizeof bytes);
        *steps = got > 0 ? *steps : PATIENCE_STEPS;
        kb_text_append(&transcript, bytes, got > 0 ? (size_t)got : 0);
        parse();
    }
    if (++*steps > PATIENCE_STEPS)
        ck_abort_msg("never saw \"%s\":\n%.2000s\n%.1500s", awaited, pty_picture(),
                     kb_text_string(&plain));
}

void pty_resize(int new_rows, int columns)
{
    size = (struct winsize){.ws_row = (unsigned short)new_rows, .ws_col = (unsigned short)columns};
    largest.ws_row = size.ws_row > largest.ws_row ? size.ws_row : largest.ws_row;
    largest.ws_col = size.ws_col > largest.ws_col ? size.ws_col : largest.ws_col;
    ck_assert_int_eq(ioctl(master, TIOCSWINSZ, &size), 0);
}

void pty_start(const char *script, int first_rows, int columns)
{
    master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    pty_resize(first_rows, columns);
    tcgetattr(master, &first_modes);
    if (fork() != 0)
        return;
    setsid();
    for (int number = 1; number < NSIG; number++) /* nohup and `&` leave some ignored */
        signal(number, SIG_DFL);
    int slave = open(ptsname(master), O_RDWR | O_CLOEXEC);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(slave, fd);
    setenv("TERM", "xterm", 1);
    execlp("sh", "sh", "-mc", script, (char *)NULL);
    _exit(EXIT_FAILURE);
}

void pty_type(const char *keys)
{
    ck_assert_int_eq(write(master, keys, strlen(keys)), strlen(keys));
}

const char *pty_picture(void)
{
    kb_text_free(&picture);
    for (size_t i = 0; i < size.ws_row; i++)
        kb_text_printf(&picture, "%s\n", kb_text_string(&rows[i]));
    return picture.data;
}

const char *pty_transcript(void)
{
    return kb_text_string(&transcript);
}

/* A whole picture ends with its last row erased to the end. */
static bool picture_is_whole(void)
{
    return row + 1 == size.ws_row && transcript.length > 3 &&
           strcmp(transcript.data + transcript.length - 3, "\033[K") == 0;
}

void pty_await(const char *text)
{
    for (int steps = 0; !picture_is_whole() || !strstr(pty_picture(), text);)
        take_output(&steps, text);
    largest = size;
}

void pty_await_output(const char *text)
{
    for (int steps = 0; !strstr(kb_text_string(&plain), text);)
        take_output(&steps, text);
    kb_text rest = {0};
    kb_text_printf(&rest, "%s", strstr(plain.data, text) + strlen(text));
    kb_text_free(&plain);
    plain = rest;
}

static bool is_restored(void)
{
    struct termios now = {0};
    tcgetattr(master, &now);
    return !is_alternate && !cursor_is_hidden && now.c_lflag == first_modes.c_lflag &&
           now.c_iflag == first_modes.c_iflag &&
           memcmp(now.c_cc, first_modes.c_cc, sizeof now.c_cc) == 0;
}

void pty_await_restored(void)
{
    for (int steps = 0; !is_restored();)
        take_output(&steps, "the terminal restored");
}

pid_t pty_foreground(void)
{
    return tcgetpgrp(master);
}
