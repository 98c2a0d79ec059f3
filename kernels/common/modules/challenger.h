/* Module: one challenger on the device. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "challenger/calls.h"
#include "search/wave.h"

/* A transcript is serial, so one work-item runs the call. */
ZK_KERNEL void challenger_call(ZK_GLOBAL u8 *state, ZK_GLOBAL const u8 *inputs,
                               ZK_GLOBAL u8 *outputs, zk_challenger_call call, ZK_GLOBAL u64 *fault)
{
    if (zk_global_id() == 0 && !challenger_run(state, inputs, outputs, call))
        zk_raise(fault, 0, ZK_FAULT_CHALLENGER_STATE);
}

/* One wave of a search. The state is in memory, or else an argument that the host has checked. */
ZK_KERNEL_PACKED(ZK_GRIND_GROUPS_PER_UNIT(CHALLENGER_DUPLEX))
void grind_search(ZK_GLOBAL zk_stream_words *words, zk_wave wave, ZK_GLOBAL const u8 *stored_state,
                  zk_layout state_at, zk_challenger state)
{
    if (stored_state) {
        challenger_load(&state, stored_state, state_at);
        if (!challenger_is_valid(&state)) {
            zk_raise(&words->fault, 0, ZK_FAULT_CHALLENGER_STATE);
            return;
        }
    }
    const challenger_grinder grinder = challenger_grinder_of(&state);
    for (u64 offset = wave_start(wave); wave_goes_on(wave, words, offset);) {
        ZK_ROLLED
        for (u32 i = 0; i < wave.burst; i++, offset += zk_global_size())
            if (challenger_grinder_accepts(&grinder, wave.bits, (u32)(wave.first + offset)))
                wave_offer(wave, words, offset);
    }
}

ZK_KERNEL void grind_conclude(ZK_GLOBAL zk_stream_words *words, u64 first, u64 known,
                              ZK_GLOBAL u8 *state, ZK_GLOBAL u8 *witness, zk_challenger_call call)
{
    if (zk_global_id() != 0)
        return;
    const u64 offset = wave_conclude(words, known);
    if (offset != ZK_UNSET && !challenger_accept(state, witness, call, (u32)(first + offset)))
        zk_raise(&words->fault, 0, ZK_FAULT_CHALLENGER_STATE);
}
