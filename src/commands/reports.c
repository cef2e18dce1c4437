#include "commands/reports.h"

enum { REPORTS_SHOWN = 100 };

bool reports_peruse(const Call *call, const Perusal *perusal) {
    const Archive *archive = &call->world->archive;
    Error error;
    return archive->read_reports(archive->context, perusal, &error) ||
           notify(call->actor, "They can't be read: %s", error.text);
}

void reports_show(const Call *call, Perusal perusal, const char *if_none) {
    Buffer screen = {0};
    perusal.most = REPORTS_SHOWN;
    perusal.context = &screen;
    if (reports_peruse(call, &perusal) && screen.length == 0) {
        buffer_add(&screen, if_none);
    }
    notify_screen(call->actor, &screen);
}
