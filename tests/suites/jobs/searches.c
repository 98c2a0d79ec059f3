/* Searches, whose range ends with an answer, and the other calls of a challenger. */
#include "builder.h"
#include "tests/model/blake2s.h"
#include "tests/suites/transcript.h"

enum { BITS = 7, EXTENSION_DEGREE = 4, DIGEST_CELLS = 8 };

/* A search has at most this many candidates, so that a gap between two answers holds them. */
enum { MAX_CANDIDATES = 1 << BITS };

static const zkiln_challenger_preset PRESET = ZKILN_SP1_DUPLEX_KOALABEAR;

static void add_integers(builder *b, const void *integers, size_t count, size_t bytes)
{
    add_items(b, RESULT, ZKILN_FORM_PLAIN,
              memcpy(scope_alloc(count * bytes), integers, count * bytes), count, bytes);
}

/* Chooses a range whose only answer is its last candidate, and returns that. */
static uint64_t choose_range(builder *b, bool (*passes)(const void *, uint64_t), const void *puzzle)
{
    const size_t count = b->made.count < MAX_CANDIDATES ? b->made.count : MAX_CANDIDATES;
    uint64_t candidate = 0;

    for (uint64_t run = 1;; candidate++, run++) {
        if (!passes(puzzle, candidate))
            continue;
        if (run >= count)
            break;
        run = 0;
    }
    b->made.count = count;
    b->made.range = (zkiln_range){candidate + 1 - count, count};
    return candidate;
}

static bool proves_work(const void *seed, uint64_t nonce)
{
    return pow_zero_bits(seed, nonce) >= BITS;
}

static void build_pow(builder *b)
{
    const uint8_t *seed = random_bytes(SEED_BYTES);
    const uint64_t nonce = choose_range(b, proves_work, seed);

    add_integers(b, &nonce, 1, sizeof nonce);
    add_items(b, INPUT, ZKILN_FORM_BYTES, seed, 1, SEED_BYTES);
}

static zkiln_status run_pow(const job *j, const zkiln_options *options, zkiln_error *error)
{
    zkiln_range range = j->range;

    return zkiln_pow(j->device, view_of(j, 0), view_of(j, 1), BITS, &range, options, error);
}

static void build_scan(builder *b)
{
    const uint32_t count = (uint32_t)b->made.count;
    zkiln_scan_work *work = SCOPE_ARRAY(zkiln_scan_work, 1);
    uint32_t *hits = SCOPE_ARRAY(uint32_t, count);
    size_t found = 0;

    work->order = ZKILN_NONCE_LE;
    number_store(work->target, sizeof work->target, number_ones(254));
    do
        random_fill(work->header, sizeof work->header);
    while (!scan_is_hit(work, count - 1));
    for (uint32_t counter = 0; counter < count; counter++)
        if (scan_is_hit(work, counter))
            hits[found++] = counter;
    b->made.details = work;
    b->made.range.count = count;
    add_integers(b, hits, found, sizeof *hits);
}

static zkiln_status run_scan(const job *j, const zkiln_options *options, zkiln_error *error)
{
    zkiln_range range = j->range;
    uint64_t found;

    return zkiln_scan(j->device, view_of(j, 0).data, view_of(j, 0).count, &found, j->details,
                      &range, options, error);
}

/* The operand with the state, which is the output of an observation and otherwise the last. */
static size_t state_index(job_kind kind)
{
    if (kind >= OBSERVE_JOB && kind <= OBSERVE_DIGEST_JOB)
        return OUTPUT;
    return kind == WITNESS_JOB ? 2 : 1;
}

static zkiln_status run_challenger(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const zkiln_challenger challenger = {j->device, PRESET, view_of(j, state_index(j->kind))};
    zkiln_range range = j->range;

    switch (j->kind) {
    case GRIND_JOB:
        return zkiln_challenger_grind(&challenger, view_of(j, 0), BITS, &range, options, error);
    case OBSERVE_JOB:
        return zkiln_challenger_observe(&challenger, view_of(j, 1), options, error);
    case OBSERVE_EXT_JOB:
        return zkiln_challenger_observe_ext(&challenger, view_of(j, 1), options, error);
    case OBSERVE_DIGEST_JOB:
        return zkiln_challenger_observe_digest(&challenger, view_of(j, 1), options, error);
    case SAMPLE_JOB:
        return zkiln_challenger_sample(&challenger, view_of(j, 0), options, error);
    case SAMPLE_EXT_JOB:
        return zkiln_challenger_sample_ext(&challenger, view_of(j, 0), options, error);
    case SAMPLE_BITS_JOB:
        return zkiln_challenger_sample_bits(&challenger, view_of(j, 0), BITS, options, error);
    default:
        return zkiln_challenger_check_witness(&challenger, view_of(j, 0), view_of(j, 1), BITS,
                                              options, error);
    }
}

static const uint8_t *state_bytes(const model_challenger *model)
{
    zkiln_challenger_state *state = SCOPE_ARRAY(zkiln_challenger_state, 1);

    *state = challenger_export(model);
    return (const uint8_t *)state;
}

