/* Faults as the interpreter meets them. explain.c makes findings of them once the run has ended. */
#ifndef KB_SIM_EXEC_FAULTS_H
#define KB_SIM_EXEC_FAULTS_H

#include "base/base.h"
#include "sim/ir/bytecode.h"
#include "sim/sim.h"

typedef struct sim_launch sim_launch;
typedef struct sim_group sim_group;
typedef struct sim_warp sim_warp;

enum { SIM_MAX_WARPS = 32 };

typedef enum { SIM_READS, SIM_WRITES, SIM_UPDATES } sim_verb;

typedef struct {
    uint64_t group;
    uint16_t thread, site;
    sim_verb verb;
} sim_actor;

typedef enum {
    SIM_FROM_UNSET,   /* a variable that nothing has read yet */
    SIM_FROM_READ,    /* of an unset variable, or of memory that was never written */
    SIM_FROM_EARLIER, /* of garbage that an earlier launch left in a buffer */
    SIM_FROM_SHUFFLE, /* from a lane that did not take part; `offset` is that lane */
    SIM_FROM_OVERFLOW,
    SIM_FROM_SHIFT, /* by `offset`, which is its type's width, operands[0], or more */
} sim_origin_kind;

/* Why a value cannot be trusted. */
typedef struct {
    sim_origin_kind kind;
    sim_actor who;
    uint32_t object;
    int64_t offset;
    int32_t operands[2]; /* of an overflow */
    uint8_t op;
    bool is_left_over; /* the other bits are those that setting a part has left as they were */
    uint64_t set_bits; /* those that can be trusted all the same */
} sim_origin;

/* A thread read a word, another changed it, and the first went on as if it had not. */
typedef struct {
    kb_cause how; /* 0 if there is none */
    sim_actor who, between;
    uint16_t read_site;
    uint32_t object;
    int64_t offset;
} sim_lost_update;

typedef struct {
    unsigned rank;  /* 1 for the first fault met; 0 if this kind was not */
    kb_cause cause; /* if it is one of the rules that `as.rule` describes */
    sim_actor who, other;
    uint32_t threads[SIM_MAX_WARPS]; /* all in the group that did the same at the same place */
    uint32_t object;
    int64_t offset;
    unsigned size;
    union {
        struct {
            kb_value_use use;
            sim_origin origin;
        } garbage;
        struct {
            kb_cause how;
            uint32_t barrier_pc;
            bool only_flag_is_wrong, follows_atomic;
            sim_lost_update lost;
        } race;
        struct {
            kb_cause how;
            uint32_t mask, other_mask; /* or the first is a shuffle's width */
        } split;
        struct {
            bool is_endless; /* proved, rather than past the limit */
            kb_cause wait;   /* of groups that wait in vain; else 0 */
        } timeout;
        struct {
            int64_t index;
            uint64_t limit;
            bool has_other;
            char subject[SIM_NAME_SIZE], other[SIM_NAME_SIZE];
        } rule;
        unsigned align;
        char text[200]; /* an assertion's, or what is unsupported */
    } as;
} sim_fault;

/* Garbage stored to a buffer: a fault if it is still there when the launch ends. */
typedef struct {
    const uint8_t *mark;
    sim_actor who;
    uint32_t object, origin;
    int64_t offset;
} sim_suspect;

typedef struct {
    sim_fault of_kind[KB_FINDING_KERNEL_KINDS];
    unsigned count;
    bool is_ending, ends_with_group;  /* a fault has cut the run short */
    uint64_t guessing_group, guesses; /* the branches that garbage has decided in that group */
    sim_lost_update doubt;            /* the first that a right program might mean to lose */

    /* So much garbage has come from buffers that an origin now stands for its whole line. */
    bool is_flooded;
    bool has_special_origins; /* of overflows or of some bits: they are followed lane by lane */
    size_t garbage_reads;
    sim_origin *origins;
    size_t origin_count;
    kb_map origin_at_site; /* once there are too many to keep */
    kb_map origin_of_mark;
    sim_suspect *suspects;
    size_t suspect_count;
    uint64_t suspect_objects; /* a bit for each, by its number modulo 64 */
} sim_faults;

/* faults.c */
sim_actor sim_actor_at(const sim_warp *warp, const sim_instruction *in, unsigned lane);

/* Returns the fault to fill in if it is the first of its kind, else NULL. */
sim_fault *sim_raise(sim_launch *launch, kb_finding_kind kind, sim_actor who);
sim_fault *sim_raise_in_lanes(sim_warp *warp, kb_finding_kind kind, const sim_instruction *in,
                              uint32_t lanes);
void sim_raise_unsupported(sim_launch *launch, sim_actor who, const char *what);

/* Whether the options accept it. */
bool sim_is_allowed(const sim_launch *launch, kb_finding_kind kind, const sim_fault *fault);

/* Stops the launch when the running group has ended, or soon in any case. */
void sim_end_soon(sim_launch *launch);
void sim_faults_free(sim_faults *faults);

/* garbage.c: values that are uninitialised, or that overflowed. */
uint32_t sim_add_origin(sim_launch *launch, sim_origin origin);

/* As a group starts: drops the origins, unless a buffer or another group may still have some. */
void sim_forget_origins(sim_launch *launch);
void sim_set_garbage(sim_warp *warp, uint32_t row, unsigned lane, uint32_t origin);
void sim_spread_garbage(sim_warp *warp, const sim_instruction *in, uint32_t mask);
void sim_mark_overflow(sim_warp *warp, const sim_instruction *in, uint32_t lanes);

/* The origin of a lane's uninitialised value, or 0 if it is not one. */
uint32_t sim_unset_origin(const sim_warp *warp, uint32_t row, unsigned lane);

/* Raises a fault for each lane whose value is unfit for that use, and returns those lanes. */
uint32_t sim_use_value(sim_warp *warp, const sim_instruction *in, uint32_t row, uint32_t mask,
                       kb_value_use use);

/* One thread's bytes in memory. `marks` is NULL in a buffer that is all defined. */
typedef struct {
    sim_actor who;
    uint32_t object;
    int64_t offset;
    uint8_t *marks;
    unsigned size;
} sim_spot;

/* The origin of what is read from there, or 0 if it is all defined. */
uint32_t sim_read_garbage(sim_launch *launch, const sim_spot *spot);
void sim_spoil_lanes(sim_warp *warp, uint32_t row, uint32_t lanes, uint32_t origin);
void sim_write_garbage(sim_launch *launch, const sim_spot *spot, uint32_t origin);
void sim_check_outputs(sim_launch *launch);

/* explain.c: the findings, likeliest cause first. */
size_t sim_explain(const sim_launch *launch, kb_finding findings[KB_SIM_MAX_FINDINGS]);

/* What the garbage would be as an output. False if another finding already accounts for it. */
bool sim_explain_suspect(const sim_launch *launch, const sim_suspect *suspect, kb_finding *out);

/* garbage.c: tells each buffer what later findings need to know of this launch. Gives a warning for
 * the first garbage that it has left in one, if any. */
bool sim_leave_notes(const sim_launch *launch, kb_finding *warning);

/* explain.c: a warning of the update in doubt, if there is one. */
bool sim_explain_doubt(const sim_launch *launch, kb_finding *out);

#endif
