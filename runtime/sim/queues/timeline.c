/* The modelled timeline. The host, the device and the two copy engines each do one thing at a time,
 * in the order in which they were asked, and overlap as far as the queues and the waits allow. */
#include "base/base.h"
#include "sim/queues/queues.h"

kb_span kb_sim_timeline_add(kb_sim_timeline *timeline, kb_lane engine, double ready,
                            double microseconds)
{
    double start = KB_MAX(ready, timeline->free_at[engine]);
    timeline->free_at[engine] = start + KB_MAX(microseconds, 0);
    return (kb_span){engine, start, timeline->free_at[engine]};
}

double sim_host_time(const kb_device *dev)
{
    return sim_schedule_of(dev)->timeline.free_at[KB_LANE_HOST];
}

double sim_occupy(const kb_device *dev, kb_lane engine, double ready, double microseconds)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    kb_span span = kb_sim_timeline_add(&schedule->timeline, engine,
                                       KB_MAX(ready, sim_host_time(dev)), microseconds);
    schedule->has_unknown_time |= microseconds < 0;
    if (schedule->is_recording && microseconds > 0)
        *KB_PUSH(schedule->spans, schedule->span_count) =
            (kb_span){engine, span.start - schedule->origin, span.end - schedule->origin};
    return span.end;
}

/* A driver stages a pageable upload through pinned memory, so the difference is that copy. */
double sim_host_copy_microseconds(size_t size)
{
    double pageable = kb_cost_transfer(KB_COST_TO_DEVICE, size, false);
    return KB_MAX(pageable - kb_cost_transfer(KB_COST_TO_DEVICE, size, true), 0);
}

void sim_timeline_start(kb_device *dev)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    schedule->is_recording = true;
    schedule->has_unknown_time = false;
    schedule->origin = sim_host_time(dev);
    schedule->span_count = 0;
}

kb_status sim_timeline_stop(kb_device *dev, kb_timeline *out)
{
    sim_schedule *schedule = sim_schedule_of(dev);
    schedule->is_recording = false;
    if (schedule->has_unknown_time)
        return kb_fail(KB_UNSUPPORTED, "the simulator could not model a launch's time");
    *out = (kb_timeline){.microseconds = sim_host_time(dev) - schedule->origin,
                         .is_modelled = true,
                         .span_count = schedule->span_count,
                         .spans = schedule->spans};
    return KB_OK;
}
