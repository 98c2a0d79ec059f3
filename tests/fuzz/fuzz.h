/* libFuzzer targets, one for each parser. Besides the sanitizers, each has a second reader of its
 * format, and aborts where the two disagree. tools/check-fuzz.sh runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#undef NDEBUG
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes the next byte of the input, or 0 past its end. */
static inline uint8_t take_byte(const uint8_t **data, size_t *size)
{
    if (*size == 0)
        return 0;
    --*size;
    return *(*data)++;
}

#endif
