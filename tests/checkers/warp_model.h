/* The instructions of warp/mma.h as host C. The lanes of a warp are coroutines, which take turns.
 */
#ifndef TESTS_CHECKERS_WARP_MODEL_H
#define TESTS_CHECKERS_WARP_MODEL_H

#include <ucontext.h>

#include "warp/mma.h"

#pragma GCC diagnostic ignored "-Wunknown-pragmas"

#undef ZK_MMA
#define ZK_MMA 1
#define ZK_LOCAL
#define ZK_SHARED static
#define ZK_GROUP_SIZE ZK_WARP_SIZE
#define zk_local_id zk_lane

typedef struct {
    u32 word[4];
} zk_quad;

static ucontext_t warp_runner, lane_contexts[ZK_WARP_SIZE];
static u32 running_lane;

static inline u32 zk_lane(void)
{
    return running_lane;
}

static inline void zk_warp_barrier(void)
{
    const u32 lane = running_lane;
    running_lane = (lane + 1) % ZK_WARP_SIZE;
    swapcontext(&lane_contexts[lane], &lane_contexts[running_lane]);
}

/* Calls the function in each lane. */
static inline void run_warp(void (*function)(void))
{
    static char stacks[ZK_WARP_SIZE][1 << 16];

    for (u32 lane = 0; lane < ZK_WARP_SIZE; lane++) {
        getcontext(&lane_contexts[lane]);
        lane_contexts[lane].uc_stack = (stack_t){.ss_sp = stacks[lane], .ss_size = sizeof *stacks};
        lane_contexts[lane].uc_link = &warp_runner;
        makecontext(&lane_contexts[lane], function, 0);
    }
    /* Lane 0 returns once all have passed the last barrier, and then each other has its last turn.
     */
    for (u32 lane = 0; lane < ZK_WARP_SIZE; lane++) {
        running_lane = lane;
        swapcontext(&warp_runner, &lane_contexts[lane]);
    }
}

static inline void load_matrices(u32 *a, const void *row, u32 count)
{
    static const u32 *rows[ZK_WARP_SIZE];

    rows[zk_lane()] = row;
    zk_warp_barrier();
    for (u32 i = 0; i < count; i++)
        a[i] = rows[8 * i + zk_lane() / 4][zk_lane() % 4];
    zk_warp_barrier();
}

static inline void zk_mma_load_16(u32 *a, const void *row)
{
    load_matrices(a, row, 2);
}

static inline void zk_mma_load_32(u32 *a, const void *row)
{
    load_matrices(a, row, 4);
}

static inline void zk_mma_16(u32 *sums, const u32 *a, const u32 *b)
{
    static u8 rows[16][16], columns[8][16];
    const u32 g = zk_lane() / 4, q = zk_lane() % 4;

    memcpy(&rows[g][4 * q], &a[0], 4);
    memcpy(&rows[g + 8][4 * q], &a[1], 4);
    memcpy(&columns[g][4 * q], b, 4);
    zk_warp_barrier();
    for (u32 i = 0; i < 4; i++) {
        for (u32 k = 0; k < 16; k++)
            sums[i] += (u32)rows[g + 8 * (i / 2)][k] * columns[2 * q + i % 2][k];
        ZK_ASSERT(sums[i] < 1U << 28);
    }
    zk_warp_barrier();
}

static inline void zk_mma_32(u32 *sums, const u32 *a, const u32 *b)
{
    zk_mma_16(sums, a, b);
    zk_mma_16(sums, a + 2, b + 1);
}

#endif
