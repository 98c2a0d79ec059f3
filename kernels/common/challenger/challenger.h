/* The challengers of SP1 and Plonky3, for kernels and for the host.
 *
 * A challenger observes and samples the small field `element`, through the permutation `sponge`
 * over `cell`. With CHALLENGER_DUPLEX the two fields are the same. In a multi-field, eight elements
 * pack into a cell, and a cell splits into several. CHALLENGER_PLONKY3 selects that project's rules
 * over SP1's.
 *
 * Every function takes a state in private memory that challenger_is_valid accepts.
 */
#ifndef ZK_CHALLENGER_CHALLENGER_H
#define ZK_CHALLENGER_CHALLENGER_H

#include "challenger/state.h"

#if !CHALLENGER_DUPLEX
#include "hash/packing.h"
#endif

enum { CELL_WORDS = sizeof(cell) / sizeof(u32) };

enum {
    CHALLENGER_RATE = CHALLENGER_DUPLEX ? 8 : 2,    /* cells absorbed and squeezed at a time */
    CHALLENGER_PACKING = CHALLENGER_DUPLEX ? 1 : 8, /* elements that go into a cell */
    CHALLENGER_SPLIT = CHALLENGER_DUPLEX    ? 1
                       : CHALLENGER_PLONKY3 ? 7
                                            : 4, /* and come out of it */
    CHALLENGER_BLOCK = CHALLENGER_RATE * CHALLENGER_PACKING,
    CHALLENGER_DIGEST_CELLS = 8 / CELL_WORDS
};

ZK_FN cell cell_from_integer(u32 value)
{
    const cell plain = {{value}};
    return cell_from_plain(plain);
}

/* The cell of up to CHALLENGER_PACKING elements: the sum of value i times 2^(31 i). */
ZK_FN cell challenger_pack(const u32 *elements, u32 count)
{
#if CHALLENGER_DUPLEX
    return cell_from_word(count ? elements[0] : 0);
#else
    u32 values[CHALLENGER_PACKING];
    ZK_UNROLL
    for (u32 i = 0; i < CHALLENGER_PACKING; i++)
        values[i] = i < count ? element_to_plain(element_from_word(elements[i])).word[0] : 0;
    return cell_pack(values);
#endif
}

/* The CHALLENGER_SPLIT elements of a cell. In a multi-field, SP1 reduces each 64 bits of its value,
 * and Plonky3 takes its digits in base p. Both start with the least significant. */
ZK_FN void challenger_split(element *elements, cell c)
{
#if CHALLENGER_DUPLEX
    elements[0] = element_from_word(c.word[0]);
#else
    const u32 p = element_modulus().word[0];
    cell plain = cell_to_plain(c);
    ZK_UNROLL
    for (u32 i = 0; i < CHALLENGER_SPLIT; i++) {
        u64 rest = 0;
#if CHALLENGER_PLONKY3
        ZK_UNROLL
        for (u32 w = CELL_WORDS; w-- > 0;) {
            rest = rest << 32 | plain.word[w];
            plain.word[w] = (u32)(rest / p);
            rest %= p;
        }
#else
        rest = (plain.word[2 * i] | (u64)plain.word[2 * i + 1] << 32) % p;
#endif
        elements[i] = element_from_plain(element_from_word((u32)rest));
    }
#endif
}

/* These two take cells as a state holds them: reduced, in an array of words. */
ZK_FN cell cell_at(const u32 *words, u32 index)
{
    cell c;
    ZK_UNROLL
    for (u32 w = 0; w < CELL_WORDS; w++)
        c.word[w] = words[index * CELL_WORDS + w];
    return c;
}

ZK_FN void cell_put(u32 *words, u32 index, cell c)
{
    const cell reduced = cell_normalize(c);
    ZK_UNROLL
    for (u32 w = 0; w < CELL_WORDS; w++)
        words[index * CELL_WORDS + w] = reduced.word[w];
}

ZK_FN bool challenger_is_valid(const zk_challenger *state)
{
    bool valid = state->input_count < CHALLENGER_BLOCK &&
                 state->output_count <= CHALLENGER_RATE * CHALLENGER_SPLIT;
    for (u32 i = 0; i < sponge_WIDTH; i++)
        valid = valid && cell_is_reduced(cell_at(state->cells, i));
    for (u32 i = 0; valid && i < state->input_count; i++)
        valid = element_is_reduced(element_from_word(state->input[i]));
    for (u32 i = 0; valid && i < state->output_count; i++)
        valid = element_is_reduced(element_from_word(state->output[i]));
    return valid;
}

/* The sponge's cells, with the first `count` overwritten by `absorbed`. Plonky3 also clears the
 * rest of the rate and adds a tag, so that short inputs do not collide. */
ZK_FN void challenger_overwrite(cell *s, const zk_challenger *state, const cell *absorbed,
                                u32 count, u32 tag)
{
    const bool padded = CHALLENGER_PLONKY3 && count > 0;
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        s[i] = cell_at(state->cells, i);
    ZK_UNROLL
    for (u32 i = 0; i < CHALLENGER_RATE; i++)
        s[i] = i < count ? absorbed[i] : padded ? cell_zero() : s[i];
    if (padded)
        s[CHALLENGER_RATE] = cell_add(s[CHALLENGER_RATE], cell_from_integer(tag));
}

