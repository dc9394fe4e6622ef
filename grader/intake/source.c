#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"
#include "term/term.h"

#define AS_PLAIN_TEXT "; save the code as plain text, from a code editor"

enum { CTRL_Z = 0x1A };

/* What people save under a source file's name. */
static const struct {
    const char *start, *what;
} DOCUMENTS[] = {
    {"{\\rtf", "a Rich Text (RTF) document"},
    {"%PDF-", "a PDF document"},
    {"\xD0\xCF\x11\xE0", "a Word document"},
    {"<!DOCTYPE html", "a web page"},
    {"<html", "a web page"},
    {"\x89PNG", "a picture"},
    {"\xFF\xD8\xFF", "a picture"},
    {"\177ELF", "a compiled binary file"},
};

static bool holds(const char *bytes, size_t size, const char *part)
{
    return memmem(bytes, size, part, strlen(part)) != NULL;
}

static const char *document_kind(const char *bytes, size_t size)
{
    while (size > 0 && (*bytes == '\n' || *bytes == '\r' || *bytes == ' ')) {
        bytes++;
        size--;
    }
    for (size_t i = 0; i < KB_COUNT(DOCUMENTS); i++) {
        size_t length = strlen(DOCUMENTS[i].start);
        if (size >= length && strncasecmp(bytes, DOCUMENTS[i].start, length) == 0)
            return DOCUMENTS[i].what;
    }
    if (size < 4 || memcmp(bytes, "PK\3\4", 4) != 0)
        return NULL;
    if (holds(bytes, size, "word/document.xml"))
        return "a Word document";
    return holds(bytes, size, "opendocument") ? "an OpenDocument file" : "a zip archive";
}

static bool is_binary(const char *text, size_t size)
{
    size_t controls = 0;
    for (size_t i = 0; i < size; i++)
        controls += (unsigned char)text[i] < ' ' && (text[i] < '\t' || text[i] > '\r');
    return memchr(text, '\0', size) || controls > 1 + size / 32;
}

static bool is_odd_space(uint32_t code)
{
    return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) ||
           code == 0x2028 || code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

/* The soft hyphen, zero-width spaces and joiners, marks of direction, and a stray order mark. */
static bool is_invisible(uint32_t code)
{
    return code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0x202A && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) ||
           code == 0xFEFF;
}

typedef struct {
    size_t count;
    unsigned first_line;
} tally;

typedef struct {
    tally spaces, invisibles, lone_returns, end_marks;
} repairs;

static void note(tally *t, unsigned line)
{
    if (t->count++ == 0)
        t->first_line = line;
}

/* CR CR LF is one ending, converted twice. */
static size_t line_ending_size(const char *text)
{
    if (kb_starts_with(text, "\r\r\n"))
        return 3;
    return kb_starts_with(text, "\r\n") ? 2 : 1;
}

static bool remove_end_marks(char *text)
{
    char *end = text + strlen(text);
    while (end > text && strchr(" \t\n\x1A", end[-1]))
        end--;
    char *mark = strchr(end, CTRL_Z);
    for (const char *at = end = mark; mark && (*end = *at); at++)
        end += *at != CTRL_Z;
    return mark != NULL;
}

static char *repair(const char *text, size_t size, repairs *made)
{
    kb_text out = {0};
    unsigned line = 1;
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code;
        length = kb_utf8_decode(text + at, size - at, &code);
        if (code == '\r' || code == '\n') {
            length = line_ending_size(text + at);
            if (code == '\r' && length == 1)
                note(&made->lone_returns, line);
            kb_text_append(&out, "\n", 1);
            line++;
        } else if (is_odd_space(code)) {
            note(&made->spaces, line);
            kb_text_append(&out, " ", 1);
        } else if (is_invisible(code)) {
            note(&made->invisibles, line);
        } else {
            kb_text_append(&out, text + at, length);
        }
    }
    char *repaired = kb_text_take(&out);
    if (remove_end_marks(repaired))
        note(&made->end_marks, line);
    return repaired;
}

