/* A recipe is all that decides a pattern's source. So the source gives the recipe back, and a
 * source that some recipe generates, byte for byte, is known to be that pattern's. */
#ifndef KB_PATTERNS_RECIPE_H
#define KB_PATTERNS_RECIPE_H

#include "base/base.h"

typedef enum {
    KB_FAMILY_ELEMENTWISE,
    KB_FAMILY_REDUCE,
    KB_FAMILY_SCAN,
    KB_FAMILY_MATMUL,
    KB_FAMILY_TRANSPOSE,
    KB_FAMILIES,
} kb_family;

typedef enum {
    KB_FORM_PORTABLE, /* for any GPU: no group depends on another of its launch */
    KB_FORM_TUNED,    /* for NVIDIA's GPUs, and the simulator */
    KB_FORM_CPU,      /* one thread in a group, with a contiguous share of the work */
    KB_FORMS,
} kb_form;

typedef struct {
    kb_form form;
    size_t group; /* threads */
    size_t items; /* values for each thread; a matrix's template says what it makes of them */
} kb_fit;

enum { KB_PRODUCT_DEPTH = 8 }; /* matmul_tuned.in's DEPTH */

/* The pieces of text that the user supplies. */
typedef enum {
    KB_FIELD_PREAMBLE,
    KB_FIELD_PARAMETERS,
    KB_FIELD_OPERATION,
    KB_FIELD_NEUTRAL,
    KB_FIELD_REDUCE,
    KB_FIELD_SCAN,
    KB_FIELD_MAP,
    KB_FIELD_OUTPUT,
    KB_FIELDS,
} kb_field;

/* As in the descriptors: "preamble", "parameters" and so on. */
extern const char *const kb_field_names[KB_FIELDS];

typedef struct {
    const char *name; /* the family's, or an array operation's: "reduce", "dot" */
    kb_family family;
    kb_type type;    /* of the values that are combined */
    kb_type element; /* of an array operation's arrays; else the same */
    kb_language language;
    kb_fit fit;
    bool apart; /* no buffer is passed twice, so the pointers can be `restrict` */
    const char *fields[KB_FIELDS];
} kb_recipe;

typedef struct {
    const char *name;       /* in both languages */
    const char *as_element; /* a definition of `element` */
    size_t size;
    bool real;
    double lowest, limit;               /* an integer is at least the one and below the other */
    const char *least_text, *most_text; /* as expressions */
    kb_type sum;                        /* what it is summed in */
} kb_type_info;

/* NULL if it is no type. */
const kb_type_info *kb_type_describe(kb_type type);
kb_status kb_check_type(const kb_device *dev, kb_type type);

/* `sides` is a product's m, n and k. */
kb_fit kb_recipe_fit(const kb_device_info *info, const kb_recipe *recipe, const size_t sides[3]);

/* Whether the operator is one that is known to be commutative. */
bool kb_recipe_takes_any_order(const kb_recipe *recipe);

/* The group's side, seen as a square. */
size_t kb_recipe_side(const kb_recipe *recipe);

/* Gives the malloc'd source, and how many parameters the user declared. */
kb_status kb_generate(const kb_recipe *recipe, char **source, size_t *parameter_count);

/* Variant `index` of the array operation `name`. False if there is none. */
bool kb_array_recipe(const char *name, size_t index, kb_type element, kb_recipe *recipe);

/* Rewrites kb_last_error(), a failed build's log, to point into the recipe's fields. */
kb_status kb_explain_build(const kb_recipe *recipe);

/* One use of a recipe. */
typedef struct {
    size_t count;
    const kb_arg *args; /* KB_MAX_ARGS of them */
    bool exclusive;
    void *result;
    char **source;
    double *microseconds;
    size_t sides[3];
} kb_use;

size_t kb_count_arguments(const kb_arg *args);

/* Fits the recipe to the device, and builds it; the device keeps the program. */
kb_status kb_recipe_build(kb_device *dev, kb_recipe *recipe, const kb_use *use, kb_program **out);

/* Builds and runs an elementwise, reduce or scan recipe. */
kb_status kb_recipe_run(kb_device *dev, kb_recipe recipe, const kb_use *use);

/* Replaces each kb_in(), kb_out() and kb_inout() of `given` with a new buffer. */
kb_status kb_stage_arguments(kb_device *dev, const kb_arg *given, kb_arg staged[KB_MAX_ARGS]);

/* Copies the outputs back if `status` is KB_OK, and destroys those buffers in any case. */
kb_status kb_unstage_arguments(const kb_arg *given, const kb_arg *staged, kb_status status);

/* Fails unless the array is alive and its buffer holds its shape. */
kb_status kb_check_array(const kb_array *array, const char *where);

/* Fails with "WHERE: the arrays are A and B, but RULE". */
kb_status kb_fail_pair(const kb_array *a, const kb_array *b, const char *where, const char *rule);

/* "float[3][4]". */
kb_phrase kb_array_title(kb_type type, const kb_shape *shape);

#endif
