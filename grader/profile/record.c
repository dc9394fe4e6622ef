/* The profile of a whole program's run: each kernel, by its slowest launch. */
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

judge_costs view_source_of(const kb_record *record, const kb_launch_cost *cost)
{
    return (judge_costs){.file = kb_strdup(main_file(cost)),
                         .source = kb_record_text(record, main_file(cost))};
}

profile_view view_of_record(const kb_record *record)
{
    profile_view view = {.title = kb_strdup("Profile")};
    kb_compat_launches all = {0};
    for (size_t i = 0; i < record->kernel_count; i++) {
        const kb_record_kernel *kernel = &record->kernels[i];
        judge_costs source = view_source_of(record, &kernel->slowest);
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
    return view;
}

void profile_print_record(printer *out, const kb_record *record)
{
    profile_view view = view_of_record(record);
    printer_newline(out);
    profile_print_view(out, &view);
    view_free(&view);
}
