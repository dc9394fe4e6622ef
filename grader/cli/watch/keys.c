#include "cli/watch/terminal.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

/* An escape that nothing follows this soon is the Esc key. */
enum { SEQUENCE_MILLISECONDS = 50 };

static const struct {
    const char *ending;
    int key;
} sequences[] = {
    {"A", KEY_UP},         {"B", KEY_DOWN}, {"C", KEY_RIGHT}, {"D", KEY_LEFT}, {"5~", KEY_PAGE_UP},
    {"6~", KEY_PAGE_DOWN}, {"H", KEY_HOME}, {"1~", KEY_HOME}, {"F", KEY_END},  {"4~", KEY_END},
};

/* 0 if none comes. */
static char following_byte(void)
{
    char byte = 0;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, SEQUENCE_MILLISECONDS) > 0)
        (void)!read(STDIN_FILENO, &byte, 1);
    return byte;
}

/* The whole of it is read, known or not, or its letters would be taken for keys. */
static int read_sequence(void)
{
    char introducer = following_byte(), ending[32] = "";
    if (introducer != '[' && introducer != 'O')
        return introducer && introducer != KEY_ESCAPE ? KEY_UNKNOWN : KEY_ESCAPE;
    for (size_t i = 0; i + 1 < sizeof ending; i++) {
        ending[i] = following_byte();
        if (ending[i] < ' ' || ending[i] >= '@')
            break;
    }
    for (size_t i = 0; i < KB_COUNT(sequences); i++)
        if (strcmp(sequences[i].ending, ending) == 0)
            return sequences[i].key;
    return KEY_UNKNOWN;
}

int key_read(void)
{
    unsigned char byte = 0;
    ssize_t got = read(STDIN_FILENO, &byte, 1);
    if (got < 0 && (errno == EINTR || errno == EAGAIN))
        return KEY_UNKNOWN;
    if (got <= 0)
        return KEY_END_OF_INPUT;
    return byte == KEY_ESCAPE ? read_sequence() : byte == '\r' ? '\n' : byte;
}
