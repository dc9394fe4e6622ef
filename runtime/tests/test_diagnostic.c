/* The finding record: its words, and what a reader makes of one that it cannot trust. */
#include <stdlib.h>
#include <string.h>

#include "diagnostic/diagnostic.h"
#include "tests/harness.h"

enum { ROUNDS = 200, SPACES = KB_IN_PRIVATE + 1 };

/* Small numbers, so that every branch of the advice is met. */
static kb_finding random_finding(kb_cause cause, uint64_t seed)
{
    uint64_t n = 0;
    kb_finding finding = {.place_count = 2};
    kb_facts *facts = &finding.facts;
    kb_finding_set_cause(&finding, cause);
    finding.api = kb_mix(seed, n++) % (KB_API_OPENCL + 1);
    facts->flags = kb_mix(seed, n++) & kb_mix(seed, ROUNDS);
    facts->verb = kb_mix(seed, n++) % 3;
    facts->verb2 = kb_mix(seed, n++) % 3;
    facts->count = kb_mix(seed, n++) % 4;
    facts->dimensions = kb_mix(seed, n++) % 4;
    facts->loop_line = kb_mix(seed, n++) % 2;
    facts->offset = (int64_t)(kb_mix(seed, n++) % 20) - 4;
    facts->size = 4;
    facts->object = (kb_memory_object){.name = "x", .element_size = 4, .size = 8};
    facts->object.space = kb_mix(seed, n++) % SPACES;
    facts->object.rank = kb_mix(seed, n++) % 2;
    finding.places[1].line = kb_mix(seed, n++) % 2;
    finding.places[1].group[0] = kb_mix(seed, n++) % 4 == 0;
    return finding;
}

static void assert_lacks(const kb_finding *finding, const char *const *words)
{
    const char *texts[] = {finding->message, finding->advice, finding->places[0].label,
                           finding->places[1].label};
    for (; *words; words++)
        for (size_t i = 0; i < KB_COUNT(texts); i++)
            if (texts[i] && strstr(texts[i], *words))
                ck_abort_msg("\"%s\" is in: %s", *words, texts[i]);
}

START_TEST(every_cause_is_worded_in_the_kernels_language)
{
    static const char *const not_cuda[] = {"{",       "group",    "Group", "ocal memory",
                                           "__local", "barrier(", NULL};
    static const char *const not_opencl[] = {
        "{", "of block", "blocks", "Block", "hared memory", "__sync", "__shared__", NULL};
    static const char *const not_vendors[] = {"kb_local", "KB_", "kb_event", "kb_queue", NULL};
    for (kb_cause cause = 0; cause < KB_CAUSES; cause++)
        for (uint64_t seed = 0; seed < ROUNDS; seed++) {
            kb_finding finding = random_finding(cause, seed);
            finding.language = seed % 2 ? KB_CUDA : KB_OPENCL;
            kb_finding_word(&finding);
            assert_lacks(&finding, finding.language == KB_CUDA ? not_cuda : not_opencl);
            /* CUDA has no write-only memory. */
            if (finding.api == KB_API_OPENCL ||
                (finding.api == KB_API_CUDA && cause != KB_CAUSE_WRITE_ONLY_READ))
                assert_lacks(&finding, not_vendors);
            kb_finding_free(&finding);
        }
}
END_TEST

START_TEST(advice_names_the_api_that_was_called)
{
    static const char *const calls[] = {[KB_API_KB] = "with kb_local()",
                                        [KB_API_CUDA] = "in <<< >>>",
                                        [KB_API_OPENCL] = "with clSetKernelArg()"};
    kb_finding finding = {.api = _i, .facts.flags = KB_SIZED_BY_LAUNCH};
    kb_finding_set_cause(&finding, KB_CAUSE_OUTSIDE_OBJECT);
    kb_finding_word(&finding);
    ck_assert_ptr_nonnull(strstr(finding.advice, calls[_i]));
    kb_finding_free(&finding);
}
END_TEST

START_TEST(the_other_line_stands_in_for_an_unknown_one)
{
    kb_finding finding = {
        .place_count = 2, .places[1] = {"host.c", 7}, .facts.subject = {"the copy"}};
    kb_finding_set_cause(&finding, KB_CAUSE_STORED_BEFORE_WAIT);
    kb_finding_word(&finding);
    ck_assert(finding.place_count == 1 && finding.places[0].line == 7);
    ck_assert_str_eq(finding.places[0].label, "the copy is queued");
    kb_finding_free(&finding);
}
END_TEST

START_TEST(a_kind_is_found_by_its_name)
{
    kb_finding finding = {0};
    kb_finding_set_name(&finding, "my-own");
    ck_assert_int_eq(finding.kind, KB_FINDING_CUSTOM);
    ck_assert_str_eq(kb_finding_name(&finding), "my-own");
    for (kb_finding_kind kind = KB_FINDING_NONE + 1; kind < KB_FINDING_CUSTOM; kind++) {
        kb_finding_set_name(&finding, kb_finding_name(&(kb_finding){.kind = kind}));
        ck_assert_int_eq(finding.kind, kind);
    }
    kb_finding_free(&finding);
}
END_TEST

/* The sanitizers are the judges of this one. */
START_TEST(whatever_is_accepted_can_be_worded)
{
    size_t accepted = 0, refused = 0;
    for (uint64_t seed = 0; seed < 50 * (uint64_t)ROUNDS; seed++) {
        kb_finding finding = random_finding(seed % KB_CAUSES, seed);
        for (uint64_t run = 0; run < 8; run++) {
            uint64_t noise = kb_mix(seed, 1000 + run);
            size_t start = noise % sizeof finding, length = (noise >> 32) % (run ? 12 : 700);
            memset((char *)&finding + start, (int)(noise >> 56),
                   KB_MIN(length, sizeof finding - start));
        }
        if (!kb_finding_accept(&finding)) {
            refused++;
            continue;
        }
        accepted++;
        kb_finding_word(&finding);
        ck_assert(finding.message && kb_finding_name(&finding));
        kb_finding_free(&finding);
    }
    ck_assert(accepted > ROUNDS && refused > ROUNDS);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("diagnostic");
    TCase *tests = tcase_create("findings");
    tcase_add_test(tests, every_cause_is_worded_in_the_kernels_language);
    tcase_add_loop_test(tests, advice_names_the_api_that_was_called, 0, KB_API_OPENCL + 1);
    tcase_add_test(tests, the_other_line_stands_in_for_an_unknown_one);
    tcase_add_test(tests, a_kind_is_found_by_its_name);
    tcase_add_test(tests, whatever_is_accepted_can_be_worded);
    suite_add_tcase(suite, tests);
    return suite;
}
