/* The profile of a whole program's run: each kernel, by its slowest launch. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "profile/profile.h"
#include "profile/view.h"

/* The file that has most of the kernel's lines. */
static const char *main_file(const kb_launch_cost *cost)
{
    unsigned lines[KB_COST_FILES] = {0}, best = 0;
    for (unsigned i = 0; i < cost->line_count; i++)
        if (++lines[cost->lines[i].file] > lines[best])
            best = cost->lines[i].file;
    return cost->files[best];
}

static char *text_of(const kb_record *record, const char *file)
{
    for (size_t i = record->source_count; i-- > 0;)
        if (strcmp(record->sources[i].name, file) == 0)
            return kb_strdup(record->sources[i].text);
    kb_text text = {0};
    kb_read_file(file, KB_MAX_SOURCE_SIZE, &text);
    return kb_text_take(&text);
}

void profile_print_record(printer *out, const kb_record *record)
{
    profile_view view = {.title = kb_strdup("Profile")};
    kb_compat_launches all = {0};
    for (size_t i = 0; i < record->kernel_count; i++) {
        const kb_record_kernel *kernel = &record->kernels[i];
        judge_costs source = {.file = kb_strdup(main_file(&kernel->slowest))};
        source.source = text_of(record, source.file);
        view_kernel *shown = KB_PUSH(view.kernels, view.kernel_count);
        shown->cost = &kernel->slowest;
        view_describe_kernel(shown, &source, kernel->launches.count);
        judge_costs_free(&source);
        all.count += kernel->launches.count;
        all.microseconds += kernel->launches.microseconds;
    }
    view.time =
        kb_format("%s in %zu launch%s, modelled for the %s.", time_text(all.microseconds).text,
                  all.count, all.count == 1 ? "" : "es", kb_cost_gpu_name());
    printer_newline(out);
    profile_print_view(out, &view);
    view_free(&view);
}
