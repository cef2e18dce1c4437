// What a message costs among readers of several languages.
#include "unit.h"
#include "world/message.h"

static int renderings;

static void count_rendering(const Argument *argument, Buffer *out) {
    (void)argument;
    renderings++;
    buffer_add(out, "dong");
}

START_TEST(a_room_of_mixed_readers_renders_once_for_each_language) {
    static const char *const names[] = {"Ana", "Bo", "Cy", "Di", "Ed", "Flo"};
    Replay replay = stock_replay();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        play(&replay, names[i], i % 2 ? "language es" : "look");
    }
    const Argument counted = {.add = count_rendering};
    message_to_room(character_named(&replay, "Ana")->holder,
                    &(Message){"The bell goes $1.", .arguments = ARGUMENTS(counted)});
    ck_assert_int_eq(renderings, 2);

    replay_free(&replay);
}
END_TEST

void languages_tests(TCase *tests) {
    tcase_add_test(tests, a_room_of_mixed_readers_renders_once_for_each_language);
}
