/* Reading and writing 16 bytes of the field fp at a time, which memory needs for its full speed. */
#ifndef ZK_FIELD_PACKS_H
#define ZK_FIELD_PACKS_H

#include "field/map.h"

enum { FP_PACK = ZK_PACK_ELEMENTS(sizeof(fp)), FP_WORDS = sizeof(fp) / 4 };

ZK_FN bool is_whole_pack(zk_layout layout, u32 first, u32 count)
{
    return FP_PACK > 1 && layout.stride == sizeof(fp) && first + FP_PACK <= count;
}

/* FP_PACK items from `first` on, of an operand of `count`. Those past its end are zero. */
ZK_FN void fp_load_pack(fp *pack, ZK_GLOBAL const u8 *memory, zk_layout layout, u32 first,
                        u32 count)
{
    if (is_whole_pack(layout, first, count)) {
        u32 words[FP_PACK * FP_WORDS];
        zk_load_words(words, memory + zk_item_offset(layout, first), FP_PACK * FP_WORDS);
        ZK_UNROLL
        for (u32 i = 0; i < FP_PACK * FP_WORDS; i++)
            pack[i / FP_WORDS].word[i % FP_WORDS] = words[i];
        ZK_UNROLL
        for (u32 i = 0; i < FP_PACK; i++)
            pack[i] = fp_from_stored(pack[i], layout.montgomery);
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < FP_PACK; i++)
            pack[i] = first + i < count ? fp_load(memory, layout, first + i, 0) : fp_zero();
    }
}

ZK_FN void fp_store_pack(ZK_GLOBAL u8 *memory, zk_layout layout, u32 first, u32 count,
                         const fp *pack)
{
    if (is_whole_pack(layout, first, count)) {
        u32 words[FP_PACK * FP_WORDS];
        ZK_UNROLL
        for (u32 i = 0; i < FP_PACK; i++) {
            const fp stored = fp_to_stored(pack[i], layout.montgomery);
            ZK_UNROLL
            for (u32 j = 0; j < FP_WORDS; j++)
                words[i * FP_WORDS + j] = stored.word[j];
        }
        zk_store_words(memory + zk_item_offset(layout, first), words, FP_PACK * FP_WORDS);
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < FP_PACK; i++)
            if (first + i < count)
                fp_store(memory, layout, first + i, pack[i]);
    }
}

#endif
