/* A launch has ended here when its call returns, which hides two missing waits: before the host
 * reads its clock, and before the program ends with a kernel's output still to come. */
#include <string.h>

#include "compat/common/common.h"

enum { MAX_DOUBTS = 16 };

/* A reading of the clock with a launch pending that was queued since the reading before. */
typedef struct {
    const void *instruction; /* NULL once it has turned out to be meant */
    kb_sim_user launch;
    uint64_t serial, calls, reading;
} doubt;

/* Each thread times its own launches. */
static _Thread_local struct {
    bool is_in_call;
    uint64_t calls, readings;
    kb_sim_user launch; /* the newest that is pending; its serial is 0 if none is */
    uint64_t serial, serial_at_reading;
    doubt doubts[MAX_DOUBTS], *latest;
    size_t doubt_count;
} self;

static kb_api api_in_use;

void kb_compat_enter(void)
{
    self.is_in_call = true;
    kb_traps_lift();
}

void kb_compat_leave(kb_api api)
{
    const kb_device *device = kb_compat_open_simulator();
    if (device) {
        kb_sim_find_launch(device, false, &self.launch);
        self.serial = kb_sim_last_serial(device);
    }
    api_in_use = api;
    self.calls++;
    self.is_in_call = false;
    kb_traps_arm();
}

/* A program that waits and then reads the clock again times both the call and the launch. One that
 * starts a new pair of readings, with no call between the two, times its own work meanwhile. */
static bool was_meant(const doubt *d)
{
    return self.launch.serial ? d->calls == self.calls && d->reading % 2 == 0
                              : d->serial == self.serial;
}

static doubt *doubt_about(const kb_sim_user *launch)
{
    for (doubt *d = self.doubts; d < self.doubts + self.doubt_count; d++)
        if (d->launch.line == launch->line && strcmp(d->launch.name, launch->name) == 0)
            return d;
    return self.doubt_count < MAX_DOUBTS ? &self.doubts[self.doubt_count++] : NULL;
}

void kb_compat_note_clock(const void *return_address)
{
    if (self.is_in_call)
        return;
    if (self.latest && was_meant(self.latest))
        self.latest->instruction = NULL;
    bool is_early = self.readings > 0 && self.launch.serial > self.serial_at_reading;
    self.latest = is_early ? doubt_about(&self.launch) : NULL;
    if (self.latest)
        *self.latest = (doubt){(const char *)return_address - 1, self.launch, self.serial,
                               self.calls, self.readings};
    self.readings++;
    self.serial_at_reading = self.serial;
}

static void warn(kb_cause cause, kb_compat_site site, const kb_sim_user *launch)
{
    kb_finding warning = {
        .api = api_in_use,
        .facts = {.subject = kb_say("%s", launch->name),
                  .other_line = kb_line_at(launch->line ? launch->file : NULL, launch->line)}};
    kb_finding_set_cause(&warning, cause);
    kb_finding_add_line(&warning, site.file, site.line);
    kb_compat_tell(warning);
}

void kb_compat_review(kb_api api, const char *(*path_of)(const char *file, unsigned line))
{
    const kb_device *device = kb_compat_open_simulator();
    kb_sim_user launch;
    if (api != api_in_use)
        return;
    kb_compat_release_warnings();
    for (const doubt *d = self.doubts; d < self.doubts + self.doubt_count; d++)
        if (d->instruction)
            warn(KB_CAUSE_CLOCK_BEFORE_WAIT, kb_compat_site_of(d->instruction), &d->launch);
    self.doubt_count = 0;
    if (device && !kb_compat_has_lost_launch() && kb_sim_find_launch(device, true, &launch))
        warn(KB_CAUSE_OUTPUT_NOT_AWAITED,
             (kb_compat_site){launch.line ? path_of(launch.file, launch.line) : NULL, launch.line},
             &launch);
}
