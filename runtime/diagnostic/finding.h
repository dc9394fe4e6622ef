/* The one record of something that is wrong with a program. */
#ifndef KB_DIAGNOSTIC_FINDING_H
#define KB_DIAGNOSTIC_FINDING_H

#include "base/base.h"
#include "diagnostic/kinds.h"

/* What happened, more exactly than the kind says. Each has its own sentence. */
typedef enum {
#define CAUSE(id, ...) KB_CAUSE_##id,
#include "diagnostic/causes.h"
#undef CAUSE
    KB_CAUSES,
} kb_cause;

/* Whose calls the advice may name: kb.h's, or a vendor's. */
typedef enum { KB_API_KB, KB_API_CUDA, KB_API_OPENCL } kb_api;

typedef enum {
    KB_READS,
    KB_WRITES,
    KB_UPDATES,
    KB_FILLS,
    KB_MAPS,
    KB_REGISTERS,
    KB_ASKS_FOR
} kb_verb;

/* What a value that cannot be trusted was used as. */
typedef enum { KB_AS_BRANCH, KB_AS_ADDRESS, KB_AS_OUTPUT, KB_AS_DIVISOR, KB_AS_LANE } kb_value_use;

typedef enum {
    KB_IN_HOST,
    KB_IN_PINNED,
    KB_IN_MANAGED,
    KB_IN_GLOBAL,
    KB_IN_CONSTANT,
    KB_IN_SHARED,
    KB_IN_PRIVATE,
} kb_space;

/* The facts that are a yes or a no. */
enum {
    KB_IS_PARAMETER = 1 << 0,    /* the object is the kernel's parameter */
    KB_SIZED_BY_LAUNCH = 1 << 1, /* or shared memory whose size the launch gives */
    KB_SAME_WARP = 1 << 2,       /* the two places' threads are in one warp */
    KB_SAME_ACCESS = 1 << 3,     /* they run the same access in the source */
    KB_WRONG_FENCE = 1 << 4,     /* a barrier lies between them, with another memory's flag */
    KB_NEXT_ROUND = 1 << 5,      /* a loop leads back from the earlier to the later */
    KB_LOOP_HAS_BARRIER = 1 << 6,

    KB_INDEX_IS_THREAD = 1 << 24, /* the index is a thread's place in the grid, or the next one */
    KB_SIZE_IS_COUNT = 1 << 25,   /* the object's bytes number what an argument says */
    KB_TRIPLES_PACKED = 1 << 26,  /* its size suits 3-vectors without their padding */
    KB_COPIED_BACK = 1 << 27,     /* the target has reached the host, on the other line */
    KB_HOLDS_POINTER = 1 << 28,   /* the host's memory is a variable that points to the target */
    KB_IN_GRAPH = 1 << 29,        /* the command is a node that was added by hand */
    KB_COUNTER = 1 << 20,         /* the write stores what the read gave, changed */
    KB_AFTER_ATOMIC = 1 << 21,    /* the later one's group has used an atomic's result */
};

typedef struct {
    char file[256]; /* "" if unknown */
    unsigned line;
} kb_source_line;

/* A variable, an array, a buffer or an allocation. */
typedef struct {
    char name[128];
    kb_space space;
    uint64_t size;
    uint32_t element_size, rank, extents[4]; /* rank 0 is a scalar; extent 0 is unknown */
    uint32_t align;                          /* as a variable is declared; else 0 */
    kb_source_line made, freed;
    uint64_t serial; /* a buffer's, on the simulator; else 0 */
} kb_memory_object;

/* Text that comes from elsewhere: an assertion, a compiler's message, a refusal's reason. */
typedef struct {
    char text[640];
} kb_quotation;

kb_quotation kb_quote(const char *format, ...) __attribute__((format(printf, 1, 2)));
kb_quotation kb_vquote(const char *format, va_list args) __attribute__((format(printf, 1, 0)));

