#include "targets.h"

#include "base/file.h"
#include "base/formula/node.h"
#include "base/sentence.h"
#include "base/styled.h"
#include "base/text.h"
#include "content/files/export.h"
#include "features/dungeons/tiled/drawing.h"
#include "features/dungeons/tiled/tiled.h"
#include "import/diku/model.h"
#include "net/http.h"
#include "net/proxy.h"
#include "net/render.h"
#include "server/replay/replay.h"

#include <arpa/telnet.h>
#include <event2/http_struct.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#define STUBS "tests/fuzz/data"

// A game is slow to start, so one serves this many inputs.
enum { INPUTS_PER_STAGE = 100, LINES_PER_INPUT = 30 };

static Replay replay;
static int inputs_staged;
static Content *stubs;

static void telnet(const char *input, size_t size, const char *folder) {
    (void)folder;
    Client client = {0};
    Client resumed = {0};
    client_start_telnet(&client);
    const size_t packet = size % 7 + 1;
    for (size_t at = 0; at < size; at += packet) {
        client_receive(&client, input + at, MIN(packet, size - at));
    }
    json_t *state = client_describe(&client, true);
    client_resume(&resumed, state, false);
    Buffer line = {0};
    for (LineKind kind = LINE_NONE; (kind = lines_take(&client.lines, &line));) {
        for (const char *rest = buffer_text(&line); kind == LINE_TEXT && *rest;) {
            require(!text_is_control(text_next(&rest)), "a control character has got in");
        }
        require(kind != LINE_TEXT || text_is_valid(buffer_text(&line)), "a line is not UTF-8");
        buffer_truncate(&line, 0);
    }
    buffer_free(&line);
    json_decref(state);
    client_free(&client);
    client_free(&resumed);
}

static void formulas(const char *input, size_t size, const char *folder) {
    (void)size, (void)folder;
    static const FormulaName names[] = {{.name = "level"}, {.name = "E"}, {.name = "str"}};
    static const double values[] = {7, 0, -1e15};
    Arena arena = {0};
    Buffer shown = {0};
    const Formula *formula = formula_compile(&arena, input, names, COUNT_OF(names), &(Error){{0}});
    if (formula) {
        require(fabs(formula_exact(formula, values, &(Random){1})) <= FORMULA_MAXIMUM,
                "a result is out of range");
        formula_show(formula, values, &shown);
    }
    buffer_free(&shown);
    arena_free(&arena);
}

static void add_printable_lines(const char *input, Buffer *out) {
    while (*input) {
        const int32_t character = text_next(&input);
        if (character == '\n' || !text_is_control(character)) {
            text_add_character(out, character);
        }
    }
}

static void markup(const char *input, size_t size, const char *folder) {
    (void)folder;
    Buffer printable = {0};
    Buffer styled = {0};
    Buffer out = {0};
    add_printable_lines(input, &printable);
    styled_add_markup(&styled, buffer_text(&printable));
    const Display display = {size % 5 ? 20 + size % 9 : 0, (Palette)(size % 4), (Charset)(size % 3),
                             .spoken = size % 7 == 0};
    render(buffer_text(&styled), display, &out);
    require(!strpbrk(buffer_text(&out), display.palette ? "\001\002" : "\001\002\033"),
            "a style has got out");
    buffer_free(&printable);
    buffer_free(&styled);
    buffer_free(&out);
}

// The lines are a sentence, its translation, and that of the name which is its first argument.
static void translation(const char *input, size_t size, const char *folder) {
    (void)folder;
    Buffer lines = {0};
    Buffer styled = {0};
    Buffer out = {0};
    add_printable_lines(input, &lines);
    buffer_add(&lines, "\n\n");
    char *rest = lines.bytes;
    const char *original = strsep(&rest, "\n");
    const char *written = strsep(&rest, "\n");
    const char *name = "a sword";
    Language *language = memory_allocate(sizeof *language);
    *language = (Language){"xx", .has_texts = true};
    Catalogue *catalogue = &language->catalogues[CATALOGUE_FILES];
    if (template_agrees(original, written, &out)) {
        styled_add_markup(&styled, original);
        catalogue_put(catalogue, "", buffer_text(&styled), written);
        catalogue_put(catalogue, size % 5 ? "" : GROUP_COMMAND, name, strsep(&rest, "\n"));
        Language *former = language_use(language);
        sentence_add(&out, original, name, size % 4, arg_capital(name), -1);
        languages_compose_name("a keen sword", &(NameParts){name, .indefinite = true});
        word_means(written, name);
        language_use(former);
    }
    language_free(language);
    buffer_free(&lines);
    buffer_free(&styled);
    buffer_free(&out);
}

