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
    const char *instance, *z, *beta;
} subgroups[] = {
#define ZK_WHOLE_CURVE(instance) {#instance, NULL, NULL},
#define ZK_BLS12_G1(instance, z, beta) {#instance, z, beta},
#include "params/subgroups.def"
};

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

bool print_group(const char *instance, bool params)
{
    const struct group_entry *group = params ? NULL : FIND(groups, instance);
    if (group)
        print_group_instance(group);
    return group != NULL;
}
