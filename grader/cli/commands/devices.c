#include <stdlib.h>

#include "base/base.h"
#include "cli/cli.h"
#include "diagnostic/diagnostic.h"
#include "report/report.h"
#include "sim/sim.h"

enum { MOST_DEVICES = 128, ID_WIDTH = 12 };

static const char *const type_names[] = {[KB_DEVICE_SIMULATOR] = "simulator",
                                         [KB_DEVICE_CPU] = "cpu",
                                         [KB_DEVICE_GPU] = "gpu",
                                         [KB_DEVICE_OTHER] = "other"};

/* Why the device cannot be used; NULL if it can. */
static const char *problem_of(const kb_device_info *info)
{
    return info->type == KB_DEVICE_SIMULATOR && !kb_sim_compiler() ? kb_last_error() : NULL;
}

static json_t *sizes_json(const size_t sizes[3])
{
    return json_pack("[o, o, o]", report_json_number((double)sizes[0]),
                     report_json_number((double)sizes[1]), report_json_number((double)sizes[2]));
}

static json_t *device_json(const kb_device_info *info)
{
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"id", report_json_string(info->id)},
        {"name", report_json_string(info->name)},
        {"platform", report_json_string(info->platform)},
        {"vendor", report_json_string(info->vendor)},
        {"version", report_json_string(info->version)},
        {"type", json_string(type_names[info->type])},
        {"languages", report_json_languages(info->languages)},
        {"compute_units", json_integer(info->compute_units)},
        {"clock_mhz", json_integer(info->clock_mhz)},
        {"warp_size", json_integer(info->warp_size)},
        {"compute_capability",
         info->capability_major
             ? json_sprintf("%u.%u", info->capability_major, info->capability_minor)
             : json_null()},
        {"max_group_threads", report_json_number((double)info->max_group_threads)},
        {"max_threads", sizes_json(info->max_threads)},
        {"max_groups", sizes_json(info->max_groups)},
        {"global_memory", report_json_number((double)info->global_memory)},
        {"max_buffer_size", report_json_number((double)info->max_buffer_size)},
        {"local_memory", report_json_number((double)info->local_memory)},
        {"constant_memory", report_json_number((double)info->constant_memory)},
        {"has_double", json_boolean(info->has_double)},
        {"shares_host_memory", json_boolean(info->shares_host_memory)},
        {"problem", report_json_string(problem_of(info))},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < KB_COUNT(fields); i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}

/* Frees the text. */
static void write_property(printer *out, text_style style, char *text)
{
    printer_prose(out, style, ID_WIDTH, text);
    printer_newline(out);
    free(text);
}

static void write_device(printer *out, const kb_device_info *info)
{
    static const char *const languages[] = {"nothing", "OpenCL", "CUDA", "OpenCL and CUDA"};
    const kb_vocabulary *words = kb_words((kb_language)info->languages);
    printer_write(out, STYLE_GUIDE, "%s ", info->id);
    write_property(out, STYLE_BOLD, kb_strdup(info->name));
    write_property(out, STYLE_PLAIN,
                   kb_format("%s (%s); runs %s", info->platform, type_names[info->type],
                             languages[info->languages]));
    write_property(out, STYLE_PLAIN,
                   kb_format("%u %ss at %u MHz; %.1f GiB of global memory", info->compute_units,
                             words->unit, info->clock_mhz,
                             (double)info->global_memory / (1 << 30)));
    write_property(out, STYLE_PLAIN,
                   kb_format("a %s: up to %zu threads in warps of %u; %zu KiB of %s memory",
                             words->group, info->max_group_threads, info->warp_size,
                             info->local_memory >> 10, words->shared));
    if (info->capability_major)
        write_property(
            out, STYLE_PLAIN,
            kb_format("compute capability %u.%u", info->capability_major, info->capability_minor));
    const char *problem = problem_of(info);
    if (problem)
        write_property(out, STYLE_WARN, kb_format("not usable: %s", problem));
}

static exit_code run_devices(const cli_options *options)
{
    kb_device_info *infos = kb_alloc(MOST_DEVICES, sizeof *infos);
    size_t count = kb_device_list(infos, MOST_DEVICES);
    count = KB_MIN(count, MOST_DEVICES);
    if (options->given & OPTION_JSON) {
        json_t *list = json_array();
        for (size_t i = 0; i < count; i++)
            json_array_append_new(list, device_json(&infos[i]));
        report_json_print(stdout, list);
    } else {
        printer out = printer_for(stdout);
        for (size_t i = 0; i < count; i++) {
            if (i > 0)
                printer_newline(&out);
            write_device(&out, &infos[i]);
        }
    }
    free(infos);
    return EXIT_PASS;
}

const cli_command devices_command = {
    .name = "devices",
    .arguments = "",
    .summary = "Lists the devices that can run kernels here",
    .details = "The first column is the id for --device. --json has every property.\n\n"
               "Example:\n"
               "  kernelbook devices\n"
               "  kernelbook check add --device opencl:0:0\n",
    .options = OPTION_JSON,
    .run = run_devices,
};
