/* Moving elements of the field fp between matrices, for kernels and for the host. */
#ifndef ZK_MERKLE_GATHER_H
#define ZK_MERKLE_GATHER_H

#include "merkle/arguments.h"

ZK_FN zk_layout gather_layout(zk_grid grid, u64 row, u32 column)
{
    const zk_layout layout = {zk_grid_offset(grid, row, column), 0, 0, sizeof(fp), grid.montgomery};
    return layout;
}

/* Writes one element of the result. `indices` may be null. */
ZK_FN void gather_element(ZK_GLOBAL u8 *to, ZK_GLOBAL const u8 *from, ZK_GLOBAL const u8 *indices,
                          zk_gather gather, u32 row, u32 column)
{
    u64 source = row;
    if (indices) {
        const u64 leaf = zk_queried_leaf(indices, gather.queries, row / gather.block);
        source = leaf < gather.queries.leaves
                     ? (leaf >> gather.level) / gather.block * gather.block + row % gather.block
                     : gather.height;
    }
    fp value = fp_zero();
    if (source < gather.height)
        value = fp_load(from, gather_layout(gather.from, source, column), 0, 0);
    fp_store(to, gather_layout(gather.to, row, column), 0, value);
}

#endif
