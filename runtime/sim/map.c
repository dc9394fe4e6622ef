#include "sim/map.h"

#include <stdlib.h>

#include "base/base.h"

struct sim_map_entry {
    uint64_t key, value;
};

static struct sim_map_entry *find(const sim_map *map, uint64_t key)
{
    size_t slot = (size_t)(((key ^ (key >> 32)) * 0x9E3779B97F4A7C15ULL) >> 32);
    for (;; slot++) {
        struct sim_map_entry *entry = &map->entries[slot & (map->capacity - 1)];
        if (entry->value == 0 || entry->key == key)
            return entry;
    }
}

uint64_t sim_map_get(const sim_map *map, uint64_t key)
{
    return map->capacity ? find(map, key)->value : 0;
}

static void grow(sim_map *map)
{
    sim_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->entries = kb_alloc(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *find(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void sim_map_put(sim_map *map, uint64_t key, uint64_t value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct sim_map_entry *entry = find(map, key);
    map->count += entry->value == 0;
    *entry = (struct sim_map_entry){key, value};
}

void sim_map_free(sim_map *map)
{
    free(map->entries);
    *map = (sim_map){0};
}
