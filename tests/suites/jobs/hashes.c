/* Batches of hashes and permutations. */
#include "builder.h"
#include "tests/model/blake2s.h"
#include "tests/model/poseidon.h"
#include "tests/model/poseidon2.h"

enum { ARITY = 2, WIDTH = ARITY + 1, POSEIDON2_WIDTH = 16, MESSAGE_BYTES = 75 };

static void build_poseidon(builder *b)
{
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = ARITY};
    const bool hash = b->made.kind == HASH_JOB;
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);
    number outputs[PERIOD * WIDTH];
    zkiln_poseidon *hasher;

    expect_ok(zkiln_poseidon_create(test_device, &hasher, &params, &test_error));
    scope_own_hasher(hasher);
    b->made.hasher = hasher;
    poseidon_init(model, params.preset, ARITY);

    const number *inputs = random_elements(model->field, (size_t)PERIOD * WIDTH);
    memcpy(outputs, inputs, sizeof outputs);
    for (size_t i = 0; i < PERIOD && i < b->made.count; i++) {
        if (hash)
            outputs[i] = poseidon_hash(model, params.domain, inputs + i * ARITY, ARITY);
        else
            poseidon_permute(model, outputs + i * WIDTH);
    }
    add_periodic(b, RESULT, model->field, outputs, hash ? 1 : WIDTH);
    add_periodic(b, INPUT, model->field, inputs, hash ? ARITY : WIDTH);
}

static zkiln_status run_poseidon(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return (j->kind == HASH_JOB ? zkiln_poseidon_hash : zkiln_poseidon_permute)(
        j->hasher, view_of(j, 0), view_of(j, 1), options, error);
}

static void build_poseidon2(builder *b)
{
    const model_field *field = field_of(ZKILN_KOALABEAR);
    const number *states = random_elements(field, (size_t)PERIOD * POSEIDON2_WIDTH);
    number results[PERIOD * POSEIDON2_WIDTH];

    memcpy(results, states, sizeof results);
    for (size_t i = 0; i < PERIOD && i < b->made.count; i++)
        poseidon2_permute(SP1_KOALABEAR_16, results + i * POSEIDON2_WIDTH);
    add_periodic(b, RESULT, field, results, POSEIDON2_WIDTH);
    add_periodic(b, INPUT, field, states, POSEIDON2_WIDTH);
}

static zkiln_status run_poseidon2(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_poseidon2_permute(j->device, ZKILN_POSEIDON2_SP1_KOALABEAR_16, view_of(j, 0),
                                   view_of(j, 1), options, error);
}

static void build_blake2s(builder *b)
{
    const uint8_t *messages = random_bytes((size_t)PERIOD * MESSAGE_BYTES);
    uint8_t digests[PERIOD * DIGEST_BYTES];

    for (size_t i = 0; i < PERIOD; i++)
        blake2s(digests + i * DIGEST_BYTES, messages + i * MESSAGE_BYTES, MESSAGE_BYTES);
    add_items(b, RESULT, ZKILN_FORM_BYTES, repeated(b, digests, 1, DIGEST_BYTES), b->made.count,
              DIGEST_BYTES);
    add_items(b, INPUT, ZKILN_FORM_BYTES, repeated(b, messages, 1, MESSAGE_BYTES), b->made.count,
              MESSAGE_BYTES);
    b->made.operands[FIRST_INPUT].view.size = MESSAGE_BYTES;
}

static zkiln_status run_blake2s(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_blake2s(j->device, view_of(j, 0), view_of(j, 1), options, error);
}

const job_type hash_jobs[JOB_KIND_COUNT] = {
    [HASH_JOB] = {"poseidon_hash", build_poseidon, run_poseidon, 0},
    [PERMUTE_JOB] = {"poseidon_permute", build_poseidon, run_poseidon, 0},
    [POSEIDON2_JOB] = {"poseidon2_permute", build_poseidon2, run_poseidon2, 0},
    [BLAKE2S_JOB] = {"blake2s", build_blake2s, run_blake2s, 0},
};
