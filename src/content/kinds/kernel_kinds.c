// The kernel's own kinds of definition.
#include "content/kinds/shapes.h"

KindInfo area_kind = {"area", "areas", .shape = &area_shape};
KindInfo currency_kind = {"currency", "currencies", .shape = &currency_shape, .for_admins = true};
KindInfo room_type_kind = {"room_type", "room_types", .shape = &room_shape,
                           .types = KIND_ROOM_TYPE};
KindInfo item_type_kind = {"item_type", "item_types", .shape = &item_shape,
                           .types = KIND_ITEM_TYPE};
KindInfo mobile_type_kind = {"mobile_type", "mobile_types", .shape = &mobile_shape,
                             .types = KIND_MOBILE_TYPE};
KindInfo room_kind = {"room",
                      "rooms",
                      .is_source = true,
                      .shape = &room_shape,
                      .types = KIND_ROOM_TYPE,
                      .needs_area = true,
                      .finish = room_finish};
KindInfo item_kind = {"item", "items", .shape = &item_shape, .types = KIND_ITEM_TYPE,
                      .finish = item_finish};
KindInfo mobile_kind = {"mobile", "mobiles", .shape = &mobile_shape, .types = KIND_MOBILE_TYPE,
                        .finish = thing_finish};
KindInfo skill_kind = {"skill", "skills", .shape = &skill_shape, .is_source = true};
KindInfo liquid_kind = {"liquid", "liquids", .shape = &liquid_shape};
KindInfo pool_kind = {"pool", "pools", .shape = &pool_shape};
KindInfo help_kind = {"help", "help", .shape = &help_shape};
KindInfo race_kind = {"race", "races", .shape = &race_or_class_shape, .for_admins = true};
KindInfo class_kind = {"class", "classes", .shape = &race_or_class_shape, .for_admins = true};
KindInfo element_kind = {"element", "elements", .shape = &element_shape};
KindInfo word_list_kind = {"word_list", "word_lists", .shape = &word_list_shape};
KindInfo state_kind = {"state", "states", .shape = &state_shape, .is_source = true};
KindInfo social_kind = {"social", "socials", .shape = &social_shape};
KindInfo rules_kind = {"rules", "rules", .shape = &rules_shape, .for_admins = true};
