// Works out a compiled formula.
#include "node.h"

#include <math.h>

enum { MOST_DICE_ROLLED = 1000 };

static const double ROUNDING_SLACK = 1e-9;

double formula_round_down(double value) {
    return floor(value + ROUNDING_SLACK);
}

// Past MOST_DICE_ROLLED, each further die counts as its average.
static double roll_dice(Random *random, double count, double sides) {
    if (count < 1 || sides < 1) {
        return 0;
    }
    if (!random) {
        return count * sides;
    }
    const int rolled = (int)fmin(count, MOST_DICE_ROLLED);
    double total = floor((count - rolled) * (sides + 1) / 2);
    for (int i = 0; i < rolled; i++) {
        total += (double)random_between(random, 1, (int64_t)sides);
    }
    return total;
}

static double draw(Random *random, const double *operands, size_t count) {
    if (count == 0) {
        return random ? random_fraction(random) : 1;
    }
    const double low = count == 2 ? formula_round_down(operands[0]) : 1;
    const double high = formula_round_down(operands[count - 1]);
    return random ? (double)random_between(random, (int64_t)low, (int64_t)high) : fmax(low, high);
}

static double fold(double (*pick)(double, double), const double *operands, size_t count) {
    double picked = operands[0];
    for (size_t i = 1; i < count; i++) {
        picked = pick(picked, operands[i]);
    }
    return picked;
}

static double apply(const Formula *node, const double *operands, Random *random) {
    const double a = operands[0];
    const double b = operands[1];
    // clang-format off
    switch (node->operation) {
    case OPERATION_OR:        return a != 0 || b != 0;
    case OPERATION_AND:       return a != 0 && b != 0;
    case OPERATION_NOT:       return a == 0;
    case OPERATION_AT_MOST:   return a <= b;
    case OPERATION_AT_LEAST:  return a >= b;
    case OPERATION_EQUAL:     return a == b;
    case OPERATION_UNEQUAL:   return a != b;
    case OPERATION_LESS:      return a < b;
    case OPERATION_MORE:      return a > b;
    case OPERATION_ADD:       return a + b;
    case OPERATION_SUBTRACT:  return a - b;
    case OPERATION_MULTIPLY:  return a * b;
    case OPERATION_DIVIDE:    return b != 0 ? a / b : 0;
    case OPERATION_REMAINDER: return b != 0 ? fmod(a, b) : 0;
    case OPERATION_NEGATE:    return -a;
    case OPERATION_POWER:     return pow(a, b);
    case OPERATION_DICE:      return roll_dice(random, formula_round_down(a), formula_round_down(b));
    case OPERATION_IF:        return a != 0 ? b : operands[2];
    case OPERATION_MIN:       return fold(fmin, operands, node->count);
    case OPERATION_MAX:       return fold(fmax, operands, node->count);
    case OPERATION_ABS:       return fabs(a);
    case OPERATION_FLOOR:     return formula_round_down(a);
    case OPERATION_CEIL:      return -formula_round_down(-a);
    case OPERATION_ROUND:     return round(a);
    case OPERATION_SQRT:      return sqrt(a);
    case OPERATION_LOG:       return a > 0 ? log(a) : 0;
    default:                  return draw(random, operands, node->count);
    }
    // clang-format on
}

static double bounded(double value) {
    if (fabs(value) <= FORMULA_MAXIMUM) {
        return value;
    }
    return isnan(value) ? 0 : copysign(FORMULA_MAXIMUM, value);
}

double formula_exact(const Formula *formula, const double *values, Random *random) {
    if (formula->operation == OPERATION_NUMBER) {
        return formula->number;
    }
    if (formula->operation == OPERATION_VALUE) {
        return bounded(values[formula->index]);
    }
    double operands[MOST_OPERANDS] = {0};
    for (size_t i = 0; i < formula->count; i++) {
        operands[i] = formula_exact(formula->operands[i], values, random);
    }
    return bounded(apply(formula, operands, random));
}

int64_t formula_evaluate(const Formula *formula, const double *values, Random *random) {
    return (int64_t)formula_round_down(formula_exact(formula, values, random));
}

bool formula_is_random(const Formula *formula) {
    return formula->random;
}

bool formula_reads(const Formula *formula, size_t index) {
    for (size_t i = 0; i < formula->count; i++) {
        if (formula_reads(formula->operands[i], index)) {
            return true;
        }
    }
    return formula->operation == OPERATION_VALUE && formula->index == index;
}
