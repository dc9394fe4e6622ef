#include "base/handle_table.h"

#include <stdlib.h>

#include "base/alloc.h"

/* The map holds type * STATES + state, for each object's address. */
enum { STATES = KB_RETIRED_HANDLE + 1 };

void *kb_handle_table_add(kb_handle_table *table, unsigned type, size_t size)
{
    void *object = kb_alloc(1, size);
    kb_map_put(&table->states, (uintptr_t)object, (uint64_t)type * STATES + KB_LIVE_HANDLE);
    return object;
}

void kb_handle_table_retire(kb_handle_table *table, void *object)
{
    uint64_t type = kb_map_get(&table->states, (uintptr_t)object) / STATES;
    kb_map_put(&table->states, (uintptr_t)object, type * STATES + KB_RETIRED_HANDLE);
    if (!table->retired)
        table->retired = (void **)kb_alloc(table->keep, sizeof *table->retired);
    void **oldest = &table->retired[table->retired_count++ % table->keep];
    kb_map_remove(&table->states, (uintptr_t)*oldest);
    free(*oldest);
    *oldest = object;
}

kb_handle_state kb_handle_table_find(const kb_handle_table *table, unsigned type,
                                     const void *object)
{
    uint64_t entry = kb_map_get(&table->states, (uintptr_t)object);
    return entry / STATES == type ? (kb_handle_state)(entry % STATES) : KB_UNKNOWN_HANDLE;
}
