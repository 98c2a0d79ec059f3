/* The hashes of a tree on its device. Only this file tells Poseidon from Poseidon2 there. */
#ifndef ZK_MERKLE_HASHING_H
#define ZK_MERKLE_HASHING_H

#include "src/merkle/gather.h"
#include "src/merkle/shape.h"

/* The tree's own digests, from digest `first` of some memory on. */
zk_rows zk_digests_in(const zk_tree_shape *shape, zk_memory memory, uint64_t first);

/* How many nodes make one step, and how many rows of `width` elements, which may first have to be
 * `copied` from the host. */
uint64_t zk_nodes_in_step(const zkiln_device *device, const zk_tree_shape *shape);
uint64_t zk_rows_in_step(const zkiln_device *device, const zk_tree_shape *shape, uint32_t width,
                         bool copied);

/* The scratch bytes for each row that zk_hash_rows needs, if it has several parts. */
uint64_t zk_row_scratch_bytes(const zk_tree_shape *shape, uint32_t width);

/* Enqueues the leaves of `count` rows, whose elements are those of each part in turn. */
void zk_hash_rows(zk_call *call, const zk_tree_shape *shape, zk_rows leaves, const zk_rows *parts,
                  size_t part_count, uint64_t count, zk_memory scratch);

/* Enqueues `levels` levels over `count` children, one after another from `parents` on. Where bit l
 * of `joins` is set, the l-th of them holds the hashes of the rows that join it. */
void zk_hash_nodes(zk_call *call, const zk_tree_shape *shape, zk_rows parents, zk_rows children,
                   uint64_t count, uint32_t levels, uint64_t joins);

#endif
