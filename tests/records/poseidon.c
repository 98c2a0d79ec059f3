/* Records of Poseidon hashes, permutations and constants. */
#include <string.h>

#include "replay.h"
#include "tests/model/blake2s.h"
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

/* The digest may be a part of the message. */
static void hash(record *r, const zkiln_poseidon *hasher, uint8_t *digest, const uint8_t *message,
                 size_t length)
{
    require_ok(r, zkiln_poseidon_hash(hasher, zkiln_host_view(digest, 1, ZKILN_FORM_PLAIN),
                                      zkiln_host_view(message, length, ZKILN_FORM_PLAIN), NULL,
                                      &r->error));
}

/* Reads a message and its digest, and hashes the one to the other. */
static void replay_message(record *r, const zkiln_poseidon *hasher, size_t length, unsigned bytes)
{
    uint8_t digest[NUMBER_BYTES];

    hash(r, hasher, digest, read_items(r, length, bytes), length);
    require_bytes(r, "digest", digest, read_items(r, 1, bytes), bytes);
}

void replay_poseidon(replay *run, record *r)
{
    zkiln_poseidon_params params = read_instance(r);
    const unsigned bytes = element_bytes(&params);
    const uint8_t *tag = read_items(r, 1, bytes);
    const bool merkle = number_equal(number_load(tag, bytes), poseidon_merkle_tag(params.arity));

    if (merkle || number_equal(number_load(tag, bytes), poseidon_length_tag(params.arity))) {
        params.domain = merkle ? ZKILN_DOMAIN_MERKLE : ZKILN_DOMAIN_CONSTANT_LENGTH;
        replay_message(r, hasher_for(run, r, &params), params.arity, bytes);
        return;
    }

    zkiln_poseidon *hasher;
    params.domain = ZKILN_DOMAIN_CUSTOM;
    params.tag = zkiln_host_view(tag, 1, ZKILN_FORM_PLAIN);
    params.digest_lane = 1;
    require_ok(r, zkiln_poseidon_create(run->device, &hasher, &params, &r->error));
    scope_own_hasher(hasher);
    replay_message(r, hasher, params.arity, bytes);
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
    replay_message(r, hasher_for(run, r, &params), params.length, element_bytes(&params));
}

/* Filecoin's hash_md: each message is the last digest, then further elements or else zeros. */
void replay_chain(replay *run, record *r)
{
    const zkiln_poseidon_params params = read_instance(r);
    const unsigned bytes = element_bytes(&params);
    const size_t count = read_count(r);
    const size_t group = params.arity - 1;

    if (count < 2 || group == 0)
        record_fail(r, "a chain and its messages have at least two elements");
    const zkiln_poseidon *hasher = hasher_for(run, r, &params);
    uint8_t *elements = scope_alloc((count + group) * bytes);
    uint8_t *message = memcpy(elements, read_items(r, count, bytes), count * bytes);
    for (; message < elements + (count - 1) * bytes; message += group * bytes)
        hash(r, hasher, message + group * bytes, message, params.arity);
    require_bytes(r, "digest", message, read_items(r, 1, bytes), bytes);
}

void replay_table(replay *run, record *r)
{
    static const char *const listings[] = {"plain", "optimized"};
    const zkiln_poseidon_params params = read_instance(r);
    zkiln_poseidon_instance instance = {.listing = ZKILN_POSEIDON_PLAIN};
    uint8_t digest[DIGEST_BYTES];

    if (read_choice(r, listings, COUNT_OF(listings)) == 1)
        instance.listing = ZKILN_POSEIDON_OPTIMIZED;
    const size_t count = read_count(r), bytes = count * element_bytes(&params);
    instance.constants = zkiln_host_view(scope_alloc(bytes), count, ZKILN_FORM_PLAIN);
    require_ok(r, zkiln_poseidon_export(hasher_for(run, r, &params), &instance, &r->error));
    blake2s(digest, instance.constants.data, bytes);
    require_bytes(r, "checksum", digest, read_exact_bytes(r, sizeof digest), sizeof digest);
}
