/* The one reader of compilers' logs: clang, gcc, the linker, NVRTC, PoCL and NVIDIA's OpenCL.
 *
 *     kb_log log = kb_log_parse(text);
 *     const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR | KB_LOG_LINK_ERROR);
 *     ...
 *     kb_log_free(&log);
 *
 * Each line becomes one entry, so that a log can be written out again with some lines changed. */
#ifndef KB_DIAGNOSTIC_COMPILER_LOG_H
#define KB_DIAGNOSTIC_COMPILER_LOG_H

#include <stdbool.h>

#include "base/base.h"

/* Bits, so that a search can ask for several. */
typedef enum {
    KB_LOG_ERROR = 1 << 0,
    KB_LOG_LINK_ERROR = 1 << 1, /* a name that is defined nowhere, or twice */
    KB_LOG_WARNING = 1 << 2,
    KB_LOG_NOTE = 1 << 3,    /* adds to the error or warning before it */
    KB_LOG_INCLUDE = 1 << 4, /* an #include that leads to the next error or warning */
    KB_LOG_TOTAL = 1 << 5,   /* "2 errors generated": the compiler read the source, and lived */
    KB_LOG_OUT_OF_MEMORY = 1 << 6,
    KB_LOG_ASSEMBLER = 1 << 7, /* from ptxas, so about generated code */
    KB_LOG_NOISE = 1 << 8,     /* blank, or said whatever the source is */
    KB_LOG_OTHER = 1 << 9,     /* quoted source, carets and the rest */
} kb_log_kind;

typedef struct {
    kb_log_kind kind;
    char *text;            /* the whole line, without its newline */
    char *file;            /* "" if it names no place */
    unsigned line, column; /* from 1; 0 if it gives none */
    char *message;         /* what follows the place and the severity */
    const char *quoted;    /* the line of source that is shown under it, or "" */
    unsigned caret;        /* the byte of .quoted that is pointed at, from 1 */
} kb_log_entry;

typedef struct {
    kb_log_entry *entries;
    size_t count;
} kb_log;

/* Accepts any text, in time that is linear in its length. */
kb_log kb_log_parse(const char *text);
void kb_log_free(kb_log *log);

/* The first entry of one of the kinds, or NULL. */
const kb_log_entry *kb_log_first(const kb_log *log, unsigned kinds);

/* Whether the text has an entry of one of the kinds. */
bool kb_log_has(const char *text, unsigned kinds);

/* Appends the entry as clang writes it: "FILE:LINE:COLUMN: error: message\n". */
void kb_log_write(kb_text *out, const kb_log_entry *entry);

/* A driver's log of compiling `source`, in clang's form and without noise or totals; malloc'd. */
char *kb_log_tidy(const char *text, const char *source);

/* Our headers, and kb-lower for a whole program, put this in an error that is the simulator's lack
 * and not the source's fault. */
#define KB_UNSUPPORTED_MARK "KB_UNSUPPORTED: "

#endif
