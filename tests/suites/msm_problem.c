#include "msm_problem.h"

msm_problem msm_problem_new(const model_group *group, size_t count, size_t batch,
                            scalar_pattern pattern)
{
    const known_points *known = known_points_of(group);
    const msm_problem problem = {.group = group,
                                 .count = count,
                                 .batch = batch,
                                 .bases = subgroup_points(group, count),
                                 .logs = SCOPE_ARRAY(number, count),
                                 .scalars = SCOPE_ARRAY(number, count * batch)};

    for (size_t i = 0; i < count; i++)
        problem.logs[i] = known->logs[i % KNOWN_POINT_COUNT];
    for (size_t i = 0; i < count * batch; i++)
        problem.scalars[i] = scalar_like(group, pattern);
    return problem;
}

void msm_copy_base(msm_problem *problem, size_t to, size_t from, bool negated)
{
    const model_group *group = problem->group;
    const model_point base = problem->bases[from];
    const number log = problem->logs[from];

    problem->bases[to] = negated ? point_negate(group, base) : base;
    problem->logs[to] = negated ? field_negate(group->scalars, log) : log;
}

void msm_set_base(msm_problem *problem, size_t index, model_point base)
{
    problem->bases[index] = base;
    problem->logs[index] = number_of(0);
}

number msm_log_of_sum(const msm_problem *problem, const number *scalars)
{
    const model_field *fr = problem->group->scalars;
    number log = number_of(0);

    for (size_t i = 0; i < problem->count; i++)
        log = field_add(fr, log, field_mul(fr, scalars[i], problem->logs[i]));
    return log;
}

static model_point solve_vector(const msm_problem *problem, const number *scalars)
{
    const model_group *group = problem->group;
    model_point sum = point_mul(group, msm_log_of_sum(problem, scalars), group->generator);

    for (size_t i = 0; i < problem->count; i++)
        if (number_is_zero(problem->logs[i]))
            sum = point_add(group, sum, point_mul(group, scalars[i], problem->bases[i]));
    return sum;
}

model_point *msm_solve(const msm_problem *problem)
{
    model_point *sums = SCOPE_ARRAY(model_point, problem->batch);

    for (size_t i = 0; i < problem->batch; i++)
        sums[i] = solve_vector(problem, problem->scalars + i * problem->count);
    return sums;
}

zkiln_view msm_bases(const msm_problem *problem, const msm_call *call)
{
    const model_group *group = problem->group;
    const zkiln_form form = call->base_form != 0 ? call->base_form : ZKILN_FORM_FLAG01;
    const operand points = points_in(call->bases_in, group, form, problem->bases, problem->count);
    const uint64_t copy_bytes = problem->count * form_point_bytes(group, ZKILN_FORM_AFFINE);
    zkiln_bases *prepared;

    if (!call->prepared)
        return points.view;
    expect_ok(zkiln_bases_prepare(test_device, &prepared, group->id, points.view,
                                  call->table_copies * copy_bytes, &call->options, &test_error));
    scope_own_bases(prepared);
    return zkiln_bases_view(prepared, 0, problem->count);
}

void expect_msm_over(zkiln_view bases, const msm_problem *problem, const model_point *sums,
                     const msm_call *call)
{
    const model_group *group = problem->group;
    const size_t count = problem->count * problem->batch;
    const zkiln_form form = call->result_form != 0 ? call->result_form : ZKILN_FORM_JACOBIAN;
    const operand results = points_in(call->results_in, group, form, NULL, problem->batch);
    const operand scalars =
        call->montgomery_scalars
            ? elements_in(call->scalars_in, group->scalars, ZKILN_FORM_MONTGOMERY, problem->scalars,
                          count)
            : scalars_in(call->scalars_in, problem->scalars, count, call->scalar_size);

    expect_ok(zkiln_msm(test_device, group->id, results.view, bases, scalars.view, &call->options,
                        &test_error));
    if (call->options.stream != NULL)
        expect_ok(zkiln_stream_wait(call->options.stream, &test_error));
    expect_points(&results, group, sums);
}

void expect_msm(const msm_problem *problem, const model_point *sums, const msm_call *call)
{
    expect_msm_over(msm_bases(problem, call), problem, sums, call);
}

msm_call enqueued_call(msm_call call)
{
    call.bases_in = call.scalars_in = IN_BUFFER;
    if (!is_in_buffer(call.results_in))
        call.results_in = IN_PINNED;
    call.options.stream = new_stream();
    return call;
}

void expect_msm_by_every_plan(const msm_problem *problem, bool in_subgroup)
{
    const uint32_t promise = in_subgroup ? ZKILN_IN_SUBGROUP : 0;
    const uint64_t third = problem->count / 3 + 1;
    const model_point *sums = msm_solve(problem);
    /* Windows of 2, 4 and 8 bits divide 256, so that a carry leaves the top one. */
    const msm_call calls[] = {
        {.options = {0}},
        {.options = {.flags = promise}, .results_in = IN_BUFFER},
        enqueued_call((msm_call){.options = {.flags = promise}, .results_in = IN_BUFFER}),
        {.options = {.window = 2}},
        {.options = {.window = 8}},
        {.options = {.window = 5, .max_chunk = third, .flags = promise}},
        {.options = {.window = 4, .max_chunk = third}, .prepared = true, .table_copies = 4},
    };

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        describe_case("%zu bases, plan %zu", problem->count, i);
        expect_msm(problem, sums, &calls[i]);
    }
}
