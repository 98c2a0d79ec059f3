/* What the operations on points share: their operands, and the kernels that read and write them. */
#ifndef ZK_CURVE_POINTS_H
#define ZK_CURVE_POINTS_H

#include "src/curve/group.h"
#include "src/runtime/job.h"

/* Work is weighed in field products of the group's coordinates. */
enum { ZK_MIXED_ADD_COST = 10, ZK_ADD_COST = 14, ZK_DOUBLE_COST = 9, ZK_EXPORT_COST = 10 };

/* forms.c */

/* NULL, with the reason recorded, if there is no such group. */
const zk_group *zk_group_of(zk_outcome *outcome, zkiln_group id);

zk_operand zk_operand_of_points(zk_call *call, const zk_group *group, const char *name,
                                zkiln_view view, uint32_t access);
zk_operand zk_operand_of_scalars(zk_call *call, zkiln_view view);

/* How a kernel reads or writes points of a form. The call decides whether it checks the subgroup.
 */
zk_point_layout zk_point_layout_of(const zk_call *call, zkiln_form form, zk_layout items);

/* The same for the library's own affine points. */
zk_point_layout zk_affine_layout(const zk_group *group);

/* What reading one point costs. */
uint64_t zk_point_read_cost(const zk_call *call, zkiln_form form);

/* points.c */

static inline zk_module zk_points_module(const zk_group *group)
{
    return (zk_module){"points", group->instance};
}

/* How many items of this cost make a step. */
uint64_t zk_group_step(const zk_call *call, const zk_group *group, uint64_t cost);

/* The bits of these scalars in two's complement, once imported. With `fold`, they are reduced. */
uint32_t zk_scalar_bits(const zk_group *group, const zk_operand *scalars, bool fold);

/* Each of these enqueues the kernel of its name. */
void zk_points_shift(zk_call *call, const zk_group *group, zk_memory results, zk_memory points,
                     zk_point_layout points_at, uint32_t doublings, uint64_t count);
void zk_points_export(zk_call *call, const zk_group *group, zk_memory results,
                      zk_point_layout results_at, zk_memory points, zk_memory prefixes,
                      uint64_t count);
void zk_scalars_import(zk_call *call, const zk_group *group, zk_memory words, zk_span scalars,
                       uint64_t rows, uint64_t count, uint32_t recoding);

#endif
