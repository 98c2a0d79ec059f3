/* Turns the lists in params/ into kernel headers, at build time.
 *
 *   derive INSTANCE instance   prints what a module for that field, group or challenger includes
 *   derive INSTANCE params     prints the constants of a field or a permutation
 */
#include "src/hash/grain.h"
#include "tools/derive/number.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct field_entry {
    const char *instance, *id, *name, *modulus;
} fields[] = {
#define ZK_FIELD(instance, id, name, modulus) {#instance, #id, name, modulus},
#include "params/fields.def"
};

static const struct group_entry {
    const char *instance, *curve, *base, *scalar;
    uint32_t neg_nonresidue;
    const char *generator;
} groups[] = {
#define ZK_GROUP(instance, id, curve, base, scalar, n, generator)                                  \
    {#instance, curve, #base, #scalar, n, generator},
#include "params/groups.def"
};

static const struct edwards_entry {
    const char *instance, *s, *t;
} edwards_forms[] = {
#define ZK_EDWARDS(instance, s, t) {#instance, s, t},
#include "params/edwards.def"
};

static const struct subgroup_entry {
    const char *instance, *z, *beta;
} subgroups[] = {
#define ZK_WHOLE_CURVE(instance) {#instance, NULL, NULL},
#define ZK_BLS12_G1(instance, z, beta) {#instance, z, beta},
#include "params/subgroups.def"
};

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

/* The entry of a list above, or NULL. Each entry starts with its instance's name. */
#define FIND(list, instance) lfind(instance, list, &(size_t){COUNT(list)}, sizeof *(list), differs)

static int differs(const void *instance, const void *entry)
{
    return strcmp(instance, *(const char *const *)entry);
}

static void require(const void *entry, const char *instance)
{
    if (!entry) {
        fprintf(stderr, "derive: params/ does not list %s\n", instance);
        exit(EXIT_FAILURE);
    }
}

typedef struct {
    const struct field_entry *entry;
    number p;
    uint32_t words;
} field;

static field field_named(const char *instance)
{
    const struct field_entry *entry = FIND(fields, instance);
    require(entry, instance);
    const char *text = entry->modulus;
    const number p = number_parse(&text);
    return (field){entry, p, (number_bits(p) + 31) / 32};
}

static number to_montgomery(const field *f, number a)
{
    return mod_shift(a, 32 * (int)f->words, f->p);
}

/* Defines a macro as the words of `count` numbers. */
static void define_words(const char *macro, const field *f, const number *values, uint32_t count)
{
    printf("#define %s", macro);
    for (uint32_t i = 0; i < count * f->words; i++)
        printf("%s 0x%08" PRIx32 "u", i ? "," : "", values[i / f->words].word[i % f->words]);
    printf("\n");
}

static void define_number(const char *macro, const field *f, number value)
{
    define_words(macro, f, &value, 1);
}

/* floor(R / p): how often adding p leaves the words of an element unwrapped. */
static uint32_t headroom(const field *f)
{
    for (uint32_t multiple = 1;; multiple++) {
        uint64_t carry = 0;
        for (uint32_t i = 0; i < f->words; i++)
            carry = (carry + (uint64_t)f->p.word[i] * multiple) >> 32;
        if (carry)
            return multiple - 1;
    }
}

static void print_field_params(const field *f)
{
    const number p = f->p;
    const number one = number_of(1);
    const number minus_one = mod_sub(number_of(0), one, p);

    /* Newton's iteration doubles the correct bits of 1/p. */
    const uint64_t low = p.word[0] | (uint64_t)p.word[1] << 32;
    uint64_t inverse = 1;
    for (int i = 0; i < 6; i++)
        inverse *= 2 - low * inverse;

    uint32_t two_adicity = 0;
    number odd_part = minus_one;
    for (; odd_part.word[0] % 2 == 0; two_adicity++)
        odd_part = number_halve(odd_part);
    number nonresidue = number_of(2);
    while (number_less(mod_pow(nonresidue, number_halve(p), p), minus_one))
        nonresidue.word[0]++;

    printf("#define FIELD_WORDS %" PRIu32 "\n", f->words);
    printf("#define FIELD_HEADROOM %" PRIu32 "\n", headroom(f));
    printf("#define FIELD_NEG_INVERSE 0x%016" PRIx64 "ul\n", 0 - inverse);
    printf("#define FIELD_TWO_ADICITY %" PRIu32 "\n", two_adicity);
    define_number("FIELD_MODULUS", f, p);
    define_number("FIELD_R", f, to_montgomery(f, one));
    define_number("FIELD_R2", f, to_montgomery(f, to_montgomery(f, one)));
    define_number("FIELD_HALF_ODD_PART", f, number_halve(odd_part));
    define_number("FIELD_ROOT", f, to_montgomery(f, mod_pow(nonresidue, odd_part, p)));
    printf("#include \"field/prime.h\"\n");
}

/* Instantiates a field under a name, and tells the host which field that is. */
static void print_field_use(const field *f, const char *name, const char *role)
{
    printf("#define %s_ID %s\n", role, f->entry->id);
    printf("#define %s_BITS %" PRIu32 "\n", role, number_bits(f->p));
    printf("#define FIELD %s\n#include \"%s/params.h\"\n", name, f->entry->instance);
}

static void print_field_instance(const field *f)
{
    printf("#define INSTANCE_NAME \"%s\"\n", f->entry->name);
    define_number("FP_MODULUS", f, f->p);
    print_field_use(f, "fp", "FP");
}

/* a * b in the extension by u^2 = -n; with zero u-parts it is the product in the base field. */
static void extension_mul(number *product, const number *a, const number *b, uint32_t n, number p)
{
    const number uu_part = mod_mul(mod_mul(a[1], b[1], p), number_of(n), p);
    const number c0 = mod_sub(mod_mul(a[0], b[0], p), uu_part, p);
    product[1] = mod_add(mod_mul(a[0], b[1], p), mod_mul(a[1], b[0], p), p);
    product[0] = c0;
}

static void print_edwards_form(const struct edwards_entry *form, const field *f)
{
    const char *s_text = form->s;
    const char *t_text = form->t;
    const number p = f->p;
    const number s = number_parse(&s_text);
    const number t = number_parse(&t_text);
    const number twice_d = mod_add(number_of(14), mod_mul(s, number_of(24), p), p);
    define_number("EDWARDS_T", f, to_montgomery(f, t));
    define_number("EDWARDS_THREE_S", f, to_montgomery(f, mod_mul(s, number_of(3), p)));
    define_number("EDWARDS_HALF_S_T", f, to_montgomery(f, mod_shift(mod_mul(s, t, p), -1, p)));
    define_number("EDWARDS_TWICE_D", f, to_montgomery(f, twice_d));
}

static void print_subgroup_test(const struct subgroup_entry *test, const field *f)
{
    const char *beta = test->beta;
    if (!beta) {
        printf("#define SUBGROUP_IS_WHOLE_CURVE\n");
        return;
    }
    printf("#define SUBGROUP_BLS12_Z 0x%sul\n", test->z);
    define_number("SUBGROUP_BLS12_BETA", f, to_montgomery(f, number_parse(&beta)));
}

static void print_group_instance(const struct group_entry *group)
{
    const field base = field_named(group->base);
    const field scalar = field_named(group->scalar);
    const uint32_t n = group->neg_nonresidue;
    const uint32_t degree = n ? 2 : 1;

    number generator[4];
    number x[2] = {0};
    number y[2] = {0};
    const char *text = group->generator;
    for (uint32_t i = 0; i < 2 * degree; i++)
        generator[i] = (i < degree ? x : y)[i % degree] = number_parse(&text);

    number b[2];
    number x_cubed[2];
    extension_mul(b, y, y, n, base.p);
    extension_mul(x_cubed, x, x, n, base.p);
    extension_mul(x_cubed, x_cubed, x, n, base.p);
    for (uint32_t i = 0; i < degree; i++)
        b[i] = to_montgomery(&base, mod_sub(b[i], x_cubed[i], base.p));

    printf("#define INSTANCE_NAME \"%s\"\n", group->curve);
    printf("#define CURVE_DEGREE %" PRIu32 "\n", degree);
    define_words("CURVE_B", &base, b, degree);
    define_words("CURVE_GENERATOR", &base, generator, 2 * degree);
    const struct edwards_entry *edwards = FIND(edwards_forms, group->instance);
    printf("#define CURVE_HAS_EDWARDS %d\n", edwards != NULL);
    if (edwards)
        print_edwards_form(edwards, &base);
    const struct subgroup_entry *subgroup = FIND(subgroups, group->instance);
    if (subgroup)
        print_subgroup_test(subgroup, &base);
    print_field_use(&scalar, "fr", "FR");
    print_field_use(&base, n ? "fp" : "fq", "BASE");
    if (n)
        printf("#define QUADRATIC_NEG_NONRESIDUE %" PRIu32 "\n#include \"field/quadratic.h\"\n", n);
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

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: derive INSTANCE instance|params\n");
        return EXIT_FAILURE;
    }
    const char *instance = argv[1];
    const bool params = strcmp(argv[2], "params") == 0;
    const struct permutation_entry *permutation = FIND(permutations, instance);
    const struct group_entry *group = FIND(groups, instance);
    const struct challenger_entry *challenger = FIND(challengers, instance);

    printf("/* Derived from params/ by tools/derive. */\n");
    if (!params)
        printf("#define INSTANCE %s\n", instance);
    if (permutation) {
        print_permutation_params(permutation);
    } else if (group) {
        print_group_instance(group);
    } else if (challenger) {
        print_challenger_instance(challenger);
    } else {
        const field f = field_named(instance);
        (params ? print_field_params : print_field_instance)(&f);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
