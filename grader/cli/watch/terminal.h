/* Takes over the terminal, and gives it back however the program ends: by returning, by a signal
 * or a crash, and even by SIGKILL, which a small guardian process outlives. */
#ifndef GRADER_CLI_WATCH_TERMINAL_H
#define GRADER_CLI_WATCH_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t rows, columns;
} terminal_size;

/* False, having changed nothing, unless input and output are a terminal that can be drawn on. */
bool terminal_open(void);
void terminal_close(void);

/* For lending it to another program. These do nothing unless it is open. */
void terminal_leave(void);
void terminal_enter(void);

/* Stops the whole job, as Ctrl-Z would, and returns when it is continued. */
void terminal_suspend(void);

/* True once after each thing that spoils the picture, such as a resize or a stop. */
bool terminal_was_disturbed(void);

terminal_size terminal_measure(void);
void terminal_write(const char *bytes, size_t size);

#define CONTROL(letter) ((letter)&0x1F)

/* Any other key is its own character. */
enum {
    KEY_ESCAPE = 0x1B,
    KEY_UNKNOWN = 256,
    KEY_END_OF_INPUT,
    KEY_UP,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
};

/* Reads one key from standard input. Call it once there is something to read. */
int key_read(void);

#endif