// Good until the next call.
static const char *write_scratch(const char *folder, const char *name, const char *bytes,
                                 size_t size) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "we");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            path);
    return path;
}

// Loads an area's file and, if it is sound, appends its export. False if it is not.
static bool load_and_export(const char *path, Buffer *exported, Error *error) {
    Content *content = game_content_new();
    Findings findings = {0};
    const bool sound = content_merge(content, &(Sources){STUBS, .files = {&path, 1}}, &findings) ||
                       error_set(error, "%s: %s", findings.kept[0].field, findings.kept[0].cause);
    EACH_IN (area, sound ? content_all(content, KIND_AREA) : NULL) {
        export_compose(content, *area, NULL, exported);
    }
    findings_free(&findings);
    content_free(content);
    return sound;
}

static void areas(const char *input, size_t size, const char *folder) {
    Buffer first = {0};
    Buffer second = {0};
    Error error;
    if (load_and_export(write_scratch(folder, "a.json", input, size), &first, &error) &&
        first.length > 0) {
        require(load_and_export(write_scratch(folder, "a.json", first.bytes, first.length), &second,
                                &error),
                "an export does not load: %s", error.text);
        require(strcmp(first.bytes, buffer_text(&second)) == 0, "a second export differs");
    }
    buffer_free(&first);
    buffer_free(&second);
}

static const Content *stub_content(void) {
    if (!stubs) {
        Findings findings = {0};
        stubs = game_content_new();
        require(content_merge(stubs, &(Sources){.data = STUBS}, &findings), "the stubs are wrong");
        findings_free(&findings);
    }
    return stubs;
}

static bool is_look(const Content *content, const char *word) {
    (void)content;
    return strcmp(word, "look") == 0;
}

static void import_all(const char *path, bool with_players) {
    DikuWorld *diku = diku_new(NULL);
    Error error;
    diku_add(diku, path, &error);
    for (size_t file = 0; file < diku_file_count(diku); file++) {
        diku_read(diku, file, &error);
    }
    const DikuTarget target = {stub_content(), with_players, "data/families", is_look};
    const size_t count = diku_link(diku, &target, &error);
    if (count > 0 && with_players) {
        json_decref(diku_read_players(diku, &error));
    }
    for (size_t area = 0; area < count; area++) {
        Buffer contents = {0};
        Buffer summary = {0};
        diku_compose(diku, area, &contents, &summary);
        json_t *tree = json_loads(buffer_text(&contents), JSON_REJECT_DUPLICATES, NULL);
        require(tree, "what was imported is not JSON");
        json_decref(tree);
        buffer_free(&contents);
        buffer_free(&summary);
    }
    json_decref(diku_report(diku));
    diku_free(diku);
}

// Writes the parts of the input, which form feeds divide, to these files of the folder.
static void write_parts(const char *input, size_t size, const char *folder,
                        const char *const *names, size_t count) {
    const char *end = input + size;
    EACH_OF (name, names, count) {
        const char *feed = memchr(input, '\f', (size_t)(end - input));
        const char *base = strrchr(*name, '/') + 1;
        Buffer path = {0};
        buffer_printf(&path, "%s/%.*s", folder, (int)(base - *name), *name);
        file_make_folder(path.bytes, ACCESSPERMS, &(Error){{0}});
        write_scratch(path.bytes, base, input, (size_t)((feed ? feed : end) - input));
        buffer_free(&path);
        input = feed ? feed + 1 : end;
    }
}

// A game of Merc, ROM or SMAUG.
static void rom(const char *input, size_t size, const char *folder) {
    static const char *const names[] = {"rom/area/a.are", "rom/player/Ana", "rom/area/notes.not"};
    char path[PATH_MAX];
    write_parts(input, size, folder, names, COUNT_OF(names));
    snprintf(path, sizeof path, "%s/rom", folder);
    import_all(path, size % 2);
}

static void circle(const char *input, size_t size, const char *folder) {
    static const char *const names[] = {
        "lib/world/zon/50.zon", "lib/world/wld/50.wld",     "lib/world/mob/50.mob",
        "lib/world/obj/50.obj", "lib/world/shp/50.shp",     "lib/world/trg/50.trg",
        "lib/world/qst/50.qst", "lib/plrfiles/A-E/ana.plr", "lib/plrobjs/A-E/ana.objs",
        "lib/plrfiles/index",   "lib/etc/plrmail",          "lib/etc/board.mort",
        "lib/etc/hcontrol"};
    char path[PATH_MAX];
    write_parts(input, size, folder, names, COUNT_OF(names));
    snprintf(path, sizeof path, "%s/lib", folder);
    import_all(path, size % 2);
}

