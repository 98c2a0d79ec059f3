#include "../search.h"

enum { SEED, BITS, FIRST, COUNT };

typedef struct pow_work {
    uint8_t seed[32];
    uint128 bits;
} pow_work;

static zkiln_status find_nonce(job *work, zkiln_range *range, void *context)
{
    const pow_work *puzzle = context;
    uint64_t nonce = 0;
    const zkiln_status status = team_pow(work, &nonce, puzzle->seed, (uint32_t)puzzle->bits, range);

    if (status == ZKILN_OK)
        search_print(work, nonce);
    return status;
}

static exit_status run(const arguments *given, job *work)
{
    const option_value *options = given->options;
    pow_work puzzle;
    search plan = {.noun = "valid nonce",
                   .top = (uint128)1 << 64,
                   .step_size = UINT64_MAX,
                   .step = find_nonce,
                   .context = &puzzle};

    if (!option_hex_bytes(&options[SEED], puzzle.seed, sizeof puzzle.seed) ||
        !option_integer(&options[BITS], 64, &puzzle.bits) ||
        !search_choose_range(&plan, &options[FIRST], &options[COUNT]) ||
        !team_open(work, given->device))
        return STATUS_ERROR;
    return search_run(&plan, work);
}

const command pow_command = {
    .name = "pow",
    .summary = "find the smallest nonce that proves work",
    .details = "Prints the smallest 64-bit nonce for which BLAKE2s of the seed and the nonce, in 8 "
               "little-endian bytes, has its lowest bits zero. This is boojum's proof of work.",
    .example = "zkiln pow --bits 20 \\\n"
               "    --seed 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
    .options = {[SEED] = {"seed", "HEX", "32 bytes", .required = true},
                [BITS] = {"bits", "N", "how many bits must be zero, 0 to 64", .required = true},
                [FIRST] = SEARCH_FIRST_OPTION,
                [COUNT] = SEARCH_COUNT_OPTION},
    .run = run,
};
