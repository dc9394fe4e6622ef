/* Allocates the objects behind an API's handles, and says what any pointer is without reading
 * through it. So a stale or invented handle gets a message instead of a crash. The latest retired
 * objects stay readable, and their addresses are not reused. The caller does any locking. */
#ifndef KB_BASE_HANDLE_TABLE_H
#define KB_BASE_HANDLE_TABLE_H

#include "base/map.h"

typedef enum { KB_UNKNOWN_HANDLE, KB_LIVE_HANDLE, KB_RETIRED_HANDLE } kb_handle_state;

typedef struct {
    size_t keep; /* how many retired objects stay; set it, and leave the rest zero */
    kb_map states;
    void **retired;
    size_t retired_count;
} kb_handle_table;

/* A zeroed, live object. `type` tells apart the kinds of object that share a table. */
void *kb_handle_table_add(kb_handle_table *table, unsigned type, size_t size)
    __attribute__((returns_nonnull));
void kb_handle_table_retire(kb_handle_table *table, void *object);

/* An object of another type is unknown. */
kb_handle_state kb_handle_table_find(const kb_handle_table *table, unsigned type,
                                     const void *object);

#endif
