/* Matrices on the device, and jobs that work on them in whole columns. */
#ifndef ZK_NTT_COLUMNS_H
#define ZK_NTT_COLUMNS_H

#include "ntt/grid.h"
#include "src/runtime/job.h"
#include "zkiln/field.h"

/* Element i of column j starts offset + i * row_stride + j * column_stride bytes into `memory`. */
typedef struct {
    zk_memory memory;
    uint64_t offset, row_stride, column_stride;
    bool montgomery;
} zk_columns;

static inline zk_grid zk_grid_of(zk_columns matrix)
{
    return (zk_grid){matrix.offset, matrix.row_stride, matrix.column_stride};
}

/* The least k with 2^k >= n, for n up to 2^63. */
static inline uint32_t zk_ceiling_log(uint64_t n)
{
    return n > 1 ? 64 - (uint32_t)__builtin_clzll(n - 1) : 0;
}

/* Up to this size, the kernels can number the elements of a step in 32 bits. */
#define ZK_MAX_STEP_BYTES (UINT64_C(1) << 33)

enum { ZK_OUTPUT, ZK_INPUT };

/* A job whose items are the columns of an output and of an input. */
typedef struct {
    zk_job job;
    zkiln_matrix matrices[2];
    uint64_t element_bytes;
} zk_column_job;

/* Checks each matrix by itself. */
bool zk_column_job_begin(zk_call *call, zk_column_job *job, zkiln_field field, zkiln_matrix output,
                         zkiln_matrix input);

/* Refuses matrices of different widths, or a height that is not a power of two. Unless
 * the output may be `taller`, it also refuses different heights. */
bool zk_require_heights(zk_outcome *outcome, const zk_column_job *job, bool taller);

/* Runs the job, whose plan should start with zk_plan_columns. */
void zk_column_job_run(zk_call *call, zk_column_job *job);

void zk_plan_columns(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance);

/* A step's columns of the output or of the input. */
zk_columns zk_step_columns(const zk_column_job *job, const zk_step *step, size_t which);

#endif
