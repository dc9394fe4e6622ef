/* The CUDA runtime's memory, called from C under the sanitizers. test_run.c has whole programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "compat/compat.h"
#include "compat/cudart/cudart.h"
#include "tests/harness.h"

#define HERE ((kb_cuda_site){__FILE__, __LINE__})
#define assert_succeeds(call) ck_assert_int_eq(call, cudaSuccess)

enum { SIZE = 600, PLACES = 5, ROUNDS = 1500 };

static size_t pick(size_t below)
{
    static uint64_t draws;
    return kb_mix(8, draws++) % below;
}

typedef struct {
    size_t place, offset, pitch;
} rows;

static rows pick_rows(size_t place, size_t width, size_t height)
{
    size_t pitch = width + pick(3) * pick(9);
    return (rows){place, pick(SIZE - (height - 1) * pitch - width + 1), pitch};
}

/* Place 0 is ordinary memory. One stream orders everything, so plain copies are the model. */
START_TEST(copies_and_fills_match_a_model)
{
    static char ordinary[SIZE], model[PLACES][SIZE], got[SIZE];
    void *places[PLACES] = {ordinary};
    cudaStream_t stream;
    assert_succeeds(cudaStreamCreate(&stream, HERE));
    assert_succeeds(cudaMalloc(&places[1], SIZE, HERE));
    assert_succeeds(cudaMalloc(&places[2], SIZE, HERE));
    assert_succeeds(cudaMallocHost(&places[3], SIZE, HERE));
    assert_succeeds(cudaMallocManaged(&places[4], SIZE, cudaMemAttachGlobal, HERE));
    for (size_t i = 1; i < PLACES; i++)
        assert_succeeds(cudaMemset(places[i], 0, SIZE, HERE));

    for (int round = 0; round < ROUNDS; round++) {
        size_t width = 1 + pick(40), height = 1 + pick(8);
        rows to = pick_rows(pick(PLACES), width, height);
        rows from = pick_rows(pick(PLACES), width, height);
        char *start = (char *)places[to.place] + to.offset;
        bool is_fill = to.place == from.place;
        if (is_fill && to.place == 0)
            continue;
        assert_succeeds(
            is_fill ? cudaMemset2DAsync(start, to.pitch, (char)round, width, height, stream, HERE)
                    : cudaMemcpy2DAsync(start, to.pitch, (char *)places[from.place] + from.offset,
                                        from.pitch, width, height, cudaMemcpyDefault,
                                        pick(2) ? stream : NULL, HERE));
        for (size_t i = 0; i < width * height; i++)
            model[to.place][to.offset + i / width * to.pitch + i % width] =
                (char)(is_fill
                           ? round
                           : model[from.place][from.offset + i / width * from.pitch + i % width]);
        ck_assert_mem_eq(ordinary, model[0], SIZE);
    }
    for (size_t i = 1; i < PLACES; i++) {
        assert_succeeds(cudaMemcpy(got, places[i], SIZE, cudaMemcpyDefault, HERE));
        ck_assert_mem_eq(got, model[i], SIZE);
    }
    assert_succeeds(cudaDeviceReset(HERE));
}
END_TEST

START_TEST(a_pointer_leads_to_its_own_allocation)
{
    char *live[400] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        char **slot = &live[pick(KB_COUNT(live))];
        if (*slot) {
            ck_assert_ptr_eq(cudart_find(*slot - 1)->start, *slot);
            ck_assert_ptr_eq(cudart_find(*slot + SIZE)->start, *slot);
            assert_succeeds(cudaFree(*slot, HERE));
            ck_assert_ptr_null(cudart_find(*slot)->buffer);
            *slot = NULL;
        } else {
            assert_succeeds(cudaMalloc((void **)slot, 1 + pick(SIZE), HERE));
        }
    }
    size_t available, total;
    assert_succeeds(cudaDeviceReset(HERE));
    assert_succeeds(cudaMemGetInfo(&available, &total, HERE));
    ck_assert_uint_eq(available, total);
}
END_TEST

START_TEST(a_mistake_is_recorded_once)
{
    char *path = kb_format("%s/record", getenv("TMPDIR"));
    char local;
    setenv(KB_COMPAT_RECORD, path, 1);
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(cudaFree(&local, HERE), cudaErrorInvalidValue);
    kb_record record = kb_record_read(path);
    ck_assert_uint_eq(record.fault_count, 1);
    ck_assert_int_eq(record.findings[0].cause, KB_CAUSE_FREES_UNKNOWN);
    ck_assert_str_eq(record.findings[0].facts.call.text, "cudaFree");
    kb_record_free(&record);
    free(path);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cudart");
    TCase *tests = tcase_create("cudart");
    tcase_add_test(tests, copies_and_fills_match_a_model);
    tcase_add_test(tests, a_pointer_leads_to_its_own_allocation);
    tcase_add_test(tests, a_mistake_is_recorded_once);
    suite_add_tcase(suite, tests);
    return suite;
}
