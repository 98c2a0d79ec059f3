/* Rows of elements wherever they lie, and copies between them. */
#ifndef ZK_MERKLE_GATHER_ROWS_H
#define ZK_MERKLE_GATHER_ROWS_H

#include "merkle/arguments.h"
#include "src/field/field.h"
#include "src/runtime/job.h"

typedef struct {
    zk_memory memory;
    zk_grid grid;
} zk_rows;

/* As the library holds them: row-major, with no gaps, and in Montgomery form. */
zk_rows zk_packed_rows(zk_memory memory, uint64_t offset, const zk_field *field, uint32_t width);

/* A caller's elements, `width` to a row. */
zk_rows zk_rows_of_elements(zk_span span, uint32_t width);

/* A caller's digests, each a row of `cells` elements. */
zk_rows zk_rows_of_digests(zk_span span, uint32_t cells);

/* The same rows, from this row and column on. */
zk_rows zk_rows_from(zk_rows rows, uint64_t row, uint32_t column);

/* A leaf's elements lie evenly within each part of a matrix. That is the whole, or with several
 * rows in a leaf, each column. An empty matrix has no part. The operand's items are leaves. */
uint32_t zk_part_count(const zk_operand *matrix, uint32_t log_leaf_rows);
zk_rows zk_part_of(const zk_operand *matrix, zk_span span, uint32_t log_leaf_rows, uint32_t part);

/* Enqueues a copy. It fills in the two grids, and `indices` may be 0. */
void zk_gather_rows(zk_call *call, const zk_field *field, zk_rows to, zk_rows from,
                    zk_memory indices, zk_gather gather);

/* The same for the first `count` rows. */
void zk_copy_rows(zk_call *call, const zk_field *field, zk_rows to, zk_rows from, uint64_t count);

/* A copy on the host, which there is for each field. */
typedef void zk_host_gather(uint8_t *to, const uint8_t *from, const uint8_t *indices,
                            zk_gather gather);
zk_host_gather *zk_host_gather_of(const zk_field *field);

#define ZK_FIELD(instance, ...) zk_host_gather zk_gather_##instance;
#include "params/fields.def"
#undef ZK_FIELD

#endif
