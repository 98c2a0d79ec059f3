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

/* One wave of a search. The state is in memory, or else the host has made the grinder. */
ZK_KERNEL_PACKED(ZK_GRIND_GROUPS_PER_UNIT)
void grind_search(ZK_GLOBAL zk_stream_words *words, ZK_GLOBAL u64 *report, zk_wave wave,
                  ZK_GLOBAL const u8 *stored_state, zk_layout state_at, zk_grinder given)
{
    zk_grinder grinder = given;
    bool valid = true;
    if (stored_state) {
        zk_challenger state;
        challenger_load(&state, stored_state, state_at);
        valid = challenger_is_valid(&state);
        if (valid)
            grinder = challenger_grinder_of(&state);
        else
            zk_raise(&words->fault, 0, ZK_FAULT_CHALLENGER_STATE);
    }
    for (u64 offset; valid && wave_claim(wave, words, &offset);) {
        ZK_ROLLED
        for (u32 i = 0; i < wave.burst; i++, offset++)
            if (challenger_grinder_accepts(&grinder, wave.bits, (u32)(wave.first + offset)))
                wave_offer(wave, words, offset);
    }
    wave_leave(words, report);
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
