// Hash tables of pointers, by text or by number. A zeroed table is empty.
//
// A table owns neither keys nor values: a key must live as long as its entry. `entries` may be
// walked up to the count; it is in order of insertion until something is removed.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Table {
    struct TableEntry {
        const char *key;
        void *value;
    } * entries;
} Table;

// Returns the key's value, or NULL when there is no such key.
void *table_get(const Table *table, const char *key);
void table_put(Table *table, const char *key, void *value);
void table_remove(Table *table, const char *key);
size_t table_count(const Table *table);
void table_free(Table *table);

typedef struct IdTable {
    struct IdTableEntry {
        uint64_t key;
        void *value;
    } * entries;
} IdTable;

void *id_table_get(const IdTable *table, uint64_t key);
void id_table_put(IdTable *table, uint64_t key, void *value);
void id_table_remove(IdTable *table, uint64_t key);
size_t id_table_count(const IdTable *table);
void id_table_free(IdTable *table);