/* Entries past the counts may hold anything. */
static void clear_unused_entries(uint8_t *item)
{
    zkiln_challenger_state state;

    memcpy(&state, item, sizeof state);
    for (size_t i = state.input_count; i < COUNT_OF(state.input); i++)
        state.input[i] = 0;
    for (size_t i = state.output_count; i < COUNT_OF(state.output); i++)
        state.output[i] = 0;
    memcpy(item, &state, sizeof state);
}

static void add_state(builder *b, const model_challenger *before, const model_challenger *after)
{
    const size_t index = b->made.operand_count;
    const placement inputs_in = b->inputs_in;

    b->inputs_in = index == OUTPUT ? b->output_in : inputs_in;
    add_items(b, INPUT, ZKILN_FORM_BYTES, state_bytes(before), 1, sizeof(zkiln_challenger_state));
    b->inputs_in = inputs_in;
    b->made.expected[index] = state_bytes(after);
    b->made.clear_unused[index] = clear_unused_entries;
}

static void add_groups(builder *b, role as, const model_field *field, const number *values,
                       size_t width)
{
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;

    add_items(b, as, form, encode_elements(field, form, values, b->made.count * width),
              b->made.count, width * field->bytes);
    allow_any_count(b);
}

static bool is_witness(const void *model, uint64_t candidate)
{
    model_challenger copy = *(const model_challenger *)model;

    return challenger_check_witness(&copy, BITS, number_of(candidate));
}

static void build_witness(builder *b)
{
    const model_challenger before = model_after_observing(PRESET, 5);
    const number witness = number_of(choose_range(b, is_witness, &before));
    model_challenger after = before;
    const uint32_t accepted = challenger_check_witness(&after, BITS, witness);

    if (b->made.kind == WITNESS_JOB) {
        keep_on_device(b);
        add_integers(b, &accepted, 1, sizeof accepted);
    }
    add_elements(b, b->made.kind == WITNESS_JOB ? INPUT : RESULT, before.field, &witness, 1);
    add_state(b, &before, &after);
}

static void build_observation(builder *b)
{
    const size_t widths[] = {1, EXTENSION_DEGREE, DIGEST_CELLS};
    const size_t width = widths[b->made.kind - OBSERVE_JOB];
    const model_challenger before = model_after_observing(PRESET, 5);
    const number *values = random_elements(before.field, b->made.count * width);
    model_challenger after = before;

    for (size_t i = 0; i < b->made.count * width; i++)
        challenger_observe(&after, values[i]);
    keep_on_device(b);
    add_state(b, &before, &after);
    add_groups(b, INPUT, before.field, values, width);
}

static void build_samples(builder *b)
{
    const size_t count = b->made.count;
    const size_t width = b->made.kind == SAMPLE_EXT_JOB ? EXTENSION_DEGREE : 1;
    const model_challenger before = model_after_observing(PRESET, 5);
    number *values = SCOPE_ARRAY(number, count * width);
    uint32_t *integers = SCOPE_ARRAY(uint32_t, count);
    model_challenger after = before;

    keep_on_device(b);
    if (b->made.kind == SAMPLE_BITS_JOB) {
        for (size_t i = 0; i < count; i++)
            integers[i] = challenger_sample_bits(&after, BITS);
        add_integers(b, integers, count, sizeof *integers);
        allow_any_count(b);
    } else {
        for (size_t i = 0; i < count * width; i++)
            values[i] = challenger_sample(&after);
        add_groups(b, RESULT, before.field, values, width);
    }
    add_state(b, &before, &after);
}

enum {
    SEARCH = FIXED_MEMORY | NEEDS_ITEMS | NO_LONG_INPUT,
    CHALLENGE = ONE_STEP | FIXED_MEMORY | NO_LONG_INPUT
};

const job_type search_jobs[JOB_KIND_COUNT] = {
    [POW_JOB] = {"pow", build_pow, run_pow, SEARCH | KEEPS_OUTPUT},
    [SCAN_JOB] = {"scan", build_scan, run_scan, SEARCH | ALWAYS_BLOCKS | NO_VIEWS},
    [GRIND_JOB] = {"challenger_grind", build_witness, run_challenger, SEARCH | KEEPS_OUTPUT},
    [OBSERVE_JOB] = {"challenger_observe", build_observation, run_challenger, CHALLENGE},
    [OBSERVE_EXT_JOB] = {"challenger_observe_ext", build_observation, run_challenger, CHALLENGE},
    [OBSERVE_DIGEST_JOB] = {"challenger_observe_digest", build_observation, run_challenger,
                            CHALLENGE},
    [SAMPLE_JOB] = {"challenger_sample", build_samples, run_challenger, CHALLENGE},
    [SAMPLE_EXT_JOB] = {"challenger_sample_ext", build_samples, run_challenger, CHALLENGE},
    [SAMPLE_BITS_JOB] = {"challenger_sample_bits", build_samples, run_challenger, CHALLENGE},
    [WITNESS_JOB] = {"challenger_check_witness", build_witness, run_challenger,
                     CHALLENGE | NEEDS_ITEMS},
};
