#include "../search.h"

enum { HEADER, TARGET, FIRST, COUNT, ORDER };

/* Hits are printed after each step, so a step is short even when they are rare. */
enum { STEP_COUNTERS = 1 << 28, STEP_HITS = 1 << 16 };

static const char *order_name(uint32_t number)
{
    static const char *const names[] = {[ZKILN_NONCE_LE] = "le", [ZKILN_NONCE_BE] = "be"};

    return NAME_IN(names, number);
}

static zkiln_status find_hits(job *work, zkiln_range *range, void *context)
{
    static uint32_t hits[STEP_HITS];
    uint64_t count = 0;
    const zkiln_status status = team_scan(work, hits, STEP_HITS, &count, context, range);

    for (uint64_t i = 0; i < count; i++)
        search_print(work, hits[i]);
    return status == ZKILN_OK ? ZKILN_MORE : status;
}

static exit_status run(const arguments *given, job *work)
{
    const option_value *options = given->options;
    zkiln_scan_work wanted = {.order = (zkiln_nonce_order)options[ORDER].choice};
    search plan = {.noun = "hit",
                   .top = (uint128)1 << 32,
                   .step_size = (uint64_t)STEP_COUNTERS * team_size(),
                   .step = find_hits,
                   .context = &wanted};

    if (!option_hex_bytes(&options[HEADER], wanted.header, sizeof wanted.header) ||
        !option_wide_integer(&options[TARGET], wanted.target, sizeof wanted.target) ||
        !search_choose_range(&plan, &options[FIRST], &options[COUNT]) ||
        !team_open(work, given->device))
        return STATUS_ERROR;
    return search_run(&plan, work);
}

const command scan_command = {
    .name = "scan",
    .summary = "find every counter with which a block header meets a target",
    .details = "Prints, in ascending order, every 32-bit counter for which BLAKE2s of the header, "
               "read as a little-endian integer, is at most the target. The counter replaces the "
               "header's last four bytes.",
    .example = "zkiln scan --header \"$(printf '%0160d' 0)\" --count 1000000 \\\n"
               "    --target 0x0000ffff00000000000000000000000000000000000000000000000000000000",
    .options = {[HEADER] = {"header", "HEX", "80 bytes", .required = true},
                [TARGET] = {"target", "NUMBER", "up to 256 bits, decimal or hex with 0x",
                            .required = true},
                [FIRST] = SEARCH_FIRST_OPTION,
                [COUNT] = SEARCH_COUNT_OPTION,
                [ORDER] = {"nonce-order", "ORDER", "the counter's byte order:", .fallback = "le",
                           .choices = order_name}},
    .run = run,
};
