/* The constants of the Poseidon2 permutations, and the challengers over them. */
#include "tools/derive/poseidon2.h"

#include "src/hash/grain.h"
#include "tools/derive/poseidon2_rounds.h"

#include <math.h>

static const struct permutation_entry {
    const char *instance, *name, *field;
    uint32_t width, exponent, partial_rounds;
    bool circulant;
    const char *scale, *diagonal;
} permutations[] = {
#define ZK_POSEIDON2(instance, id, name, field, ...) {#instance, name, #field, __VA_ARGS__},
#include "params/poseidon2.def"
};

static const struct table_entry {
    const char *instance, *constants;
} tables[] = {
#define ZK_POSEIDON2_TABLE(instance, constants) {#instance, constants},
#include "params/poseidon2_tables.def"
};

static const struct challenger_entry {
    const char *instance, *name, *field, *permutation;
    int plonky3;
} challengers[] = {
#define ZK_CHALLENGER(instance, id, name, field, permutation, plonky3)                             \
    {#instance, name, #field, #permutation, plonky3},
#include "params/challengers.def"
};

/* Ends the program if a permutation is of a kind that the kernels would get wrong. */
static void demand(bool holds, const char *rule)
{
    if (!holds) {
        fprintf(stderr, "derive: params/poseidon2.def breaks the rule that %s\n", rule);
        exit(EXIT_FAILURE);
    }
}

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

static permutation permutation_of(const struct permutation_entry *entry)
{
    permutation made = {.f = field_named(entry->field),
                        .width = entry->width,
                        .exponent = entry->exponent,
                        .partial_rounds = entry->partial_rounds,
                        .circulant = entry->circulant};
    const number p = made.f.p;
    const char *text = entry->scale;
    made.scale = parse_entry(&text, p);
    text = entry->diagonal;
    for (uint32_t i = 0; i < made.width; i++)
        made.diagonal[i] = parse_entry(&text, p);

    const struct table_entry *table = FIND(tables, entry->instance);
    text = table ? table->constants : NULL;
    zk_grain grain;
    zk_grain_start(&grain, 0, number_bits(p), made.width, made.partial_rounds);
    number given[MAX_CONSTANTS] = {0};
    for (uint32_t i = 0; i < 8 * made.width + made.partial_rounds; i++)
        if (table)
            given[i] = number_parse(&text);
        else
            zk_grain_draw_below(&grain, given[i].word, p.word, made.f.words);
    move_constants_back(&made, given);
    return made;
}

static uint32_t constant_count(const permutation *of)
{
    return 9 * of->width + of->partial_rounds;
}

/* Prints the constants on entry times one factor, and those of the S-boxes times another. */
static void print_constants(const permutation *of, number on_entry, number in_sbox)
{
    number constants[MAX_CONSTANTS];
    for (uint32_t i = 0; i < constant_count(of); i++)
        constants[i] = mod_mul(of->constants[i], i < of->width ? on_entry : in_sbox, of->f.p);
    define_words("POSEIDON2_CONSTANTS", &of->f, constants, constant_count(of));
}

/* See hash/poseidon2_words.h. */
static void print_words_form(const permutation *of)
{
    const number scale = to_montgomery(&of->f, of->scale);
    number diagonal[MAX_CELLS];
    for (uint32_t i = 0; i < of->width; i++)
        diagonal[i] = mod_mul(scale, of->diagonal[i], of->f.p);
    const number r = to_montgomery(&of->f, number_of(1));
    print_constants(of, r, to_montgomery(&of->f, r));
    define_number("POSEIDON2_SCALE", &of->f, scale);
    define_words("POSEIDON2_DIAGONAL", &of->f, diagonal, of->width);
}

/* Prints the diagonal as the integers nearest to zero, which must have few significant bits. */
static void print_integer_diagonal(const permutation *of)
{
    printf("#define POSEIDON2_DIAGONAL");
    for (uint32_t i = 0; i < of->width; i++) {
        const number negative = mod_sub(number_of(0), of->diagonal[i], of->f.p);
        const bool negated = number_less(negative, of->diagonal[i]);
        const uint32_t size = (negated ? negative : of->diagonal[i]).word[0];
        demand(size > 0 && size >> __builtin_ctz(size) < 1 << 12,
               "an entry of a diagonal has 1 to 12 significant bits");
        printf("%s %s%" PRIu32, i ? "," : "", negated ? "-" : "", size);
    }
    printf("\n");
}

/* See hash/poseidon2_doubles.h. The state is `multiple` times the true one. */
static void print_doubles_form(const permutation *of)
{
    const number p = of->f.p;
    const number exponent = number_of(of->exponent);
    const number r = to_montgomery(&of->f, number_of(1));
    number multiple = r;
    number constants[MAX_CONSTANTS] = {0};
    number factors[MAX_PARTIAL_ROUNDS + 1] = {0};
    for (uint32_t layer = 0; layer < 9; layer++) {
        for (uint32_t i = layer * of->width; i < (layer + 1) * of->width; i++)
            constants[i] = mod_mul(of->constants[i], multiple, p);
        for (uint32_t round = 0; layer == 4 && round < of->partial_rounds; round++) {
            const uint32_t i = 9 * of->width + round;
            constants[i] = mod_mul(of->constants[i], multiple, p);
            factors[round] =
                mod_mul(multiple, inverse_in(&of->f, mod_pow(multiple, exponent, p)), p);
            multiple = mod_mul(multiple, inverse_in(&of->f, of->scale), p);
        }
        if (layer < 8)
            multiple = mod_pow(multiple, exponent, p);
    }
    factors[of->partial_rounds] = mod_mul(r, inverse_in(&of->f, multiple), p);

    const uint32_t modulus = p.word[0];
    for (uint32_t i = of->width; i < constant_count(of); i++)
        if (constants[i].word[0] < modulus / 2 + modulus / 500)
            constants[i].word[0] += modulus;
    define_words("POSEIDON2_CONSTANTS", &of->f, constants, constant_count(of));
    define_words("POSEIDON2_FACTORS", &of->f, factors, of->partial_rounds + 1);
    printf("#define POSEIDON2_RATIOS");
    for (uint32_t i = 0; i <= of->partial_rounds; i++)
        printf("%s %a", i ? "," : "", (double)factors[i].word[0] / modulus);
    printf("\n#define POSEIDON2_ROOT_INVERSE %a\n", (double)(1 / sqrtl(modulus)));
    print_integer_diagonal(of);
}

static void print_permutation_params(const struct permutation_entry *entry)
{
    const permutation made = permutation_of(entry);
    printf("#define POSEIDON2_CELLS %" PRIu32 "\n", made.width);
    printf("#define POSEIDON2_CELL_WORDS %" PRIu32 "\n", made.f.words);
    printf("#define POSEIDON2_EXPONENT %" PRIu32 "\n", made.exponent);
    printf("#define POSEIDON2_PARTIAL_ROUNDS %" PRIu32 "\n", made.partial_rounds);
    printf("#define POSEIDON2_CIRCULANT %d\n", made.circulant);
    if (made.f.words == 1) {
        demand((made.exponent == 3 || made.exponent == 7) && made.circulant &&
                   made.diagonal[0].word[0] + 2 == made.f.p.word[0],
               "a 31-bit field has the exponent 3 or 7, the circulant, and a diagonal from -2 on");
        printf("#if ZK_FAST_FP64\n");
        print_doubles_form(&made);
        printf("#else\n");
        print_words_form(&made);
        printf("#endif\n");
    } else {
        demand(made.exponent == (made.width == 3 ? 5 : 7) && strcmp(entry->scale, "1") == 0 &&
                   (made.width != 3 || strcmp(entry->diagonal, "1 1 2") == 0),
               "a larger field has the exponent, scale and diagonal of its form");
        const number minus_r =
            mod_sub(number_of(0), to_montgomery(&made.f, number_of(1)), made.f.p);
        print_constants(&made, minus_r, minus_r);
        print_integer_diagonal(&made);
    }
    printf("#include \"hash/poseidon2.h\"\n");
}

const char *permutation_field(const char *instance)
{
    const struct permutation_entry *entry = FIND(permutations, instance);
    require(entry, instance);
    return entry->field;
}

void print_permutation_use(const char *instance, const char *name, const char *cell)
{
    printf("#define POSEIDON2 %s\n#define POSEIDON2_CELL %s\n", name, cell);
    printf("#include \"%s/params.h\"\n", instance);
}

/* Instantiates a permutation as `sponge`, and its field as `cell`. */
static void print_sponge(const char *instance)
{
    const field cell = field_named(permutation_field(instance));
    print_field_use(&cell, "cell", "CELL");
    print_permutation_use(instance, "sponge", "cell");
}

static void print_challenger_instance(const struct challenger_entry *challenger)
{
    const field f = field_named(challenger->field);
    printf("#define INSTANCE_NAME \"%s\"\n", challenger->name);
    printf("#define CHALLENGER_PLONKY3 %d\n", challenger->plonky3);
    printf("#define CHALLENGER_DUPLEX %d\n",
           strcmp(challenger->field, permutation_field(challenger->permutation)) == 0);
    print_field_use(&f, "element", "ELEMENT");
    print_sponge(challenger->permutation);
}

bool print_poseidon2(const char *instance, bool params)
{
    const struct permutation_entry *entry = FIND(permutations, instance);
    const struct challenger_entry *challenger = params ? NULL : FIND(challengers, instance);
    if (entry && params) {
        print_permutation_params(entry);
    } else if (entry) {
        printf("#define INSTANCE_NAME \"%s\"\n", entry->name);
        print_sponge(instance);
    } else if (challenger) {
        print_challenger_instance(challenger);
    }
    return entry || challenger;
}
