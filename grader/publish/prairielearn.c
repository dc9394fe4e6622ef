/* One externally graded question for the assignment. Images are often public, so this one holds
 * only the checker, and the secrets travel in the question's tests folder. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "publish/parts.h"
#include "report/report.h"

enum { LONGEST_TIMEOUT = 600 };

/* It need only be unique within a course, and must stay the same from one export to the next. */
static kb_phrase question_uuid(const char *label)
{
    kb_phrase first = kb_say("kernelbook %s", label), second = kb_say("%s question", label);
    uint64_t high = kb_hash(first.text, strlen(first.text));
    uint64_t low = kb_hash(second.text, strlen(second.text));
    return kb_say("%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64,
                  high >> 32, high >> 16 & 0xffff, high & 0xfff, low >> 52, low & 0xffffffffffff);
}

static void draft_info(draft *s, const char *folder, const assignment *a)
{
    json_t *info = json_pack(
        "{s:s, s:o, s:s, s:[s], s:s, s:b, s:s, s:{s:s, s:s, s:i}}", "uuid",
        question_uuid(assignment_label(a)).text, "title", report_json_string(a->title), "topic",
        "GPU programming", "tags", "kernelbook", "type", "v3", "singleVariant", true,
        "gradingMethod", "External", "externalGradingOptions", "image", "YOUR-ACCOUNT/kernelbook",
        "entrypoint", "/grade/tests/run.sh", "timeout", LONGEST_TIMEOUT);
    char *dumped = json_dumps(info, JSON_INDENT(2)), *text = kb_format("%s\n", dumped);
    draft_print(s, folder, "info.json", text);
    free(text);
    free(dumped);
    json_decref(info);
}

void fill_prairielearn(draft *s, const package *pack)
{
    const assignment *a = &pack->course->chosen;
    const char *label = assignment_label(a);
    kb_phrase question = kb_say("questions/%s", label), tests = kb_say("%s/tests", question.text);
    draft_info(s, question.text, a);
    draft_template(s, question.text, "question.html", "prairielearn/question.html", NULL);
    draft_secrets(s, tests.text, pack, false);
    draft_template(s, tests.text, "run.sh", "prairielearn/run.sh", NULL);

    draft handout = draft_open();
    draft_handout(&handout, label, pack->course, NULL);
    draft_pack(s, question.text, "clientFilesQuestion/handout.zip", &handout);

    draft_checker(s, "image/checker", a);
    draft_template(s, "image", "Dockerfile", "prairielearn/Dockerfile", NULL);
}
