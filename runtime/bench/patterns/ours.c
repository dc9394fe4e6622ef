/* Our side: each problem as a user of kb.h would write it. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "bench/patterns/contest.h"

typedef struct {
    runner runner;
    kb_device *dev;
    const shared_data *data;
    problem problem;
    kb_buffer *vectors[2], *factors[2], *result;
    kb_array a, b, c;
    double total;
    kb_uploader *uploader;
    float *pageable; /* what is uploaded */
} ours;

static kb_status prepare(runner *base, const problem *p)
{
    ours *self = (ours *)base;
    self->problem = *p;
    self->total = 0.5;
    bool is_product = is_work(p, "matmul");
    kb_buffer **operands = is_product ? self->factors : self->vectors;
    kb_shape shape = KB_SHAPE(p->m, p->n);
    KB_TRY(
        kb_array_view(operands[0], KB_FLOAT, is_product ? KB_SHAPE(p->m, p->k) : shape, &self->a));
    KB_TRY(
        kb_array_view(operands[1], KB_FLOAT, is_product ? KB_SHAPE(p->k, p->n) : shape, &self->b));
    KB_TRY(kb_array_view(self->result, KB_FLOAT,
                         is_work(p, "transpose") ? KB_SHAPE(p->n, p->m) : shape, &self->c));
    if (is_work(p, "upload") && !self->pageable) {
        self->pageable = kb_alloc(self->data->length, sizeof(float));
        memcpy(self->pageable, self->data->inputs, self->data->length * sizeof(float));
    }
    return kb_array_fill(&self->c, 0.5);
}

static kb_status elementwise(const ours *self, const char *operation)
{
    kb_elementwise_desc desc = {
        .parameters = "const float *a, const float *b, float *c",
        .operation = operation,
        .count = self->c.count,
        .args = {kb_buf(self->a.buffer), kb_buf(self->b.buffer), kb_buf(self->c.buffer)}};
    return kb_elementwise(self->dev, &desc);
}

static kb_status scan(const ours *self)
{
    kb_scan_desc desc = {.type = KB_FLOAT,
                         .neutral = "0",
                         .scan = "a + b",
                         .parameters = "const float *x, float *y",
                         .map = "x[i]",
                         .output = "y[i] = item",
                         .count = self->c.count,
                         .args = {kb_buf(self->a.buffer), kb_buf(self->c.buffer)}};
    return kb_scan(self->dev, &desc, NULL);
}

static kb_status enqueue(ours *self)
{
    const problem *p = &self->problem;
    if (is_work(p, "add"))
        return elementwise(self, "c[i] = a[i] + b[i]");
    if (is_work(p, "elementwise"))
        return elementwise(self, "c[i] = 3 * a[i] + b[i] * b[i]");
    if (is_work(p, "scan"))
        return scan(self);
    if (is_work(p, "transpose"))
        return kb_array_transpose_into(&self->a, &self->c);
    if (is_work(p, "matmul"))
        return kb_array_matmul_into(&self->a, &self->b, &self->c);
    KB_TRY(kb_upload(self->uploader, self->result, 0, self->pageable, p->n * sizeof(float)));
    return kb_uploader_submit(self->uploader, NULL);
}

static kb_status work(ours *self)
{
    if (is_work(&self->problem, "sum"))
        return kb_array_sum(&self->a, &self->total);
    if (is_work(&self->problem, "dot"))
        return kb_array_dot(&self->a, &self->b, &self->total);
    KB_TRY(enqueue(self));
    return kb_device_finish(self->dev);
}

static kb_status run(runner *base, double *seconds)
{
    KB_TRY(work((ours *)base));
    double start = kb_now();
    KB_TRY(work((ours *)base));
    *seconds = kb_now() - start;
    return KB_OK;
}

static kb_status store(runner *base)
{
    const ours *self = (ours *)base;
    if (result_count(&self->problem) > 1)
        return kb_array_to_host(&self->c, self->data->result, self->c.count * sizeof(float));
    self->data->result[0] = (float)self->total;
    return KB_OK;
}

static void close_ours(runner *base)
{
    ours *self = (ours *)base;
    kb_uploader_destroy(self->uploader);
    free(self->pageable);
    free(self);
}

static kb_status upload(kb_device *dev, const float *host, size_t count, kb_buffer **out)
{
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = count * sizeof *host}, out));
    return kb_buffer_write(*out, host, count * sizeof *host);
}

kb_status ours_open(kb_device *dev, const shared_data *data, runner **out)
{
    ours *self = kb_alloc(1, sizeof *self);
    *self = (ours){{prepare, run, store, close_ours}, dev, data};
    *out = &self->runner;
    for (size_t i = 0; i < 2; i++) {
        KB_TRY(upload(dev, data->inputs + i * data->length, data->length, &self->vectors[i]));
        KB_TRY(upload(dev, data->inputs + 2 * data->length + i * data->factors, data->factors,
                      &self->factors[i]));
    }
    KB_TRY(kb_uploader_create(dev, NULL, &self->uploader));
    return kb_buffer_create(dev, &(kb_buffer_desc){.size = data->length * sizeof(float)},
                            &self->result);
}