/* What does not apply is zero. Offsets and sizes count bytes. */
typedef struct {
    unsigned flags;
    unsigned dimensions;   /* of the launch */
    uint64_t count, limit; /* such as the threads of one group that did it, and all of them */
    kb_verb verb, verb2;   /* what is done to the object at each place */
    kb_memory_object object;
    int64_t offset;
    uint64_t size, address;  /* of the access */
    kb_memory_object target; /* where a value or a copy goes */
    int64_t target_offset;
    int64_t index; /* a subscript, a shift's distance, or which argument */
    kb_value_use use;
    uint32_t mask, lane;
    uint32_t mask2; /* at the second place */
    struct {
        uint32_t thread[3], group[3];
        unsigned line;
    } between; /* whoever changed the element after the second place and before the first */
    unsigned loop_line;
    int32_t operands[2];
    char operation;
    kb_phrase call, error; /* the host's call or command, and the name of what it returned */
    kb_phrase subject;     /* the argument, handle or other command that is concerned */
    kb_phrase other_call;  /* the one that queued, mapped, destroyed or used it */
    kb_source_line other_line;
    kb_phrase allocator;      /* the call that made the object */
    uint64_t pitch, row_size; /* of an object that has padded rows */
    uint64_t uploaded;        /* by the only copy or fill of the object, on the line below */
    kb_source_line upload;
    kb_quotation quoted;
} kb_facts;

typedef struct {
    char file[256];
    unsigned line, column; /* 0 if unknown */
    char *source;          /* the text of that line */
    char *label;           /* what happened here: "thread 3 of block 0 writes sums[3]" */
    uint32_t thread[3], group[3];
} kb_finding_place;

/* What a cell of a mismatch map shows. One that stands for several elements shows the worst. */
enum { KB_CELL_RIGHT = '.', KB_CELL_WRONG = 'X', KB_CELL_UNWRITTEN = '?' };

typedef struct {
    char *array;                    /* "c" */
    size_t rows, cols;              /* of the array; one row if it is a vector */
    size_t right, wrong, unwritten; /* elements */
    size_t width, height;           /* cells; at most 64 by 16 */
    size_t cell_rows, cell_cols;    /* elements in a cell */
    char *cells;                    /* `height` lines, each ending in \n; a vector's lines wrap */
} kb_mismatch_map;

/* Until it is worded, all of its pointers are NULL, so it can be copied and sent as it is. After
 * that they are malloc'd, or NULL where they do not apply. Any of its text may hold bytes that the
 * learner chose, control characters and bad UTF-8 included. */
typedef struct {
    kb_finding_kind kind;
    kb_cause cause;
    bool is_warning; /* it changes no score and no exit status */
    kb_language language;
    kb_api api;
    size_t place_count;
    kb_finding_place places[2]; /* the first is the finding's own line */
    kb_facts facts;

    char *message;     /* whole without the places; may have several lines */
    char *advice;      /* what to change */
    char *custom_kind; /* the name of a KB_FINDING_CUSTOM */
    char *pattern;     /* of a mismatch: "missed-tail", "transposed" and so on */
    kb_mismatch_map *map;
    char *values;    /* of a mismatch: a table of inputs and outputs, each line ending in \n */
    char *case_name; /* for --case; NULL if the case is hidden, or there is none */
    char *case_text; /* "n = 257", or "a hidden case" */
} kb_finding;

/* Sets the cause, and with it the kind and whether it is a warning. */
void kb_finding_set_cause(kb_finding *finding, kb_cause cause);
kb_finding_kind kb_cause_kind(kb_cause cause);

/* Adds a place, unless `file` is NULL. */
void kb_finding_add_line(kb_finding *finding, const char *file, unsigned line);
kb_source_line kb_line_at(const char *file, unsigned line);

/* "out-of-bounds", "race" and so on. A name that is none of ours makes a KB_FINDING_CUSTOM. */
const char *kb_finding_name(const kb_finding *finding);
void kb_finding_set_name(kb_finding *finding, const char *name);

/* Makes bytes from another process safe to use as an unworded finding. False if they are none. */
bool kb_finding_accept(kb_finding *finding);

/* Writes the message, the advice and the places' labels. Free them with kb_finding_free(). */
void kb_finding_word(kb_finding *finding);
void kb_finding_free(kb_finding *finding);

/* Fails a call of kb.h: kb_last_error() then gives the words, and kb_last_finding() the record. */
kb_status kb_fail_with_finding(kb_status status, const kb_finding *finding);

/* This thread's. Whoever needs to know that it is a certain call's clears its kind first. */
kb_finding *kb_last_finding(void);

#endif
