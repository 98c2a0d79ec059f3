/* `blob` records: the commitments and cells of EIP-4844 blobs, on Ethereum's setup. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "replay.h"

enum { LOG_BLOB = 12, BLOB = 1 << LOG_BLOB, G2_POINTS = 65, POINT_BYTES = 48 };

static const zkiln_group GROUP = ZKILN_BLS12_381_G1;
static const zkiln_field FIELD = ZKILN_BLS12_381_FR;

/* Both of the file's bases, prepared by the first record that needs them. */
struct kzg_setup {
    zkiln_bases *lagrange, *monomial;
};

static bool scan_points(FILE *file, uint8_t *points, size_t count, size_t point_bytes)
{
    char digits[3] = "";

    for (size_t i = 0; i < count * point_bytes; i++) {
        if (fscanf(file, " %2[0-9a-f]", digits) != 1)
            return false;
        points[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return true;
}

static void prepare(replay *run, record *r, zkiln_bases **bases, const uint8_t *points)
{
    require_ok(r, zkiln_bases_prepare(run->device, bases, GROUP,
                                      zkiln_host_view(points, BLOB, ZKILN_FORM_ZCASH_C), 0,
                                      &(zkiln_options){.flags = ZKILN_CHECK_SUBGROUP}, &r->error));
}

static void load_setup(replay *run, record *r)
{
    const char *folder = getenv("ZKILN_VECTORS");
    uint8_t *lagrange = scope_alloc(BLOB * POINT_BYTES),
            *monomial = scope_alloc(BLOB * POINT_BYTES);
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/eth-kzg/trusted_setup.txt",
             folder != NULL && folder[0] != '\0' ? folder : "../shared/vectors");

    FILE *file = fopen(path, "r");
    if (file == NULL)
        record_fail(r, "%s: %s (set ZKILN_VECTORS)", path, strerror(errno));

    const bool complete = fscanf(file, "%*s %*s") == 0 &&
                          scan_points(file, lagrange, BLOB, POINT_BYTES) &&
                          scan_points(file, monomial, G2_POINTS, 2 * POINT_BYTES) &&
                          scan_points(file, monomial, BLOB, POINT_BYTES);
    fclose(file);
    if (!complete)
        record_fail(r, "%s is not a whole setup", path);
    replay_end_kzg(run);
    run->kzg = calloc(1, sizeof *run->kzg);
    if (run->kzg == NULL)
        record_fail(r, "out of memory");
    prepare(run, r, &run->kzg->lagrange, lagrange);
    prepare(run, r, &run->kzg->monomial, monomial);
}

void replay_end_kzg(replay *run)
{
    if (run->kzg != NULL) {
        zkiln_bases_destroy(run->kzg->lagrange);
        zkiln_bases_destroy(run->kzg->monomial);
    }
    free(run->kzg);
    run->kzg = NULL;
}

static zkiln_matrix new_column(size_t height)
{
    return (zkiln_matrix){
        zkiln_host_view(scope_alloc(height * SCALAR_BYTES), height, ZKILN_FORM_PLAIN), height, 1,
        .major = ZKILN_COLUMN_MAJOR};
}

/* BLOB values, in lines of a count and a value. */
static zkiln_matrix read_runs(record *r, const char *keyword)
{
    const zkiln_matrix values = new_column(BLOB);

    for (size_t filled = 0; filled < BLOB;) {
        record_continue(r, keyword);

        const size_t end = filled + read_decimal(r, BLOB - filled);
        const number value = read_number(r, 8 * SCALAR_BYTES);
        for (; filled < end; filled++)
            number_store((uint8_t *)values.elements.data + filled * SCALAR_BYTES, SCALAR_BYTES,
                         value);
    }
    return values;
}

/* Of all the keywords that may follow a blob, only `ext` starts with this letter. */
static bool has_cells(record *r)
{
    return ungetc(getc(r->file), r->file) == 'e';
}

static void require_commitment(replay *run, record *r, zkiln_kzg_basis basis, zkiln_bases *bases,
                               zkiln_matrix polynomial, const uint8_t *expected)
{
    const zkiln_kzg setup = {run->device, GROUP, basis, .bases = zkiln_bases_view(bases, 0, BLOB)};
    uint8_t commitment[POINT_BYTES];

    require_ok(r, zkiln_kzg_commit(&setup, zkiln_host_view(commitment, 1, ZKILN_FORM_ZCASH_C),
                                   polynomial.elements, NULL, &r->error));
    require_bytes(r, basis == ZKILN_KZG_MONOMIAL ? "commitment to the coefficients" : "commitment",
                  commitment, expected, POINT_BYTES);
}

/* The library reduces what it reads, so a caller finds a bad blob by the change that makes. */
static bool is_reduced(replay *run, record *r, zkiln_view blob)
{
    const zkiln_view reduced = new_column(BLOB).elements;

    require_ok(r, zkiln_field_map(run->device, FIELD, ZKILN_FIELD_CONVERT, reduced, blob, blob,
                                  NULL, &r->error));
    return memcmp(reduced.data, blob.data, BLOB * SCALAR_BYTES) == 0;
}

void replay_blob(replay *run, record *r)
{
    uint8_t expected[POINT_BYTES];
    number stated = number_of(0);

    read_word(r);

    const char *answer = read_word(r);
    const bool valid = strcmp(answer, "fail") != 0;
    if (valid && !number_parse(&stated, answer))
        record_fail(r, "\"%s\" is not a commitment", answer);
    number_store(expected, POINT_BYTES, stated);
    reverse_bytes(expected, POINT_BYTES);

    const zkiln_matrix blob = read_runs(r, "run");
    const zkiln_matrix second_half = has_cells(r) ? read_runs(r, "ext") : new_column(0);
    if (is_reduced(run, r, blob.elements) != valid)
        record_fail(r, "the blob is %s", valid ? "not reduced" : "valid");
    if (!valid)
        return;

    const zkiln_matrix natural = new_column(BLOB), coefficients = new_column(BLOB);
    const zkiln_ntt_params from_reversed = {ZKILN_ORDER_RN, .roots = ZKILN_ROOTS_EIP4844};
    if (run->kzg == NULL || run->kzg->monomial == NULL)
        load_setup(run, r);
    require_ok(r, zkiln_bit_reverse(run->device, FIELD, natural, blob, NULL, &r->error));
    require_commitment(run, r, ZKILN_KZG_LAGRANGE, run->kzg->lagrange, natural, expected);
    require_ok(r, zkiln_inverse_ntt(run->device, FIELD, coefficients, blob, &from_reversed, NULL,
                                    &r->error));
    require_commitment(run, r, ZKILN_KZG_MONOMIAL, run->kzg->monomial, coefficients, expected);
    if (second_half.height == 0)
        return;

    const zkiln_matrix cells = new_column(2 * BLOB);
    const zkiln_ntt_params reversed = {ZKILN_ORDER_RR, .roots = ZKILN_ROOTS_EIP4844};
    const uint8_t *got = cells.elements.data;
    const size_t bytes = BLOB * SCALAR_BYTES;
    require_ok(r, zkiln_lde(run->device, FIELD, cells, blob, &reversed, NULL, &r->error));
    require_bytes(r, "first half of the cells", got, blob.elements.data, bytes);
    require_bytes(r, "second half of the cells", got + bytes, second_half.elements.data, bytes);
}
