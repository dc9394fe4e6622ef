/* Fails SAMPLE calls of each kind in each scenario; CK_RUN_CASE chooses one scenario. SAMPLE=0
 * fails every call in turn, which takes hours of CPU time. */
#include <stdlib.h>

#include "tests/sweeps.h"

enum { USUAL_SAMPLE = 3 };

START_TEST(no_shortage_costs_a_user_anything)
{
    const char *sample = getenv("SAMPLE");
    sweep(_i / SHORTAGE_KINDS, _i % SHORTAGE_KINDS,
          sample ? strtoul(sample, NULL, 10) : USUAL_SAMPLE);
}

Suite *test_suite(void)
{
    static const char *const names[SCENARIOS] = {"kernel", "host",    "program",
                                                 "class",  "regrade", "reset"};
    Suite *suite = suite_create("slow shortage");
    for (int i = 0; i < SCENARIOS; i++) {
        TCase *tests = tcase_create(names[i]);
        tcase_set_timeout(tests, 4 * 3600);
        tcase_add_checked_fixture(tests, set_up_course, NULL);
        tcase_add_loop_test(tests, no_shortage_costs_a_user_anything, i * SHORTAGE_KINDS,
                            (i + 1) * SHORTAGE_KINDS);
        suite_add_tcase(suite, tests);
    }
    return suite;
}
