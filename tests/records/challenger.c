/* Challenger scripts. Every line acts on two challengers: one with its state in host memory, which
 * runs on the calling thread, and one with its state in a buffer, which runs as kernels. */
#include <string.h>

#include "replay.h"

enum { ELEMENT_BYTES = 4, EXTENSION_DEGREE = 4 };

typedef enum side { ON_HOST, ON_DEVICE, SIDE_COUNT } side;

static const char *const RESULT_NAMES[SIDE_COUNT] = {"result on the host", "result on the device"};

typedef zkiln_status transfer_function(const zkiln_challenger *, zkiln_view, const zkiln_options *,
                                       zkiln_error *);

static zkiln_view plain(const void *items, uint64_t count)
{
    return zkiln_host_view(items, count, ZKILN_FORM_PLAIN);
}

static const zkiln_challenger_info *script_info(const replay *run, record *r)
{
    if (run->script.preset == 0)
        record_fail(r, "a script starts with a \"challenger\" record");
    return zkiln_challenger_describe(run->script.preset);
}

static zkiln_challenger challenger_on(replay *run, record *r, side where)
{
    script *s = &run->script;

    script_info(run, r);
    return (zkiln_challenger){run->device, s->preset,
                              where == ON_HOST
                                  ? zkiln_host_view(&s->host_state, 1, ZKILN_FORM_BYTES)
                                  : zkiln_buffer_view(s->device_state, 0, 1, ZKILN_FORM_BYTES)};
}

static zkiln_challenger_preset read_preset(record *r)
{
    const char *name = read_word(r);

    for (zkiln_challenger_preset id = 1; zkiln_challenger_describe(id) != NULL; id++)
        if (strcmp(name, zkiln_challenger_describe(id)->name) == 0)
            return id;
    record_fail(r, "unknown challenger \"%s\"", name);
}

void replay_challenger(replay *run, record *r)
{
    script *s = &run->script;
    const size_t bytes = sizeof s->host_state;

    zkiln_buffer_destroy(s->device_state);
    memset(s, 0, sizeof *s);
    require_ok(r, zkiln_buffer_create(run->device, &s->device_state, bytes, &r->error));
    require_ok(
        r, zkiln_copy(run->device, zkiln_buffer_view(s->device_state, 0, bytes, ZKILN_FORM_BYTES),
                      zkiln_host_view(&s->host_state, bytes, ZKILN_FORM_BYTES), NULL, &r->error));
    s->preset = read_preset(r);
}

static void transfer(replay *run, record *r, side where, transfer_function *function,
                     zkiln_view items)
{
    const zkiln_challenger challenger = challenger_on(run, r, where);

    require_ok(r, function(&challenger, items, NULL, &r->error));
}

static void transfer_on_both(replay *run, record *r, transfer_function *function, zkiln_view items)
{
    for (side where = ON_HOST; where < SIDE_COUNT; where++)
        transfer(run, r, where, function, items);
}

void replay_observe(replay *run, record *r)
{
    const size_t count = read_count(r);

    transfer_on_both(run, r, zkiln_challenger_observe,
                     plain(read_items(r, count, ELEMENT_BYTES), count));
}

void replay_observe_digest(replay *run, record *r)
{
    const zkiln_challenger_info *info = script_info(run, r);
    const unsigned cell_bytes = zkiln_field_describe(info->cell_field)->bytes;

    if (read_count(r) != info->digest_cells)
        record_fail(r, "a digest has %u cells", info->digest_cells);
    transfer_on_both(run, r, zkiln_challenger_observe_digest,
                     plain(read_items(r, info->digest_cells, cell_bytes), 1));
}

void replay_skip(replay *run, record *r)
{
    const size_t count = read_count(r);

    transfer_on_both(run, r, zkiln_challenger_sample, plain(SCOPE_ARRAY(uint32_t, count), count));
}

/* Reads the words that both sides must have given; `results` has the host's, then the device's.
 * Both have advanced by now, so that one wrong line does not spoil the rest of the script. */
static void require_results(record *r, const uint32_t *results, size_t words)
{
    const uint8_t *expected = read_items(r, words, ELEMENT_BYTES);

    for (side where = ON_HOST; where < SIDE_COUNT; where++)
        require_bytes(r, RESULT_NAMES[where], results + where * words, expected,
                      words * ELEMENT_BYTES);
}

static void replay_samples(replay *run, record *r, transfer_function *function, size_t count,
                           size_t words)
{
    uint32_t *results = SCOPE_ARRAY(uint32_t, SIDE_COUNT * words);

    for (side where = ON_HOST; where < SIDE_COUNT; where++)
        transfer(run, r, where, function, plain(results + where * words, count));
    require_results(r, results, words);
}

void replay_sample(replay *run, record *r)
{
    const size_t count = read_count(r);

    replay_samples(run, r, zkiln_challenger_sample, count, count);
}

void replay_sample_ext(replay *run, record *r)
{
    replay_samples(run, r, zkiln_challenger_sample_ext, 1, EXTENSION_DEGREE);
}

/* The three records that give a number of bits and end with one word. */
typedef enum bits_record { SAMPLE_BITS, CHECK_WITNESS, GRIND } bits_record;

static void replay_bits_record(replay *run, record *r, bits_record kind)
{
    const uint32_t bits = read_count(r);
    const uint8_t *witness = read_items(r, kind == CHECK_WITNESS, ELEMENT_BYTES);
    uint32_t results[SIDE_COUNT] = {UINT32_MAX, UINT32_MAX};

    for (side where = ON_HOST; where < SIDE_COUNT; where++) {
        const zkiln_challenger c = challenger_on(run, r, where);
        const zkiln_view result = plain(&results[where], 1);

        if (kind == SAMPLE_BITS)
            require_ok(r, zkiln_challenger_sample_bits(&c, result, bits, NULL, &r->error));
        else if (kind == CHECK_WITNESS)
            require_ok(r, zkiln_challenger_check_witness(&c, result, plain(witness, 1), bits, NULL,
                                                         &r->error));
        else
            require_ok(r, zkiln_challenger_grind(&c, result, bits, NULL, NULL, &r->error));
    }
    require_results(r, results, 1);
}

void replay_sample_bits(replay *run, record *r)
{
    replay_bits_record(run, r, SAMPLE_BITS);
}

void replay_check_witness(replay *run, record *r)
{
    replay_bits_record(run, r, CHECK_WITNESS);
}

void replay_grind(replay *run, record *r)
{
    replay_bits_record(run, r, GRIND);
}
