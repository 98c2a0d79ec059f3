/* The rows of vectors, polynomials and KZG. All but KZG count the bytes of the inputs and the
 * results, since memory is the limit of most. */
#include "../trial/known_kzg.h"
#include "../trial/known_vectors.h"
#include "bench.h"

static footprint vector_needs(const bench_row *row)
{
    const vector_case *what = row->details;
    const uint64_t bytes = zkiln_field_describe(what->field)->bytes;

    switch (what->op) {
    case VECTOR_COMBINE_COLUMN_MAJOR:
    case VECTOR_COMBINE_ROW_MAJOR:
        return (footprint){.device_bytes = COMBINED_COLUMNS * sizeof(uint32_t) + bytes};
    default:
        return (footprint){.device_bytes = (what->op == VECTOR_PRODUCT ? 8 : 3) * bytes};
    }
}

static bool measure_vectors(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    known_vectors known;

    return known_vectors_make(t, &known, *(const vector_case *)row->details, level) &&
           bench_time(
               t,
               &(timed_work){known_vectors_run, known_vectors_check, &known, 1, known.moved_bytes},
               result);
}

static const workload vector_workload = {"B", vector_needs, measure_vectors};

/* clang-format off */
#define VECTORS(op, field, form) \
    &vector_workload, .details = &(const vector_case){VECTOR_##op, ZKILN_##field, ZKILN_FORM_##form}
/* clang-format on */

const bench_row polynomial_rows[] = {
    {"vector add koalabear 2^", 28, 20, "", VECTORS(ADD, KOALABEAR, MONTGOMERY)},
    {"vector mul koalabear 2^", 28, 20, "", VECTORS(MUL, KOALABEAR, MONTGOMERY)},
    {"vector mul goldilocks 2^", 27, 19, ", plain", VECTORS(MUL, GOLDILOCKS, PLAIN)},
    {"vector mul babybear-quartic 2^", 26, 18, "", VECTORS(MUL, BABYBEAR_QUARTIC, MONTGOMERY)},
    {"vector mul bn254-fr 2^", 25, 17, "", VECTORS(MUL, BN254_FR, MONTGOMERY)},
    {"vector mul bn254-fr 2^", 25, 17, ", plain", VECTORS(MUL, BN254_FR, PLAIN)},
    {"vector mul bls12-381-fq 2^", 24, 16, "", VECTORS(MUL, BLS12_381_FQ, MONTGOMERY)},
    {"vector scale koalabear 2^", 28, 20, "", VECTORS(SCALE, KOALABEAR, MONTGOMERY)},
    {"vector scale bls12-381-fr 2^", 25, 17, ", plain", VECTORS(SCALE, BLS12_381_FR, PLAIN)},
    {"vector convert babybear 2^", 28, 20, "", VECTORS(CONVERT, BABYBEAR, PLAIN)},
    {"vector convert bls12-377-fr 2^", 25, 17, "", VECTORS(CONVERT, BLS12_377_FR, MONTGOMERY)},
    {"vector invert babybear 2^", 27, 19, "", VECTORS(INVERT, BABYBEAR, MONTGOMERY)},
    {"vector invert goldilocks 2^", 26, 18, "", VECTORS(INVERT, GOLDILOCKS, PLAIN)},
    {"vector invert koalabear-quartic 2^", 25, 17, "",
     VECTORS(INVERT, KOALABEAR_QUARTIC, MONTGOMERY)},
    {"vector invert bn254-fr 2^", 24, 16, "", VECTORS(INVERT, BN254_FR, MONTGOMERY)},
    {"polynomial evaluate bn254-fr 2^", 24, 16, "", VECTORS(EVALUATE, BN254_FR, MONTGOMERY)},
    {"polynomial divide bn254-fr 2^", 24, 16, "", VECTORS(DIVIDE, BN254_FR, MONTGOMERY)},
    {"polynomial multiply bn254-fr 2^", 22, 14, "", VECTORS(PRODUCT, BN254_FR, MONTGOMERY)},
    {"polynomial combine koalabear 2^", 22, 14, " x 64, column-major",
     VECTORS(COMBINE_COLUMN_MAJOR, KOALABEAR_QUARTIC, MONTGOMERY)},
    {"polynomial combine koalabear 2^", 22, 14, " x 64, row-major",
     VECTORS(COMBINE_ROW_MAJOR, KOALABEAR_QUARTIC, MONTGOMERY)},
    {"polynomial fold koalabear-quartic 2^", 24, 18, "",
     VECTORS(FOLD, KOALABEAR_QUARTIC, MONTGOMERY)},
    {0},
};

/* From the bytes of the blobs in host memory to compressed points there, with precomputed bases. */
static bool measure_blobs(trial *t, uint32_t level, bool prove, measurement *result)
{
    enum { TABLE_BYTES = 16 << 20 };
    known_kzg known;

    return known_kzg_make(t, &known, prove, (uint64_t)1 << level, BLOB_VALUES, TABLE_BYTES) &&
           bench_time(t, &(timed_work){known_kzg_run, known_kzg_check, &known, 1, known.count},
                      result);
}

static bool measure_commitments(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    (void)row;
    return measure_blobs(t, level, false, result);
}

static bool measure_proofs(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    (void)row;
    return measure_blobs(t, level, true, result);
}

static const workload commit_workload = {"blobs", NULL, measure_commitments};
static const workload prove_workload = {"blobs", NULL, measure_proofs};

const bench_row kzg_rows[] = {
    {"kzg commit 2^", 0, 0, " blobs", .kind = &commit_workload},
    {"kzg commit 2^", 6, 1, " blobs", .kind = &commit_workload},
    {"kzg prove 2^", 0, 0, " blobs", .kind = &prove_workload},
    {"kzg prove 2^", 6, 1, " blobs", .kind = &prove_workload},
    {0},
};
