#include "grain.h"

static uint8_t step(grain *generator)
{
    static const size_t taps[] = {0, 13, 23, 38, 51, 62};
    uint8_t bit = 0;

    for (size_t i = 0; i < sizeof taps / sizeof *taps; i++)
        bit ^= generator->bits[(generator->oldest + taps[i]) % GRAIN_REGISTER_BITS];
    generator->bits[generator->oldest] = bit;
    generator->oldest = (generator->oldest + 1) % GRAIN_REGISTER_BITS;
    return bit;
}

grain grain_start(unsigned sbox, unsigned draw_bits, unsigned width, unsigned partial_rounds)
{
    const struct {
        unsigned value, bits;
    } seed[] = {{1, 2},      {sbox, 4},         {draw_bits, 12},
                {width, 12}, {FULL_ROUNDS, 10}, {partial_rounds, 10},
                {~0U, 30}};
    grain generator = {.draw_bits = draw_bits};
    size_t filled = 0;

    for (size_t i = 0; i < sizeof seed / sizeof *seed; i++)
        for (unsigned bit = seed[i].bits; bit-- > 0;)
            generator.bits[filled++] = seed[i].value >> bit & 1;
    for (unsigned i = 0; i < 160; i++)
        step(&generator);
    return generator;
}

number grain_draw(grain *generator)
{
    number draw = number_of(0);

    for (unsigned drawn = 0; drawn < generator->draw_bits;) {
        const uint8_t keep = step(generator);
        const uint8_t bit = step(generator);

        if (keep) {
            draw = number_add(number_add(draw, draw), number_of(bit));
            drawn++;
        }
    }
    return draw;
}

number grain_constant(grain *generator, const model_field *field)
{
    for (;;) {
        const number draw = grain_draw(generator);

        if (number_compare(draw, field->modulus) < 0)
            return draw;
    }
}

bool is_full_round(unsigned round, unsigned partial_rounds)
{
    return round < FULL_ROUNDS / 2 || round >= FULL_ROUNDS / 2 + partial_rounds;
}
