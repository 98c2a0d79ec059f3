/* Reading and writing the caller's data as it lies, and reporting what is wrong with it. */
#ifndef ZK_OPERAND_H
#define ZK_OPERAND_H

#include "dialect.h"

/* Where a kernel finds the items of one operand, within the memory that is passed beside it. */
typedef struct {
    u64 offset;
    u64 stride;
    u64 first; /* the index of item 0 in the caller's view, for error messages */
    u32 size;
    u32 montgomery;
} zk_layout;

/* What a kernel can find wrong. A stream has one fault word, which keeps the least of
 * index << 8 | reason over all that were raised. */
enum {
    ZK_FAULT_NONE = 0,
    ZK_FAULT_POINT_FLAGS,
    ZK_FAULT_POINT_RANGE,
    ZK_FAULT_POINT_CURVE,
    ZK_FAULT_POINT_SUBGROUP,
    ZK_FAULT_CHALLENGER_STATE,
    ZK_FAULT_NOT_FOUND,
    ZK_FAULT_LEAF_INDEX,
    ZK_FAULT_IN_SECOND_OPERAND = 0x80 /* added to a reason */
};

/* The value of a fault word, or of a search's best answer, while there is none. */
#define ZK_UNSET (~(u64)0)

#if !ZK_HOST
ZK_FN void zk_raise(ZK_GLOBAL u64 *fault, u64 index, u32 reason)
{
    zk_atomic_min64(fault, index << 8 | reason);
}
#endif

ZK_FN u64 zk_item_offset(zk_layout layout, u64 index)
{
    return layout.offset + index * layout.stride;
}

/* The little-endian word at byte `at` of an item of `size` bytes, which zeros extend. */
ZK_FN u32 zk_load_padded_word(ZK_GLOBAL const u8 *item, u32 at, u32 size)
{
    u32 word = 0;
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        if (at + i < size)
            word |= (u32)item[at + i] << (8 * i);
    return word;
}

#if ZK_HOST

ZK_FN void zk_load_words(u32 *words, const u8 *from, u32 count)
{
    memcpy(words, from, count * sizeof *words);
}

ZK_FN void zk_store_words(u8 *to, const u32 *words, u32 count)
{
    memcpy(to, words, count * sizeof *words);
}

#else

typedef struct ZK_VECTOR_ALIGNED {
    u32 word[4];
} zk_quad;

typedef struct __attribute__((aligned(8))) {
    u32 word[2];
} zk_pair;

/* Loads `count` words, a constant, by the widest access that the address allows. */
ZK_INLINE void zk_load_words(u32 *words, ZK_GLOBAL const u8 *from, u32 count)
{
    if (count % 4 == 0 && (size_t)from % 16 == 0) {
        ZK_UNROLL
        for (u32 i = 0; i < count / 4; i++) {
            const zk_quad quad = ((ZK_GLOBAL const zk_quad *)from)[i];
            ZK_UNROLL
            for (u32 j = 0; j < 4; j++)
                words[4 * i + j] = quad.word[j];
        }
    } else if (count == 2 && (size_t)from % 8 == 0) {
        const zk_pair pair = *(ZK_GLOBAL const zk_pair *)from;
        ZK_UNROLL
        for (u32 i = 0; i < count; i++)
            words[i] = pair.word[i];
    } else if ((size_t)from % 4 == 0) {
        ZK_UNROLL
        for (u32 i = 0; i < count; i++)
            words[i] = ((ZK_GLOBAL const u32 *)from)[i];
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < count; i++)
            words[i] = zk_load_padded_word(from, 4 * i, 4 * count);
    }
}

ZK_INLINE void zk_store_words(ZK_GLOBAL u8 *to, const u32 *words, u32 count)
{
    if (count % 4 == 0 && (size_t)to % 16 == 0) {
        ZK_UNROLL
        for (u32 i = 0; i < count / 4; i++) {
            const zk_quad quad = {
                {words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]}};
            ((ZK_GLOBAL zk_quad *)to)[i] = quad;
        }
    } else if (count == 2 && (size_t)to % 8 == 0) {
        const zk_pair pair = {{words[0], words[count - 1]}};
        *(ZK_GLOBAL zk_pair *)to = pair;
    } else if ((size_t)to % 4 == 0) {
        ZK_UNROLL
        for (u32 i = 0; i < count; i++)
            ((ZK_GLOBAL u32 *)to)[i] = words[i];
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < 4 * count; i++)
            to[i] = (u8)(words[i / 4] >> (8 * (i % 4)));
    }
}

#endif

#endif
