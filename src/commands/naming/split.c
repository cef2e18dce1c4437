#include "commands/command.h"

#include <string.h>

enum { STATED_MERIT = 10, MOST_SPLITS = 16 };

int split_merit(const Call *call, const char *text, Operand operand) {
    Selector selector;
    if (!operand.scope || !selector_parse(text, &selector, &(Error){{0}})) {
        return 0;
    }
    Entity **found = target_candidates(call, operand.scope);
    const Fit fit = target_filter(call, &selector, found, operand.suits);
    const bool sensible = fit != FIT_NONE && (selector.count <= 1 || operand.scope & SCOPE_SEVERAL);
    bool suited = !operand.suits;
    for (size_t i = 0; !suited && i < arrlenu(found); i++) {
        suited = operand.suits(call, found[i]);
    }
    arrfree(found);
    return sensible ? SPLIT_SENSE + suited * SPLIT_SUITED + (int)fit : 0;
}

// Where the second part can be any words, the first takes as many as fit it well.
static int merit_before_words(int merit) {
    return merit == 0 ? 0 : merit % SPLIT_SUITED > FIT_SHOWN ? 2 * SPLIT_SENSE : SPLIT_SENSE;
}

// Returns the merit of a split, which is below 0 if the split must not be made.
static int weigh(const Call *call, const Parts *parts, const Syntax *syntax) {
    if (syntax->weigh) {
        return syntax->weigh(call, parts);
    }
    if (!syntax->second.scope) {
        return merit_before_words(split_merit(call, parts->first, syntax->first));
    }
    const int second = split_merit(call, parts->second, syntax->second);
    if (second == 0 && parts->split == SPLIT_GUESSED) {
        return syntax->alone.scope ? -1 : 0;
    }
    return second + split_merit(call, parts->first, syntax->first);
}

typedef struct Choice {
    Parts parts;
    int merit;
} Choice;

// Of splits that make equal sense, a later gives the first part more words. That is wanted unless
// the second part has been found.
static void offer(Choice *best, Parts parts, int merit, bool later_wins) {
    if (merit >= 0 && parts.split == SPLIT_STATED) {
        merit += STATED_MERIT;
    }
    if (merit > best->merit ||
        (merit == best->merit && merit >= 0 && (later_wins || merit <= STATED_MERIT))) {
        *best = (Choice){parts, merit};
    }
}

static void offer_reversed(Choice *best, const Call *call, Parts parts, const Syntax *syntax) {
    const Parts reversed = {parts.split, parts.second, parts.first};
    const int merit = weigh(call, &reversed, syntax) - 1;
    if (merit > best->merit && merit > SPLIT_SENSE) {
        *best = (Choice){reversed, merit};
    }
}

static bool begins_with_number(const char *text) {
    Selector selector;
    return selector_parse(text, &selector, &(Error){{0}}) && selector.count > 0;
}

Parts split_argument(const Call *call, const char *text, const Syntax *syntax) {
    const bool free_second = !syntax->second.scope && !syntax->weigh;
    const Parts whole = {SPLIT_NONE, text, ""};
    Choice best = {whole, -1};
    const char *rest = text;
    call_next_name(call, &rest);
    for (int count = 0; *rest && count < MOST_SPLITS; count++) {
        const char *first = text_trim(call_copy_range(call, text, rest));
        const Parts guessed = {SPLIT_GUESSED, first, rest};
        const bool joins = word_among(syntax->prepositions, call_next_name(call, &rest));
        if (*rest && joins) {
            const Parts stated = {SPLIT_STATED, first, rest};
            offer(&best, stated, weigh(call, &stated, syntax), free_second);
        }
        const char *last = language_now && strrchr(first, ' ') ? strrchr(first, ' ') + 1 : first;
        if (fit_ignores(last) || (!*rest && joins)) {
            continue; // "give the bow" is not for Theo, nor "give bread to" for Toby
        }
        offer(&best, guessed, weigh(call, &guessed, syntax), free_second);
        if (syntax->reversible && !begins_with_number(text)) {
            offer_reversed(&best, call, guessed, syntax);
        }
    }
    if (syntax->alone.scope && best.merit >= 0) {
        const int merit = split_merit(call, text, syntax->alone);
        return (free_second ? merit_before_words(merit) : 2 * merit) >= best.merit ? whole
                                                                                   : best.parts;
    }
    return best.parts;
}
