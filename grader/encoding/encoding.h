/* The encodings that editors and spreadsheets save, to UTF-8 and back. */
#ifndef GRADER_ENCODING_ENCODING_H
#define GRADER_ENCODING_ENCODING_H

#include "base/base.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16LE,
    ENCODING_UTF16BE,
    ENCODING_UTF32LE,
    ENCODING_UTF32BE,
    ENCODING_WINDOWS_1252,
    ENCODING_CP437, /* never detected: it is for names in zip files */
} text_encoding;

typedef struct {
    text_encoding encoding;
    bool has_mark; /* a byte order mark */
} text_form;

/* "UTF-16LE", "Windows-1252" and so on. */
const char *encoding_name(text_encoding encoding);

/* As ICU detects it. Bytes that are in no form of Unicode are Windows-1252. */
text_form encoding_detect(const char *bytes, size_t size);

/* Appends valid UTF-8, without the mark and with nothing else changed, line endings included.
 * What the encoding cannot mean becomes U+FFFD. In Windows-1252, stretches of UTF-8 stay as they
 * are, since pasting makes files that hold both. */
void encoding_to_utf8(text_form form, const char *bytes, size_t size, kb_text *out);

/* The way back, with the mark if there was one. What the encoding lacks becomes "?". */
void encoding_from_utf8(text_form form, const char *text, size_t size, kb_text *out);

bool is_utf8(const char *bytes, size_t size);

/* Like kb_read_file(), for a file that a person edits: it gives UTF-8 with no mark, plain spaces
 * for non-breaking ones, and lines that end in \n. */
kb_status text_file_read(const char *path, size_t limit, kb_text *out);

#endif
