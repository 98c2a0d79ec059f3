/* Module: bit reversal and transposition, of items of any size. See ntt/reorder_shape.h. */
#include "ntt/reorder_shape.h"
#include "operand.h"

#define PATCH_WORDS (ZK_PATCH_WORDS_PER_ITEM * ZK_GROUP_SIZE)

/* The loads that a work-item has under way at once. */
#define DEPTH 8

/* Item v of run u starts at zk_grid_offset(grid, u, v). */
typedef struct {
    zk_grid grid;
    u32 runs, items, words;
} patch;

ZK_FN u32 run_pitch(const zk_reorder_shape *shape)
{
    return ((1u << shape->from.items_log) + 1) * shape->words;
}

ZK_INLINE void read_runs(ZK_LOCAL u32 *held, ZK_GLOBAL const u8 *from, patch own,
                         const zk_reorder_shape *shape, bool aligned)
{
    const u32 lanes_log = shape->from.lanes_log;
    const u32 step = ZK_GROUP_SIZE >> lanes_log;
    for (u32 first = zk_local_id() >> lanes_log; first < own.runs; first += DEPTH * step) {
        u32 words[DEPTH];
        ZK_UNROLL
        for (u32 i = 0; i < DEPTH; i++) {
            const u32 run = zk_min(first + i * step, own.runs - 1);
            ZK_GLOBAL const u8 *at = from + run * own.grid.row_stride;
            words[i] = aligned ? *(ZK_GLOBAL const u32 *)at : zk_load_padded_word(at, 0, 4);
        }
        ZK_UNROLL
        for (u32 i = 0; i < DEPTH; i++)
            if (first + i * step < own.runs)
                held[(first + i * step) * run_pitch(shape)] = words[i];
    }
}

ZK_FN void read_patch(ZK_LOCAL u32 *held, ZK_GLOBAL const u8 *from, patch own,
                      const zk_reorder_shape *shape)
{
    const u32 lanes = 1u << shape->from.lanes_log;
    for (u32 x = zk_local_id() & (lanes - 1); x < own.items * own.words; x += lanes) {
        const u32 item = x / own.words, word = x % own.words;
        ZK_GLOBAL const u8 *at = from + zk_grid_offset(own.grid, 0, item) + 4 * word;
        if (zk_grid_is_aligned(from, own.grid, 4))
            read_runs(held + item * shape->words + word, at, own, shape, true);
        else
            read_runs(held + item * shape->words + word, at, own, shape, false);
    }
}

/* Item v of run u becomes what was read as item u of run v, perhaps with both reversed. */
ZK_FN void write_patch(ZK_GLOBAL u8 *to, ZK_LOCAL const u32 *held, patch own,
                       const zk_reorder_shape *shape, bool reverse)
{
    const u32 lanes = 1u << shape->to.lanes_log;
    for (u32 x = zk_local_id() & (lanes - 1); x < own.items * own.words; x += lanes) {
        const u32 item = x / own.words, word = x % own.words;
        ZK_GLOBAL u8 *at = to + zk_grid_offset(own.grid, 0, item) + 4 * word;
        ZK_LOCAL const u32 *source =
            held + zk_reversed_if(reverse, item, shape->to.items_log) * run_pitch(shape) + word;
        for (u32 run = zk_local_id() >> shape->to.lanes_log; run < own.runs;
             run += ZK_GROUP_SIZE >> shape->to.lanes_log) {
            const u32 value =
                source[zk_reversed_if(reverse, run, shape->from.items_log) * shape->words];
            zk_store_words(at + run * own.grid.row_stride, &value, 1);
        }
    }
}

/* The square patch of a column's rows whose indices have these middle bits. */
ZK_FN patch rows_around(zk_grid matrix, const zk_reorder_shape *shape, u32 middle, u32 column)
{
    const u32 side_log = shape->from.items_log;
    const u32 side = 1u << side_log;
    const patch rows = {{zk_grid_offset(matrix, middle << side_log, column),
                         matrix.row_stride << (shape->height_log - side_log), matrix.row_stride},
                        side,
                        side,
                        column + 1 == shape->width ? shape->last_words : shape->words};
    return rows;
}

/* With a group for each column and each value of the middle bits. The one with the lesser of two
 * values that reverse each other reads both patches before it writes either, so `to` may be `from`.
 */
ZK_KERNEL void bit_reverse(ZK_GLOBAL u8 *to, ZK_GLOBAL const u8 *from, zk_reorder_shape shape)
{
    ZK_SHARED u32 held[2][PATCH_WORDS];
    const u32 middle_log = shape.height_log - 2 * shape.from.items_log;
    const u32 group = zk_group_id();
    const u32 column = shape.columns_first ? group % shape.width : group >> middle_log;
    const u32 middle = shape.columns_first ? group / shape.width : group - (column << middle_log);
    const u32 reversed = zk_reverse_bits(middle, middle_log);
    const u32 patches = (middle <= reversed) + (middle < reversed);

    ZK_ROLLED
    for (u32 i = 0; i < patches; i++)
        read_patch(held[i], from,
                   rows_around(shape.from.grid, &shape, i ? reversed : middle, column), &shape);
    zk_barrier();
    ZK_ROLLED
    for (u32 i = 0; i < patches; i++)
        write_patch(to, held[i], rows_around(shape.to.grid, &shape, i ? middle : reversed, column),
                    &shape, true);
}

/* With a group for each patch. Runs are along the rows of both matrices. */
ZK_KERNEL void transpose(ZK_GLOBAL u8 *to, ZK_GLOBAL const u8 *from, zk_reorder_shape shape)
{
    ZK_SHARED u32 held[PATCH_WORDS];
    const u32 across = ((shape.width - 1) >> shape.from.items_log) + 1;
    const u32 row = zk_group_id() / across << shape.to.items_log;
    const u32 column = zk_group_id() % across << shape.from.items_log;
    const u32 rows = zk_min(1u << shape.to.items_log, shape.height - row);
    const u32 columns = zk_min(1u << shape.from.items_log, shape.width - column);

    patch source = {shape.from.grid, rows, columns, shape.words};
    patch target = {shape.to.grid, columns, rows, shape.words};
    source.grid.offset = zk_grid_offset(source.grid, row, column);
    target.grid.offset = zk_grid_offset(target.grid, column, row);
    read_patch(held, from, source, &shape);
    zk_barrier();
    write_patch(to, held, target, &shape, false);
}
