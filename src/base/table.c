// stb_ds's lookups assign to the table and allocate for an empty one, so they are kept in here.
#include "base/table.h"

#define typeof __typeof__ // stb_ds uses the GNU spelling
#include <stb_ds.h>

void *table_get(const Table *table, const char *key) {
    struct TableEntry *entries = table->entries;
    return entries ? shget(entries, key) : NULL;
}

void table_put(Table *table, const char *key, void *value) {
    shput(table->entries, key, value);
}

void table_remove(Table *table, const char *key) {
    if (table->entries) {
        (void)shdel(table->entries, key);
    }
}

size_t table_count(const Table *table) {
    return shlenu(table->entries);
}

void table_free(Table *table) {
    shfree(table->entries);
}

void *id_table_get(const IdTable *table, uint64_t key) {
    struct IdTableEntry *entries = table->entries;
    return entries ? hmget(entries, key) : NULL;
}

void id_table_put(IdTable *table, uint64_t key, void *value) {
    hmput(table->entries, key, value);
}

void id_table_remove(IdTable *table, uint64_t key) {
    if (table->entries) {
        (void)hmdel(table->entries, key);
    }
}

size_t id_table_count(const IdTable *table) {
    return hmlenu(table->entries);
}

void id_table_free(IdTable *table) {
    hmfree(table->entries);
}
