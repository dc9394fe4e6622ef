/* Findings and warnings, in the form that compilers use. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/common/common.h"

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

static bool is_repeat(const kb_finding *finding)
{
    static uint64_t *seen;
    static size_t seen_count;
    const kb_finding_place *place = &finding->places[0];
    bool needs_message = place->line == 0 || finding->kind == KB_FINDING_NOT_CHECKED;
    char *key = kb_format("%d %d %u %s %s", finding->is_warning, finding->kind, place->line,
                          place->file, needs_message ? finding->message : "");
    uint64_t hash = kb_hash(key, strlen(key));
    free(key);
    for (size_t i = 0; i < seen_count; i++)
        if (seen[i] == hash)
            return true;
    *KB_PUSH(seen, seen_count) = hash;
    return false;
}

static void show_place(kb_text *out, const kb_finding *finding, const kb_finding_place *place)
{
    char *source = kb_compat_source_line((kb_compat_site){place->file, place->line});
    if (strcmp(place->file, finding->places[0].file) != 0)
        kb_text_printf(out, "      in %s:\n", place->file);
    if (source)
        kb_text_printf(out, "%5u | %.*s\n", place->line, MAX_SHOWN_LINE,
                       source + strspn(source, " \t"));
    if (source && finding->place_count > 1 && place->label)
        kb_text_printf(out, "      | ^ %s\n", place->label);
    free(source);
}

static void print(const kb_finding *finding)
{
    const kb_finding_place *first = &finding->places[0];
    kb_text text = {0};
    kb_text_printf(&text, "%s:%u: %s%s: %s\n",
                   first->file[0] ? first->file : program_invocation_short_name, first->line,
                   finding->is_warning ? "warning: " : "", kb_finding_name(finding),
                   finding->message);
    for (size_t i = 0; i < finding->place_count; i++)
        show_place(&text, finding, &finding->places[i]);
    if (finding->advice)
        kb_text_printf(&text, "      %s\n", finding->advice);
    char *safe = kb_safe_text(text.data); /* a source or a name could drive the terminal */
    fflush(stdout);
    fputs(safe, stderr);
    free(safe);
    kb_text_free(&text);
}

void kb_compat_tell(kb_finding finding)
{
    if (finding.kind == KB_FINDING_UNSUPPORTED)
        finding.kind = KB_FINDING_NOT_CHECKED;
    kb_finding worded = finding;
    kb_finding_word(&worded);
    if (!is_repeat(&worded)) {
        kb_record_append(KB_ENTRY_FINDING, &finding, sizeof finding);
        if (kb_compat_is_local())
            print(&worded);
    }
    kb_finding_free(&worded);
}

void kb_compat_report(kb_compat_site site, kb_cause cause, const kb_facts *facts)
{
    kb_finding finding = {.facts = *facts};
    kb_finding_set_cause(&finding, cause);
    kb_finding_add_line(&finding, site.file, site.line);
    kb_compat_tell(finding);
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
