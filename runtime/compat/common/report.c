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
static kb_map told;
static bool has_refused, has_spoiled_results, has_lost_launch;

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

static uint64_t key_of(const kb_finding *finding, bool is_warning)
{
    const kb_finding_place *place = &finding->places[0];
    bool needs_message = place->line == 0 || finding->kind == KB_FINDING_NOT_CHECKED;
    char *key = kb_format("%d %d %u %s %s", is_warning, finding->kind, place->line, place->file,
                          needs_message && finding->message ? finding->message : "");
    uint64_t hash = kb_hash(key, strlen(key));
    free(key);
    return hash;
}

bool kb_compat_was_a_finding(const kb_finding *warning)
{
    return kb_map_get(&told, key_of(warning, false));
}

bool kb_compat_has_spoiled_results(void)
{
    return has_spoiled_results;
}

void kb_compat_note_lost_launch(void)
{
    has_spoiled_results = has_lost_launch = true;
}

bool kb_compat_has_lost_launch(void)
{
    return has_lost_launch;
}

void kb_compat_note_refusal(void)
{
    has_refused = true;
}

/* A call that we refuse leaves its results unset, and almost any mistake can come of that. These
 * cannot: they lie in a kernel's own code, or in the order of the host's calls. */
static bool may_follow_from_refusal(const kb_finding *finding)
{
    return has_refused && finding->kind != KB_FINDING_NOT_CHECKED &&
           finding->kind != KB_FINDING_RACE && finding->kind != KB_FINDING_BARRIER_DIVERGENCE &&
           finding->kind != KB_FINDING_USE_AFTER_FREE && finding->kind != KB_FINDING_COMPILE;
}

static void say_hidden(void)
{
    static bool has_spoken;
    if (!has_spoken && kb_compat_is_local())
        fputs("kernelbook: what goes wrong from here on may only follow from that, and is not "
              "reported\n",
              stderr);
    has_spoken = true;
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
    if (kb_compat_allows(&finding))
        return;
    if (may_follow_from_refusal(&finding)) {
        if (!finding.is_warning)
            say_hidden();
        return;
    }
    has_refused |= finding.kind == KB_FINDING_NOT_CHECKED;
    has_spoiled_results |= finding.is_warning ? finding.cause == KB_CAUSE_CALL_REFUSED
                                              : finding.kind != KB_FINDING_RACE;
    kb_finding worded = finding;
    kb_finding_word(&worded);
    uint64_t key = key_of(&worded, worded.is_warning);
    if (!kb_map_get(&told, key)) {
        kb_map_put(&told, key, true);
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
