/* What a run found, for a program or a page to read. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "report/report.h"
#include "run/run.h"

static char *line_of(const kb_record *record, const kb_finding_place *place)
{
    char *text = kb_record_text(record, place->file), *line = NULL;
    const char *at = place->line ? text : NULL;
    for (unsigned number = 1; at && number < place->line; number++)
        at = (at = strchr(at, '\n')) ? at + 1 : NULL;
    if (at && *at)
        line = kb_format("%.*s", (int)strcspn(at, "\r\n"), at);
    free(text);
    return line;
}

kb_finding *run_worded_findings(const kb_record *record)
{
    kb_finding *findings = kb_alloc(record->finding_count + 1, sizeof *findings);
    for (size_t i = 0; i < record->finding_count; i++) {
        findings[i] = record->findings[i];
        kb_finding_word(&findings[i]);
        for (size_t p = 0; p < findings[i].place_count; p++)
            findings[i].places[p].source = line_of(record, &findings[i].places[p]);
    }
    return findings;
}

static json_t *kernels_json(const kb_record *record)
{
    json_t *list = json_array();
    for (const kb_record_kernel *k = record->kernels; k < record->kernels + record->kernel_count;
         k++)
        json_array_append_new(list, json_pack("{s:o, s:I, s:f, s:f}", "name",
                                              report_json_string(k->launches.kernel), "launches",
                                              (json_int_t)k->launches.count, "microseconds",
                                              k->launches.microseconds, "slowest_microseconds",
                                              k->slowest.microseconds));
    return list;
}

char *run_json(const run_result *result, const kb_finding *findings, int exit_status)
{
    const kb_record *record = &result->record;
    json_t *faults = json_array(), *warnings = json_array();
    for (size_t i = 0; i < record->finding_count; i++)
        json_array_append_new(findings[i].is_warning ? warnings : faults,
                              report_finding_json(&findings[i]));
    const char *verdict = record->fault_count         ? "findings"
                          : record->not_checked_count ? "not-checked"
                                                      : "clean";
    json_t *object =
        json_pack("{s:i, s:s, s:i, s:o, s:o, s:b, s:o, s:o, s:o, s:o}", "format", RUN_JSON_FORMAT,
                  "verdict", verdict, "exit_status", exit_status, "program_status",
                  result->has_run ? json_integer(result->status) : json_null(), "signal",
                  result->signal ? json_integer(result->signal) : json_null(), "used_simulator",
                  record->was_opened, "findings", faults, "warnings", warnings, "gpu",
                  report_json_string(kb_cost_gpu_name()), "kernels", kernels_json(record));
    char *text = json_dumps(object, JSON_INDENT(2)), *line = kb_format("%s\n", text);
    json_decref(object);
    free(text);
    return line;
}
