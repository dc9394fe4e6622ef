/* A graded exercise to JSON and back. */
#include <string.h>

#include "base/base.h"
#include "confine/confine.h"
#include "exercise/exercise.h"
#include "report/report.h"

json_t *protections_json(unsigned protections)
{
    json_t *names = json_array();
    for (unsigned bit = 1; bit & CONFINE_NAMED; bit <<= 1)
        if (protections & bit)
            json_array_append_new(names, json_string(confine_protection_name(bit)));
    return names;
}

json_t *graded_exercise_json(const graded_exercise *graded)
{
    json_t *object = report_json(&graded->result);
    json_object_set_new(object, "host_only", json_boolean(graded->result.host_only));
    if (graded->result.reword)
        json_object_set_new(object, "reword", json_true());
    json_object_set_new(object, "kernel_file", report_json_string(graded->kernel_file));
    json_object_set_new(object, "host_file", report_json_string(graded->host_file));
    json_object_set_new(object, "protections", protections_json(graded->protections));
    return object;
}

static char *copy_of(const json_t *string)
{
    return json_is_string(string) ? kb_strdup(json_string_value(string)) : NULL;
}

static char *text_at(const json_t *object, const char *key)
{
    return copy_of(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static size_t count_at(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static bool says(const json_t *string, const char *word)
{
    return json_is_string(string) && strcmp(json_string_value(string), word) == 0;
}

static unsigned read_bits(const json_t *names, unsigned all, const char *(*name_of)(unsigned))
{
    unsigned bits = 0;
    for (size_t i = 0; i < json_array_size(names); i++)
        for (unsigned bit = 1; bit & all; bit <<= 1)
            bits |= says(json_array_get(names, i), name_of(bit)) ? bit : 0;
    return bits;
}

static kb_mismatch_map *read_map(const json_t *object)
{
    if (!json_is_object(object))
        return NULL;
    const json_t *lines = json_object_get(object, "cells");
    kb_text cells = {0};
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_is_string(json_array_get(lines, i)))
            kb_text_printf(&cells, "%s\n", json_string_value(json_array_get(lines, i)));
    kb_mismatch_map *map = kb_alloc(1, sizeof *map);
    *map = (kb_mismatch_map){
        .array = text_at(object, "array"),
        .rows = count_at(object, "rows"),
        .cols = count_at(object, "cols"),
        .right = count_at(object, "right"),
        .wrong = count_at(object, "wrong"),
        .unwritten = count_at(object, "unwritten"),
        .width = json_string_length(json_array_get(lines, 0)),
        .height = json_array_size(lines),
        .cell_rows = count_at(object, "cell_rows"),
        .cell_cols = count_at(object, "cell_cols"),
        .cells = kb_text_take(&cells),
    };
    return map;
}

static bool read_place(const json_t *object, kb_finding *finding)
{
    const char *file = json_string_value(json_object_get(object, "file"));
    if (!file)
        return false;
    kb_finding_place *place = &finding->places[finding->place_count];
    kb_finding_add_line(finding, file, (unsigned)count_at(object, "line"));
    place->column = (unsigned)count_at(object, "column");
    place->source = text_at(object, "source");
    place->label = text_at(object, "label");
    return true;
}

/* A stored finding is its words: its facts are not kept. */
static bool read_finding(const json_t *object, kb_finding *out)
{
    const json_t *places = json_object_get(object, "places");
    *out = (kb_finding){

        .message = text_at(object, "message"),
        .advice = text_at(object, "advice"),
        .pattern = text_at(object, "pattern"),

        .case_name = text_at(object, "case"),
        .case_text = text_at(object, "case_text"),
        .map = read_map(json_object_get(object, "map")),
        .values = text_at(object, "values"),
    };
    const char *kind = json_string_value(json_object_get(object, "kind"));
    if (!kind || !out->message || (out->map && !out->map->array))
        return false;
    kb_finding_set_name(out, kind);
    for (size_t i = 0; i < KB_MIN(json_array_size(places), KB_COUNT(out->places)); i++)
        if (!read_place(json_array_get(places, i), out))
            return false;
    return true;
}

static bool read_findings(const json_t *list, kb_finding **findings, size_t *count)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_finding(json_array_get(list, i), KB_PUSH(*findings, *count)))
            return false;
    return json_is_array(list);
}

