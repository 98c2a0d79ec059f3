/* The rows of transforms and extensions. Values from all over the result are checked. */
#include <string.h>

#include "../trial/known_ntt.h"
#include "bench.h"

static const zkiln_form FORM = ZKILN_FORM_MONTGOMERY; /* as provers hold their elements */

/** All zero but the field is one forward transform in natural order, in place on the device. */
typedef struct ntt_case {
    zkiln_field field;
    zkiln_order order; /* from natural order */
    uint32_t log_width;
    bool row_major;
    bool extends; /* by 2, to a coset */
    enum { ON_DEVICE, HOST_TO_HOST, IN_HOST_MEMORY } where;
} ntt_case;

typedef struct ntt_work {
    const ntt_case *details;
    known_ntt known;
    zkiln_matrix output, input;
    void *original; /* of an input that is transformed in place */
    uint64_t input_bytes;
    zkiln_ntt_params params;
} ntt_work;

static footprint needs(const bench_row *row)
{
    const ntt_case *details = row->details;
    const uint64_t bytes = (uint64_t)zkiln_field_describe(details->field)->bytes
                           << details->log_width;

    return (footprint){.device_bytes = 3 * bytes, .host_bytes = 3 * bytes};
}

static bool run(trial *t, void *context)
{
    const ntt_work *work = context;

    return trial_ok(t, (work->details->extends ? zkiln_lde : zkiln_ntt)(
                           t->device, work->details->field, work->output, work->input,
                           &work->params, &t->options, &t->error));
}

static bool restore_input(trial *t, const ntt_work *work)
{
    const zkiln_view input = work->input.elements;

    if (!work->original)
        return true;
    if (input.place == ZKILN_PLACE_HOST) {
        memcpy(input.data, work->original, work->input_bytes);
        return true;
    }
    return trial_ok(
        t,
        zkiln_copy(t->device, zkiln_buffer_view(input.data, 0, work->input_bytes, ZKILN_FORM_BYTES),
                   zkiln_buffer_view(work->original, 0, work->input_bytes, ZKILN_FORM_BYTES), NULL,
                   &t->error));
}

static bool check(trial *t, void *context)
{
    const ntt_work *work = context;

    return known_ntt_check(t, &work->known, work->output.elements) && restore_input(t, work);
}

static zkiln_matrix matrix_of(uint64_t height, uint64_t width, zkiln_major major)
{
    return (zkiln_matrix){zkiln_host_view(NULL, height * width, FORM), height, width,
                          .major = major};
}

static bool place_matrices(trial *t, ntt_work *work, const uint8_t *coefficients)
{
    zkiln_view *output = &work->output.elements, *input = &work->input.elements;
    const uint64_t output_bytes = work->input_bytes << work->known.log_blowup;

    if (work->details->where == ON_DEVICE) {
        output->place = input->place = ZKILN_PLACE_BUFFER;
        input->data = trial_buffer(t, coefficients, work->input_bytes);
        output->data = input->data ? trial_buffer(t, NULL, output_bytes) : NULL;
    } else {
        input->data = (void *)coefficients;
        output->data = trial_memory(t, output_bytes);
    }
    if (!output->data || work->details->where == HOST_TO_HOST)
        return output->data != NULL;
    if (work->details->extends) /* which starts from the values */
        return trial_ok(t, zkiln_ntt(t->device, work->details->field, work->input, work->input,
                                     NULL, &t->options, &t->error));
    work->original = input->data;
    input->data = output->data;
    return restore_input(t, work);
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    enum { SHIFT = 7 };
    static const uint8_t shift[NUMBER_MAX_BYTES] = {SHIFT};
    const ntt_case *details = row->details;
    const uint64_t height = (uint64_t)1 << level, width = (uint64_t)1 << details->log_width;
    const zkiln_major major = details->row_major ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR;
    const zkiln_field_info *field = zkiln_field_describe(details->field);
    ntt_work work = {.details = details,
                     .known = {.field = field,
                               .log_size = level,
                               .log_blowup = details->extends,
                               .width = width,
                               .major = major,
                               .reversed = details->order == ZKILN_ORDER_NR,
                               .shift = details->extends ? SHIFT : 1},
                     .output = matrix_of(height << details->extends, width, major),
                     .input = matrix_of(height, width, major),
                     .input_bytes = height * width * field->bytes,
                     .params.order = details->order};

    if (details->extends)
        work.params.shift = zkiln_host_view(shift, 1, ZKILN_FORM_PLAIN);

    const uint8_t *coefficients =
        known_ntt_prepare(t, &work.known) ? known_ntt_coefficients(t, &work.known) : NULL;
    return coefficients && place_matrices(t, &work, coefficients) &&
           bench_time(t, &(timed_work){run, check, &work, 1, height * width}, result);
}

static const workload ntt_workload = {"elements", needs, measure};

#define CASE(...)                                                                                  \
    &ntt_workload, .details = &(const ntt_case)                                                    \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define NR(field) ", nr", CASE(field, .order = ZKILN_ORDER_NR)
#define LDE(order) ZKILN_KOALABEAR, order, .log_width = 6, .extends = true

const bench_row ntt_rows[] = {
    {"ntt bls12-377-fr 2^", 16, 12, NR(ZKILN_BLS12_377_FR)},
    {"ntt bls12-377-fr 2^", 20, 14, NR(ZKILN_BLS12_377_FR)},
    {"ntt bls12-377-fr 2^", 24, 16, NR(ZKILN_BLS12_377_FR), .headline = true},
    {"ntt bls12-377-fr 2^", 24, 16, ", nn, host to host",
     CASE(ZKILN_BLS12_377_FR, .where = HOST_TO_HOST)},
    {"ntt bls12-377-fr 2^", 24, 16, ", nn, host to host, in place",
     CASE(ZKILN_BLS12_377_FR, .where = IN_HOST_MEMORY)},
    {"ntt bls12-381-fr 2^", 20, 14, NR(ZKILN_BLS12_381_FR)},
    {"ntt bls12-381-fr 2^", 24, 16, NR(ZKILN_BLS12_381_FR)},
    {"ntt bn254-fr 2^", 20, 14, NR(ZKILN_BN254_FR)},
    {"ntt bn254-fr 2^", 24, 16, NR(ZKILN_BN254_FR)},
    {"ntt goldilocks 2^", 20, 16, NR(ZKILN_GOLDILOCKS)},
    {"ntt goldilocks 2^", 24, 18, NR(ZKILN_GOLDILOCKS)},
    {"ntt babybear 2^", 20, 16, NR(ZKILN_BABYBEAR)},
    {"ntt babybear 2^", 24, 18, NR(ZKILN_BABYBEAR)},
    {"ntt babybear 2^", 24, 18, ", nn", CASE(ZKILN_BABYBEAR, .order = ZKILN_ORDER_NN)},
    {"lde koalabear 2^", 22, 12, " x 64 by 2, nn, column-major", CASE(LDE(ZKILN_ORDER_NN))},
    {"lde koalabear 2^", 22, 12, " x 64 by 2, nr, column-major", CASE(LDE(ZKILN_ORDER_NR))},
    {"lde koalabear 2^", 22, 12, " x 64 by 2, nr, row-major",
     CASE(LDE(ZKILN_ORDER_NR), .row_major = true)},
    {0},
};
