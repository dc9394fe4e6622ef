/* A source arrives as a string, read from a file or written as literals in the program. This finds
 * its lines again, by comparing it with files once blanks, quotes and escapes are left out. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/opencl/programs.h"

enum {
    SEED = 16,     /* characters that must agree for a piece anywhere in a file */
    NEAR_SEED = 3, /* or for one that is just after the last */
    NEAR = 256,
    MAX_TRIES = 64, /* places at which one seed is tried */
    SAMPLES = 16,
    MAX_FILES = 4, /* in one source */
};

typedef struct {
    kb_text text;
    icd_origin *places; /* of each character */
    size_t *offsets;    /* likewise, in the original */
} squeezed;

static squeezed squeeze(const char *original)
{
    size_t size = strlen(original);
    squeezed out = {.places = kb_alloc(size + 1, sizeof(icd_origin)),
                    .offsets = kb_alloc(size + 1, sizeof(size_t))};
    unsigned line = 1;
    for (size_t i = 0, line_start = 0; i < size; i++) {
        char c = original[i];
        line += c == '\n';
        line_start = c == '\n' ? i + 1 : line_start;
        if (strchr(" \t\r\n\"\\", c) || (i > 0 && original[i - 1] == '\\' && strchr("ntr", c)))
            continue;
        out.places[out.text.length] = (icd_origin){NULL, line, (unsigned)(i - line_start)};
        out.offsets[out.text.length] = i;
        kb_text_append(&out.text, &c, 1);
    }
    return out;
}

static void free_squeezed(squeezed *s)
{
    kb_text_free(&s->text);
    free(s->places);
    free(s->offsets);
}

typedef struct {
    size_t start, length;
} piece;

/* The longest start of `wanted` that begins within the stretch, and has at least `seed` bytes. */
static piece longest_piece(const char *wanted, size_t seed, const kb_text *file, size_t from,
                           size_t to)
{
    piece best = {0};
    const char *at = file->data + from, *end = file->data + KB_MIN(to, file->length);
    for (int tries = 0; strnlen(wanted, seed) == seed && tries < MAX_TRIES && at < end &&
                        (at = memmem(at, (size_t)(end - at), wanted, seed));
         tries++, at++) {
        size_t length = seed;
        while (wanted[length] && wanted[length] == at[length])
            length++;
        if (length > best.length)
            best = (piece){(size_t)(at - file->data), length};
    }
    return best;
}

typedef struct {
    const char *path;
    icd_origin *places; /* for each character of the source; line 0 where it is not in the file */
    size_t found;
    long score;
} match;

static match align(const squeezed *source, const icd_origin *origins, const squeezed *file)
{
    match m = {.places = kb_alloc(source->text.length, sizeof(icd_origin))};
    for (size_t at = 0, last = 0; at < source->text.length;) {
        const char *wanted = source->text.data + at;
        piece near = longest_piece(wanted, NEAR_SEED, &file->text, last, last ? last + NEAR : 0);
        piece far = longest_piece(wanted, SEED, &file->text, 0, SIZE_MAX);
        piece best = near.length >= far.length ? near : far;
        /* A lone word is likelier to be a value that was formatted in. */
        if (best.length < SEED && strcspn(wanted, ";{}") >= best.length)
            best.length = 0;
        for (size_t i = 0; i < best.length; i++) {
            m.places[at + i] = file->places[best.start + i];
            m.found += !origins[source->offsets[at + i]].file;
        }
        m.score -= best.length > 0;
        last = best.length ? best.start + best.length : last;
        at += KB_MAX(best.length, 1);
    }
    m.score += 2 * (long)m.found;
    return m;
}

/* A quick test, since most files have nothing to do with the source. */
static bool shares_text(const squeezed *source, const squeezed *file)
{
    size_t length = source->text.length, hits = 0;
    for (size_t i = 0; i < SAMPLES && file->text.length > 0; i++)
        hits += memmem(file->text.data, file->text.length,
                       source->text.data + (length - SEED) * i / (SAMPLES - 1), SEED) != NULL;
    return hits >= 2;
}

typedef struct {
    const char *original;
    squeezed source;
    icd_origin *origins;
    size_t missing; /* characters of .source with no origin yet */
} hunt;

/* A file that merely lies near by must hold nearly all that is missing, or be nearly all used: a
 * like kernel of another program's is worse than no file. */
static match try_file(const hunt *h, const char *path, bool is_named)
{
    kb_text text = {0};
    kb_read_file(path, KB_MAX_SOURCE_SIZE, &text);
    squeezed file = squeeze(kb_text_string(&text));
    match m = shares_text(&h->source, &file) ? align(&h->source, h->origins, &file) : (match){0};
    size_t needed = is_named ? h->missing * 2 / 5 : KB_MIN(h->missing, file.text.length) * 9 / 10;
    if (m.found >= KB_MAX(needed, SEED)) {
        m.path = path;
        m.score += strcmp(text.data, h->original) == 0;
    }
    free_squeezed(&file);
    kb_text_free(&text);
    return m;
}

static const char *kept_name(const char *path)
{
    static char **names;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], path) == 0)
            return names[i];
    char *name = kb_strdup(path);
    *KB_PUSH(names, count) = name;
    return name;
}

static bool use_best_file(hunt *h, const icd_candidates *candidates)
{
    match best = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        match m = try_file(h, candidates->paths[i], i < candidates->named_count);
        bool is_better = m.path && (!best.path || m.score > best.score);
        free(is_better ? best.places : m.places);
        best = is_better ? m : best;
    }
    const char *name = best.path ? kept_name(best.path) : NULL;
    for (size_t i = 0; name && i < h->source.text.length; i++) {
        icd_origin *origin = &h->origins[h->source.offsets[i]];
        if (best.places[i].line && !origin->file)
            *origin = (icd_origin){name, best.places[i].line, best.places[i].column};
    }
    h->missing -= best.found;
    free(best.places);
    return name != NULL;
}

icd_origin *icd_find_origins(const char *source, icd_site *site)
{
    hunt h = {source, squeeze(source), kb_alloc(strlen(source) + 1, sizeof(icd_origin))};
    icd_candidates candidates = icd_find_candidates(site);
    h.missing = h.source.text.length;
    for (int files = 0; files < MAX_FILES && h.missing >= SEED && use_best_file(&h, &candidates);)
        files++;
    icd_free_candidates(&candidates);
    free_squeezed(&h.source);
    return h.origins;
}
