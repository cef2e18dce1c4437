#include "commands/gmcp.h"

#include "base/styled.h"

json_t *json_plain(const char *styled) {
    Buffer plain = {0};
    styled_add_plain(&plain, styled);
    json_t *text = json_string(buffer_text(&plain));
    buffer_free(&plain);
    return text;
}

json_t *json_take_plain(Buffer *styled) {
    json_t *text = json_plain(buffer_text(styled));
    buffer_free(styled);
    return text;
}
