/* The patterns against the vendors' libraries. docs/speed.md has the method. */
#ifndef KB_BENCH_CONTEST_H
#define KB_BENCH_CONTEST_H

#include <stdio.h>
#include <sys/types.h>

#include "kb.h"

/* Host memory that the peers map too: all the inputs, then room for any result. */
typedef struct {
    int fd;
    size_t length;  /* of each of the two vectors, and of the result */
    size_t factors; /* elements in each of a product's two factors, at most */
    float *inputs, *result;
} shared_data;

static inline size_t input_count(const shared_data *data)
{
    return 2 * (data->length + data->factors);
}

kb_status data_create(size_t length, size_t factors, shared_data *out);

/* A vector has m = 1 and n elements; a transpose's input is m x n. */
typedef struct {
    const char *work; /* "add", "sum", "matmul" and so on */
    size_t m, n, k;
    bool is_headline;
} problem;

bool is_work(const problem *p, const char *work);
size_t result_count(const problem *p);

/* Where operand 0 or 1 starts among the inputs. */
size_t operand_offset(const shared_data *data, const problem *p, int operand);

/* Compares data->result with what the host computes in double precision. */
bool result_is_right(const shared_data *data, const problem *p);

/* One side of a contest. */
typedef struct runner runner;
struct runner {
    kb_status (*prepare)(runner *self, const problem *p); /* also spoils the last result */
    kb_status (*run)(runner *self, double *seconds);      /* twice, and times the second */
    kb_status (*store)(runner *self);                     /* into data->result */
    void (*close)(runner *self);
};

kb_status ours_open(kb_device *dev, const shared_data *data, runner **out);

/* Starts a program that speaks the protocol in peer.c. `setting` is NAME=VALUE, or NULL. */
kb_status peer_open(const char *const *argv, const char *setting, const shared_data *data,
                    runner **out);

/* Launches an empty kernel LAUNCHES times, through kb.h or else straight through the driver. */
enum { LAUNCHES = 1000 };
kb_status launcher_open(kb_device *dev, bool is_raw, runner **out);

typedef struct {
    double median, spread; /* seconds; the middle half's width, over the median */
} timing;

typedef struct {
    problem problem;
    const char *peer;
    timing ours, theirs;
} outcome;

/* Times the two in turn, and fails unless both results are right. */
kb_status contest(const shared_data *data, runner *ours, runner *peer, outcome *out);

typedef struct {
    FILE *json;
    size_t rows;
} report;

void report_device(const kb_device_info *info);
void report_outcome(report *to, const kb_device_info *info, const outcome *row);

#endif
