#include "job.h"

#include "msm_problem.h"
#include "tests/model/blake2s.h"
#include "tests/model/poseidon.h"

/* The items of an element-wise job repeat with this prime period, so a long job is cheap to model.
 */
enum { PERIOD = 61 };
enum { MSM_BATCH = 2, ARITY = 2, MESSAGE_BYTES = 75 };

static const zkiln_field FIELD = ZKILN_BLS12_381_FR; /* neptune's */
static const zkiln_group GROUP = ZKILN_BLS12_377_G1;

typedef struct builder {
    job made;
    size_t count;
    placement output_in, inputs_in;
} builder;

static void add_operand(builder *b, operand added)
{
    b->made.operands[b->made.operand_count++] = added;
}

/* Adds the output first and then the inputs, each from one period of `width` items for each. */
static void add_periodic(builder *b, zkiln_form form, const uint8_t *period, size_t width,
                         size_t item_bytes)
{
    const size_t bytes = width * item_bytes;
    const bool output = b->made.operand_count == OUTPUT;
    uint8_t *items = scope_alloc(b->count * bytes);

    for (size_t i = 0; i < b->count; i++)
        memcpy(items + i * bytes, period + i % PERIOD * bytes, bytes);
    if (output)
        b->made.expected = items;
    add_operand(b, operand_new(output ? b->output_in : b->inputs_in, form, output ? NULL : items,
                               b->count * width, item_bytes));
}

static void add_elements(builder *b, const model_field *field, const number *period, size_t width)
{
    const zkiln_form form = nth_element_form(b->made.operand_count);

    add_periodic(b, form, encode_elements(field, form, period, PERIOD * width), width,
                 field->bytes);
}

static void add_points(builder *b, zkiln_form form, const model_point *period)
{
    const model_group *group = group_of(GROUP);

    add_periodic(b, form, encode_points(group, form, period, PERIOD), 1,
                 form_point_bytes(group, form));
}

static void build_field_job(builder *b)
{
    const model_field *field = field_of(FIELD);
    const number *left = random_elements(field, PERIOD), *right = random_elements(field, PERIOD);
    number products[PERIOD];

    for (size_t i = 0; i < PERIOD; i++)
        products[i] = field_mul(field, left[i], right[i]);
    add_elements(b, field, products, 1);
    add_elements(b, field, left, 1);
    add_elements(b, field, right, 1);
}

static void build_point_job(builder *b)
{
    const model_group *group = group_of(GROUP);
    const model_point *left = known_points_of(group)->points, *right = left + PERIOD;
    model_point sums[PERIOD];

    for (size_t i = 0; i < PERIOD; i++)
        sums[i] = point_add(group, left[i], right[i]);
    add_points(b, ZKILN_FORM_FLAG00, sums);
    add_points(b, ZKILN_FORM_JACOBIAN, left);
    add_points(b, ZKILN_FORM_FLAG01, right);
}

static void build_fixed_base_job(builder *b)
{
    const model_group *group = group_of(GROUP);
    const known_points *known = known_points_of(group);

    add_points(b, ZKILN_FORM_AFFINE, known->points);
    add_elements(b, group->scalars, known->logs, 1);
    add_operand(b, points_in(b->inputs_in, group, ZKILN_FORM_AFFINE, &group->generator, 1));
}

static void build_msm_job(builder *b)
{
    const model_group *group = group_of(GROUP);
    const msm_problem problem = msm_problem_new(group, b->count, MSM_BATCH, ANY_256_BITS);
    const zkiln_form form = ZKILN_FORM_JACOBIAN;

    b->made.expected = encode_points(group, form, msm_solve(&problem), MSM_BATCH);
    add_operand(b, points_in(b->output_in, group, form, NULL, MSM_BATCH));
    add_operand(b, scalars_in(b->inputs_in, problem.scalars, MSM_BATCH * b->count, 0));
    if (b->made.kind == MSM_JOB)
        add_operand(b, points_in(b->inputs_in, group, ZKILN_FORM_FLAG01, problem.bases, b->count));
    else
        b->made.prepared_bases =
            msm_bases(&problem, &(msm_call){.prepared = true, .table_copies = 2});
}