/* The cells that absorbing the pending input permutes. */
ZK_FN void challenger_overwrite_with_input(cell *s, const zk_challenger *state)
{
    const u32 count = state->input_count;
    cell packed[CHALLENGER_RATE];
    ZK_UNROLL
    for (u32 i = 0; i < CHALLENGER_RATE; i++) {
        const u32 first = i * CHALLENGER_PACKING;
        packed[i] = challenger_pack(state->input + first, first < count ? count - first : 0);
    }
    challenger_overwrite(s, state, packed, (count + CHALLENGER_PACKING - 1) / CHALLENGER_PACKING,
                         count);
}

/* Makes the permutation of `cells` the sponge, empties the input, and refills the output. */
ZK_OUTLINE void challenger_squeeze(zk_challenger *state, const cell *cells)
{
    cell s[sponge_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        s[i] = cells[i];
    sponge_permute(s);
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        cell_put(state->cells, i, s[i]);

    state->input_count = state->output_count = 0;
    ZK_ROLLED
    for (u32 i = 0; i < CHALLENGER_RATE; i++) {
        element split[CHALLENGER_SPLIT];
        challenger_split(split, cell_at(state->cells, i));
        ZK_UNROLL
        for (u32 j = 0; j < CHALLENGER_SPLIT; j++)
            state->output[state->output_count++] = split[j].word[0];
    }
}

ZK_OUTLINE void challenger_flush(zk_challenger *state)
{
    cell s[sponge_WIDTH];
    challenger_overwrite_with_input(s, state);
    challenger_squeeze(state, s);
}

ZK_FN void challenger_observe(zk_challenger *state, element x)
{
    state->output_count = 0;
    state->input[state->input_count++] = x.word[0];
    if (state->input_count == CHALLENGER_BLOCK)
        challenger_flush(state);
}

/* Takes four coefficients, the constant term first. */
ZK_FN void challenger_observe_ext(zk_challenger *state, const element *x)
{
    for (u32 i = 0; i < 4; i++)
        challenger_observe(state, x[i]);
}

/* Takes CHALLENGER_DIGEST_CELLS cells. */
ZK_FN void challenger_observe_digest(zk_challenger *state, const cell *digest)
{
#if CHALLENGER_PLONKY3 && !CHALLENGER_DUPLEX
    if (state->input_count > 0)
        challenger_flush(state);
    cell s[sponge_WIDTH];
    challenger_overwrite(s, state, digest, 1, 1);
    challenger_squeeze(state, s);
#else
    for (u32 i = 0; i < CHALLENGER_DIGEST_CELLS; i++) {
        element split[CHALLENGER_SPLIT];
        challenger_split(split, digest[i]);
        for (u32 j = 0; j < CHALLENGER_SPLIT; j++)
            challenger_observe(state, split[j]);
    }
#endif
}

ZK_FN element challenger_sample(zk_challenger *state)
{
    if (state->input_count > 0 || state->output_count == 0)
        challenger_flush(state);
    return element_from_word(state->output[--state->output_count]);
}

ZK_FN void challenger_sample_ext(zk_challenger *state, element *x)
{
    for (u32 i = 0; i < 4; i++)
        x[i] = challenger_sample(state);
}

/* Takes 0 to 30 bits. */
ZK_FN u32 challenger_low_bits(element x, u32 bits)
{
    return element_to_plain(x).word[0] & ((1u << bits) - 1);
}

ZK_FN u32 challenger_sample_bits(zk_challenger *state, u32 bits)
{
    return challenger_low_bits(challenger_sample(state), bits);
}

ZK_FN bool challenger_check_witness(zk_challenger *state, u32 bits, element witness)
{
    if (CHALLENGER_PLONKY3 && bits == 0)
        return true;
    challenger_observe(state, witness);
    return challenger_sample_bits(state, bits) == 0;
}

ZK_FN zk_grinder challenger_grinder_of(const zk_challenger *state)
{
    zk_challenger observed = *state;
    const u32 place = observed.input_count++;
    observed.input[place] = 0;
    cell s[sponge_WIDTH];
    challenger_overwrite_with_input(s, &observed);

    u32 unit[CHALLENGER_PACKING];
    ZK_UNROLL
    for (u32 i = 0; i < CHALLENGER_PACKING; i++)
        unit[i] = i == place % CHALLENGER_PACKING ? element_one().word[0] : 0;

    zk_grinder grinder = {{0}, {0}, place / CHALLENGER_PACKING};
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        cell_put(grinder.cells, i, s[i]);
    cell_put(grinder.slope, 0, cell_from_plain(challenger_pack(unit, CHALLENGER_PACKING)));
    return grinder;
}

/* Whether challenger_check_witness would accept the witness of this plain value. */
ZK_FN bool challenger_grinder_accepts(const zk_grinder *grinder, u32 bits, u32 witness)
{
    const cell plain = {{witness}};
    const cell change = cell_mul(cell_at(grinder->slope, 0), plain);
    cell s[sponge_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++) {
        s[i] = cell_at(grinder->cells, i);
        if (i < CHALLENGER_RATE)
            s[i] = cell_add(s[i], cell_select(i == grinder->index, change, cell_zero()));
    }
    sponge_permute(s);
    element split[CHALLENGER_SPLIT];
    challenger_split(split, s[CHALLENGER_RATE - 1]);
    return challenger_low_bits(split[CHALLENGER_SPLIT - 1], bits) == 0;
}

#endif
