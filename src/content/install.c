// Puts the features' kinds, fields and effects into the kernel's tables.
#include "features/feature.h"

#include <string.h>

const Feature **features_with[FEATURE_MEMBERS];

static void list_by_member(void) {
    EACH_LISTED (feature, features) {
        const void *members[FEATURE_MEMBERS];
        memcpy(members, *feature, sizeof members);
        for (size_t i = 0; i < FEATURE_MEMBERS; i++) {
            if (members[i]) {
                arrput(features_with[i], *feature);
            }
        }
    }
    for (size_t i = 0; i < FEATURE_MEMBERS; i++) {
        arrput(features_with[i], NULL);
    }
}

void features_install(void) {
    list_by_member();
    EACH_FEATURE (feature, name) {
        EACH_LISTED (kind, feature->kinds) {
            kind_install(*kind);
        }
        EACH_LISTED (extension, feature->extensions) {
            extension_install(*extension);
        }
        EACH_LISTED (flag, feature->flags) {
            flag_install(*flag);
        }
        EACH_LISTED (effect, feature->effects) {
            effect_install(*effect);
        }
    }
}
