#include "cli/views/delivery.h"

#include <stdlib.h>

#include "term/term.h"

static void describe(const char *destination, const assignment *a, const delivery_report *report)
{
    printer out = printer_for(stdout);
    printer_line(&out, STYLE_PLAIN, "%s %s: %zu exercise%s, %.10g points.",
                 report->is_update ? "Updated" : "Wrote", destination, a->count,
                 a->count == 1 ? "" : "s", a->points);
    for (size_t i = 0; i < a->count; i++) {
        char *giveaway = handout_giveaway(a, &a->exercises[i]);
        if (giveaway)
            printer_line(&out, STYLE_WARN, "%s", giveaway);
        free(giveaway);
    }
    if (report->is_update)
        printer_line(&out, STYLE_PLAIN, "Files renewed: %zu. Removed: %zu.", report->written,
                     report->removed);
    for (size_t i = 0; i < report->edited.count; i++)
        printer_line(&out, STYLE_WARN,
                     "Kept %s, which was edited there. To renew it, delete it and run "
                     "this again.",
                     report->edited.names[i]);
}

kb_status announce_delivery(kb_status status, const char *destination, const assignment *a,
                            delivery_report *report)
{
    if (status == KB_OK)
        describe(destination, a, report);
    file_list_free(&report->edited);
    return status;
}
