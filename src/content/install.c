// Puts the features' kinds, fields and effects into the kernel's tables.
#include "features/feature.h"

void features_install(void) {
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
