#include <stdio.h>
#include <string.h>

#include "../blob.h"
#include "../command.h"

enum { SETUP, AT };
enum { COMMIT = 1, PROVE };

typedef struct kzg_input {
    records bases;
    uint8_t values[BLOB_VALUES][SCALAR_BYTES]; /* in natural order, as the bases are */
    uint8_t point[SCALAR_BYTES];
} kzg_input;

static const char *action_name(uint32_t number)
{
    static const char *const names[] = {[COMMIT] = "commit", [PROVE] = "prove"};

    return NAME_IN(names, number);
}

static bool read_point(kzg_input *operands, const arguments *given)
{
    const zkiln_field_info *field = zkiln_field_describe(BLOB_FIELD);
    const option_value *at = &given->options[AT];

    if ((given->action == PROVE) != (at->text != NULL)) {
        report(at->text ? "kzg commit takes no --at" : "kzg prove needs --at NUMBER");
        return false;
    }
    if (at->text && !option_wide_integer(at, operands->point, SCALAR_BYTES))
        return false;
    if (number_is_below(operands->point, field->modulus, SCALAR_BYTES))
        return true;
    report("--at: %s is not below the modulus of %s", quote_string(at->text).text, field->name);
    return false;
}

static bool read_values(kzg_input *operands, input *file)
{
    static uint8_t blob[3 * BLOB_BYTES]; /* enough to tell one that is written in hex */
    size_t size;

    if (!input_read(file, blob, sizeof blob, &size))
        return false;
    if (size != BLOB_BYTES) {
        report("%s: a blob has %d bytes, and this file has %zu%s", file->name, BLOB_BYTES, size,
               size == sizeof blob      ? " or more"
               : size / BLOB_BYTES == 2 ? "; if it is hex, decode it first"
                                        : "");
        return false;
    }
    for (size_t i = 0; i < BLOB_VALUES; i++) {
        size_t reversed = 0;
        for (size_t bit = 0; bit < LOG_BLOB_VALUES; bit++)
            reversed = reversed << 1 | (i >> bit & 1);
        if (!blob_decode(operands->values[reversed], blob + i * SCALAR_BYTES, 1)) {
            report("%s: value %zu, at byte %zu, is not below the modulus of %s (counting from 0)",
                   file->name, i, i * SCALAR_BYTES, zkiln_field_describe(BLOB_FIELD)->name);
            return false;
        }
    }
    return true;
}

static bool read_operands(kzg_input *operands, const arguments *given)
{
    input blob = {0};

    if (input_is_standard(given->options[SETUP].text) && input_is_standard(given->operand)) {
        report("--setup and the blob cannot both be standard input");
        return false;
    }
    const bool read = read_point(operands, given) && input_open(&blob, given->operand) &&
                      read_values(operands, &blob) &&
                      blob_read_setup(&operands->bases, given->options[SETUP].text);
    input_close(&blob);
    return read;
}

static bool prepare_bases(job *work, zkiln_bases **bases, const records *points)
{
    zkiln_options options = work->options;

    options.flags = ZKILN_CHECK_SUBGROUP;

    const zkiln_status status = zkiln_bases_prepare(
        work->device, bases, BLOB_GROUP,
        zkiln_host_view(points->data, BLOB_VALUES, BLOB_POINT_FORM), 0, &options, &work->error);
    if (status != ZKILN_ERR_DATA)
        return job_succeeded(work, status);
    progress_erase(&work->bar);
    records_blame(points, work->error.index, work->error.message);
    return false;
}

/* A Lagrange basis sums to the generator. Early setup files had the monomial points in its place.
 */
static bool check_basis(job *work, const zkiln_kzg *setup, const char *file_name)
{
    uint8_t ones[BLOB_VALUES], sum[2 * BLOB_POINT_BYTES];
    zkiln_view scalars = zkiln_host_view(ones, BLOB_VALUES, ZKILN_FORM_PLAIN);

    memset(ones, 1, sizeof ones);
    scalars.size = 1;
    if (!job_succeeded(work, zkiln_msm(work->device, BLOB_GROUP,
                                       zkiln_host_view(sum, 1, ZKILN_FORM_PLAIN_AFFINE),
                                       setup->bases, scalars, &work->options, &work->error)))
        return false;
    if (memcmp(sum, zkiln_group_describe(BLOB_GROUP)->generator, sizeof sum) == 0)
        return true;
    report("%s: the first %d points are not a Lagrange basis: their sum is not the generator",
           file_name, BLOB_VALUES);
    return false;
}

static bool print_result(job *work, const zkiln_kzg *setup, const kzg_input *operands, bool prove)
{
    uint8_t point[BLOB_POINT_BYTES] = {0}, value[SCALAR_BYTES];
    const zkiln_view result = zkiln_host_view(point, 1, BLOB_POINT_FORM);
    const zkiln_view blob = zkiln_host_view(operands->values, BLOB_VALUES, ZKILN_FORM_PLAIN);
    const zkiln_status status =
        prove ? zkiln_kzg_open(setup, result, zkiln_host_view(value, 1, ZKILN_FORM_PLAIN), blob,
                               zkiln_host_view(operands->point, 1, ZKILN_FORM_PLAIN),
                               &work->options, &work->error)
              : zkiln_kzg_commit(setup, result, blob, &work->options, &work->error);

    if (!job_succeeded(work, status))
        return false;
    fputs("0x", stdout);
    for (size_t i = 0; i < sizeof point; i++)
        printf("%02x", point[i]);
    putchar(prove ? ' ' : '\n');
    if (prove)
        number_print_elements(zkiln_field_describe(BLOB_FIELD), value, 1, 1);
    return true;
}

static exit_status run(const arguments *given, job *work)
{
    static kzg_input operands;
    zkiln_bases *bases = NULL;
    bool done = read_operands(&operands, given) && job_open(work, given->device) &&
                prepare_bases(work, &bases, &operands.bases);

    const zkiln_kzg setup = {work->device, BLOB_GROUP, ZKILN_KZG_LAGRANGE,
                             zkiln_bases_view(bases, 0, BLOB_VALUES), .roots = ZKILN_ROOTS_EIP4844};
    done = done && check_basis(work, &setup, operands.bases.file.name) &&
           print_result(work, &setup, &operands, given->action == PROVE);
    zkiln_bases_destroy(bases);
    records_release(&operands.bases);
    return done ? STATUS_SUCCESS : STATUS_ERROR;
}

const command kzg_command = {
    .name = "kzg",
    .summary = "commit to an EIP-4844 blob, or open it at a point",
    .details = "BLOB is a file of 131072 bytes: 4096 big-endian values. commit prints the "
               "compressed commitment. prove prints the proof, and the value of the blob's "
               "polynomial at the point.",
    .example = "zkiln kzg prove --setup trusted_setup.txt --at 5 blob.bin",
    .options = {[SETUP] = {"setup", "FILE", "Ethereum's trusted_setup.txt, or a file like it",
                           .required = true},
                [AT] = {"at", "NUMBER", "for prove: the point, which may lie in the domain"}},
    .actions = action_name,
    .operand_name = "BLOB",
    .operand_required = true,
    .run = run,
};
