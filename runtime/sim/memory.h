/* A buffer's bytes on the simulator. Generated contents appear only where they are touched, so
 * a sample of a launch over gigabytes takes megabytes. */
#ifndef KB_SIM_MEMORY_H
#define KB_SIM_MEMORY_H

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "kb.h"

/* What is known of a byte. Fresh pages are zero, and so never written. */
enum { SIM_NEVER_WRITTEN, SIM_DEFINED, SIM_GARBAGE };

enum { SIM_PIECE_BITS = 10 };

/* How compiled code comes by the generated contents. */
typedef enum {
    SIM_SPARSE,   /* near where it touches them */
    SIM_DENSE,    /* all at its first touch, since it is expected to use them all */
    SIM_STREAMED, /* anew wherever it reads them, and without `bytes`: no kernel can change them */
} sim_residence;

typedef struct {
    char *bytes;
    size_t size;
    uint8_t *marks;       /* one for each byte; NULL if all are defined */
    size_t defined_below; /* a guess, for sim_memory_settle() */
    uint8_t *generated;   /* one for each piece; NULL once all are */
    kb_generator generator;
    sim_residence residence;
    bool is_borrowed;
    bool is_partial; /* a sample of a launch wrote to it */
    bool saw_atomics;
    uint64_t serial;            /* its buffer's; 0 for a program's own variable */
    uint32_t element_size;      /* as the last kernel that was given it sees it; else 0 */
    char name[48];              /* likewise */
    uint64_t writers;           /* the threads of the last launch that wrote to it */
    kb_finding *garbage;        /* malloc'd; explains the last garbage that a launch left in it */
    struct sim_ranges *touched; /* during a launch: takes what it touches, by sim_verb */
} sim_memory;

/* Poisoned, unless it borrows `host`. */
kb_status sim_memory_create(sim_memory *memory, size_t size, void *host);
void sim_memory_destroy(sim_memory *memory);
void sim_memory_fill(sim_memory *memory, const kb_fill *fill);
void sim_memory_zero(sim_memory *memory);

/* Makes that range of `bytes` valid, and returns how many pieces it had to generate. */
size_t sim_memory_touch(sim_memory *memory, size_t offset, size_t size);

void sim_memory_write(sim_memory *memory, size_t offset, const void *source, size_t size);
void sim_memory_repeat(sim_memory *memory, size_t offset, size_t size, const void *pattern,
                       size_t pattern_size);
void sim_memory_read(sim_memory *memory, size_t offset, void *destination, size_t size);
void sim_memory_copy(sim_memory *to, size_t offset, sim_memory *from, size_t from_offset,
                     size_t size);

/* Makes `marks` exist, unless the bytes are borrowed. */
void sim_memory_add_marks(sim_memory *memory);

/* Gives them back if every byte has come to be defined. */
void sim_memory_settle(sim_memory *memory);

/* The first byte from `start` on that has the mark; `end` if none before it does. */
size_t sim_memory_find(const sim_memory *memory, size_t start, size_t end, uint8_t mark);

/* Counts its garbage as defined, once a finding has told of it. */
void sim_memory_forgive(sim_memory *memory);
bool sim_memory_next_written(const sim_memory *memory, size_t *offset, size_t *size);

#endif
