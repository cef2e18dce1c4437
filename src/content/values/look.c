#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/state.h"

// A word from each list, and none twice.
void item_add_look(const Definition *item, Buffer *out) {
    enum { SEED_DIGITS = 15 };
    const Disguise *disguise = &as_item(item)->disguise;
    Digest digest = digest_of_text(item->key);
    digest.hex[SEED_DIGITS] = '\0';
    Random random = {strtoull(digest.hex, NULL, 16)};
    Buffer look = {0};
    EACH (list, disguise->looks) {
        const Words words = as_word_list(*list)->words;
        const size_t first = (size_t)random_between(&random, 0, (int64_t)words.count - 1);
        for (size_t i = 0; i < words.count; i++) {
            const char *word = words.at[(first + i) % words.count];
            if (!text_has_word(buffer_text(&look), word) && !text_has_word(disguise->noun, word)) {
                buffer_printf(&look, "%s ", word);
                break;
            }
        }
    }
    buffer_add(&look, disguise->noun);
    buffer_printf(out, "%s %s", text_takes_an(look.bytes) ? "an" : "a", look.bytes);
    buffer_free(&look);
}
