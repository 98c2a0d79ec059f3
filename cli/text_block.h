/* Sixteen bytes of text, which the compiler handles in one register. */
#ifndef CLI_TEXT_BLOCK_H
#define CLI_TEXT_BLOCK_H

#include <stdint.h>
#include <string.h>

typedef uint8_t text_block __attribute__((vector_size(16)));

static inline text_block text_block_at(const char *text)
{
    text_block block;

    memcpy(&block, text, sizeof block);
    return block;
}

/** The index of the first byte that is not 0, or 16. */
static inline size_t text_block_first(text_block marks)
{
    uint64_t halves[2];

    memcpy(halves, &marks, sizeof halves);
    if (!(halves[0] | halves[1]))
        return sizeof marks;
    return (size_t)(halves[0] ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
}

#endif
