/* An entry is text, with a line for each point: count, tile, outcome, picoseconds. */
#include "patterns/tune_cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "kb_cost.h"
#include "kb_extension.h"

/* It is part of the key, so releases with different formats keep separate entries. */
#define FORMAT "tuning 1"
#define PICOSECONDS 1e6 /* in a microsecond; whole numbers read alike in every locale */

enum { COUNT, TILE, OUTCOME, TIME, FIELDS };

static void add_string(kb_text *key, const char *string)
{
    kb_text_printf(key, "%zu %s\n", string ? strlen(string) : 0, string ? string : "");
}

static void add_device(kb_text *key, const kb_device *dev)
{
    const kb_device_info *info = kb_device_describe(dev);
    kb_text_printf(key, "%s\n%s\n%s\n%u %u %d\n", info->platform, info->name, info->version,
                   info->compute_units, info->clock_mhz, (int)kb_device_language(dev));
    if (info->type == KB_DEVICE_SIMULATOR)
        kb_text_printf(key, "model %" PRIx64 "\n", kb_cost_fingerprint());
}

static void add_launch(kb_text *key, const kb_launch_desc *launch)
{
    kb_text_append(key, launch->groups, sizeof launch->groups);
    kb_text_append(key, launch->threads, sizeof launch->threads);
    for (size_t i = 0; i < KB_MAX_ARGS && launch->args[i].kind != KB_ARG_NONE; i++) {
        const kb_arg *arg = &launch->args[i];
        kb_text_printf(key, "\n%d %zu ", (int)arg->kind,
                       arg->kind == KB_ARG_BUFFER ? kb_buffer_size(arg->as.buffer) : arg->size);
        if (arg->kind == KB_ARG_INTEGER || arg->kind == KB_ARG_FLOAT)
            kb_text_append(key, &arg->as, KB_MIN(arg->size, sizeof arg->as));
        else if (arg->kind == KB_ARG_BYTES && arg->as.bytes)
            kb_text_append(key, arg->as.bytes, arg->size);
    }
}

static bool add_source(kb_text *key, const kb_device *dev, const kb_program_desc *program)
{
    kb_text_printf(key, "\n%d\n", (int)program->language);
    add_string(key, program->path);
    for (size_t i = 0; i < KB_MAX_DEFINES && program->defines[i]; i++)
        add_string(key, program->defines[i]);
    if (program->source)
        return kb_cache_key_source(key, program->source, NULL);
    if (!program->path)
        return false;

    kb_language language = program->language ? program->language : kb_device_language(dev);
    bool is_bare = !strchr(basename(program->path), '.');
    char *path = kb_format("%s%s", program->path, is_bare ? kb_language_extension(language) : "");
    char *folder = kb_parent_dir(path);
    kb_text source = {0};
    bool is_known = access(path, R_OK) == 0 &&
                    kb_read_file(path, KB_MAX_SOURCE_SIZE, &source) == KB_OK &&
                    kb_cache_key_source(key, kb_text_string(&source), folder);
    kb_text_free(&source);
    free(folder);
    free(path);
    return is_known;
}

bool kb_tune_key(const kb_device *dev, const kb_tune_desc *desc, kb_text *key)
{
    add_string(key, FORMAT);
    add_device(key, dev);
    add_string(key, desc->kernel);
    add_string(key, desc->prefix);
    add_string(key, desc->variant);
    kb_text_printf(key, "%zu %zu %zu %d\n", desc->total, desc->multiple, desc->max_tile,
                   desc->even);
    for (size_t i = 0; i < KB_MAX_TUNE_COUNTS && desc->counts[i]; i++)
        kb_text_printf(key, "%zu ", desc->counts[i]);
    add_launch(key, &desc->launch);
    return add_source(key, dev, &desc->program);
}

static bool read_point(char **at, kb_tune_point *point)
{
    unsigned long long fields[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        fields[i] = strtoull(*at, at, 10);
    if (fields[COUNT] != point->count || fields[TILE] != point->tile ||
        fields[OUTCOME] > KB_TUNE_REPEATED)
        return false;
    point->outcome = (kb_tune_outcome)fields[OUTCOME];
    point->microseconds = (double)fields[TIME] / PICOSECONDS;
    return true;
}

bool kb_tune_recall(const kb_text *key, kb_tuning *tuning)
{
    kb_text entry = {0};
    kb_tuning recalled = *tuning;
    bool found = kb_cache_get(key, &entry) && entry.data;
    char *at = entry.data;
    for (size_t i = 0; found && i < recalled.point_count; i++)
        found = read_point(&at, &recalled.points[i]);
    if (found)
        *tuning = recalled;
    kb_text_free(&entry);
    return found;
}

void kb_tune_remember(const kb_text *key, const kb_tuning *tuning)
{
    kb_text entry = {0};
    for (size_t i = 0; i < tuning->point_count; i++) {
        const kb_tune_point *point = &tuning->points[i];
        kb_text_printf(&entry, "%zu %zu %d %.0f\n", point->count, point->tile, (int)point->outcome,
                       point->microseconds * PICOSECONDS);
    }
    kb_cache_put(key, entry.data, entry.length);
    kb_text_free(&entry);
}
