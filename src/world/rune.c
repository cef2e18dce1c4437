#include "world/rune.h"

#include "base/styled.h"
#include "base/text.h"
#include "internal.h"
#include "world/holding.h"
#include "world/item.h"

#include <string.h>

static int by_socket(const void *one, const void *other) {
    const char *a = (*(Entity *const *)one)->item.slot;
    const char *b = (*(Entity *const *)other)->item.slot;
    return strverscmp(a ? a : "", b ? b : "");
}

Entity **runes_of(const Entity *host) {
    Entity **runes = holding_list(host, COLLECTION_SOCKETS);
    ARRAY_SORT(runes, by_socket);
    return runes;
}

static int64_t evaluate(const Variables *variables, const Formula *formula) {
    return variables_evaluate(variables, formula, NULL, -STAT_LIMIT, STAT_LIMIT);
}

static bool has_other(const Entity *const *runes, const Entity *rune, const Definition *wanted) {
    EACH_IN (other, runes) {
        if (*other != rune && definition_is((*other)->definition, wanted)) {
            return true;
        }
    }
    return false;
}

void rune_add_bonuses(const Entity *host, const Entity *extra, int64_t stats[STAT_COUNT]) {
    const bool attack = as_item(host->definition)->augments == AUGMENTS_ATTACK;
    int64_t *physical = &stats[attack ? STAT_PHYSICAL_ATTACK : STAT_PHYSICAL_DEFENCE];
    int64_t *magical = &stats[attack ? STAT_MAGICAL_ATTACK : STAT_MAGICAL_DEFENCE];
    Variables variables = {{0}};
    item_variables(host, &variables);
    bonuses_add(&as_item(host->definition)->bonuses, &variables, stats);

    const Entity **runes = NULL;
    EACH_HELD (rune, holding_items(host, COLLECTION_SOCKETS)) {
        arrput(runes, rune);
    }
    if (extra) {
        arrput(runes, extra);
    }
    EACH_IN (each, runes) {
        const Rune *rune = &as_item((*each)->definition)->rune;
        item_variables(*each, &variables);
        bonuses_add(&as_item((*each)->definition)->bonuses, &variables, stats);
        *physical += evaluate(&variables, rune->physical);
        *magical += evaluate(&variables, rune->magical);
        EACH (pair, rune->pairs) {
            const bool paired = has_other(runes, *each, pair->with);
            *physical += paired ? pair->physical : 0;
            *magical += paired ? pair->magical : 0;
        }
    }
    arrfree(runes);
}

// `words` has a space before and after each word. Adds the affix, unless it is there or empty.
static bool is_fresh(Buffer *words, const char *affix) {
    Buffer wanted = {0};
    buffer_add_byte(&wanted, ' ');
    styled_add_plain(&wanted, affix);
    buffer_add_byte(&wanted, ' ');
    const bool fresh = *affix && !strcasestr(buffer_text(words), wanted.bytes);
    if (fresh) {
        buffer_add(words, wanted.bytes);
    }
    buffer_free(&wanted);
    return fresh;
}

// Appends the name with `prefixes` after its article, which is made to suit them.
static void add_prefixed(const char *name, const char *prefixes, Buffer *out) {
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    const char *start = name;
    while (styled_is_mark(*start)) {
        styled_step(&start);
    }
    buffer_append(out, name, (size_t)(start - name));
    for (size_t i = 0; *prefixes && i < COUNT_OF(articles); i++) {
        if (text_starts_with(start, articles[i])) {
            const bool indefinite = i < 2;
            buffer_add(out, articles[indefinite ? text_takes_an(prefixes) : i]);
            start += strlen(articles[i]);
            break;
        }
    }
    buffer_printf(out, "%s%s", prefixes, start);
}

const char *rune_compose_name(const Entity *host) {
    const char *base = as_thing(host->definition)->name;
    Entity **runes = runes_of(host);
    Buffer words = {0};
    Buffer prefixes = {0};
    const char **suffixes = NULL;
    is_fresh(&words, base);
    EACH_IN (each, runes) {
        const Rune *rune = &as_item((*each)->definition)->rune;
        if (is_fresh(&words, rune->prefix)) {
            buffer_printf(&prefixes, "%s ", rune->prefix);
        }
        if (is_fresh(&words, rune->suffix)) {
            arrput(suffixes, rune->suffix);
        }
    }
    Buffer *name = host->item.name;
    buffer_truncate(name, 0);
    add_prefixed(base, buffer_text(&prefixes), name);
    for (size_t i = 0; i < arrlenu(suffixes); i++) {
        buffer_add(name, i == 0 ? " of " : "");
        text_add_separator(name, i, arrlenu(suffixes), "and");
        buffer_add(name, suffixes[i]);
    }
    if (host->item.remains) {
        buffer_printf(name, " of %s", host->item.remains);
    }
    arrfree(runes);
    arrfree(suffixes);
    buffer_free(&words);
    buffer_free(&prefixes);
    return buffer_text(name);
}
