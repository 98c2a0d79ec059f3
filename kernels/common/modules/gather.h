/* Module: the rows and paths of Merkle trees over one field, which need no hashing. */
#include "instance.h"

#include "merkle/gather.h"

/* A work-item for each element of the result. */
ZK_KERNEL void gather_rows(ZK_GLOBAL u8 *to, ZK_GLOBAL const u8 *from, ZK_GLOBAL const u8 *indices,
                           zk_gather gather)
{
    const u32 row = zk_global_id() / gather.from.width;
    if (row < gather.rows)
        gather_element(to, from, indices, gather, row, zk_global_id() % gather.from.width);
}

/* A work-item for each sibling, and at least one for each query, whose index it checks. */
ZK_KERNEL void gather_paths(ZK_GLOBAL u8 *to, ZK_GLOBAL const fp *nodes,
                            ZK_GLOBAL const u8 *indices, zk_paths paths, ZK_GLOBAL u64 *fault)
{
    const u32 k = paths.arity;
    const u32 query = zk_global_id() % paths.queries.count;
    const u32 entry = zk_global_id() / paths.queries.count;
    const u64 leaf = zk_queried_leaf(indices, paths.queries, query);
    if (leaf >= paths.queries.leaves) {
        zk_raise(fault, paths.queries.indices_at.first + query, ZK_FAULT_LEAF_INDEX);
        return;
    }
    if (entry >= paths.levels * (k - 1))
        return;

    u64 node = paths.in_blocks ? (u64)query * paths.block + leaf % paths.block : leaf / paths.block;
    u64 level_start = paths.first_node;
    u64 level_size = paths.height;
    for (u32 level = 0; level < entry / (k - 1); level++) {
        node /= k;
        level_start += level_size;
        level_size = (level_size + k - 1) / k;
    }
    const u32 own = (u32)(node % k);
    const u32 nth = entry % (k - 1);
    const u64 sibling = node - own + nth + (nth >= own);

    const u32 cells = paths.to.width;
    for (u32 i = 0; i < cells; i++)
        fp_store(to + query * paths.path_pitch, gather_layout(paths.to, entry, i), 0,
                 sibling < level_size ? nodes[(level_start + sibling) * cells + i] : fp_zero());
}
