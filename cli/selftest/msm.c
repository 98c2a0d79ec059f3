/* Each way to call an MSM, against a known answer. */
#include <string.h>

#include "../trial/known_msm.h"
#include "../trial/seeded.h"
#include "selftest.h"

enum { LENGTH = 37, VECTORS = 2, SCALARS = VECTORS * LENGTH, TABLE_BYTES = 1 << 20 };

typedef struct variant {
    const char *name;
    uint32_t flags;
    bool montgomery;
    bool prepared;
    uint64_t table_bytes;
} variant;

static const variant variants[] = {
    {.name = "plain"},
    {.name = "Montgomery scalars", .montgomery = true},
    {.name = "in the subgroup", .flags = ZKILN_IN_SUBGROUP},
    {.name = "prepared", .prepared = true},
    {.name = "with a table", .prepared = true, .table_bytes = TABLE_BYTES},
    {.name = "with a table, in the subgroup",
     .flags = ZKILN_IN_SUBGROUP,
     .prepared = true,
     .table_bytes = TABLE_BYTES},
};

typedef uint8_t sum_array[VECTORS * ZKILN_MAX_POINT_BYTES];

/* Seeded terms, among them the ends of the scalars' range, a base at infinity, and a repeated term
 * that makes a bucket double. */
static void make_terms(zkiln_group group, uint64_t *multipliers, scalar scalars[SCALARS])
{
    const bigint order = bigint_modulus(scalar_field_of(group));
    uint64_t seed = group;

    seeded_elements(&seed, zkiln_group_describe(group)->scalar_field, scalars, SCALARS);
    scalars[0] = (scalar){{0}};
    scalars[1] = (scalar){{1}};
    bigint_store(&scalars[2], sizeof(scalar), bigint_sub(order, bigint_of(1)));
    bigint_store(&scalars[3], sizeof(scalar), order);
    memset(&scalars[4], 0xff, sizeof(scalar));
    multipliers[5] = 0;
    multipliers[7] = multipliers[6];
    scalars[7] = scalars[6];
}

static void scalars_to_montgomery(zkiln_group group, scalar scalars[SCALARS])
{
    const zkiln_field_info *field = scalar_field_of(group);

    for (scalar *each = scalars; each < scalars + SCALARS; each++) {
        const bigint value = bigint_mod(bigint_load(each, sizeof *each), bigint_modulus(field));
        bigint_store(each, sizeof *each, modular_to_montgomery(field, value));
    }
}

/* A sum is finished on the host when it goes there, and on the device when it stays there. */
static bool expect_sums(trial *t, zkiln_group group, zkiln_view bases, zkiln_view scalars,
                        const sum_array wanted)
{
    const zkiln_form form = ZKILN_FORM_PLAIN_AFFINE;
    const size_t size = zkiln_point_bytes(group, form);
    sum_array on_host = {0}, from_device = {0};
    zkiln_buffer *buffer = trial_buffer(t, from_device, sizeof from_device);

    return buffer &&
           trial_ok(t, zkiln_msm(t->device, group, zkiln_host_view(on_host, VECTORS, form), bases,
                                 scalars, &t->options, &t->error)) &&
           trial_expect_items(t, "sums on the host", on_host, wanted, VECTORS, size) &&
           trial_ok(t, zkiln_msm(t->device, group, zkiln_buffer_view(buffer, 0, VECTORS, form),
                                 bases, scalars, &t->options, &t->error)) &&
           trial_read(t, from_device, buffer, 0, sizeof from_device) &&
           trial_expect_items(t, "sums on the device", from_device, wanted, VECTORS, size);
}

static bool check_msm(trial *t, zkiln_group group, const variant *how)
{
    uint8_t points[LENGTH * ZKILN_MAX_POINT_BYTES] = {0};
    zkiln_view bases = zkiln_host_view(points, LENGTH, ZKILN_FORM_AFFINE);
    uint64_t *multipliers = known_msm_multipliers(t, LENGTH);
    scalar scalars[SCALARS];
    sum_array wanted;

    if (!multipliers)
        return false;
    make_terms(group, multipliers, scalars);
    if (!known_msm_bases(t, group, bases, multipliers) ||
        !known_msm_answers(t, group, zkiln_host_view(wanted, VECTORS, ZKILN_FORM_PLAIN_AFFINE),
                           multipliers, scalars, LENGTH))
        return false;

    t->options.flags = how->flags;
    if (how->montgomery)
        scalars_to_montgomery(group, scalars);
    if (how->prepared) {
        zkiln_bases *prepared = trial_bases(t, group, bases, how->table_bytes);
        if (!prepared)
            return false;
        bases = zkiln_bases_view(prepared, 0, LENGTH);
    }
    const zkiln_form form = how->montgomery ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN;
    return expect_sums(t, group, bases, zkiln_host_view(scalars, SCALARS, form), wanted);
}

void selftest_msm(suite *checks, zkiln_group group, const char *group_name)
{
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (check_begin(checks, "msm %s %s", group_name, variants[i].name))
            check_end(checks, check_msm(&checks->current, group, &variants[i]));
}
