/* Reads single keys from standard input. */
#ifndef GRADER_CLI_WATCH_KEYS_H
#define GRADER_CLI_WATCH_KEYS_H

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

/* Call it once there is something to read. */
int key_read(void);

#endif
