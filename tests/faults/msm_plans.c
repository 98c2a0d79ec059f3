#include "msm_plans.h"

#include "src/msm/bases.h"

#include "tests/suites/harness.h"

static bool have_same_plan(zk_call *call, zkiln_group id, uint64_t count, uint64_t other_count)
{
    const zk_group *group = zk_group_of(&call->outcome, id);
    const bool fold = group->is_whole_curve || zk_in_subgroup(call->options.flags);
    const zk_operand scalars = {.view = {.form = ZKILN_FORM_PLAIN, .size = 32}};
    zk_msm_problem problems[2];
    zk_msm_shape shapes[2];

    for (size_t i = 0; i < 2; i++) {
        problems[i] = (zk_msm_problem){group, &zk_msm_xyzz, i == 0 ? count : other_count, 1,
                                       zk_scalar_bits(group, &scalars, fold)};
        if (fold)
            problems[i] = zk_msm_choose_method(call, problems[i]);
        shapes[i] = zk_msm_choose_shape(call, &problems[i], zk_pool_available(call->device));
    }
    return problems[0].method == problems[1].method && shapes[0].window == shapes[1].window &&
           shapes[0].levels == shapes[1].levels;
}

/* Strides of a sixteenth find a change, and halving then closes in on it. */
uint64_t next_change_of_plan(zkiln_group group, uint32_t flags, uint64_t after, uint64_t limit)
{
    uint64_t low = after, high = after;
    zk_call call;

    zk_call_begin(&call, test_device, &(zkiln_options){.flags = flags});
    while (high < limit && have_same_plan(&call, group, low, high)) {
        low = high;
        high = zk_smaller(high + high / 16 + 1, limit);
    }

    const bool found = !have_same_plan(&call, group, low, high);
    while (found && high - low > 1) {
        const uint64_t middle = low + (high - low) / 2;

        *(have_same_plan(&call, group, low, middle) ? &low : &high) = middle;
    }
    expect_ok(zk_call_end(&call, &test_error));
    return found ? high : 0;
}
