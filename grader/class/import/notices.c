#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "class/import/import.h"

static const struct {
    const char *title, *advice;
} topics[NOTICE_TOPICS] = {
    [NOTICE_NOT_CHECKED] = {"Not checked",
                            "The fault is kernelbook's or the machine's, so the score and the "
                            "total are blank. Run again, or give a score in adjustments.csv."},
    [NOTICE_NOT_GRADED] = {"Not graded in this run",
                           "Run again without --student or --shard to grade what is left."},
    [NOTICE_NOT_MARKED] = {"To mark by hand",
                           "Their totals are blank until adjustments.csv has a row for each part, "
                           "such as 4107,report,8."},
    [NOTICE_DOWNLOAD] = {"Problems in the download", "Check that no one's work is missing."},
    [NOTICE_FILES] = {"Files that could not be used",
                      "To grade other files instead, add a \"files\" row to adjustments.csv."},
    [NOTICE_UNUSED_ROW] = {"Adjustments that change nothing",
                           "Correct or delete these rows of adjustments.csv."},
    [NOTICE_GRADEBOOK] = {"Gradebook", "Read these before you import gradebook.csv."},
    [NOTICE_ABSENT] = {"In the gradebook, but not in the download",
                       "Their cells are as they were. They may have handed in with a partner; "
                       "if not, --zero-absent gives them 0."},
    [NOTICE_LATE_UNKNOWN] = {"Lateness that could not be worked out",
                             "Nothing was deducted. Add a \"submitted\" or an \"extension\" row to "
                             "adjustments.csv."},
    [NOTICE_NEAR_MISS] = {"Near misses",
                          "These fail, but most of their outputs are right. To give more, add a "
                          "row to adjustments.csv."},
    [NOTICE_SAME] =
        {"Answers that match each other",
         "No score was changed. Compare them in sources/; they may have worked as a pair."},
    [NOTICE_COPY] = {"Like a shipped solution",
                     "No score was changed. A likeness is a reason to look, not proof."},
    [NOTICE_UNCONFINED] = {"Graded with --unconfined",
                           "Each stored result records its protections."},
    [NOTICE_LATE] = {"Late", "The deduction comes off the total."},
    [NOTICE_ADJUSTED] = {"Adjustments", "From adjustments.csv; every run applies them."},
    [NOTICE_GUESS] = {"Guesses", "Which file or row was meant, and how it was read."},
};

void notices_add(notices *all, notice_topic topic, const identity *who, const char *format, ...)
{
    *KB_PUSH(all->items, all->count) =
        (notice){topic, who ? identity_label(who) : NULL, KB_FORMAT_ARGUMENTS(format)};
    all->by_topic[topic]++;
}

void notices_rename(notices *all, const identity *from, const identity *to)
{
    char *old = identity_label(from);
    for (notice *n = all->items; n != all->items + all->count; n++) {
        if (n->who && strcmp(n->who, old) == 0) {
            free(n->who);
            n->who = identity_label(to);
        }
    }
    free(old);
}

size_t notices_pressing(const notices *all)
{
    size_t count = 0;
    for (int topic = 0; topic < NOTICE_FOR_THE_RECORD; topic++)
        count += all->by_topic[topic];
    return count;
}

void notices_free(notices *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].who);
        free(all->items[i].text);
    }
    free(all->items);
    *all = (notices){0};
}

const char *notice_title(notice_topic topic)
{
    return topics[topic].title;
}

const char *notice_advice(notice_topic topic)
{
    return topics[topic].advice;
}
