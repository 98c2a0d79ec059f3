#include "puzzle.h"

#include <string.h>

#include "bigint.h"
#include "seeded.h"

enum { LARGEST_BLOCK = 16 };

static zkiln_challenger challenger_over(zkiln_device *device, const puzzle *task,
                                        zkiln_challenger_state *state)
{
    return (zkiln_challenger){device, task->preset, zkiln_host_view(state, 1, ZKILN_FORM_BYTES)};
}

bool puzzle_make(trial *t, puzzle *made, zkiln_challenger_preset preset, uint32_t bits,
                 uint64_t number)
{
    const uint64_t count = LARGEST_BLOCK + number % LARGEST_BLOCK;
    uint32_t elements[2 * LARGEST_BLOCK];
    uint64_t seed = number;

    *made = (puzzle){.preset = preset, .bits = bits};
    if (preset == PROOF_OF_WORK) {
        seeded_bytes(&seed, made->seed, sizeof made->seed);
        return true;
    }
    const zkiln_challenger challenger = challenger_over(NULL, made, &made->state);
    seeded_elements(&seed, zkiln_challenger_describe(preset)->field, elements, count);
    return trial_ok(t, zkiln_challenger_observe(&challenger,
                                                zkiln_host_view(elements, count, ZKILN_FORM_PLAIN),
                                                NULL, &t->error));
}

zkiln_status puzzle_solve(trial *t, const puzzle *task, zkiln_range range, uint64_t *answer)
{
    /* A witness fills the low half. */
    const zkiln_view result = zkiln_host_view(answer, 1, ZKILN_FORM_PLAIN);

    *answer = 0;
    if (task->preset == PROOF_OF_WORK)
        return zkiln_pow(t->device, result, zkiln_host_view(task->seed, 1, ZKILN_FORM_BYTES),
                         task->bits, &range, &t->options, &t->error);

    zkiln_challenger_state state = task->state;
    const zkiln_challenger challenger = challenger_over(t->device, task, &state);
    return zkiln_challenger_grind(&challenger, result, task->bits, &range, &t->options, &t->error);
}

static bool hash_message(trial *t, uint8_t digest[32], const void *message, size_t length)
{
    zkiln_view messages = zkiln_host_view(message, 1, ZKILN_FORM_BYTES);

    messages.size = length;
    return trial_ok(t, zkiln_blake2s(t->device, zkiln_host_view(digest, 1, ZKILN_FORM_BYTES),
                                     messages, &t->options, &t->error));
}

static bool judge_nonce(trial *t, const puzzle *task, uint64_t nonce, bool *accepted)
{
    uint8_t message[sizeof task->seed + sizeof nonce];
    uint8_t digest[32];
    uint64_t low_word;

    memcpy(message, task->seed, sizeof task->seed);
    memcpy(message + sizeof task->seed, &nonce, sizeof nonce);
    if (!hash_message(t, digest, message, sizeof message))
        return false;
    memcpy(&low_word, digest, sizeof low_word);
    *accepted = low_word % ((uint128)1 << task->bits) == 0;
    return true;
}

static bool judge_witness(trial *t, const puzzle *task, uint32_t witness, bool *accepted)
{
    zkiln_challenger_state state = task->state;
    const zkiln_challenger challenger = challenger_over(NULL, task, &state);
    uint32_t verdict = 0;
    const zkiln_status status = zkiln_challenger_check_witness(
        &challenger, zkiln_host_view(&verdict, 1, ZKILN_FORM_PLAIN),
        zkiln_host_view(&witness, 1, ZKILN_FORM_PLAIN), task->bits, NULL, &t->error);

    *accepted = verdict == 1;
    return trial_ok(t, status);
}

bool puzzle_judge(trial *t, const puzzle *task, uint64_t candidate, bool *accepted)
{
    return task->preset == PROOF_OF_WORK ? judge_nonce(t, task, candidate, accepted)
                                         : judge_witness(t, task, (uint32_t)candidate, accepted);
}

zkiln_scan_work scan_make(zkiln_nonce_order order, uint32_t rarity_bits)
{
    zkiln_scan_work task = {.order = order};
    const bigint hitting_digests = bigint_power_of_two(8 * sizeof task.target - rarity_bits);
    uint64_t seed = order;

    seeded_bytes(&seed, task.header, sizeof task.header);
    bigint_store(task.target, sizeof task.target, bigint_sub(hitting_digests, bigint_of(1)));
    return task;
}

bool scan_judge(trial *t, const zkiln_scan_work *task, uint32_t counter, bool *hit)
{
    const uint32_t stored = task->order == ZKILN_NONCE_BE ? __builtin_bswap32(counter) : counter;
    uint8_t header[sizeof task->header];
    uint8_t digest[32];

    memcpy(header, task->header, sizeof header);
    memcpy(header + sizeof header - sizeof stored, &stored, sizeof stored);
    if (!hash_message(t, digest, header, sizeof header))
        return false;
    *hit = !number_is_below(task->target, digest, sizeof digest);
    return true;
}
