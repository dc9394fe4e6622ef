#include "patterns/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "kb_extension.h"

typedef struct entry {
    struct entry *next;
    kb_recipe recipe; /* it owns the fields */
    kb_built built;
} entry;

typedef struct {
    entry *entries;
    kb_buffer *scratch[KB_SCRATCH_KINDS];
} store;

/* The device frees the programs and the buffers itself. */
static void free_store(void *patterns)
{
    store *kept = patterns;
    while (kept->entries) {
        entry *first = kept->entries;
        kept->entries = first->next;
        for (int i = 0; i < KB_FIELDS; i++)
            free((char *)first->recipe.fields[i]);
        free(first->built.source);
        free(first);
    }
}

static store *store_of(kb_device *dev)
{
    return kb_device_state(dev, sizeof(store), free_store);
}

static bool are_equal(const kb_recipe *a, const kb_recipe *b)
{
    if (strcmp(a->name, b->name) != 0 || a->type != b->type || a->element != b->element ||
        a->language != b->language || a->apart != b->apart || a->fit.form != b->fit.form ||
        a->fit.group != b->fit.group || a->fit.items != b->fit.items)
        return false;
    for (int i = 0; i < KB_FIELDS; i++)
        if (a->fields[i] && b->fields[i] ? strcmp(a->fields[i], b->fields[i]) != 0
                                         : a->fields[i] != b->fields[i])
            return false;
    return true;
}

const kb_built *kb_store_find(kb_device *dev, const kb_recipe *recipe)
{
    for (const entry *e = store_of(dev)->entries; e; e = e->next)
        if (are_equal(&e->recipe, recipe))
            return &e->built;
    return NULL;
}

const kb_built *kb_store_add(kb_device *dev, const kb_recipe *recipe, kb_built built)
{
    store *kept = store_of(dev);
    entry *added = kb_alloc(1, sizeof *added);
    *added = (entry){kept->entries, *recipe, built};
    for (int i = 0; i < KB_FIELDS; i++)
        added->recipe.fields[i] = recipe->fields[i] ? kb_strdup(recipe->fields[i]) : NULL;
    kept->entries = added;
    return &added->built;
}

/* Allocating on a GPU takes longer than many a kernel. Elsewhere it is cheap, and under the judge
 * a kept buffer would look like the learner's leak. */
static bool keeps_scratch(const kb_device *dev)
{
    return kb_device_describe(dev)->type == KB_DEVICE_GPU && !kb_device_is_remote(dev);
}

kb_status kb_scratch_borrow(kb_device *dev, kb_scratch kind, size_t size, kb_buffer **out)
{
    kb_buffer **kept = &store_of(dev)->scratch[kind];
    if (kb_buffer_size(*kept) < size) {
        /* A result that the kernel stores in pinned memory needs no copy. */
        bool is_pinned = kind == KB_SCRATCH_RESULT && keeps_scratch(dev) &&
                         kb_device_describe(dev)->languages == KB_CUDA;
        kb_buffer_desc desc = {.size = size,
                               .memory = is_pinned ? KB_MEMORY_HOST : KB_MEMORY_DEVICE,
                               .label = "a pattern's scratch"};
        kb_buffer_destroy(*kept);
        KB_TRY(kb_buffer_create(dev, &desc, kept));
        if (kind == KB_SCRATCH_COUNTER)
            KB_TRY(kb_buffer_zero(*kept));
    }
    *out = *kept;
    return KB_OK;
}

kb_status kb_scratch_return(kb_device *dev, kb_status status)
{
    size_t most =
        status == KB_OK && keeps_scratch(dev) ? kb_device_describe(dev)->global_memory / 256 : 0;
    kb_buffer **scratch = store_of(dev)->scratch;
    for (int kind = 0; kind < KB_SCRATCH_KINDS; kind++) {
        if (kb_buffer_size(scratch[kind]) > most) {
            kb_buffer_destroy(scratch[kind]);
            scratch[kind] = NULL;
        }
    }
    return status;
}
