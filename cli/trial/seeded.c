#include "seeded.h"

#include <string.h>

uint64_t seeded_word(uint64_t *state)
{
    uint64_t word = *state += 0x9e3779b97f4a7c15;

    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

void seeded_bytes(uint64_t *state, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)seeded_word(state);
}

void seeded_elements(uint64_t *state, zkiln_field field, void *elements, uint64_t count)
{
    const zkiln_field_info *whole = zkiln_field_describe(field);
    const zkiln_field_info *info = zkiln_field_describe(whole->base);
    const size_t size = info->bytes;
    uint8_t *element = elements;
    uint64_t position = *state; /* a local, which the stores cannot alias */
    uint32_t modulus_top;

    memcpy(&modulus_top, info->modulus + size - sizeof modulus_top, sizeof modulus_top);
    for (uint64_t i = 0; i < count * whole->degree; i++, element += size) {
        for (size_t at = 0; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
            const uint64_t word = seeded_word(&position);
            memcpy(element + at, &word, sizeof word);
        }
        /* With its top 32 bits below those of the modulus, the element is reduced. */
        const uint32_t top = (uint32_t)((seeded_word(&position) >> 32) * modulus_top >> 32);
        memcpy(element + size - sizeof top, &top, sizeof top);
    }
    *state = position;
}
