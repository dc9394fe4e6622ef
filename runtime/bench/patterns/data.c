/* The inputs, and the check of a result. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "bench/patterns/contest.h"

/* The vectors hold -2 to 2, so that any order of addition is exact and one lost element shows.
 * The factors hold reals, since a GPU multiplies simpler numbers on less power, and so faster. */
kb_status data_create(size_t length, size_t factors, shared_data *out)
{
    *out = (shared_data){memfd_create("bench", 0), length, factors};
    size_t size = (input_count(out) + length) * sizeof(float);
    void *mapped = MAP_FAILED;
    if (out->fd >= 0 && ftruncate(out->fd, (off_t)size) == 0)
        mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, out->fd, 0);
    if (mapped == MAP_FAILED)
        return kb_fail(KB_NO_MEMORY, "cannot share %zu bytes: %s", size, strerror(errno));
    out->inputs = mapped;
    out->result = out->inputs + input_count(out);
    uint64_t state = 1;
    for (size_t i = 0; i < input_count(out); i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        int64_t bits = (int64_t)(state >> 32);
        out->inputs[i] =
            i < 2 * length ? (float)((bits * 5 >> 32) - 2) : (float)bits * 0x1p-31F - 1;
    }
    return KB_OK;
}

bool is_work(const problem *p, const char *work)
{
    return strcmp(p->work, work) == 0;
}

size_t result_count(const problem *p)
{
    return is_work(p, "sum") || is_work(p, "dot") ? 1 : p->m * p->n;
}

size_t operand_offset(const shared_data *data, const problem *p, int operand)
{
    return is_work(p, "matmul") ? 2 * data->length + operand * data->factors
                                : operand * data->length;
}

static bool sums_are_right(const problem *p, const float *a, const float *b, const float *result)
{
    bool is_dot = is_work(p, "dot"), is_scan = is_work(p, "scan");
    int64_t sum = 0;
    for (size_t i = 0; i < p->n; i++) {
        sum += (int64_t)(is_dot ? a[i] * b[i] : a[i]);
        if (is_scan && result[i] != (float)sum)
            return false;
    }
    return is_scan || result[0] == (float)sum;
}

static bool element_is_right(const problem *p, const float *a, const float *b, size_t i, float got)
{
    if (is_work(p, "add"))
        return got == a[i] + b[i];
    if (is_work(p, "elementwise"))
        return got == 3 * a[i] + b[i] * b[i];
    if (is_work(p, "transpose"))
        return got == a[i % p->m * p->n + i / p->m];
    if (!is_work(p, "matmul"))
        return got == a[i];
    double sum = 0, magnitude = 0;
    for (size_t d = 0; d < p->k; d++) {
        double term = (double)a[i / p->n * p->k + d] * b[d * p->n + i % p->n];
        sum += term;
        magnitude += fabs(term);
    }
    return fabs(got - sum) <= 1e-6 * magnitude; /* which tensor cores' 10 bits would fail */
}

bool result_is_right(const shared_data *data, const problem *p)
{
    const float *a = data->inputs + operand_offset(data, p, 0);
    const float *b = data->inputs + operand_offset(data, p, 1);
    if (is_work(p, "sum") || is_work(p, "dot") || is_work(p, "scan"))
        return sums_are_right(p, a, b, data->result);
    size_t count = result_count(p), samples = is_work(p, "matmul") ? 1 << 10 : 1 << 18;
    for (size_t s = 0; s < samples; s++) {
        size_t i = s == 0 ? count - 1 : kb_mix(9, s) % count;
        if (!element_is_right(p, a, b, i, data->result[i]))
            return false;
    }
    return true;
}
