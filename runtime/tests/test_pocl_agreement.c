/* The simulator computes what PoCL computes. slow_pocl_agreement.c has the long run. */
#include "base/base.h"
#include "tests/builtin_comparison.h"
#include "tests/generated_comparison.h"
#include "tests/harness.h"

/* char3, ushort16, int, ulong2, float4 and double */
static const int samples[][2] = {{0, 2}, {3, 5}, {4, 0}, {7, 1}, {8, 3}, {9, 0}};

START_TEST(builtins_agree)
{
    compare_builtins(samples[_i][0], samples[_i][1]);
}
END_TEST

START_TEST(generated_kernels_agree)
{
    compare_generated(_i);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("pocl_agreement");
    TCase *builtins = tcase_create("builtins");
    tcase_add_loop_test(builtins, builtins_agree, 0, KB_COUNT(samples));
    suite_add_tcase(suite, builtins);
    TCase *generated = tcase_create("generated");
    tcase_add_loop_test(generated, generated_kernels_agree, 0, 6);
    suite_add_tcase(suite, generated);
    return suite;
}
