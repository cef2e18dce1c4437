#include "commands/gmcp.h"

#include "base/styled.h"

#include <string.h>

json_t *json_verbatim(const char *styled) {
    if (!strchr(styled, STYLE_OPEN)) {
        return json_string(styled);
    }
    Buffer plain = {0};
    styled_add_plain(&plain, styled);
    json_t *text = json_string(buffer_text(&plain));
    buffer_free(&plain);
    return text;
}

json_t *json_plain(const char *styled) {
    return json_verbatim(translate(styled));
}

json_t *json_take_plain(Buffer *styled) {
    json_t *text = json_verbatim(buffer_text(styled));
    buffer_free(styled);
    return text;
}

json_t *json_buttons(const Button *buttons) {
    json_t *list = json_array();
    EACH_IN (button, buttons) {
        if (!button->is_verb) {
            json_array_append_new(list,
                                  json_pack("{so ss ss*}", "label", json_plain(button->label),
                                            "command", button->command, "group",
                                            *button->group ? translate(button->group) : NULL));
        }
    }
    return list;
}

json_t *json_time(Milliseconds time) {
    return json_integer((time + SECONDS(1) - 1) / SECONDS(1));
}
