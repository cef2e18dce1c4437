// Tiled's XML files, turned into the tree that their JSON twins have.
#include "base/text.h"
#include "reader.h"

#include <ctype.h>
#include <expat.h>
#include <math.h>
#include <string.h>

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

enum { DEPTH_LIMIT = 100 };

typedef struct Tree {
    XML_Parser parser;
    json_t *root;
    json_t **open; // an array: the object of each element that has not ended
    Buffer text;   // of the innermost element
    bool in_property;
} Tree;

static json_t *number_or_text(const char *text) {
    char *end = NULL;
    int64_t whole = 0;
    const double real = strtod(text, &end);
    if (text_to_integer(text, &whole)) {
        return json_integer(whole);
    }
    return *text && !*end && isfinite(real) ? json_real(real) : json_string(text);
}

static json_t *attribute_value(const char *name, const char *value) {
    if (text_has_word("visible infinite", name)) {
        return json_boolean(strcmp(value, "0") != 0);
    }
    if (text_has_word("name type class value source", name)) {
        return json_string(value);
    }
    return number_or_text(value);
}

static void append_to(json_t *parent, const char *list, json_t *element) {
    if (!json_is_array(json_object_get(parent, list))) {
        json_object_set_new(parent, list, json_array());
    }
    json_array_append(json_object_get(parent, list), element);
}

// Puts an element where the JSON format has it, and returns what its children belong to.
static json_t *attach(const char *name, json_t *element, json_t *parent) {
    static const char *const lists[][2] = {{"tileset", "tilesets"},
                                           {"object", "objects"},
                                           {"chunk", "chunks"},
                                           {"property", "properties"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (strcmp(name, lists[i][0]) == 0) {
            append_to(parent, lists[i][1], element);
            return element;
        }
    }
    if (text_has_word("data properties", name)) {
        json_object_update(parent, element);
        return parent;
    }
    if (text_has_word("layer objectgroup imagelayer group", name)) {
        json_object_set_new(element, "type",
                            json_string(strcmp(name, "layer") == 0 ? "tilelayer" : name));
        append_to(parent, "layers", element);
    } else if (strcmp(name, "tile") == 0 && json_object_get(element, "id")) {
        append_to(parent, "tiles", element);
    } else if (strcmp(name, "tile") == 0) {
        json_t *number = json_real(tiled_number(element, "gid"));
        append_to(parent, "data", number);
        json_decref(number);
    } else {
        json_object_set(parent, name, element);
    }
    return element;
}

static void start_element(void *data, const char *name, const char **attributes) {
    Tree *tree = data;
    json_t *element = json_object();
    for (; *attributes; attributes += 2) {
        json_object_set_new(element, attributes[0], attribute_value(attributes[0], attributes[1]));
    }
    json_t *holder = tree->root ? attach(name, element, arrlast(tree->open)) : element;
    arrput(tree->open, json_incref(holder));
    if (!tree->root) {
        tree->root = json_incref(element);
    }
    json_decref(element);
    tree->in_property = strcmp(name, "property") == 0;
    buffer_truncate(&tree->text, 0);
    if (arrlen(tree->open) > DEPTH_LIMIT) {
        XML_StopParser(tree->parser, false);
    }
}

// White space in a layer's data means nothing.
static void add_text(void *data, const char *text, int length) {
    Tree *tree = data;
    EACH_OF (byte, text, length) {
        if (tree->in_property || !isspace((unsigned char)*byte)) {
            buffer_add_byte(&tree->text, *byte);
        }
    }
}

// A value that has several lines is the element's text.
static void finish_property(json_t *property, const char *text) {
    const char *type = tiled_text(property, "type");
    const char *value = json_object_get(property, "value") ? tiled_text(property, "value") : text;
    if (text_equal(type, "bool")) {
        json_object_set_new(property, "value", json_boolean(text_equal(value, "true")));
    } else if (text_equal(type, "int") || text_equal(type, "float")) {
        json_object_set_new(property, "value", number_or_text(value));
    } else {
        json_object_set_new(property, "value", json_string(value));
    }
}

// Numbers with commas between them become a list; base64 has none, and stays a string.
static json_t *tile_data(char *text) {
    if (!strchr(text, ',') && text[strspn(text, "0123456789")]) {
        return json_string(text);
    }
    json_t *numbers = json_array();
    while (text) {
        json_array_append_new(numbers, number_or_text(strsep(&text, ",")));
    }
    return numbers;
}

static void end_element(void *data, const char *name) {
    Tree *tree = data;
    json_t *element = arrpop(tree->open);
    if (strcmp(name, "property") == 0) {
        finish_property(element, buffer_text(&tree->text));
    } else if (text_has_word("data chunk", name) && tree->text.length > 0) {
        json_object_set_new(element, "data", tile_data(tree->text.bytes));
    }
    tree->in_property = false;
    buffer_truncate(&tree->text, 0);
    json_decref(element);
}

json_t *tiled_parse_xml(const Buffer *contents, Error *error) {
    Tree tree = {.parser = XML_ParserCreate(NULL)};
    XML_SetUserData(tree.parser, &tree);
    XML_SetElementHandler(tree.parser, start_element, end_element);
    XML_SetCharacterDataHandler(tree.parser, add_text);
    if (XML_Parse(tree.parser, buffer_text(contents), (int)contents->length, true) !=
        XML_STATUS_OK) {
        const enum XML_Error code = XML_GetErrorCode(tree.parser);
        if (code == XML_ERROR_ABORTED) {
            error_set(error, "has elements nested past the limit of %d", DEPTH_LIMIT);
        } else {
            error_set(
                error, "is %s: line %lu: %s",
                code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ? "cut short"
                                                                                  : "not XML",
                (unsigned long)XML_GetCurrentLineNumber64(tree.parser), XML_ErrorString(code));
        }
        json_decref(tree.root);
        tree.root = NULL;
    }
    EACH_IN (element, tree.open) {
        json_decref(*element);
    }
    arrfree(tree.open);
    buffer_free(&tree.text);
    XML_ParserFree(tree.parser);
    return tree.root;
}
