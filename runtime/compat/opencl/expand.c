/* Makes a unit one text that needs no files, since the runtime may compile it in another process,
 * and in which every token has the file and line at which the user wrote it. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/opencl/programs.h"
#include "core/core.h"

enum { MAX_NESTING = 32, MAX_INDENT = 120 };

typedef struct {
    icd_unit *unit;
    const icd_options *options;
    kb_text *out;
    kb_compat_site at; /* where the compiler believes that it is; no file if we cannot tell */
    size_t depth;
    const char *open[MAX_NESTING]; /* the headers that are being included */
} expansion;

typedef struct {
    const char *text, *name;
    const icd_origin *origins; /* NULL if its lines are simply its own */
} input;

static void expand_input(expansion *e, input in);

static void copy(expansion *e, const char *text, size_t size)
{
    kb_text_append(e->out, text, size);
    for (size_t i = 0; i < size; i++)
        e->at.line += text[i] == '\n';
}

static void move_to(expansion *e, kb_compat_site site)
{
    if (e->at.file == site.file && e->at.line == site.line)
        return;
    kb_text_printf(e->out, "\n");
    if (e->at.file != site.file)
        kb_source_name_lines(e->out, site.file);
    kb_text_printf(e->out, "#line %u\n", site.line);
    e->at = site;
}

/* A comment, a literal or a continuation; otherwise one character. */
static size_t token_length(const char *at)
{
    size_t length = 1;
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (at[0] == '\\' && at[1] == '\n')
        return 2;
    bool is_comment = at[0] == '/' && at[1] == '/';
    if (!is_comment && *at != '"' && *at != '\'')
        return 1;
    while (at[length] && at[length] != '\n' && (is_comment || at[length] != *at))
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (!is_comment && at[length] == *at);
}

/* With its continuations, but without its end. */
static size_t line_length(const char *line)
{
    size_t length = 0;
    while (line[length] && line[length] != '\n')
        length += token_length(line + length);
    return length;
}

/* ---- Headers ---- */

static const icd_header *read_header(expansion *e, const char *name, const char *folder)
{
    char *path = name[0] == '/' || strcmp(folder, ".") == 0 ? kb_strdup(name)
                                                            : kb_format("%s/%s", folder, name);
    kb_text raw = {0}, clean = {0};
    const icd_header *header = NULL;
    if (kb_read_file(path, KB_MAX_SOURCE_SIZE, &raw) == KB_OK) {
        bool is_clean = kb_source_clean(path, kb_text_string(&raw), raw.length, &clean) == KB_OK;
        header = icd_add_header(e->unit, name, path, kb_text_string(is_clean ? &clean : &raw));
    }
    kb_text_free(&raw);
    kb_text_free(&clean);
    free(path);
    return header;
}

static const icd_header *find_header(expansion *e, const char *name)
{
    for (size_t i = 0; i < e->unit->header_count; i++)
        if (strcmp(e->unit->headers[i].name, name) == 0)
            return &e->unit->headers[i];
    const icd_header *header = NULL;
    if (e->depth > 0) {
        char *beside = kb_parent_dir(e->open[e->depth - 1]);
        header = read_header(e, name, beside);
        free(beside);
    }
    for (size_t i = 0; !header && i < e->options->folder_count; i++)
        header = read_header(e, name, e->options->folders[i]);
    return header ? header : read_header(e, name, ".");
}

/* A header within itself is left out, as its guard would have it. */
static void insert_header(expansion *e, icd_header header)
{
    for (size_t i = 0; i < e->depth; i++)
        if (e->open[i] == header.path)
            return;
    bool is_once = strstr(header.text, "#pragma once") != NULL;
    unsigned long long mark = kb_hash(header.text, strlen(header.text));
    if (is_once)
        kb_text_printf(e->out, "\n#ifndef __once_%llx\n#define __once_%llx\n", mark, mark);
    e->at.file = NULL;
    e->open[e->depth++] = header.path;
    expand_input(e, (input){header.text, header.path});
    e->depth--;
    kb_text_printf(e->out, is_once ? "\n#endif\n" : "\n");
    e->at.file = NULL;
}

