/* Records of Poseidon hashes and permutations. */
#include <string.h>

#include "replay.h"
#include "tests/model/poseidon.h"

static zkiln_poseidon_params read_instance(record *r)
{
    const char *name = read_word(r);
    const uint32_t width = read_count(r);

    if (width < 2)
        record_fail(r, "a state has at least two elements");
    for (zkiln_poseidon_preset id = 1; zkiln_poseidon_describe(id) != NULL; id++)
        if (strcmp(name, zkiln_poseidon_describe(id)->name) == 0)
            return (zkiln_poseidon_params){.preset = id, .arity = width - 1};
    record_fail(r, "unknown preset \"%s\"", name);
}

static unsigned element_bytes(const zkiln_poseidon_params *params)
{
    return zkiln_field_describe(zkiln_poseidon_describe(params->preset)->field)->bytes;
}

/* Deriving the constants is slow, and a file may have a thousand records of one instance. */
static const zkiln_poseidon *hasher_for(replay *run, record *r, const zkiln_poseidon_params *params)
{
    if (run->hasher == NULL || memcmp(params, &run->hasher_params, sizeof *params) != 0) {
        zkiln_poseidon_destroy(run->hasher);
        run->hasher_params = *params;
        require_ok(r, zkiln_poseidon_create(run->device, &run->hasher, params, &r->error));
    }
    return run->hasher;
}

static void permute(replay *run, record *r, const zkiln_poseidon_params *params, uint8_t *state)
{
    const zkiln_view view = zkiln_host_view(state, params->arity + 1, ZKILN_FORM_PLAIN);

    require_ok(r, zkiln_poseidon_permute(hasher_for(run, r, params), view, view, NULL, &r->error));
}

/* Reads a message and its digest, and hashes the one to the other. */
static void replay_digest(replay *run, record *r, const zkiln_poseidon_params *params,
                          size_t length)
{
    const unsigned bytes = element_bytes(params);
    const uint8_t *message = read_items(r, length, bytes);
    uint8_t digest[NUMBER_BYTES];

    require_ok(r, zkiln_poseidon_hash(
                      hasher_for(run, r, params), zkiln_host_view(digest, 1, ZKILN_FORM_PLAIN),
                      zkiln_host_view(message, length, ZKILN_FORM_PLAIN), NULL, &r->error));
    require_bytes(r, "digest", digest, read_items(r, 1, bytes), bytes);
}

void replay_poseidon(replay *run, record *r)
{
    zkiln_poseidon_params params = read_instance(r);
    const size_t arity = params.arity;
    const unsigned bytes = element_bytes(&params);
    const number tag = read_number(r, 8 * bytes);
    const bool merkle = number_equal(tag, poseidon_merkle_tag(params.arity));

    if (merkle || number_equal(tag, poseidon_length_tag(arity))) {
        params.domain = merkle ? ZKILN_DOMAIN_MERKLE : ZKILN_DOMAIN_CONSTANT_LENGTH;
        replay_digest(run, r, &params, arity);
        return;
    }

    uint8_t *state = scope_alloc((arity + 1) * bytes);
    number_store(state, bytes, tag);
    memcpy(state + bytes, read_items(r, arity, bytes), arity * bytes);
    permute(run, r, &params, state);
    require_bytes(r, "digest", state + bytes, read_items(r, 1, bytes), bytes);
}

void replay_state(replay *run, record *r)
{
    const zkiln_poseidon_params params = read_instance(r);
    const unsigned bytes = element_bytes(&params);
    uint8_t *state = read_items(r, params.arity + 1, bytes);
    const size_t count = read_decimal(r, params.arity + 1);

    if (count == 0)
        record_fail(r, "no element to compare");
    permute(run, r, &params, state);
    require_bytes(r, "state", state, read_items(r, count, bytes), count * bytes);
}

void replay_constlen(replay *run, record *r)
{
    zkiln_poseidon_params params = read_instance(r);

    params.domain = ZKILN_DOMAIN_CONSTANT_LENGTH;
    params.length = read_count(r);
    replay_digest(run, r, &params, params.length);
}
