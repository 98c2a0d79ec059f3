/* Fixed-base multiplication against the model, and the point operations against its results. */
#include <string.h>

#include "curve_model.h"
#include "samples.h"
#include "selftest.h"

typedef struct relation {
    sample a, b, sum;
} relation;

/* The doublings come first, so that the check of doubling can take them alone. */
enum { DOUBLINGS = 2 };
static const relation relations[] = {
    {SAMPLE_A, SAMPLE_A, SAMPLE_TWICE_A},    {SAMPLE_ZERO, SAMPLE_ZERO, SAMPLE_ZERO},
    {SAMPLE_A, SAMPLE_B, SAMPLE_A_PLUS_B},   {SAMPLE_A, SAMPLE_ONE, SAMPLE_A_PLUS_ONE},
    {SAMPLE_A, SAMPLE_MINUS_A, SAMPLE_ZERO}, {SAMPLE_ZERO, SAMPLE_B, SAMPLE_B},
    {SAMPLE_A, SAMPLE_ZERO, SAMPLE_A}};

static bool expect_sample(trial *t, const samples *known, sample which, const uint8_t *wanted,
                          const char *scalar_name)
{
    return trial_expect(t, memcmp(sample_point(known, which), wanted, known->size) == 0,
                        "the generator times %s is wrong", scalar_name);
}

static bool check_fixed_base(trial *t, zkiln_group group)
{
    static const uint8_t infinity[ZKILN_MAX_POINT_BYTES];
    uint8_t minus_a[ZKILN_MAX_POINT_BYTES];
    samples known;

    if (!samples_make(t, &known, group))
        return false;
    for (const relation *each = relations; each < relations + COUNT_OF(relations); each++) {
        const bool finite =
            each->a != SAMPLE_ZERO && each->b != SAMPLE_ZERO && each->sum != SAMPLE_ZERO;
        if (finite && !model_is_sum(group, sample_point(&known, each->a),
                                    sample_point(&known, each->b), sample_point(&known, each->sum)))
            return trial_expect(t, false, "the multiples do not add up as their scalars do");
    }
    model_negate(group, minus_a, sample_point(&known, SAMPLE_A));
    return expect_sample(t, &known, SAMPLE_ZERO, infinity, "0") &&
           expect_sample(t, &known, SAMPLE_ONE, zkiln_group_describe(group)->generator, "1") &&
           expect_sample(t, &known, SAMPLE_R, infinity, "r") &&
           expect_sample(t, &known, SAMPLE_MINUS_A, minus_a, "r - a") &&
           expect_sample(t, &known, SAMPLE_ALL_ONES, sample_point(&known, SAMPLE_ALL_ONES_MOD_R),
                         "2^256 - 1");
}

/* Converts plain points in place. A projective form gets a Z other than 1. */
static bool to_form(trial *t, zkiln_group group, zkiln_view points)
{
    if (!trial_ok(t, convert_points(t, group, points, plain_points(points.data, points.count))))
        return false;
    model_rescale(group, points.form, points.data, points.count);
    return true;
}

static bool check_op(trial *t, zkiln_group group, zkiln_point_op op, zkiln_form b_form)
{
    const size_t count = op == ZKILN_POINT_DOUBLE ? DOUBLINGS : COUNT_OF(relations);
    point_array a = {0}, b = {0}, wanted, results = {0};
    const zkiln_view a_view = zkiln_host_view(a, count, ZKILN_FORM_JACOBIAN);
    const zkiln_view b_view = zkiln_host_view(b, count, b_form);
    samples known;

    if (!samples_make(t, &known, group))
        return false;
    for (size_t i = 0; i < count; i++) {
        memcpy(a + i * known.size, sample_point(&known, relations[i].a), known.size);
        memcpy(b + i * known.size, sample_point(&known, relations[i].b), known.size);
        memcpy(wanted + i * known.size, sample_point(&known, relations[i].sum), known.size);
    }
    return to_form(t, group, a_view) && to_form(t, group, b_view) &&
           trial_ok(t, zkiln_point_map(t->device, group, op, plain_points(results, count), a_view,
                                       b_view, &t->options, &t->error)) &&
           trial_expect_items(t, "results", results, wanted, count, known.size);
}

void selftest_points(suite *checks, zkiln_group group, const char *group_name)
{
    trial *t = &checks->current;

    if (check_begin(checks, "fixed-base %s", group_name))
        check_end(checks, check_fixed_base(t, group));
    if (check_begin(checks, "point %s add", group_name))
        check_end(checks, check_op(t, group, ZKILN_POINT_ADD, ZKILN_FORM_XYZZ));
    if (check_begin(checks, "point %s mixed add", group_name))
        check_end(checks, check_op(t, group, ZKILN_POINT_ADD, ZKILN_FORM_AFFINE));
    if (check_begin(checks, "point %s double", group_name))
        check_end(checks, check_op(t, group, ZKILN_POINT_DOUBLE, ZKILN_FORM_AFFINE));
}
