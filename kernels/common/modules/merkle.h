/* Module: the hashes of a Merkle tree in one scheme. Each kernel has one copy of a permutation. */
#define ZK_INLINE_PRODUCTS 1
/* OpenCL has no ZK_KERNEL_PACKED, but the backend can tell NVIDIA's compiler this for a module. */
#define ZK_FOUR_GROUPS_PER_UNIT
#include "instance.h"

#include "merkle/scheme.h"

/* A work-item for each row. */
ZK_KERNEL void merkle_rows(ZK_GLOBAL zk_digest *digests, ZK_GLOBAL cell *states,
                           ZK_GLOBAL const u8 *elements, zk_absorption share)
{
    if (zk_global_id() < share.rows)
        merkle_absorb(digests, states, elements, share, zk_global_id());
}

/* A work-item for each node of the first new level. A group goes on up its own subtree, which has
 * 1 + log2(ZK_GROUP_SIZE) levels, and writes each level after the last. Registers to spare
 * shorten a lone warp's permutation by up to a third. */
ZK_KERNEL_PACKED(4)
void merkle_nodes(ZK_GLOBAL zk_digest *parents, ZK_GLOBAL const zk_digest *children, zk_climb climb)
{
    parents += climb.first_parent;
    children += climb.first_child;
    u32 count = climb.children; /* PoCL shares a struct argument among the work-items */
    ZK_ROLLED
    for (u32 level = 0; level < climb.levels; level++) {
        const u32 per_group = ZK_GROUP_SIZE >> level;
        const u32 index = zk_group_id() * per_group + zk_local_id();
        if (zk_local_id() < per_group && 2 * index < count) {
            zk_digest node = children[2 * index];
            zk_digest right = {{0}};
            if (2 * index + 1 < count)
                right = children[2 * index + 1];
            ZK_ROLLED
            for (bool joins = climb.joins >> level & 1;; joins = false) {
                node = merkle_compress(node, right);
                if (!joins)
                    break;
                right = parents[index];
            }
            parents[index] = node;
        }
        zk_barrier();
        count = (count + 1) / 2;
        children = parents;
        parents += count;
    }
}

#if MERKLE_RULES == MERKLE_SP1
ZK_KERNEL void merkle_commitment(ZK_GLOBAL u8 *commitment, zk_layout commitment_at,
                                 ZK_GLOBAL const u8 *root, zk_layout root_at, zk_digest shape)
{
    if (zk_global_id() == 0)
        merkle_bind(commitment, commitment_at, root, root_at, shape);
}
#endif
