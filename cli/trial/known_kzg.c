#include "known_kzg.h"

#include <string.h>

#include "known_msm.h"
#include "seeded.h"

static zkiln_view plain(const void *elements, uint64_t count)
{
    return zkiln_host_view(elements, count, ZKILN_FORM_PLAIN);
}

static zkiln_matrix columns(const void *elements, uint64_t length, uint64_t count)
{
    return (zkiln_matrix){plain(elements, length * count), length, count,
                          .major = ZKILN_COLUMN_MAJOR};
}

static bool map(trial *t, zkiln_field_op op, zkiln_view results, zkiln_view a, zkiln_view b)
{
    return trial_ok(t, zkiln_field_map(t->device, BLOB_FIELD, op, results, a, b, NULL, &t->error));
}

/* The Lagrange polynomials at t are the inverse transform of the powers of t. */
static bool make_setup(trial *t, zkiln_kzg *setup, scalar secret, uint64_t length,
                       uint64_t table_bytes)
{
    scalar *powers = trial_memory(t, length * sizeof(scalar));
    void *points = trial_memory(t, length * 2 * BLOB_POINT_BYTES);
    const zkiln_view step = plain(&secret, 1),
                     bases = zkiln_host_view(points, length, ZKILN_FORM_AFFINE);
    const zkiln_matrix column = columns(powers, length, 1);

    if (!powers || !points)
        return false;
    powers[0].words[0] = 1;
    for (uint64_t done = 1; done < length; done *= 2)
        if (!map(t, ZKILN_FIELD_MUL, plain(powers + done, done), plain(powers, done), step) ||
            !map(t, ZKILN_FIELD_SQUARE, step, step, step))
            return false;
    if (!trial_ok(t, zkiln_inverse_ntt(t->device, BLOB_FIELD, column, column,
                                       &(zkiln_ntt_params){.order = ZKILN_ORDER_NR}, NULL,
                                       &t->error)) ||
        !generator_multiples(t, BLOB_GROUP, bases, column.elements))
        return false;
    t->options.flags = ZKILN_IN_SUBGROUP;
    *setup = (zkiln_kzg){
        t->device, BLOB_GROUP, ZKILN_KZG_LAGRANGE_REVERSED,
        .bases = zkiln_bases_view(trial_bases(t, BLOB_GROUP, bases, table_bytes), 0, length)};
    return setup->bases.data != NULL;
}

static bool evaluate(trial *t, zkiln_view values, zkiln_matrix polynomials, const void *point)
{
    return trial_ok(t, zkiln_polynomial_evaluate(t->device, BLOB_FIELD, values, polynomials,
                                                 plain(point, 1), NULL, &t->error));
}

bool known_kzg_make(trial *t, known_kzg *known, bool prove, uint64_t count, uint64_t length,
                    uint64_t table_bytes)
{
    const uint64_t bytes = count * length * SCALAR_BYTES;
    uint64_t seed = count;
    scalar secret;

    *known = (known_kzg){.prove = prove, .count = count};
    if (!(known->blobs = trial_memory(t, bytes)) || !(known->elements = trial_pinned(t, bytes)) ||
        !(known->results = trial_memory(t, 2 * count * BLOB_POINT_BYTES)) ||
        !(known->values = trial_memory(t, 2 * count * SCALAR_BYTES)))
        return false;
    known->wanted_results = known->results + count * BLOB_POINT_BYTES;
    known->wanted_values = known->values + count * SCALAR_BYTES;

    seeded_elements(&seed, BLOB_FIELD, &secret, 1);
    seeded_elements(&seed, BLOB_FIELD, known->elements, count * length);
    bigint_store(known->point, SCALAR_BYTES,
                 bigint_sub(bigint_load(&secret, SCALAR_BYTES), bigint_of(1)));

    const zkiln_matrix polynomials = columns(known->elements, length, count);
    const zkiln_view multiples = plain(known->values, count),
                     at_point = plain(known->wanted_values, count);
    if (!make_setup(t, &known->setup, secret, length, table_bytes) ||
        !evaluate(t, multiples, polynomials, &secret) ||
        !evaluate(t, at_point, polynomials, known->point) ||
        (prove && !map(t, ZKILN_FIELD_SUB, multiples, multiples, at_point)) ||
        !generator_multiples(t, BLOB_GROUP,
                             zkiln_host_view(known->wanted_results, count, BLOB_POINT_FORM),
                             multiples) ||
        !trial_ok(t, zkiln_ntt(t->device, BLOB_FIELD, polynomials, polynomials,
                               &(zkiln_ntt_params){.order = ZKILN_ORDER_NR}, NULL, &t->error)))
        return false;
    for (uint64_t i = 0; i < bytes; i++)
        known->blobs[i] = known->elements[i ^ (SCALAR_BYTES - 1)];
    return true;
}

bool known_kzg_run(trial *t, void *context)
{
    const known_kzg *known = context;
    const zkiln_view results = zkiln_host_view(known->results, known->count, BLOB_POINT_FORM);
    const zkiln_view elements = plain(known->elements, known->count * known->setup.bases.count);

    return trial_expect(
               t, blob_decode(known->elements, known->blobs, elements.count) == elements.count,
               "a blob is not reduced") &&
           trial_ok(
               t, known->prove
                      ? zkiln_kzg_open(&known->setup, results, plain(known->values, known->count),
                                       elements, plain(known->point, 1), &t->options, &t->error)
                      : zkiln_kzg_commit(&known->setup, results, elements, &t->options, &t->error));
}

bool known_kzg_check(trial *t, void *context)
{
    const known_kzg *known = context;
    const bool right =
        trial_expect_items(t, known->prove ? "proof" : "commitment", known->results,
                           known->wanted_results, known->count, BLOB_POINT_BYTES) &&
        (!known->prove || trial_expect_items(t, "value", known->values, known->wanted_values,
                                             known->count, SCALAR_BYTES));

    memset(known->results, 0, known->count * BLOB_POINT_BYTES);
    memset(known->values, 0, known->count * SCALAR_BYTES);
    return right;
}
