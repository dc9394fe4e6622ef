/* The phrases that findings are made of. */
#ifndef KB_SIM_EXEC_WORDS_H
#define KB_SIM_EXEC_WORDS_H

#include <stdio.h>

#include "sim/exec/machine.h"

/* "thread 3", or "thread (3, 1)". */
kb_phrase sim_say_thread(const sim_launch *launch, sim_actor who);
kb_phrase sim_say_group(const sim_launch *launch, sim_actor who);

/* "thread 3 of group 0". */
kb_phrase sim_say_actor(const sim_launch *launch, sim_actor who);

/* "tile[3][17]". */
kb_phrase sim_say_element(const sim_launch *launch, uint32_t object, int64_t offset);

/* "reads", "writes" or "atomically updates". */
const char *sim_say_verb(sim_verb verb);

/* "thread 3 of group 0 reads x[3]". */
kb_phrase sim_say_access(const sim_launch *launch, sim_actor who, uint32_t object, int64_t offset);

/* "; so do 23 more threads of its group", or "". */
kb_phrase sim_say_others(const sim_fault *fault);
unsigned sim_count_threads(const sim_fault *fault);

/* The barrier to write in the kernel's language. */
const char *sim_say_barrier(const sim_launch *launch, sim_space space);

const sim_site *sim_site_of(const sim_launch *launch, sim_actor who);
void sim_add_place(kb_finding *finding, const sim_launch *launch, sim_actor who, const char *label);

#define SIM_MESSAGE(finding, ...)                                                                  \
    sim_write((finding)->message, sizeof(finding)->message, __VA_ARGS__)
#define SIM_ADVICE(finding, ...) sim_write((finding)->advice, sizeof(finding)->advice, __VA_ARGS__)
void sim_write(char *out, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* One for each family of findings. */
typedef void sim_explainer(const sim_launch *launch, const sim_fault *fault, kb_finding *out);
sim_explainer sim_explain_race, sim_explain_divergence; /* explain_order.c */
sim_explainer sim_explain_bounds, sim_explain_misaligned,
    sim_explain_permission;                                    /* explain_access.c */
sim_explainer sim_explain_uninitialized, sim_explain_overflow; /* explain_values.c */

#endif
