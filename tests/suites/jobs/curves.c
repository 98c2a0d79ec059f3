/* Operations on points: maps, MSMs and KZG. */
#include "builder.h"
#include "tests/model/ntt.h"
#include "tests/suites/msm_problem.h"

enum { BATCH = 2 };

static const zkiln_group GROUP = ZKILN_BLS12_377_G1;

static void add_points(builder *b, role as, zkiln_form form, const model_point *points,
                       size_t count)
{
    const model_group *group = group_of(GROUP);

    add_items(b, as, form, encode_points(group, form, points, count), count,
              form_point_bytes(group, form));
}

static void add_periodic_points(builder *b, role as, zkiln_form form, const model_point *period)
{
    const model_group *group = group_of(GROUP);
    const size_t bytes = form_point_bytes(group, form);

    add_items(b, as, form, repeated(b, encode_points(group, form, period, PERIOD), 1, bytes),
              b->made.count, bytes);
}

static void build_sums(builder *b)
{
    const model_group *group = group_of(GROUP);
    const model_point *left = known_points_of(group)->points, *right = left + PERIOD;
    model_point sums[PERIOD];

    for (size_t i = 0; i < PERIOD; i++)
        sums[i] = point_add(group, left[i], right[i]);
    add_periodic_points(b, RESULT, ZKILN_FORM_FLAG00, sums);
    add_periodic_points(b, INPUT, ZKILN_FORM_JACOBIAN, left);
    add_periodic_points(b, INPUT, ZKILN_FORM_FLAG01, right);
}

static zkiln_status run_sums(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_point_map(j->device, GROUP, ZKILN_POINT_ADD, view_of(j, 0), view_of(j, 1),
                           view_of(j, 2), options, error);
}

static void build_multiples(builder *b)
{
    const model_group *group = group_of(GROUP);
    const known_points *known = known_points_of(group);

    add_periodic_points(b, RESULT, ZKILN_FORM_AFFINE, known->points);
    add_periodic(b, INPUT, group->scalars, known->logs, 1);
    add_points(b, INPUT, ZKILN_FORM_AFFINE, &group->generator, 1);
}

static zkiln_status run_multiples(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_fixed_base_mul(j->device, GROUP, view_of(j, 0), view_of(j, 2), view_of(j, 1),
                                options, error);
}

/* The results, the scalars, and the bases unless they are prepared. */
static void build_msm(builder *b)
{
    const model_group *group = group_of(GROUP);
    const size_t count = b->made.count;
    const msm_problem problem = msm_problem_new(
        group, count, BATCH, b->made.kind == KZG_COMMIT_JOB ? BELOW_ORDER : ANY_256_BITS);

    add_points(b, RESULT, ZKILN_FORM_JACOBIAN, msm_solve(&problem), BATCH);
    add_placed(b, scalars_in(b->inputs_in, problem.scalars, BATCH * count, 0));
    if (b->made.kind == PREPARED_MSM_JOB)
        b->made.prepared_bases =
            msm_bases(&problem, &(msm_call){.prepared = true, .table_copies = 2});
    else
        add_placed(b, points_in(b->inputs_in, group, ZKILN_FORM_FLAG01, problem.bases, count));
}

static zkiln_status run_msm(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_msm(j->device, GROUP, view_of(j, 0),
                     j->kind == MSM_JOB ? view_of(j, 2) : j->prepared_bases, view_of(j, 1), options,
                     error);
}

static zkiln_status run_preparation(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const uint64_t two_copies = 2 * j->count * j->operands[2].item_bytes;
    zkiln_options storage;
    const zkiln_options *reading = reading_options(j, options, &storage);
    zkiln_bases *bases;
    zkiln_status status =
        zkiln_bases_prepare(j->device, &bases, GROUP, view_of(j, 2), two_copies, options, error);

    if (status == ZKILN_OK && reading != NULL)
        status = zkiln_msm(j->device, GROUP, view_of(j, 0), zkiln_bases_view(bases, 0, j->count),
                           view_of(j, 1), reading, error);
    zkiln_bases_destroy(bases);
    return status;
}

/* The bases need be no powers of a secret: a proof is still the MSM of the quotient. */
static void build_opening(builder *b)
{
    const model_group *group = group_of(GROUP);
    const model_field *field = group->scalars;
    const unsigned bits = round_count_up(b);
    const size_t count = b->made.count;
    const number one = number_of(1), root = ntt_root(field, bits), point = random_element(field);
    const msm_problem quotients = msm_problem_new(group, count, BATCH, ALL_ZERO);
    number *polynomials = random_elements(field, BATCH * count);
    number values[BATCH] = {0};

    for (size_t i = 0; i < BATCH; i++) {
        for (size_t k = (i + 1) * count; k-- > i * count;) {
            quotients.scalars[k] = values[i];
            values[i] = field_add(field, field_mul(field, values[i], point), polynomials[k]);
        }
        ntt_forward(field, quotients.scalars + i * count, bits, root, one);
        ntt_forward(field, polynomials + i * count, bits, root, one);
    }
    add_points(b, RESULT, ZKILN_FORM_JACOBIAN, msm_solve(&quotients), BATCH);
    add_elements(b, INPUT, field, polynomials, BATCH * count);
    add_points(b, INPUT, ZKILN_FORM_FLAG01, quotients.bases, count);
    add_elements(b, INPUT, field, &point, 1);
    add_elements(b, RESULT, field, values, BATCH);
}

static zkiln_status run_kzg(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const bool commit = j->kind == KZG_COMMIT_JOB;
    const zkiln_kzg setup = {j->device, GROUP, commit ? ZKILN_KZG_MONOMIAL : ZKILN_KZG_LAGRANGE,
                             .bases = view_of(j, 2)};

    if (commit)
        return zkiln_kzg_commit(&setup, view_of(j, 0), view_of(j, 1), options, error);
    return zkiln_kzg_open(&setup, view_of(j, 0), view_of(j, 4), view_of(j, 1), view_of(j, 3),
                          options, error);
}

const job_type curve_jobs[JOB_KIND_COUNT] = {
    [POINT_JOB] = {"point_map", build_sums, run_sums, 0},
    [FIXED_BASE_JOB] = {"fixed_base_mul", build_multiples, run_multiples, 0},
    [MSM_JOB] = {"msm", build_msm, run_msm, KEEPS_OUTPUT},
    [PREPARED_MSM_JOB] = {"msm, prepared", build_msm, run_msm, KEEPS_OUTPUT},
    [BASES_JOB] = {"bases_prepare", build_msm, run_preparation, MAKES_HANDLE | ALWAYS_BLOCKS},
    [KZG_COMMIT_JOB] = {"kzg_commit", build_msm, run_kzg, KEEPS_OUTPUT},
    [KZG_OPEN_JOB] = {"kzg_open", build_opening, run_kzg, KEEPS_OUTPUT | NEEDS_ITEMS},
};
