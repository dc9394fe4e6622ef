#include "diagnostic/finding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KIND_NAME(id, name) name,
static const char *const kind_names[] = {"none",
                                         KB_KERNEL_KINDS(KIND_NAME) KB_OTHER_KINDS(KIND_NAME)};

kb_quotation kb_vquote(const char *format, va_list args)
{
    kb_quotation quoted = {""};
    vsnprintf(quoted.text, sizeof quoted.text, format, args);
    return quoted;
}

kb_quotation kb_quote(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    kb_quotation quoted = kb_vquote(format, args);
    va_end(args);
    return quoted;
}

kb_source_line kb_line_at(const char *file, unsigned line)
{
    kb_source_line at = {.line = line};
    snprintf(at.file, sizeof at.file, "%s", file ? file : "");
    return at;
}

void kb_finding_add_line(kb_finding *finding, const char *file, unsigned line)
{
    if (!file || finding->place_count == KB_COUNT(finding->places))
        return;
    kb_finding_place *place = &finding->places[finding->place_count++];
    snprintf(place->file, sizeof place->file, "%s", file);
    place->line = line;
}

const char *kb_finding_name(const kb_finding *finding)
{
    return finding->kind == KB_FINDING_CUSTOM ? finding->custom_kind : kind_names[finding->kind];
}

void kb_finding_set_name(kb_finding *finding, const char *name)
{
    finding->kind = KB_FINDING_NONE + 1;
    while (finding->kind < KB_FINDING_CUSTOM && strcmp(kind_names[finding->kind], name) != 0)
        finding->kind++;
    free(finding->custom_kind);
    finding->custom_kind = finding->kind == KB_FINDING_CUSTOM ? kb_strdup(name) : NULL;
}

#define END_TEXT(text) ((text)[sizeof(text) - 1] = '\0')

static bool accept_object(kb_memory_object *object)
{
    END_TEXT(object->name);
    END_TEXT(object->made.file);
    END_TEXT(object->freed.file);
    return (unsigned)object->space <= KB_IN_PRIVATE && object->rank <= KB_COUNT(object->extents);
}

bool kb_finding_accept(kb_finding *finding)
{
    kb_facts *facts = &finding->facts;
    bool is_sound = accept_object(&facts->object) && accept_object(&facts->target) &&
                    (unsigned)facts->verb <= KB_ASKS_FOR && (unsigned)facts->verb2 <= KB_ASKS_FOR &&
                    (unsigned)facts->use <= KB_AS_LANE;
    END_TEXT(facts->call.text);
    END_TEXT(facts->error.text);
    END_TEXT(facts->subject.text);
    END_TEXT(facts->other_call.text);
    END_TEXT(facts->other_line.file);
    END_TEXT(facts->upload.file);
    END_TEXT(facts->allocator.text);
    END_TEXT(facts->quoted.text);
    for (size_t i = 0; i < KB_COUNT(finding->places); i++) {
        kb_finding_place *place = &finding->places[i];
        END_TEXT(place->file);
        place->source = place->label = NULL;
    }
    /* A bool whose byte is neither 0 nor 1 may not even be read as one. */
    finding->is_warning = *(const unsigned char *)&finding->is_warning != 0;
    memset((char *)finding + offsetof(kb_finding, message), 0,
           sizeof *finding - offsetof(kb_finding, message));
    return is_sound && finding->kind != KB_FINDING_NONE &&
           (unsigned)finding->kind < KB_FINDING_CUSTOM && (unsigned)finding->cause < KB_CAUSES &&
           finding->place_count <= KB_COUNT(finding->places);
}

void kb_finding_free(kb_finding *finding)
{
    for (size_t i = 0; i < finding->place_count; i++) {
        free(finding->places[i].source);
        free(finding->places[i].label);
    }
    free(finding->message);
    free(finding->advice);
    free(finding->custom_kind);
    free(finding->pattern);
    if (finding->map) {
        free(finding->map->array);
        free(finding->map->cells);
    }
    free(finding->map);
    free(finding->values);
    free(finding->case_name);
    free(finding->case_text);
    *finding = (kb_finding){0};
}

kb_finding *kb_last_finding(void)
{
    static _Thread_local kb_finding last;
    return &last;
}

kb_status kb_fail_with_finding(kb_status status, const kb_finding *finding)
{
    kb_finding worded = *kb_last_finding() = *finding;
    kb_finding_word(&worded);
    const kb_finding_place *own = worded.places;
    kb_fail(status, "%s%s: %s%s%s",
            own->file[0] ? kb_quote("%s:%u: ", own->file, own->line).text : "",
            kb_finding_name(&worded), worded.message, worded.advice ? "\n" : "",
            worded.advice ? worded.advice : "");
    kb_finding_free(&worded);
    return status;
}
