#include <ctype.h>
#include <string.h>

#include "base/base.h"
#include "intake/intake.h"

typedef struct {
    const char *start, *end;
} span;

typedef struct {
    span stem;
    const char *extension; /* NULL if it is not a source file's */
    bool is_document;      /* add.cu.docx */
} parsed_name;

static const char *const SOURCE_ENDINGS[] = {"c", "cl", "cu", NULL};
static const char *const TEXT_ENDINGS[] = {"txt", "text", NULL};
static const char *const DOCUMENT_ENDINGS[] = {"rtf", "doc", "docx", "odt", "pdf", "html", NULL};
static const char *const COPY_WORDS[] = {"copy", "of", "kopie", "copie", "copia", NULL};

static bool is_alnum(char c)
{
    return (unsigned char)c < 0x80 && isalnum((unsigned char)c);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *one_of(span word, const char *const *choices)
{
    size_t length = (size_t)(word.end - word.start);
    for (; *choices; choices++)
        if (strlen(*choices) == length && strncasecmp(word.start, *choices, length) == 0)
            return *choices;
    return NULL;
}

static span first_word(span text)
{
    const char *end = text.start;
    while (end < text.end && is_alnum(*end))
        end++;
    return (span){text.start, end};
}

/* A counter, or a piece of the UUID that Canvas adds in place of one. */
static bool is_number(span word)
{
    size_t length = (size_t)(word.end - word.start);
    return strspn(word.start, "0123456789") >= length ||
           (length >= 4 && length % 4 == 0 && strspn(word.start, "0123456789abcdef") >= length);
}

/* Whether there is nothing here but what marks a copy: " (1)", "-2", " - Copy". */
static bool only_marks_a_copy(span text)
{
    while (text.start < text.end) {
        span word = first_word(text);
        bool is_empty = word.end == word.start;
        if (is_empty ? (unsigned char)*text.start >= 0x80
                     : !is_number(word) && !one_of(word, COPY_WORDS))
            return false;
        text.start = word.end + is_empty;
    }
    return true;
}

static parsed_name parse(const char *path)
{
    const char *name = basename(path), *end = name + strlen(name);
    parsed_name parsed = {{name, end}};
    for (const char *dot; (dot = memrchr(name, '.', (size_t)(end - name))); end = dot) {
        span ending = first_word((span){dot + 1, end});
        const char *extension = one_of(ending, SOURCE_ENDINGS);
        bool is_document = one_of(ending, DOCUMENT_ENDINGS);
        /* An editor's backup is not the learner's answer. */
        bool is_plain = only_marks_a_copy((span){ending.end, end}) && !strchr("~#", end[-1]);
        bool is_known = is_plain && (extension || is_document || one_of(ending, TEXT_ENDINGS));
        if (is_known || parsed.stem.end == end + strlen(end))
            parsed.stem.end = dot;
        if (!is_known)
            break;
        parsed.is_document |= is_document;
        /* In add.cu.c, the editor added the last one. */
        if (extension)
            parsed.extension = extension;
    }
    return parsed;
}

const char *name_extension(const char *path)
{
    return parse(path).extension;
}

/* The end of `name` if the text starts with it, in any case and with any separators or none. */
static const char *skip_name(span text, const char *name)
{
    const char *at = text.start;
    for (; *name; name++) {
        if (!is_alnum(*name)) {
            while (at < text.end && !is_alnum(*at))
                at++;
        } else if (at == text.end || tolower((unsigned char)*at++) != tolower(*name)) {
            return NULL;
        }
    }
    return at;
}

static name_match match_stem(span stem, const char *name)
{
    name_match best = MATCH_NONE;
    for (const char *at = stem.start; at < stem.end && best != MATCH_SUFFIXES; at++) {
        if (at > stem.start && is_alnum(at[-1]))
            continue;
        const char *end = skip_name((span){at, stem.end}, name);
        if (!end || end == at)
            continue;
        bool is_joined = end < stem.end && is_alnum(*end);
        if (is_joined && (!is_digit(*end) || is_digit(end[-1])))
            continue;
        bool is_copy = !is_joined && only_marks_a_copy((span){stem.start, at}) &&
                       only_marks_a_copy((span){end, stem.end});
        best = is_copy ? MATCH_SUFFIXES : MATCH_WORDS;
    }
    return best;
}

static name_match match(const parsed_name *parsed, const char *name)
{
    const char *whole = parsed->stem.start;
    size_t length = strlen(name);
    if (parsed->extension && strncasecmp(whole, name, length) == 0 && whole[length] == '.' &&
        strcasecmp(whole + length + 1, parsed->extension) == 0) {
        bool is_exact =
            !strncmp(whole, name, length) && !strcmp(whole + length + 1, parsed->extension);
        return is_exact ? MATCH_EXACT : MATCH_CASE;
    }
    name_match found = match_stem(parsed->stem, name);
    return parsed->is_document ? KB_MAX(found, MATCH_WORDS) : found;
}

name_match name_matches(const catalogue *all, const exercise *ex, const char *path)
{
    parsed_name parsed = parse(path);
    name_match own = match(&parsed, ex->name);
    if (own == MATCH_EXACT || own == MATCH_NONE)
        return own;
    for (size_t i = 0; i < all->count + all->broken_count; i++) {
        const char *other =
            i < all->count ? all->exercises[i].name : all->broken[i - all->count].name;
        name_match rival = strcmp(other, ex->name) == 0 ? MATCH_NONE : match(&parsed, other);
        if (rival < own || (rival == own && strlen(other) >= strlen(ex->name)))
            return MATCH_NONE;
    }
    return own;
}