static void tiled(const char *input, size_t size, const char *folder) {
    Findings findings = {0};
    const char *path = write_scratch(folder, "a.tmj", input, size);
    json_t *map = tiled_read(&(TiledRequest){path, "floor", NULL, stub_content(), &findings, NULL});
    Buffer area = {0};
    if (map) {
        tiled_to_area(stubs, map, &(Title){"a", "A"}, 1, &area);
    }
    require(map || findings.counts[SEVERITY_ERROR] > 0, "a map was refused without a cause");
    buffer_free(&area);
    json_decref(map);
    findings_free(&findings);
}

static void close_stage(void) {
    Error error;
    if (inputs_staged > 0) {
        require(replay_verify(&replay, &error), "%s", error.text);
        replay_free(&replay);
    }
    inputs_staged = 0;
}

static void pass_time(Milliseconds time) {
    Error error;
    require(replay_wait(&replay, time, &error), "%s", error.text);
    require_whole(replay.game.world);
    replay_forget(&replay);
}

// NULL if they cannot get in, as after a ban.
static Player *seat(const char *name, Role role) {
    Name parsed;
    Error error;
    name_parse(name, &parsed, &error);
    Player *player = replay_player(&replay, &parsed);
    if (!player->link && replay_join(&replay, player, &error)) {
        replay_set_role(&replay, player, role, &error);
    }
    return player->link ? player : NULL;
}

static void type(Player *player, const char *line) {
    Error error;
    if (player && player->link) {
        require(replay_type(&replay, player, line, &error), "%s", error.text);
    }
}

static void open_stage(void) {
    static const char *const worlds[] = {"town", "arena", "works", "roost", "deep", "fair", "yard"};
    static size_t opened;
    if (inputs_staged == INPUTS_PER_STAGE) {
        close_stage();
    }
    if (inputs_staged++ > 0) {
        return;
    }
    const char *world = worlds[opened++ % COUNT_OF(worlds)];
    replay =
        (Replay){json_pack("{so}", "areas", json_sprintf("tests/worlds/%s", world)), .seed = 1};
    Player *owner = seat("Oz", ROLE_OWNER);
    seat("Ana", ROLE_PLAYER);
    Buffer line = {0};
    EACH_IN (item, content_all(replay.game.content, KIND_ITEM)) {
        buffer_truncate(&line, 0);
        buffer_printf(&line, "load item %s", (*item)->key);
        type(owner, (*item)->area ? line.bytes : "");
    }
    buffer_free(&line);
    type(owner, "set ana str 900");
    type(owner, "give all ana");
    type(owner, "grant ana 5 gold");
}

// A line that begins with a tab is the other's.
static void type_lines(const char *input, const char *name, Role role) {
    char *lines = memory_copy_text(input);
    char *rest = lines;
    open_stage();
    for (int count = 0; rest && count < LINES_PER_INPUT; count++) {
        const char *line = strsep(&rest, "\r\n");
        type(*line == '\t' ? seat("Bo", ROLE_PLAYER) : seat(name, role), line);
        pass_time(*line ? 0 : SECONDS(5));
    }
    free(lines);
}

static void player(const char *input, size_t size, const char *folder) {
    (void)size, (void)folder;
    type_lines(input, "Ana", ROLE_PLAYER);
}

static void builder(const char *input, size_t size, const char *folder) {
    (void)size, (void)folder;
    type_lines(input, "Cy", ROLE_ADMIN);
}

// Lua, which is run at once and again after it has waited.
static void program(const char *input, size_t size, const char *folder) {
    (void)size, (void)folder;
    Buffer lines = {0};
    buffer_printf(&lines, "eval %.*s", (int)strcspn(input, "\n"), input);
    type_lines(lines.bytes, "Cy", ROLE_ADMIN);
    pass_time(SECONDS(40));
    type_lines("programs stop all", "Cy", ROLE_ADMIN);
    buffer_free(&lines);
}

// Each line is a message, from a player or, for half of all inputs, from the login prompt.
static void subnegotiate(int option, const char *input, size_t size) {
    char *lines = memory_copy_text(input);
    Buffer bytes = {0};
    Error error;
    open_stage();
    Player *sender = size % 2 ? seat("Ana", ROLE_PLAYER) : replay_player(&replay, &(Name){"Zed"});
    if (sender && !sender->link) {
        replay_connect(&replay, sender, &error);
    }
    for (char *rest = lines; rest && sender && sender->link;) {
        if (!sender->client.speaks_telnet) {
            client_start_telnet(&sender->client);
        }
        buffer_truncate(&bytes, 0);
        buffer_printf(&bytes, "%c%c%c%c%c%c%s%c%c", IAC, DO, option, IAC, SB, option,
                      strsep(&rest, "\n"), IAC, SE);
        client_receive(&sender->client, bytes.bytes, bytes.length);
        for (int turn = 0; turn < 3 && sender->link && client_has_line(&sender->client); turn++) {
            link_take_turn(sender->link);
            pass_time(0);
        }
    }
    buffer_free(&bytes);
    free(lines);
}

