#include "base/map.h"

#include <stdlib.h>

#include "base/alloc.h"

struct kb_map_entry {
    uint64_t key, value;
};

static struct kb_map_entry *find(const kb_map *map, uint64_t key)
{
    size_t slot = (size_t)(((key ^ (key >> 32)) * 0x9E3779B97F4A7C15ULL) >> 32);
    for (;; slot++) {
        struct kb_map_entry *entry = &map->entries[slot & (map->capacity - 1)];
        if (entry->value == 0 || entry->key == key)
            return entry;
    }
}

uint64_t kb_map_get(const kb_map *map, uint64_t key)
{
    return map->capacity ? find(map, key)->value : 0;
}

static void grow(kb_map *map)
{
    kb_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->entries = kb_alloc(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *find(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void kb_map_put(kb_map *map, uint64_t key, uint64_t value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct kb_map_entry *entry = find(map, key);
    map->count += entry->value == 0;
    *entry = (struct kb_map_entry){key, value};
}

void kb_map_remove(kb_map *map, uint64_t key)
{
    if (!kb_map_get(map, key))
        return;
    size_t slot = (size_t)(find(map, key) - map->entries);
    map->entries[slot] = (struct kb_map_entry){0};
    map->count--;
    /* A search stops at a gap, so the entries after this one are placed again. */
    while (map->entries[slot = (slot + 1) & (map->capacity - 1)].value) {
        struct kb_map_entry moved = map->entries[slot];
        map->entries[slot] = (struct kb_map_entry){0};
        *find(map, moved.key) = moved;
    }
}

void kb_map_free(kb_map *map)
{
    free(map->entries);
    *map = (kb_map){0};
}