static bool read_groups(const json_t *list, judge_result *result)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i), *status = json_object_get(object, "status");
        result_group *group = KB_PUSH(result->groups, result->group_count);
        *group = (result_group){
            .name = text_at(object, "name"),
            .hidden = flag_at(object, "hidden"),
            .status = says(status, "passed")   ? GROUP_PASSED
                      : says(status, "failed") ? GROUP_FAILED
                                               : GROUP_NOT_RUN,
            .passed = count_at(object, "passed"),
            .total = count_at(object, "total"),
            .right_but_unsafe = count_at(object, "right_but_unsafe"),
        };
        if (!group->name)
            return false;
    }
    return true;
}

static void read_texts(const json_t *list, char ***texts, size_t *count)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            *KB_PUSH(*texts, *count) = copy_of(json_array_get(list, i));
}

static result_speed read_speed(const json_t *object)
{
    if (!json_is_object(object))
        return (result_speed){0};
    return (result_speed){
        .source = says(json_object_get(object, "source"), "model") ? SPEED_MODEL : SPEED_MEASURED,
        .microseconds = number_at(object, "microseconds"),
        .reference_microseconds = number_at(object, "reference_microseconds"),
        .extrapolated = flag_at(object, "extrapolated"),
        .gpu = text_at(object, "gpu"),
        .size = text_at(object, "size"),
        .bottleneck = text_at(object, "bottleneck"),
    };
}

static bool read_verdict(const json_t *name, verdict *out)
{
    for (verdict value = 0; value < VERDICT_COUNT; value++)
        if (says(name, verdict_name(value))) {
            *out = value;
            return true;
        }
    return false;
}

static bool read_result(const json_t *object, judge_result *out)
{
    const json_t *points = json_object_get(object, "points");
    bool is_cuda = says(json_object_get(object, "language"), exercise_extension(KB_CUDA));
    *out = (judge_result){
        .exercise = text_at(object, "exercise"),
        .language = is_cuda ? KB_CUDA : KB_OPENCL,
        .reword = flag_at(object, "reword"),
        .host_only = flag_at(object, "host_only"),
        .device = text_at(object, "device"),
        .device_name = text_at(object, "device_name"),
        .compiler = text_at(object, "compiler"),
        .seed = (uint64_t)json_integer_value(json_object_get(object, "seed")),
        .partial = flag_at(object, "partial"),
        .score = number_at(object, "score"),
        .max_score = number_at(object, "max_score"),
        .correctness_score = number_at(points, "correctness"),
        .correctness_max = number_at(points, "max_correctness"),
        .speed_score = number_at(points, "speed"),
        .speed_max = number_at(points, "max_speed"),
        .speed = read_speed(json_object_get(object, "speed")),
        .checks = read_bits(json_object_get(object, "checks"), CHECK_END - 1, check_name),
        .checked_size = text_at(object, "checked_size"),
        .output = text_at(object, "output"),
        .output_truncated = flag_at(object, "output_truncated"),
    };
    read_texts(json_object_get(object, "notes"), &out->notes, &out->note_count);
    read_texts(json_object_get(object, "guesses"), &out->guesses.items, &out->guesses.count);
    return out->exercise && out->device && json_is_number(json_object_get(object, "score")) &&
           read_verdict(json_object_get(object, "verdict"), &out->verdict) &&
           read_findings(json_object_get(object, "findings"), &out->findings,
                         &out->finding_count) &&
           read_findings(json_object_get(object, "warnings"), &out->warnings,
                         &out->warning_count) &&
           read_groups(json_object_get(object, "groups"), out);
}

kb_status graded_exercise_from_json(const json_t *object, graded_exercise *out)
{
    *out = (graded_exercise){
        .kernel_file = text_at(object, "kernel_file"),
        .host_file = text_at(object, "host_file"),
        .protections = read_bits(json_object_get(object, "protections"), CONFINE_NAMED,
                                 confine_protection_name),
    };
    size_t format = count_at(object, "format");
    if (format > REPORT_JSON_FORMAT)
        return kb_fail(KB_INVALID, "the result has format %zu, from a later kernelbook", format);
    if (format == 0 || !read_result(object, &out->result))
        return kb_fail(KB_INVALID, "the result is damaged");
    return KB_OK;
}