static void gmcp(const char *input, size_t size, const char *folder) {
    (void)folder;
    subnegotiate(201, input, size);
}

static void msdp(const char *input, size_t size, const char *folder) {
    (void)folder;
    subnegotiate(69, input, size);
}

// The header comes a few bytes at a time.
static void proxy(const char *input, size_t size, const char *folder) {
    (void)folder;
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0, "no sockets");
    ProxyHeader header = {0};
    Peer peer = {0};
    ProxyResult result = PROXY_UNFINISHED;
    size_t sent = 0;
    while (sent < size && result == PROXY_UNFINISHED) {
        const size_t packet = MIN(size % 37 + 1, size - sent);
        require(write(ends[1], input + sent, packet) == (ssize_t)packet, "cannot write");
        sent += packet;
        result = proxy_read(&header, ends[0], &peer);
    }
    char rest[64];
    const ssize_t left = read(ends[0], rest, sizeof rest);
    require(header.length + (size_t)MAX(left, 0) == sent, "what follows a header is lost");
    require(result == PROXY_DONE || !*peer.address, "a bad header has named someone");
    require(!*peer.address || peer_at(peer.address, &(Peer){0}), "what is named is no address");
    close(ends[0]);
    close(ends[1]);
}

// The input is a Range header. A request with no connection is freed by its reply, so all that is
// promised is that nothing outside the file is read.
static void range(const char *input, size_t size, const char *folder) {
    (void)folder;
    struct evhttp_request *request = evhttp_request_new(NULL, NULL);
    Buffer file = {memory_allocate(size % 50 + 1), .length = size % 50 + 1};
    request->type = EVHTTP_REQ_GET;
    evhttp_add_header(evhttp_request_get_input_headers(request), "Range", input);
    http_reply_file(request, "audio/wav", &file);
    free(file.bytes);
}

static const char *after(const char *text, const char *start) {
    require(strncmp(text, start, strlen(start)) == 0, "text has become markup: %s", text);
    return text + strlen(start);
}

// The input is a link's commands and, after a line's end, markup for what it shows.
static void links(const char *input, size_t size, const char *folder) {
    (void)folder;
    Buffer commands = {0};
    Buffer shown = {0};
    Buffer styled = {0};
    Buffer out = {0};
    add_printable_lines(input, &commands);
    const size_t length = strcspn(buffer_text(&commands), "\n");
    styled_add_markup(&shown, buffer_text(&commands) + length);
    buffer_truncate(&commands, length);
    buffer_printf(&styled, IN_LINK "%s" LINK_END "%s" STYLE_END, buffer_text(&commands),
                  buffer_text(&shown));
    render(styled.bytes,
           (Display){size % 5 ? 20 + size % 9 : 0, (Palette)(size % 4), (Charset)(size % 3),
                     .spoken = size % 7 == 0, .links = true},
           &out);
    require(!strpbrk(buffer_text(&out), "\001\002\004"), "a style has got out");
    for (const char *rest = buffer_text(&out); (rest = strstr(rest, "\033[1z"));) {
        rest = after(rest, "\033[1z<send href=\"");
        rest = after(rest + strcspn(rest, "<>\"\r\n\033"), "\">");
        rest = after(rest + strcspn(rest, "<>\r\n\033"), "</send>\033[7z");
    }
    EACH_OF (each, ((Buffer *[]){&commands, &shown, &styled, &out}), 4) {
        buffer_free(*each);
    }
}

const Target *target_named(const char *name) {
    static const Target targets[] = {
        {"telnet", telnet, false},     {"gmcp", gmcp, false},
        {"player", player, false},     {"builder", builder, false},
        {"markup", markup, false},     {"areas", areas, true},
        {"formulas", formulas, false}, {"rom", rom, false},
        {"circle", circle, false},     {"tiled", tiled, true},
        {"program", program, false},   {"msdp", msdp, false},
        {"proxy", proxy, false},       {"links", links, false},
        {"range", range, false},       {"translation", translation, false},
    };
    EACH_OF (target, targets, COUNT_OF(targets)) {
        if (strcmp(target->name, name) == 0) {
            return target;
        }
    }
    return NULL;
}

void targets_finish(void) {
    close_stage();
    if (stubs) {
        content_free(stubs);
    }
    stubs = NULL;
}
