/* The modelled timeline. Each lane does one thing at a time, in the order in which it was asked;
 * different lanes overlap as far as the queues and the waits allow. */
#include "base/base.h"
#include "sim/cost/meter.h"
#include "sim/queues/queues.h"

double sim_occupy(const kb_device *dev, kb_lane lane, double ready, double microseconds)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    double start = KB_MAX(ready, KB_MAX(schedule->free_at[lane], schedule->free_at[KB_LANE_HOST]));
    double end = schedule->free_at[lane] = start + KB_MAX(microseconds, 0);
    schedule->has_unknown_time |= microseconds < 0;
    if (schedule->is_recording && microseconds > 0)
        *KB_PUSH(schedule->spans, schedule->span_count) =
            (kb_span){lane, start - schedule->origin, end - schedule->origin};
    return end;
}

/* A driver stages a pageable upload through pinned memory, so the difference is that copy. */
double sim_host_copy_microseconds(size_t size)
{
    double pageable = cost_transfer_microseconds(COST_TO_DEVICE, size, false);
    return KB_MAX(pageable - cost_transfer_microseconds(COST_TO_DEVICE, size, true), 0);
}

void sim_timeline_start(kb_device *dev)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    schedule->is_recording = true;
    schedule->has_unknown_time = false;
    schedule->origin = schedule->free_at[KB_LANE_HOST];
    schedule->span_count = 0;
}

kb_status sim_timeline_stop(kb_device *dev, kb_timeline *out)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    schedule->is_recording = false;
    if (schedule->has_unknown_time)
        return kb_fail(KB_UNSUPPORTED, "the simulator could not model a launch's time");
    *out = (kb_timeline){.microseconds = schedule->free_at[KB_LANE_HOST] - schedule->origin,
                         .is_modelled = true,
                         .span_count = schedule->span_count,
                         .spans = schedule->spans};
    return KB_OK;
}
