/* Words a finding from its cause's templates. */
#include "diagnostic/wording.h"

#include <stdlib.h>
#include <string.h>

/* Advice that several causes give. */
#define MATCH_THE_MASK                                                                             \
    "The mask must name exactly the lanes that run the operation. Move it out of the branch, or "  \
    "get the mask from __ballot_sync() before the branch."
#define UNORDERED                                                                                  \
    "{actor2} {verb2} {element} on line {line2} and {rival} {verb} it on line {line}, with "       \
    "nothing to order the two"
#define BOTH_ACCESSES                                                                              \
    {                                                                                              \
        "{access}", "{actor2} {verb2} {element}"                                                   \
    }
#define FIRST_READ "{actor} reads {element}"
#define IN_ONE_STEP                                                                                \
    "Each atomic is one step, and other threads can come between two. Use a single one that does " \
    "the whole update, or repeat {swap} until it returns the value that you expected."
#define RETRY_THE_SWAP                                                                             \
    "A swap fails whenever another thread comes first, and any number may. Repeat {swap}, with "   \
    "what it returned as the next guess, until it returns the guess."
#define END_THE_WAIT                                                                               \
    "Check that some thread stores what this one waits for, and that a loop around {swap} takes "  \
    "what that returned as its next guess."
#define END_THE_LOOP                                                                               \
    "Check that the loop's variable moves towards its end (a stride that halves stays at 0, and "  \
    "an unsigned one is always >= 0), and that no thread waits for something that never happens."
#define CHECK_EACH_CALL "Compare what every OpenCL call returns with CL_SUCCESS."
#define FREE_IT_LAST "Free it only after its last use."
#define FILL_WITH_A_KERNEL                                                                         \
    "Only a value whose bytes are all alike, such as 0 or the integer -1, can be set so. Use a "   \
    "kernel, or copy the values from the host."
#define MATCH_THE_FREE                                                                             \
    "cudaFree() is for cudaMalloc() and cudaMallocManaged(), cudaFreeHost() for "                  \
    "cudaMallocHost(), and free() for malloc()."
#define SYNCHRONIZE_FIRST                                                                          \
    "A launch or an asynchronous copy returns before it has run. Call cudaDeviceSynchronize(), "   \
    "or wait for its stream or an event, first."
#define WAIT_FOR_THE_READ                                                                          \
    "With CL_FALSE, the call only queues the copy. Pass CL_TRUE, or call clWaitForEvents() or "    \
    "clFinish() before you use the result."

typedef struct {
    kb_finding_kind kind;
    const char *message, *advice;
    const char *labels[2]; /* of the places */
    kb_adviser *advise;
    bool is_warning;
} wording;

static const wording wordings[KB_CAUSES] = {
#define CAUSE(id, kind, ...) {KB_FINDING_##kind, __VA_ARGS__},
#include "diagnostic/causes.h"
};

void kb_finding_set_cause(kb_finding *finding, kb_cause cause)
{
    finding->cause = cause;
    finding->kind = wordings[cause].kind;
    finding->is_warning = wordings[cause].is_warning;
}

kb_finding_kind kb_cause_kind(kb_cause cause)
{
    return wordings[cause].kind;
}

/* What is filled in is never read again, so a learner's braces stay as they are. */
static char *expand(const char *template, const kb_finding *finding)
{
    if (!template)
        return NULL;
    kb_text out = {0};
    while (*template) {
        size_t plain = strcspn(template, "{"), name = strcspn(template, "}");
        size_t step = plain ? plain : name + (template[name] == '}');
        if (plain ||
            !kb_append_phrase(&out, finding, kb_say("%.*s", (int)name - 1, template + 1).text))
            kb_text_append(&out, template, step);
        template += step;
    }
    return kb_text_take(&out);
}

void kb_finding_word(kb_finding *finding)
{
    const wording *words = &wordings[finding->cause];
    finding->message = expand(words->message, finding);
    finding->advice = expand(words->advise ? words->advise(finding).text : words->advice, finding);
    for (size_t i = 0; i < finding->place_count; i++)
        finding->places[i].label = expand(words->labels[i], finding);
    /* Where its own line is unknown, as at a program's exit, the other one stands in. */
    if (finding->place_count == 2 && !finding->places[0].file[0]) {
        free(finding->places[0].label);
        finding->places[0] = finding->places[1];
        finding->places[1] = (kb_finding_place){0};
        finding->place_count = 1;
    }
}

char *kb_in_words_of(kb_language language, const char *template)
{
    return expand(template, &(kb_finding){.language = language});
}