static void report_tally(guess_list *guesses, const char *name, tally t, const char *what)
{
    if (t.count == 1)
        guess_add(guesses, "%s: %s, on line %u", name, what, t.first_line);
    else if (t.count > 1)
        guess_add(guesses, "%s: %s, %zu times from line %u on", name, what, t.count, t.first_line);
}

static void report(guess_list *guesses, const char *name, text_encoding encoding,
                   const repairs *made)
{
    if (encoding != ENCODING_UTF8)
        guess_add(guesses, "%s is not UTF-8, and was read as %s", name, encoding_name(encoding));
    report_tally(guesses, name, made->lone_returns, "a lone CR was read as the end of a line");
    report_tally(guesses, name, made->spaces,
                 "a non-breaking or other special space was read as a plain one");
    report_tally(guesses, name, made->invisibles,
                 "a zero-width space or other invisible mark was ignored");
    report_tally(guesses, name, made->end_marks, "a Ctrl-Z at the end was ignored");
}

kb_status source_decode(const char *name, const char *bytes, size_t size, guess_list *guesses,
                        char **out)
{
    *out = NULL;
    if (size > KB_MAX_SOURCE_SIZE)
        return kb_fail(KB_INVALID, "%s is too large: it has %zu bytes, and the limit is %d", name,
                       size, KB_MAX_SOURCE_SIZE);
    text_form form = encoding_detect(bytes, size);
    kb_text text = {0};
    encoding_to_utf8(form, bytes, size, &text);
    const char *kind = document_kind(bytes, size);
    if (!kind)
        kind = document_kind(kb_text_string(&text), text.length);
    if (!kind && is_binary(kb_text_string(&text), text.length))
        kind = "a binary file";
    repairs made = {0};
    if (!kind)
        *out = repair(kb_text_string(&text), text.length, &made);
    kb_text_free(&text);
    if (kind)
        return kb_fail(KB_INVALID, "%s is %s, not source code" AS_PLAIN_TEXT, name, kind);
    if (form.encoding == ENCODING_UTF8 && !is_utf8(bytes, size))
        form.encoding = ENCODING_WINDOWS_1252;
    if (guesses)
        report(guesses, name, form.encoding, &made);
    return KB_OK;
}

kb_status source_read(const char *path, guess_list *guesses, char **out)
{
    *out = NULL;
    kb_text bytes = {0};
    kb_status status = kb_read_file(path, KB_MAX_SOURCE_SIZE, &bytes);
    if (status == KB_INVALID) /* the path may be a scratch folder's, which tells nobody anything */
        kb_fail(status, "%s is too large: the limit for a source file is %d bytes", basename(path),
                KB_MAX_SOURCE_SIZE);
    if (status == KB_OK)
        status = source_decode(basename(path), kb_text_string(&bytes), bytes.length, guesses, out);
    kb_text_free(&bytes);
    return status;
}

static size_t trimmed_length(const char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\n", text[length - 1]))
        length--;
    return length;
}

static char *read_as(const char *path, char *(*convert)(const char *))
{
    char *text = NULL;
    char *converted = source_read(path, NULL, &text) == KB_OK ? convert(text) : NULL;
    free(text);
    return converted;
}

static bool match_as(const char *path, const char *other, char *(*convert)(const char *))
{
    char *a = read_as(path, convert), *b = read_as(other, convert);
    bool same =
        a && b && trimmed_length(a) == trimmed_length(b) && memcmp(a, b, trimmed_length(a)) == 0;
    free(b);
    free(a);
    return same;
}

bool source_files_match(const char *path, const char *other)
{
    return match_as(path, other, kb_strdup);
}

bool source_is_starter(const char *path, const char *starter)
{
    return match_as(path, starter, in_cuda_words);
}