/* False leaves the directive to the compiler, which minds only if it is not skipped. */
static bool include(expansion *e, const char *operand)
{
    operand += strspn(operand, " \t");
    if ((*operand != '"' && *operand != '<') || e->depth == MAX_NESTING ||
        e->out->length > KB_MAX_SOURCE_SIZE)
        return false;
    char *name = kb_format("%.*s", (int)strcspn(operand + 1, "\">\n"), operand + 1);
    const icd_header *header = find_header(e, name);
    free(name);
    if (header)
        insert_header(e, *header);
    return header != NULL;
}

static void expand_directive(expansion *e, const char *line, size_t length)
{
    const char *word = line + 1 + strspn(line + 1, " \t");
    if (kb_starts_with(word, "pragma once") ||
        (kb_starts_with(word, "include") && include(e, word + strlen("include"))))
        return;
    copy(e, line, length);
    if (*word == 'e') /* #else, #elif or #endif: our own directives may have been skipped */
        e->at.file = NULL;
}

/* ---- Lines ---- */

/* The first origin in the line; no file unless at least half of it has one. */
static icd_origin origin_of_line(input in, size_t start, size_t end)
{
    icd_origin first = {0};
    size_t known = 0, all = 0;
    for (size_t i = end; in.origins && i-- > start;) {
        all += !isspace((unsigned char)in.text[i]);
        known += in.origins[i].file != NULL;
        first = in.origins[i].file ? in.origins[i] : first;
    }
    return 2 * known >= all ? first : (icd_origin){0};
}

/* One line of the source may be many of the program's, if its literals have no "\n". */
static void expand_code(expansion *e, input in, size_t start, size_t end)
{
    for (size_t at = start, length; at < end; at += length) {
        length = token_length(in.text + at);
        icd_origin origin = in.origins[at];
        if (origin.file && (at == start || strchr(" \t;{}", in.text[at - 1]))) {
            move_to(e, (kb_compat_site){origin.file, origin.line});
            if (e->out->data[e->out->length - 1] == '\n')
                kb_text_printf(e->out, "%*s", (int)KB_MIN(origin.column, MAX_INDENT), "");
        }
        copy(e, in.text + at, length);
    }
}

static void expand_input(expansion *e, input in)
{
    unsigned line = 1;
    for (size_t start = 0, end; in.text[start]; start = end + (in.text[end] != '\0')) {
        size_t first = start + strspn(in.text + start, " \t");
        end = start + line_length(in.text + start);
        icd_origin origin = origin_of_line(in, first, end);
        if (first < end)
            move_to(e, origin.file ? (kb_compat_site){origin.file, origin.line}
                                   : (kb_compat_site){in.name, line});
        if (in.text[first] == '#')
            expand_directive(e, in.text + first, end - first);
        else if (origin.file)
            expand_code(e, in, first, end);
        else
            copy(e, in.text + start, end - start);
        copy(e, "\n", 1);
        for (size_t i = start; i <= end; i++)
            line += in.text[i] == '\n';
    }
}

void icd_expand(icd_unit *unit, const icd_options *options, icd_site *site, kb_text *out)
{
    static unsigned sources;
    kb_phrase name = kb_say("<source-%u>", ++sources);
    kb_text clean = {0};
    kb_source_clean(name.text, unit->source, strlen(unit->source), &clean);
    const char *text = clean.data ? clean.data : unit->source;
    icd_origin *origins = icd_find_origins(text, site);
    kb_compat_add_source(name.text, text);

    kb_source_name_lines(out, "<options>");
    kb_text_printf(out, "%s", kb_text_string(&options->defines));
    expand_input(&(expansion){unit, options, out}, (input){text, name.text, origins});
    kb_text_printf(out, "\n%s", kb_text_string(&options->undefines));
    free(origins);
    kb_text_free(&clean);
}
