/* Module: BLAKE2s of many messages, proof of work, and the header scan. `one` is always 1. */
#include "hash/blake2s.h"
#include "search/wave.h"

/* A work-item for each message. */
ZK_KERNEL void blake2s_hash(ZK_GLOBAL u8 *digests, zk_layout digests_at,
                            ZK_GLOBAL const u8 *messages, zk_layout messages_at, u32 count, u32 one)
{
    if (zk_global_id() >= count)
        return;
    ZK_GLOBAL const u8 *message = messages + zk_item_offset(messages_at, zk_global_id());
    const u32 size = messages_at.size;
    blake2s_words h = blake2s_start();
    u32 done = 0;
    do {
        u32 block[16];
        if (size - done >= 64) {
            zk_load_words(block, message + done, 16);
        } else {
            ZK_UNROLL
            for (u32 i = 0; i < 16; i++)
                block[i] = zk_load_padded_word(message, done + 4 * i, size);
        }
        done = zk_min(done + 64, size);
        h = blake2s_compress(h, block, done, done == size, one);
    } while (done < size);
    zk_store_words(digests + zk_item_offset(digests_at, zk_global_id()), h.word, 8);
}

/* One wave of a search. The seed is in memory, or else an argument. */
ZK_KERNEL_PACKED(ZK_BLAKE2S_GROUPS_PER_UNIT)
void pow_search(ZK_GLOBAL zk_stream_words *words, ZK_GLOBAL u64 *report, zk_wave wave,
                ZK_GLOBAL const u8 *stored_seed, zk_layout seed_at, blake2s_words given, u32 one)
{
    blake2s_words seed = given;
    if (stored_seed)
        zk_load_words(seed.word, stored_seed + seed_at.offset, 8);
    const u32 low_mask = (u32)pow_mask(wave.bits);
    for (u64 offset; wave_claim(wave, words, &offset);) {
        ZK_ROLLED
        for (u32 i = 0; i < wave.burst; i++, offset++) {
            const u64 nonce = wave.first + offset;
            if ((pow_digest(seed, nonce, one).word[0] & low_mask) == 0 &&
                (wave.bits <= 32 || pow_accepts(seed, nonce, wave.bits)))
                wave_offer(wave, words, offset);
        }
    }
    wave_leave(words, report);
}

ZK_KERNEL void pow_conclude(ZK_GLOBAL zk_stream_words *words, u64 first, u64 known,
                            ZK_GLOBAL u8 *nonce, zk_layout nonce_at)
{
    if (zk_global_id() != 0)
        return;
    const u64 offset = wave_conclude(words, known);
    const u32 halves[2] = {(u32)(first + offset), (u32)((first + offset) >> 32)};
    if (offset != ZK_UNSET)
        zk_store_words(nonce + nonce_at.offset, halves, 2);
}

/* Appends each hit among `count` < 2^31 counters to a list, in no order, from any number of
 * work-items. list[0] counts the hits, which follow it. If they pass `capacity`, the scan is cut
 * short, and only that fact is of use. */
ZK_KERNEL_PACKED(ZK_BLAKE2S_GROUPS_PER_UNIT)
void scan_search(ZK_GLOBAL u32 *list, u32 capacity, zk_scan scan, u32 first, u32 count, u32 one)
{
    ZK_ROLLED
    for (u32 offset = zk_global_id(); offset < count; offset += zk_global_size()) {
        const u32 counter = first + offset;
        if (scan_digest(scan, counter, one).word[7] > scan.target.word[7] ||
            !scan_accepts(scan, counter))
            continue;
        const u32 place = zk_atomic_add(list, 1u);
        if (place >= capacity)
            return;
        list[1 + place] = counter;
    }
}
