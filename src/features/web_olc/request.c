// What the handlers of requests share: reading a request's members, and building its reply.
#include "request.h"

#include "commands/table.h"
#include "world/beings/permit.h"

const char *request_text(const PageRequest *request, const char *name) {
    const char *text = json_string_value(json_object_get(request->data, name));
    return text ? text : "";
}

const char *request_line(const PageRequest *request, const char *name) {
    Buffer line = {0};
    text_add_printable(&line, request_text(request, name));
    return text_trim(call_keep(&request->call, &line));
}

bool request_may(const PageRequest *request, const char *command) {
    const Entity *actor = request->call.actor;
    return command_named_for(command, actor) && permit_allows(actor, command, ROLE_PLAYER);
}

void request_reply(const PageRequest *request, const char *name, json_t *value) {
    json_object_set_new(request->reply, name, value);
}

json_t *json_definition(const Definition *definition) {
    return json_pack("{ss ss so}", "kind", definition->kind->name, "key", definition->key, "name",
                     json_plain(definition_exists(definition) ? editor_name_of(definition) : ""));
}

json_t *json_findings(const Findings *findings) {
    json_t *list = json_array();
    EACH_IN (finding, findings->kept) {
        json_array_append_new(list,
                              json_pack("{ss ss ss so}", "severity",
                                        finding->severity == SEVERITY_ERROR ? "error" : "warning",
                                        "definition", finding->definition, "field", finding->field,
                                        "cause", json_plain(finding->cause)));
    }
    return list;
}
