#include "base/phrases.h"

Buffer *phrases_next(Phrases *phrases) {
    buffer_add(&phrases->earlier, phrases->count > 1 ? ", " : "");
    buffer_add(&phrases->earlier, buffer_text(&phrases->latest));
    buffer_truncate(&phrases->latest, 0);
    phrases->count++;
    return &phrases->latest;
}

bool phrases_finish(Phrases *phrases, Buffer *out) {
    if (phrases->count > 0) {
        buffer_printf(out, "%s%s%s", buffer_text(&phrases->earlier),
                      phrases->count > 1 ? " and " : "", buffer_text(&phrases->latest));
    }
    buffer_free(&phrases->earlier);
    buffer_free(&phrases->latest);
    return phrases->count > 0;
}
