/* Writing and reading each point form, and the refusal of bad points. */
#include <inttypes.h>
#include <string.h>

#include "curve_model.h"
#include "samples.h"
#include "selftest.h"

/* About every second x is on the curve. */
enum { X_ATTEMPTS = 64 };

static bool expect_encoding(trial *t, const samples *known, zkiln_form form, const uint8_t *encoded,
                            sample which)
{
    uint8_t wanted[ZKILN_MAX_POINT_BYTES] = {0};
    const size_t size = model_encode(known->group, form, wanted, sample_point(known, which));
    const size_t offset = (size_t)which * zkiln_point_bytes(known->group, form);

    return trial_expect(t, memcmp(encoded + offset, wanted, size) == 0, "wrong bytes written");
}

static bool check_form(trial *t, zkiln_group group, zkiln_form form)
{
    point_array encoded = {0}, decoded = {0};
    const zkiln_view view = zkiln_host_view(encoded, SAMPLE_COUNT, form);
    samples known;

    /* One of a point and its negative has the larger y. */
    if (!samples_make(t, &known, group) ||
        !trial_ok(t, convert_points(t, group, view, plain_points(known.points, SAMPLE_COUNT))) ||
        !expect_encoding(t, &known, form, encoded, SAMPLE_A) ||
        !expect_encoding(t, &known, form, encoded, SAMPLE_MINUS_A))
        return false;
    model_rescale(group, form, encoded, SAMPLE_COUNT);
    return trial_ok(t, convert_points(t, group, plain_points(decoded, SAMPLE_COUNT), view)) &&
           trial_expect_items(t, "points read", decoded, known.points, SAMPLE_COUNT, known.size);
}

static zkiln_status read_samples(trial *t, const samples *known)
{
    point_array copy;

    return convert_points(t, known->group, plain_points(copy, SAMPLE_COUNT),
                          plain_points(known->points, SAMPLE_COUNT));
}

/* Puts a point in the place of sample B, and expects that one to be blamed. */
static bool expect_refusal(trial *t, samples known, const uint8_t *bad, const char *what)
{
    memcpy(known.points + SAMPLE_B * known.size, bad, known.size);
    return trial_expect_status(t, read_samples(t, &known), ZKILN_ERR_DATA, what) &&
           trial_expect(t, t->error.index == SAMPLE_B, "%s: the wrong index, %" PRIu64, what,
                        t->error.index);
}

static bool check_bad_points(trial *t, zkiln_group group)
{
    const zkiln_field_info *field = zkiln_field_describe(zkiln_group_describe(group)->base_field);
    uint8_t off_curve[ZKILN_MAX_POINT_BYTES], unreduced[ZKILN_MAX_POINT_BYTES];
    samples known;

    if (!samples_make(t, &known, group))
        return false;
    memcpy(off_curve, sample_point(&known, SAMPLE_B), known.size);
    memcpy(unreduced, off_curve, known.size);
    off_curve[0] ^= 1;
    bigint_store(unreduced, field->bytes,
                 bigint_add(bigint_load(unreduced, field->bytes), bigint_modulus(field)));
    return expect_refusal(t, known, off_curve, "a point off the curve") &&
           expect_refusal(t, known, unreduced, "a coordinate above the modulus");
}

/* The cofactors are so large that a point with a small x is outside the subgroup. */
static bool find_point_with_small_x(trial *t, zkiln_group group, uint8_t *point)
{
    uint8_t compressed[ZKILN_MAX_POINT_BYTES] = {2};
    zkiln_status status = ZKILN_ERR_DATA;

    for (; status == ZKILN_ERR_DATA && compressed[0] < X_ATTEMPTS; compressed[0]++)
        status = convert_points(t, group, plain_points(point, 1),
                                zkiln_host_view(compressed, 1, ZKILN_FORM_ARK_C));
    return trial_ok(t, status);
}

static bool check_subgroup(trial *t, zkiln_group group)
{
    const bool has_cofactor = group != ZKILN_BN254_G1;
    uint8_t outside[ZKILN_MAX_POINT_BYTES];
    samples known;

    if (!samples_make(t, &known, group) || !find_point_with_small_x(t, group, outside))
        return false;
    t->options.flags = ZKILN_CHECK_SUBGROUP;
    return trial_ok(t, read_samples(t, &known)) &&
           (!has_cofactor || expect_refusal(t, known, outside, "a point outside the subgroup"));
}

void selftest_forms(suite *checks, zkiln_group group, const char *group_name)
{
    trial *t = &checks->current;

    for (zkiln_form form = 1; zkiln_form_name(form); form++)
        if (zkiln_point_bytes(group, form) > 0 &&
            check_begin(checks, "form %s %s", group_name, zkiln_form_name(form)))
            check_end(checks, check_form(t, group, form));
    if (check_begin(checks, "form %s bad points", group_name))
        check_end(checks, check_bad_points(t, group));
    if (check_begin(checks, "form %s subgroup test", group_name))
        check_end(checks, check_subgroup(t, group));
}
