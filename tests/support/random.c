#include "random.h"

#include <string.h>

static uint64_t state;

void random_seed(uint64_t seed)
{
    state = seed;
}

uint64_t random_word(void)
{
    uint64_t word = state += 0x9e3779b97f4a7c15;

    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

size_t random_below(size_t bound)
{
    return random_word() % bound;
}

void random_fill(void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += sizeof(uint64_t)) {
        const uint64_t word = random_word();

        memcpy((uint8_t *)bytes + done, &word,
               count - done < sizeof word ? count - done : sizeof word);
    }
}

number random_number(unsigned bits)
{
    uint8_t bytes[NUMBER_BYTES] = {0};

    random_fill(bytes, (bits + 7) / 8);
    if (bits % 8 != 0)
        bytes[bits / 8] &= (uint8_t)((1U << bits % 8) - 1);
    return number_load(bytes, sizeof bytes);
}

number random_element(const model_field *field)
{
    return field_reduce(field, random_number(8 * NUMBER_BYTES));
}

coordinate random_coordinate(const coordinate_field *field)
{
    coordinate result = coordinate_of(0);

    result.c0 = random_element(field->base);
    if (field->degree == 2)
        result.c1 = random_element(field->base);
    return result;
}
