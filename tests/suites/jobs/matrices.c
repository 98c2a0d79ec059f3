/* Transforms and reorderings. An item is a column. */
#include "builder.h"
#include "tests/model/ntt.h"

enum { LOG_HEIGHT = 3, HEIGHT = 1 << LOG_HEIGHT };

static const zkiln_field FIELD = ZKILN_BLS12_381_FR;

static size_t output_height(job_kind kind)
{
    return kind == LDE_JOB ? 2 * HEIGHT : HEIGHT;
}

/* The output of an extension is row-major, and the rest are column-major. */
static zkiln_major output_major(job_kind kind)
{
    return kind == LDE_JOB ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR;
}

static void transform_column(job_kind kind, number *column)
{
    const model_field *field = field_of(FIELD);
    const number one = number_of(1), root = ntt_root(field, LOG_HEIGHT);

    if (kind == INVERSE_NTT_JOB || kind == LDE_JOB)
        ntt_inverse(field, column, LOG_HEIGHT, root, one);
    if (kind == LDE_JOB)
        ntt_forward(field, column, LOG_HEIGHT + 1, ntt_root(field, LOG_HEIGHT + 1), one);
    if (kind == NTT_JOB)
        ntt_forward(field, column, LOG_HEIGHT, root, one);
    if (kind == REVERSE_JOB)
        ntt_reverse(column, LOG_HEIGHT);
}

static void build_matrix(builder *b)
{
    const model_field *field = field_of(FIELD);
    const job_kind kind = b->made.kind;
    const size_t width = b->made.count, height = output_height(kind);
    const bool by_rows = output_major(kind) == ZKILN_ROW_MAJOR || kind == TRANSPOSE_JOB;
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    const number *period = random_elements(field, (size_t)PERIOD * HEIGHT);
    number *columns = SCOPE_ARRAY(number, PERIOD * height);
    number *output = SCOPE_ARRAY(number, width * height);

    for (size_t j = 0; j < PERIOD; j++) {
        memcpy(columns + j * height, period + j * HEIGHT, HEIGHT * sizeof *period);
        transform_column(kind, columns + j * height);
    }
    for (size_t j = 0; j < width; j++)
        for (size_t i = 0; i < height; i++)
            output[by_rows ? i * width + j : j * height + i] = columns[j % PERIOD * height + i];
    add_items(b, RESULT, form, encode_elements(field, form, output, width * height), width * height,
              field->bytes);
    add_items(b, INPUT, form,
              repeated(b, encode_elements(field, form, period, (size_t)PERIOD * HEIGHT), HEIGHT,
                       field->bytes),
              width * HEIGHT, field->bytes);
}

static zkiln_status run_matrix(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const zkiln_matrix output = columns_of(j, 0, output_height(j->kind), output_major(j->kind));
    const zkiln_matrix input = columns_of(j, 1, HEIGHT, ZKILN_COLUMN_MAJOR);

    switch (j->kind) {
    case NTT_JOB:
        return zkiln_ntt(j->device, FIELD, output, input, NULL, options, error);
    case INVERSE_NTT_JOB:
        return zkiln_inverse_ntt(j->device, FIELD, output, input, NULL, options, error);
    case LDE_JOB:
        return zkiln_lde(j->device, FIELD, output, input, NULL, options, error);
    case REVERSE_JOB:
        return zkiln_bit_reverse(j->device, FIELD, output, input, options, error);
    default:
        return zkiln_transpose(j->device, FIELD, rows_of(j, 0, HEIGHT, ZKILN_COLUMN_MAJOR), input,
                               options, error);
    }
}

const job_type matrix_jobs[JOB_KIND_COUNT] = {
    [NTT_JOB] = {"ntt", build_matrix, run_matrix, 0},
    [INVERSE_NTT_JOB] = {"inverse_ntt", build_matrix, run_matrix, 0},
    [LDE_JOB] = {"lde", build_matrix, run_matrix, 0},
    [REVERSE_JOB] = {"bit_reverse", build_matrix, run_matrix, 0},
    [TRANSPOSE_JOB] = {"transpose", build_matrix, run_matrix, 0},
};
