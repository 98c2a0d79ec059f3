/* The constants of the Poseidon2 permutations, and the challengers over them. */
#include "src/hash/grain.h"
#include "tools/derive/derive.h"

static const struct permutation_entry {
    const char *instance, *field;
    uint32_t width, exponent, partial_rounds;
    const char *scale, *diagonal;
} permutations[] = {
#define ZK_POSEIDON2(instance, field, width, exponent, rounds, scale, diagonal)                    \
    {#instance, #field, width, exponent, rounds, scale, diagonal},
#include "params/poseidon2.def"
};

static const struct challenger_entry {
    const char *instance, *name, *field, *permutation;
    int plonky3;
} challengers[] = {
#define ZK_CHALLENGER(instance, id, name, field, permutation, plonky3)                             \
    {#instance, name, #field, #permutation, plonky3},
#include "params/challengers.def"
};

/* Reads one entry of a Poseidon2 scale or diagonal, and moves *text past it. */
static number parse_entry(const char **text, number p)
{
    *text += strspn(*text, " ");
    const bool negative = **text == '-';
    const bool fraction = (*text)[negative] == '/';
    char *end;
    const uint32_t digits = (uint32_t)strtoul(*text + negative + fraction, &end, 10);
    *text = end;
    const number value = fraction ? mod_shift(number_of(1), -(int)digits, p) : number_of(digits);
    return negative ? mod_sub(number_of(0), value, p) : value;
}

static void print_permutation_params(const struct permutation_entry *permutation)
{
    enum { MAX_WIDTH = 24, MAX_CONSTANTS = 8 * MAX_WIDTH + 64 };
    const field f = field_named(permutation->field);
    const uint32_t count = 8 * permutation->width + permutation->partial_rounds;

    number constants[MAX_CONSTANTS] = {0};
    zk_grain grain;
    zk_grain_start(&grain, 0, number_bits(f.p), permutation->width, permutation->partial_rounds);
    for (uint32_t i = 0; i < count; i++) {
        zk_grain_draw_below(&grain, constants[i].word, f.p.word, f.words);
        constants[i] = to_montgomery(&f, constants[i]);
    }

    const char *text = permutation->scale;
    const number scale = to_montgomery(&f, parse_entry(&text, f.p));
    number diagonal[MAX_WIDTH] = {0};
    text = permutation->diagonal;
    for (uint32_t i = 0; i < permutation->width; i++)
        diagonal[i] = mod_mul(scale, parse_entry(&text, f.p), f.p);

    printf("#define POSEIDON2_WIDTH %" PRIu32 "\n", permutation->width);
    printf("#define POSEIDON2_EXPONENT %" PRIu32 "\n", permutation->exponent);
    printf("#define POSEIDON2_PARTIAL_ROUNDS %" PRIu32 "\n", permutation->partial_rounds);
    define_words("POSEIDON2_CONSTANTS", &f, constants, count);
    define_number("POSEIDON2_SCALE", &f, scale);
    define_words("POSEIDON2_SCALED_DIAGONAL", &f, diagonal, permutation->width);
    print_field_use(&f, "cell", "CELL");
    printf("#include \"hash/poseidon2.h\"\n");
}

static void print_challenger_instance(const struct challenger_entry *challenger)
{
    const field f = field_named(challenger->field);
    printf("#define INSTANCE_NAME \"%s\"\n", challenger->name);
    printf("#define CHALLENGER_PLONKY3 %d\n", challenger->plonky3);
    print_field_use(&f, "element", "ELEMENT");
    printf("#include \"%s/params.h\"\n", challenger->permutation);
}

bool print_poseidon2(const char *instance, bool params)
{
    const struct permutation_entry *permutation = params ? FIND(permutations, instance) : NULL;
    const struct challenger_entry *challenger = params ? NULL : FIND(challengers, instance);
    if (permutation)
        print_permutation_params(permutation);
    if (challenger)
        print_challenger_instance(challenger);
    return permutation || challenger;
}
