/* Findings, warnings and notes, in the form that compilers use. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/common/record.h"

enum { MAX_SHOWN_LINE = 160 };

static kb_record_source *sources;
static size_t source_count;

void kb_compat_add_source(const char *name, const char *text)
{
    *KB_PUSH(sources, source_count) = (kb_record_source){kb_strdup(name), kb_strdup(text)};
    if (!getenv(KB_COMPAT_PROFILE))
        return;
    kb_text entry = {0};
    kb_text_append(&entry, name, strlen(name) + 1);
    kb_text_append(&entry, text, strlen(text));
    kb_record_append(KB_ENTRY_SOURCE, entry.data, entry.length);
    kb_text_free(&entry);
}

static const char *text_of(const char *name)
{
    for (size_t i = source_count; i-- > 0;)
        if (strcmp(sources[i].name, name) == 0)
            return sources[i].text;
    kb_text text = {0};
    if (kb_compat_is_local())
        kb_read_file(name, KB_MAX_SOURCE_SIZE, &text);
    *KB_PUSH(sources, source_count) = (kb_record_source){kb_strdup(name), kb_text_take(&text)};
    return sources[source_count - 1].text;
}

char *kb_compat_source_line(kb_compat_site site)
{
    const char *text = site.file && site.line ? text_of(site.file) : NULL;
    for (unsigned line = 1; text && line < site.line; line++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text && *text ? kb_format("%.*s", (int)strcspn(text, "\r\n"), text) : NULL;
}

static bool is_repeat(const kb_compat_note *note)
{
    static uint64_t *seen;
    static size_t seen_count;
    const kb_finding_place *place = &note->places[0];
    bool needs_message = place->line == 0 || note->level == KB_COMPAT_NOT_CHECKED;
    char *key = kb_format("%d %s %u %s %s", note->level, note->kind, place->line, place->file,
                          needs_message ? note->message : "");
    uint64_t hash = kb_hash(key, strlen(key));
    free(key);
    for (size_t i = 0; i < seen_count; i++)
        if (seen[i] == hash)
            return true;
    *KB_PUSH(seen, seen_count) = hash;
    return false;
}

static void show_place(kb_text *out, const kb_compat_note *note, const kb_finding_place *place)
{
    char *source = kb_compat_source_line((kb_compat_site){place->file, place->line});
    if (strcmp(place->file, note->places[0].file) != 0)
        kb_text_printf(out, "      in %s:\n", place->file);
    if (source)
        kb_text_printf(out, "%5u | %.*s\n", place->line, MAX_SHOWN_LINE,
                       source + strspn(source, " \t"));
    if (source && note->place_count > 1 && place->label[0])
        kb_text_printf(out, "      | ^ %s\n", place->label);
    free(source);
}

/* A source or a name may hold characters that would drive the terminal. */
static void print(kb_text *text)
{
    for (char *c = text->data; *c; c++)
        if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == '\x7f')
            *c = '?';
    fflush(stdout);
    fputs(text->data, stderr);
    kb_text_free(text);
}

void kb_compat_tell(const kb_compat_note *note)
{
    if (is_repeat(note))
        return;
    kb_record_append(KB_ENTRY_NOTE, note, sizeof *note);
    if (!kb_compat_is_local())
        return;
    const kb_finding_place *first = &note->places[0];
    kb_text text = {0};
    kb_text_printf(&text, "%s:%u: %s%s: %s\n",
                   first->file[0] ? first->file : program_invocation_short_name, first->line,
                   note->level == KB_COMPAT_WARNING ? "warning: " : "", note->kind, note->message);
    for (unsigned i = 0; i < note->place_count; i++)
        show_place(&text, note, &note->places[i]);
    if (note->advice[0])
        kb_text_printf(&text, "      %s\n", note->advice);
    print(&text);
}

void kb_compat_report(kb_compat_level level, kb_compat_site site, const char *kind,
                      const char *advice, const char *format, ...)
{
    kb_compat_note note = {.level = level, .place_count = site.file != NULL};
    va_list args;
    va_start(args, format);
    vsnprintf(note.message, sizeof note.message, format, args);
    va_end(args);
    snprintf(note.kind, sizeof note.kind, "%s", kind);
    snprintf(note.advice, sizeof note.advice, "%s", advice ? advice : "");
    snprintf(note.places[0].file, sizeof note.places[0].file, "%s", site.file ? site.file : "");
    note.places[0].line = site.line;
    kb_compat_tell(&note);
}

void kb_compat_unsupported(kb_compat_site site, const char *what)
{
    kb_compat_report(KB_COMPAT_NOT_CHECKED, site, "not-checked", NULL,
                     "the simulator does not support %s", what);
}

void kb_compat_say_modelled(void)
{
    static bool has_spoken;
    if (!has_spoken && kb_compat_is_local()) {
        fflush(stdout);
        fprintf(stderr, "kernelbook: event times are modelled for the %s, not measured\n",
                kb_cost_gpu_name());
    }
    has_spoken = true;
}
