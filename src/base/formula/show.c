// Writes a formula for a player, with every part that has no dice worked out. Terms and the sides
// of a "d" are rounded down; a factor is not, since "1d6*1" would misstate "1d6*1.5".
#include "node.h"

static void show(const Formula *node, const double *values, Binding loosest, bool rounded,
                 Buffer *out);

static void show_number(double value, Binding loosest, Buffer *out) {
    const bool bracketed = value < 0 && loosest > BINDS_SUM;
    buffer_printf(out, bracketed ? "(%.15g)" : "%.15g", value + 0.0); // adding 0 turns -0 into 0
}

static void show_call(const Formula *node, const double *values, Buffer *out) {
    buffer_printf(out, "%s(", formula_operators[node->operation].spelling);
    for (size_t i = 0; i < node->count; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        show(node->operands[i], values, BINDS_OR, false, out);
    }
    buffer_add_byte(out, ')');
}

static bool ends_in_constant(const Formula *node) {
    return node->random && node->count == 2 &&
           formula_operators[node->operation].binding == BINDS_SUM && !node->operands[1]->random;
}

// The constants at the end of a sum are shown as one.
static void show_sum(const Formula *node, const double *values, Buffer *out) {
    double total = 0;
    for (; ends_in_constant(node); node = node->operands[0]) {
        const double term = formula_round_down(formula_exact(node->operands[1], values, NULL));
        total += node->operation == OPERATION_ADD ? term : -term;
    }
    show(node, values, BINDS_SUM, true, out);
    if (total != 0) {
        buffer_printf(out, "%+.15g", total);
    }
}

static void show_operator(const Formula *node, const double *values, Buffer *out) {
    const Operator *shown = &formula_operators[node->operation];
    const Formula *last = node->operands[node->count - 1];
    const bool rounded = shown->binding == BINDS_SUM || shown->binding == BINDS_DICE;
    const char *gap = shown->binding < BINDS_COMPARISON ? " " : "";
    if (node->count == 2) {
        const Binding left = shown->binding + (shown->binding == BINDS_POWER);
        show(node->operands[0], values, left, rounded, out);
        buffer_add(out, gap);
    }
    buffer_printf(out, "%s%s", shown->spelling, gap);
    show(last, values, shown->binding + 1, rounded, out);
}

static void show(const Formula *node, const double *values, Binding loosest, bool rounded,
                 Buffer *out) {
    if (!node->random) {
        const double value = formula_exact(node, values, NULL);
        show_number(rounded ? formula_round_down(value) : value, loosest, out);
    } else if (node->operation == OPERATION_IF && !node->operands[0]->random) {
        const bool holds = formula_exact(node->operands[0], values, NULL) != 0;
        show(node->operands[holds ? 1 : 2], values, loosest, rounded, out);
    } else if (formula_operators[node->operation].binding == BINDS_CALL) {
        show_call(node, values, out);
    } else {
        const bool bracketed = formula_operators[node->operation].binding < loosest;
        buffer_add(out, bracketed ? "(" : "");
        if (ends_in_constant(node)) {
            show_sum(node, values, out);
        } else {
            show_operator(node, values, out);
        }
        buffer_add(out, bracketed ? ")" : "");
    }
}

void formula_show(const Formula *formula, const double *values, Buffer *out) {
    show(formula, values, BINDS_OR, true, out);
}

static void add_formula(const Argument *formula, Buffer *out) {
    formula_show(formula->subject, formula->context, out);
}

Argument arg_formula(const Formula *formula, const double *values) {
    return (Argument){add_formula, formula, .context = values};
}
