/* The fields are listed in docs/commands.md. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "exercise/exercise.h"
#include "report/report.h"

json_t *report_json_string(const char *text)
{
    if (!text)
        return json_null();
    char *safe = kb_safe_text(text);
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

json_t *report_json_take(char *text)
{
    json_t *string = report_json_string(text);
    free(text);
    return string;
}

json_t *report_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    bool is_whole = value == floor(value) && fabs(value) < 1e15;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *report_json_languages(unsigned languages)
{
    json_t *list = json_array();
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++)
        if (languages & language)
            json_array_append_new(list, json_string(exercise_extension(language)));
    return list;
}

void report_json_print(FILE *file, json_t *value)
{
    json_dumpf(value, file, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', file);
    json_decref(value);
}

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, report_json_string(text));
}

static void set_number(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, report_json_number(value));
}

static void set_position(json_t *object, const char *key, unsigned position)
{
    json_object_set_new(object, key, position ? json_integer(position) : json_null());
}

static json_t *place_json(const kb_finding_place *place)
{
    json_t *object = json_object();
    set_text(object, "file", place->file);
    set_position(object, "line", place->line);
    set_position(object, "column", place->column);
    set_text(object, "source", place->source);
    set_text(object, "label", place->label);
    return object;
}

static json_t *map_json(const kb_mismatch_map *map)
{
    if (!map)
        return json_null();
    json_t *object = json_object(), *lines = json_array();
    set_text(object, "array", map->array);
    set_number(object, "rows", (double)map->rows);
    set_number(object, "cols", (double)map->cols);
    set_number(object, "right", (double)map->right);
    set_number(object, "wrong", (double)map->wrong);
    set_number(object, "unwritten", (double)map->unwritten);
    set_number(object, "cell_rows", (double)map->cell_rows);
    set_number(object, "cell_cols", (double)map->cell_cols);
    for (const char *line = map->cells; line && *line;) {
        size_t size = strcspn(line, "\n");
        json_array_append_new(lines, json_stringn(line, size));
        line += size + (line[size] == '\n');
    }
    json_object_set_new(object, "cells", lines);
    return object;
}

json_t *report_finding_json(const kb_finding *finding)
{
    json_t *object = json_object(), *places = json_array();
    const kb_finding_place *own = finding->place_count ? finding->places : &(kb_finding_place){0};
    set_text(object, "kind", kb_finding_name(finding));
    set_text(object, "file", finding->place_count ? own->file : NULL);
    set_position(object, "line", own->line);
    set_text(object, "message", finding->message);
    set_text(object, "advice", finding->advice);
    set_text(object, "pattern", finding->pattern);
    set_text(object, "case", finding->case_name);
    set_text(object, "case_text", finding->case_text);
    for (size_t i = 0; i < finding->place_count; i++)
        json_array_append_new(places, place_json(&finding->places[i]));
    json_object_set_new(object, "places", places);
    json_object_set_new(object, "map", map_json(finding->map));
    set_text(object, "values", finding->values);
    return object;
}

static json_t *findings_json(const kb_finding *findings, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, report_finding_json(&findings[i]));
    return list;
}

static json_t *checks_json(unsigned checks)
{
    json_t *list = json_array();
    for (unsigned check = 1; check < CHECK_END; check <<= 1)
        if (checks & check)
            json_array_append_new(list, json_string(check_name(check)));
    return list;
}

static json_t *speed_json(const result_speed *speed)
{
    if (speed->source == SPEED_NONE)
        return json_null();
    json_t *object = json_object();
    set_text(object, "source", speed->source == SPEED_MODEL ? "model" : "measured");
    set_number(object, "microseconds", speed->microseconds);
    set_number(object, "reference_microseconds", speed->reference_microseconds);
    set_text(object, "gpu", speed->gpu);
    set_text(object, "size", speed->size);
    json_object_set_new(object, "extrapolated", json_boolean(speed->extrapolated));
    set_text(object, "bottleneck", speed->bottleneck);
    return object;
}

static json_t *points_json(const judge_result *result)
{
    json_t *object = json_object();
    set_number(object, "correctness", result->correctness_score);
    set_number(object, "max_correctness", result->correctness_max);
    set_number(object, "speed", result->speed_score);
    set_number(object, "max_speed", result->speed_max);
    return object;
}

static json_t *groups_json(const judge_result *result)
{
    static const char *const statuses[] = {
        [GROUP_NOT_RUN] = "not-run", [GROUP_PASSED] = "passed", [GROUP_FAILED] = "failed"};
    json_t *list = json_array();
    for (size_t i = 0; i < result->group_count; i++) {
        const result_group *group = &result->groups[i];
        json_t *object = json_object();
        set_text(object, "name", group->name);
        set_text(object, "status", statuses[group->status]);
        set_number(object, "passed", (double)group->passed);
        set_number(object, "total", (double)group->total);
        if (group->right_but_unsafe > 0)
            set_number(object, "right_but_unsafe", (double)group->right_but_unsafe);
        json_object_set_new(object, "hidden", json_boolean(group->hidden));
        json_array_append_new(list, object);
    }
    return list;
}

json_t *report_json(const judge_result *result)
{
    json_t *object = json_object(), *notes = json_array();
    set_number(object, "format", REPORT_JSON_FORMAT);
    set_text(object, "exercise", result->exercise);
    set_text(object, "language", exercise_extension(result->language));
    set_text(object, "device", result->device);
    json_object_set_new(object, "seed", json_integer((json_int_t)result->seed));
    set_text(object, "verdict", verdict_name(result->verdict));
    set_number(object, "score", result->score);
    set_number(object, "max_score", result->max_score);
    json_object_set_new(object, "findings", findings_json(result->findings, result->finding_count));
    json_object_set_new(object, "checks", checks_json(result->checks));
    json_object_set_new(object, "speed", speed_json(&result->speed));

    json_object_set_new(object, "points", points_json(result));
    json_object_set_new(object, "groups", groups_json(result));
    json_object_set_new(object, "warnings", findings_json(result->warnings, result->warning_count));
    for (size_t i = 0; i < result->note_count; i++)
        json_array_append_new(notes, report_json_string(result->notes[i]));
    json_object_set_new(object, "notes", notes);
    json_t *guesses = json_array();
    for (size_t i = 0; i < result->guesses.count; i++)
        json_array_append_new(guesses, report_json_string(result->guesses.items[i]));
    json_object_set_new(object, "guesses", guesses);
    set_text(object, "checked_size", result->checked_size);
    set_text(object, "compiler", result->compiler);
    set_text(object, "device_name", result->device_name);
    json_object_set_new(object, "partial", json_boolean(result->partial));
    set_text(object, "output", result->output);
    json_object_set_new(object, "output_truncated", json_boolean(result->output_truncated));
    return object;
}
