/* The constants of the curves. */
#include "tools/derive/derive.h"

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
    const char *instance, *z;
} subgroups[] = {
#define ZK_WHOLE_CURVE(instance) {#instance, NULL},
#define ZK_BLS12_G1(instance, z) {#instance, z},
#include "params/subgroups.def"
};

static const struct endomorphism_entry {
    const char *scalar_field, *numbers;
} endomorphisms[] = {
#define ZK_ENDOMORPHISM(scalar_field, numbers) {#scalar_field, numbers},
#include "params/endomorphisms.def"
};

/* Defines a macro as the initializers of `count` elements. */
static void define_elements(const char *macro, const field *f, const number *values, uint32_t count)
{
    printf("#define %s", macro);
    for (uint32_t i = 0; i < count; i++) {
        printf("%s {{", i ? "," : "");
        for (uint32_t w = 0; w < f->words; w++)
            printf("%s0x%08" PRIx32 "u", w ? ", " : "", values[i].word[w]);
        printf("}}");
    }
    printf("\n");
}

/* Defines a macro as the copies of a factor that is spread for two steps (field/spread.h). */
static void define_spread(const char *macro, const field *f, number factor)
{
    number copies[NUMBER_WORDS];
    for (uint32_t i = 0; i + 1 < f->words; i++)
        copies[i] = mod_shift(to_montgomery(f, factor), -32 * (int)i, f->p);
    define_elements(macro, f, copies, f->words - 1);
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
    const number half_inverse_s = mod_shift(mod_mul(s, number_of(3), p), -1, p);
    define_number("EDWARDS_T", f, to_montgomery(f, t));
    define_number("EDWARDS_THREE_S", f, to_montgomery(f, mod_mul(s, number_of(3), p)));
    define_number("EDWARDS_HALF_INVERSE_S", f, to_montgomery(f, half_inverse_s));
    define_number("EDWARDS_HALF_INVERSE_S_SQUARED", f,
                  to_montgomery(f, mod_mul(half_inverse_s, half_inverse_s, p)));
    define_spread("EDWARDS_HALF_S_T", f, mod_shift(mod_mul(s, t, p), -1, p));
    define_spread("EDWARDS_TWICE_D", f, twice_d);
}

/* The integer part of 2^point * a / r, for a below r, by long division. */
static number fraction_of(number a, number r, uint32_t point)
{
    number quotient = number_of(0);
    for (uint32_t bit = point; bit-- > 0;) {
        const number doubled = mod_add(a, a, r);
        quotient.word[bit / 32] |= (uint32_t)number_less(doubled, a) << (bit % 32);
        a = doubled;
    }
    return quotient;
}

/* The pairs (k1, k2) with k1 + lambda k2 = 0 have the basis (a, -b) and (b, a + b), in which (k, 0)
 * has the coordinates k (a + b) / r and k b / r. Rounding them leaves halves of about (a + 2b) / 2
 * at most; no a is so near a power of two that the fractions' own error could matter. */
static void print_endomorphism(const struct group_entry *group, const field *base,
                               const field *scalar)
{
    const struct endomorphism_entry *entry = FIND(endomorphisms, group->scalar);
    require(entry, group->scalar);
    const char *text = entry->numbers;
    const number beta = number_parse(&text);
    const number a = number_parse(&text);
    const number b = number_parse(&text);
    const number sum = mod_add(a, b, scalar->p);
    const int bits = (int)number_bits(mod_add(sum, b, scalar->p));

    /* The fractions have 256 bits, and their point lies between limbs of 64. */
    const uint32_t point = number_bits(scalar->p) - number_bits(sum) > 64 ? 320 : 256;
    const number wrap = {.word[8] = 1};
    const number fractions[2] = {fraction_of(sum, scalar->p, point),
                                 fraction_of(b, scalar->p, point)};
    const number vectors[2] = {mod_sub(a, mod_shift(b, bits, wrap), wrap),
                               mod_add(b, mod_shift(sum, bits, wrap), wrap)};
    printf("#define ENDOMORPHISM_BITS %d\n", bits);
    printf("#define ENDOMORPHISM_POINT %" PRIu32 "\n", point);
    define_number("ENDOMORPHISM_BETA", base,
                  to_montgomery(base, group->neg_nonresidue ? mod_mul(beta, beta, base->p) : beta));
    define_elements("ENDOMORPHISM_FRACTIONS", scalar, fractions, 2);
    define_elements("ENDOMORPHISM_VECTORS", scalar, vectors, 2);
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
    printf("#define SUBGROUP_IS_WHOLE_CURVE %d\n", subgroup && !subgroup->z);
    if (subgroup && subgroup->z)
        printf("#define SUBGROUP_BLS12_Z 0x%sul\n", subgroup->z);
    print_endomorphism(group, &base, &scalar);
    print_field_use(&scalar, "fr", "FR");
    print_field_use(&base, n ? "fp" : "fq", "BASE");
    if (n)
        printf("#define QUADRATIC_NEG_NONRESIDUE %" PRIu32 "\n#include \"field/quadratic.h\"\n", n);
}

bool print_group(const char *instance, bool params)
{
    const struct group_entry *group = params ? NULL : FIND(groups, instance);
    if (group)
        print_group_instance(group);
    return group != NULL;
}