static void build_poseidon_job(builder *b)
{
    enum { WIDTH = ARITY + 1 };
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = ARITY};
    const bool hash = b->made.kind == HASH_JOB;
    const number *inputs = random_elements(field_of(FIELD), (size_t)PERIOD * WIDTH);
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);
    number outputs[PERIOD * WIDTH];
    zkiln_poseidon *hasher;

    expect_ok(zkiln_poseidon_create(test_device, &hasher, &params, &test_error));
    scope_own_hasher(hasher);
    b->made.hasher = hasher;
    poseidon_init(model, params.preset, ARITY);
    memcpy(outputs, inputs, sizeof outputs);
    for (size_t i = 0; i < PERIOD; i++) {
        if (hash)
            outputs[i] = poseidon_hash(model, params.domain, inputs + i * ARITY, ARITY);
        else
            poseidon_permute(model, outputs + i * WIDTH);
    }
    add_elements(b, model->field, outputs, hash ? 1 : WIDTH);
    add_elements(b, model->field, inputs, hash ? ARITY : WIDTH);
}

static void build_blake2s_job(builder *b)
{
    const uint8_t *messages = random_bytes((size_t)PERIOD * MESSAGE_BYTES);
    uint8_t digests[PERIOD * DIGEST_BYTES];

    for (size_t i = 0; i < PERIOD; i++)
        blake2s(digests + i * DIGEST_BYTES, messages + i * MESSAGE_BYTES, MESSAGE_BYTES);
    add_periodic(b, ZKILN_FORM_BYTES, digests, 1, DIGEST_BYTES);
    add_periodic(b, ZKILN_FORM_BYTES, messages, 1, MESSAGE_BYTES);
    b->made.operands[FIRST_INPUT].view.size = MESSAGE_BYTES;
}

job job_new(int kind, size_t count, placement output_in, placement inputs_in)
{
    static void (*const build[JOB_KIND_COUNT])(builder *) = {
        [FIELD_JOB] = build_field_job,           [POINT_JOB] = build_point_job,
        [FIXED_BASE_JOB] = build_fixed_base_job, [MSM_JOB] = build_msm_job,
        [PREPARED_MSM_JOB] = build_msm_job,      [HASH_JOB] = build_poseidon_job,
        [PERMUTE_JOB] = build_poseidon_job,      [BLAKE2S_JOB] = build_blake2s_job};
    builder b = {{.kind = (job_kind)kind, .device = test_device}, count, output_in, inputs_in};

    build[kind](&b);
    return b.made;
}

job job_with_new_output(const job *original, placement output_in)
{
    const operand *old = &original->operands[OUTPUT];
    job copy = *original;

    copy.operands[OUTPUT] =
        operand_new(output_in, old->view.form, NULL, old->view.count, old->item_bytes);
    return copy;
}

zkiln_status job_run(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const zkiln_view output = j->operands[OUTPUT].view;
    const zkiln_view first = j->operands[FIRST_INPUT].view;
    const zkiln_view second = j->operands[FIRST_INPUT + 1].view;

    switch (j->kind) {
    case FIELD_JOB:
        return zkiln_field_map(j->device, FIELD, ZKILN_FIELD_MUL, output, first, second, options,
                               error);
    case POINT_JOB:
        return zkiln_point_map(j->device, GROUP, ZKILN_POINT_ADD, output, first, second, options,
                               error);
    case FIXED_BASE_JOB:
        return zkiln_fixed_base_mul(j->device, GROUP, output, second, first, options, error);
    case MSM_JOB:
        return zkiln_msm(j->device, GROUP, output, second, first, options, error);
    case PREPARED_MSM_JOB:
        return zkiln_msm(j->device, GROUP, output, j->prepared_bases, first, options, error);
    case HASH_JOB:
        return zkiln_poseidon_hash(j->hasher, output, first, options, error);
    case PERMUTE_JOB:
        return zkiln_poseidon_permute(j->hasher, output, first, options, error);
    default:
        return zkiln_blake2s(j->device, output, first, options, error);
    }
}
