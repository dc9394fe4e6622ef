/* Times a stretch of a program, and draws it. */
#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "core/internal.h"

enum { COLUMNS = 48 };

kb_status kb_timeline_start(kb_device *dev)
{
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    KB_TRY(kb_device_finish(dev));
    if (dev->backend->timeline_start)
        dev->backend->timeline_start(dev);
    dev->timeline_start = 1e6 * kb_now();
    return KB_OK;
}

kb_status kb_timeline_stop(kb_device *dev, kb_timeline *out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = (kb_timeline){0};
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    double start = dev->timeline_start;
    if (start == 0)
        return kb_fail(KB_INVALID, "kb_timeline_stop: call kb_timeline_start() first");
    dev->timeline_start = 0;
    kb_status status = kb_device_finish(dev);
    if (!dev->backend->timeline_stop) {
        out->microseconds = 1e6 * kb_now() - start;
        return status;
    }
    kb_status modelled = dev->backend->timeline_stop(dev, out);
    return status == KB_OK ? modelled : status;
}

/* Gives how long the row was busy in all, and in each column as a share of its width. */
static double measure_row(const kb_timeline *timeline, kb_lane lane, double column_width,
                          double shares[COLUMNS])
{
    double busy = 0;
    for (size_t i = 0; i < timeline->span_count; i++) {
        const kb_span *span = &timeline->spans[i];
        if (span->lane != lane)
            continue;
        busy += span->end - span->start;
        for (int column = 0; column < COLUMNS; column++) {
            double from = KB_MAX(span->start / column_width, column);
            double to = KB_MIN(span->end / column_width, column + 1);
            shares[column] += KB_MAX(to - from, 0);
        }
    }
    return busy;
}

kb_picture kb_timeline_draw(const kb_timeline *timeline, double microseconds)
{
    static const char *const names[KB_LANES] = {"host", "upload", "device", "download"};
    kb_picture picture = {""};
    if (!timeline || !(timeline->microseconds > 0))
        return picture;
    double column_width = (microseconds > 0 ? microseconds : timeline->microseconds) / COLUMNS;
    for (kb_lane lane = 0; lane < KB_LANES; lane++) {
        double shares[COLUMNS] = {0};
        double busy = measure_row(timeline, lane, column_width, shares);
        if (busy == 0)
            continue;
        char row[COLUMNS + 1] = "";
        for (int column = 0; column < COLUMNS; column++)
            row[column] = ".+#"[(shares[column] > 0.1) + (shares[column] > 0.75)];
        size_t used = strlen(picture.text);
        snprintf(picture.text + used, sizeof picture.text - used, "%-8s |%s| %3.0f%%\n",
                 names[lane], row, 100 * busy / timeline->microseconds);
    }
    return picture;
}
