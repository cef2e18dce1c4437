#include "world/report.h"

void report_file(World *world, const Report *report) {
    Arena *texts = &world->pass_texts;
    const Report copy = {
        arena_copy_text(texts, report->kind), arena_copy_text(texts, report->author),
        arena_copy_text(texts, report->room), arena_copy_text(texts, report->text), report->at};
    arrput(world->reports, copy);
}
