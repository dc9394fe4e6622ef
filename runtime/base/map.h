/* A hash map between 64-bit numbers. Start from {0}. */
#ifndef KB_BASE_MAP_H
#define KB_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct kb_map_entry *entries;
    size_t count, capacity;
} kb_map;

/* 0 if the key is absent. */
uint64_t kb_map_get(const kb_map *map, uint64_t key);

/* `value` must not be 0. */
void kb_map_put(kb_map *map, uint64_t key, uint64_t value);
void kb_map_remove(kb_map *map, uint64_t key);
void kb_map_free(kb_map *map);

#endif
