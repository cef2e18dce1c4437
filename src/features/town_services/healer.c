// Buying treatments.
#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "rules/effects/effect.h"
#include "rules/items/transfer.h"
#include "rules/rooms/service.h"
#include "town_services.h"
#include "world/beings/being.h"
#include "world/perception.h"

typedef struct Treatment {
    const char *key;
    Effects effects;
    const char *description;
    const Money *price;
    int32_t effectiveness;
    int32_t most_level;
} Treatment;

typedef LIST(Treatment) Treatments;

static const Field treatment_fields[] = {
    {MEMBER(Treatment, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What happens to the patient, as if by their own doing."},
    {MEMBER(Treatment, description), VALUE_LINE,
     .help = "What the list says of it; without this, what its effects do."},
    {MEMBER(Treatment, price), VALUE_MONEY, .help = "What it costs; without this, nothing."},
    {MEMBER(Treatment, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT, .initial = 30,
     .help = "The `E` of its effects."},
    {MEMBER(Treatment, most_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = STAT_LIMIT, .help = "Nobody above this level is given it."},
};

static const Shape treatment_shape = {SHAPE("treatment", Treatment, treatment_fields),
                                      .shorthand = true};

static const Field treatments_fields[] = {
    {"treatments", 0, VALUE_RECORD, FIELD_MAP, .shape = &treatment_shape, .reads = READS_CONTEST,
     .rules = FIELD_TYPED,
     .help = "What it offers as a [healer](services.md#healers), by the word after `heal`."},
};

Extension treatments_extensions[3] = {
    {EXTENSION(room_shape, Treatments, treatments_fields), .before = "hours"},
    {EXTENSION(item_shape, Treatments, treatments_fields), .before = "hours"},
    {EXTENSION(mobile_shape, Treatments, treatments_fields), .before = "hours"},
};

static Treatments treatments_of(const Definition *provider) {
    return *(const Treatments *)extension_of(provider, treatments_extensions,
                                             COUNT_OF(treatments_extensions));
}

static bool heals(const Definition *provider, const Entity *customer) {
    (void)customer;
    return treatments_of(provider).count > 0;
}

static void list_treatments(const Call *call, const Entity *healer) {
    const Treatments treatments = treatments_of(healer->definition);
    Buffer screen = {0};
    EACH (treatment, treatments) {
        const EffectContext context =
            effect_context(call->world, call->actor, call->actor, treatment->effectiveness);
        const Money price = money_spendable(treatment->price);
        Buffer what = {0};
        if (*treatment->description) {
            buffer_add(&what, translate(treatment->description));
        } else {
            effects_describe(&treatment->effects, &context.variables, &what);
        }
        if (treatment->most_level < STAT_LIMIT) {
            sentence_wrap(&what, "$1, up to level $2", treatment->most_level);
        }
        sentence_add(&screen, "{bold}$1{/}, for $2: $3\n", treatment->key, arg_money(&price),
                     arg_taken(&what));
    }
    sentence_add(&screen, "Type 'heal' and one of those.");
    notify_screen(call->actor, &screen);
}

static void treat(const Call *call, const Entity *healer, const Treatment *treatment) {
    const Money price = money_spendable(treatment->price);
    const EffectContext context =
        effect_context(call->world, call->actor, call->actor, treatment->effectiveness);
    if (being_stat(call->world, call->actor, STAT_LEVEL) > treatment->most_level) {
        notify(call->actor, "That is for those of level $1 and below.", treatment->most_level);
        return;
    }
    if (!effects_can_begin(&treatment->effects, &context)) {
        return;
    }
    Transfer transfer = {.world = call->world, .actor = call->actor, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = call->actor}, &price);
    if (transfer_finish(&transfer)) {
        message_to_room(call->actor->holder,
                        &(Message){is_mobile(healer) ? N_("$n $(are|is) tended by $N.")
                                                     : N_("$n $(are|is) tended."),
                                   call->actor, .target = is_mobile(healer) ? healer : NULL});
        if (price.count > 0) {
            message_to(call->actor, &(Message){N_("You pay $m."), .money = &price});
        }
        effects_run(&treatment->effects, &context);
    }
}

static void heal(const Call *call) {
    const Entity *healer = service_require(
        call->actor, heals, N_("There is no healer here. For a spell, type 'cast' and its name."));
    if (!healer) {
        return;
    }
    const Treatments treatments = treatments_of(healer->definition);
    const Treatment *chosen = NULL;
    EACH (treatment, treatments) {
        if (*call->argument && (chosen ? word_means(call->argument, treatment->key)
                                       : translation_begins(treatment->key, call->argument))) {
            chosen = treatment;
        }
    }
    if (chosen) {
        treat(call, healer, chosen);
    } else {
        list_treatments(call, healer);
    }
}

static bool is_healing_here(const Call *call, const Entity *thing) {
    if (!is_room(thing)) {
        return false;
    }
    EACH_HELD (being, thing->beings) {
        if (is_mobile(being) && heals(being->definition, call->actor) &&
            can_see(call->actor, being)) {
            return true;
        }
    }
    return false;
}

const Command command_heal = {
    .name = "heal",
    .usage = "[TREATMENT]",
    .summary = N_("At a healer's, list the treatments, or buy one."),
    .run = heal,
    .offers = is_healing_here,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
