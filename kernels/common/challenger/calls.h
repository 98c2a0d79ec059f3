/* The challenger calls of the C API, on operands as the caller holds them. */
#ifndef ZK_CHALLENGER_CALLS_H
#define ZK_CHALLENGER_CALLS_H

#include "challenger/challenger.h"

ZK_FN void challenger_load(zk_challenger *state, ZK_GLOBAL const u8 *memory, zk_layout layout)
{
    zk_load_words((u32 *)state, memory + layout.offset, ZK_CHALLENGER_WORDS);
}

ZK_FN void challenger_store(ZK_GLOBAL u8 *memory, zk_layout layout, const zk_challenger *state)
{
    zk_store_words(memory + layout.offset, (const u32 *)state, ZK_CHALLENGER_WORDS);
}

ZK_FN void challenger_run_item(zk_challenger *state, ZK_GLOBAL const u8 *inputs,
                               ZK_GLOBAL u8 *outputs, zk_challenger_call call, u64 index)
{
    element x[4];
    cell digest[CHALLENGER_DIGEST_CELLS];
    u32 words[4];
    u32 word_count = 0;
    switch (call.op) {
    case ZK_CHALLENGER_OBSERVE:
        challenger_observe(state, element_load(inputs, call.inputs_at, index, 0));
        break;
    case ZK_CHALLENGER_OBSERVE_EXT:
        for (u32 i = 0; i < 4; i++)
            x[i] = element_load(inputs, call.inputs_at, index, i);
        challenger_observe_ext(state, x);
        break;
    case ZK_CHALLENGER_OBSERVE_DIGEST:
        for (u32 i = 0; i < CHALLENGER_DIGEST_CELLS; i++)
            digest[i] = cell_load(inputs, call.inputs_at, index, i);
        challenger_observe_digest(state, digest);
        break;
    case ZK_CHALLENGER_SAMPLE:
        element_store(outputs, call.outputs_at, index, challenger_sample(state));
        break;
    case ZK_CHALLENGER_SAMPLE_EXT:
        challenger_sample_ext(state, x);
        for (; word_count < 4; word_count++)
            words[word_count] =
                element_to_stored(x[word_count], call.outputs_at.montgomery).word[0];
        break;
    case ZK_CHALLENGER_SAMPLE_BITS:
        words[word_count++] = challenger_sample_bits(state, call.bits);
        break;
    default:
        words[word_count++] = challenger_check_witness(
            state, call.bits, element_load(inputs, call.inputs_at, index, 0));
    }
    for (u32 i = 0; i < word_count; i++)
        zk_store_words(outputs + zk_item_offset(call.outputs_at, index) + 4 * i, words + i, 1);
}

/* Returns false, and changes nothing, if the state is not valid. */
ZK_FN bool challenger_run(ZK_GLOBAL u8 *stored_state, ZK_GLOBAL const u8 *inputs,
                          ZK_GLOBAL u8 *outputs, zk_challenger_call call)
{
    zk_challenger state;
    challenger_load(&state, stored_state, call.state_at);
    if (!challenger_is_valid(&state))
        return false;
    for (u64 index = 0; index < call.count; index++)
        challenger_run_item(&state, inputs, outputs, call, index);
    challenger_store(stored_state, call.state_at, &state);
    return true;
}

/* Ends a grind: checks the witness of this plain value, and only if that passes, writes it and
 * the state that follows. */
ZK_FN bool challenger_accept(ZK_GLOBAL u8 *stored_state, ZK_GLOBAL u8 *witness,
                             zk_challenger_call call, u32 value)
{
    const element x = element_from_plain(element_from_word(value));
    zk_challenger state;
    challenger_load(&state, stored_state, call.state_at);
    if (!challenger_is_valid(&state) || !challenger_check_witness(&state, call.bits, x))
        return false;
    element_store(witness, call.outputs_at, 0, x);
    challenger_store(stored_state, call.state_at, &state);
    return true;
}

#endif
