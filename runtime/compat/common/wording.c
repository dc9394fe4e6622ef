#include "compat/common/wording.h"

#include <stdio.h>
#include <string.h>

#include "base/base.h"

static void replace(char *text, size_t size, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    if (!at)
        return;
    kb_text changed = {0};
    kb_text_printf(&changed, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    snprintf(text, size, "%s", changed.data);
    kb_text_free(&changed);
}

void kb_word_for_cuda(kb_finding *finding)
{
    replace(finding->message, sizeof finding->message, "on another queue", "in another stream");
    replace(finding->advice, sizeof finding->advice, "with kb_local()",
            "as the third value in <<< >>>");
    if (finding->kind == KB_FINDING_EARLY_READ || finding->kind == KB_FINDING_MISSING_WAIT)
        snprintf(finding->advice, sizeof finding->advice,
                 "Streams run independently. Put both in one stream, or record an event after the "
                 "first and call cudaStreamWaitEvent() before the second.");
}

void kb_word_for_opencl(kb_finding *finding)
{
    static const char *const advice[KB_FINDING_KINDS] = {
        [KB_FINDING_STAGING_REUSE] =
            "A write with CL_FALSE only queues the copy. Leave its source alone until you have "
            "waited for it, or pass CL_TRUE.",
        [KB_FINDING_EARLY_READ] = "Put that command's event in the read's wait list, or call "
                                  "clFinish() on its queue first.",
        [KB_FINDING_MISSING_WAIT] =
            "Only an in-order queue orders commands, and only its own. Put that command's event "
            "in this one's wait list, or call clFinish() on its queue first.",
    };
    replace(finding->advice, sizeof finding->advice, "kb_local()", "clSetKernelArg()");
    replace(finding->advice, sizeof finding->advice, "KB_READ_WRITE", "CL_MEM_READ_WRITE");
    replace(finding->message, sizeof finding->message, ", on another queue,",
            ", which it does not wait for,");
    replace(finding->message, sizeof finding->message, "a read-only input",
            "a CL_MEM_READ_ONLY buffer");
    if (advice[finding->kind])
        snprintf(finding->advice, sizeof finding->advice, "%s", advice[finding->kind]);
}
