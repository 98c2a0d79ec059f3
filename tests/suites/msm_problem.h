/* An MSM and its answer. Most bases have a known logarithm, so that the model needs only one
 * multiplication of a point however many there are. */
#ifndef TESTS_SUITES_MSM_PROBLEM_H
#define TESTS_SUITES_MSM_PROBLEM_H

#include "scalars.h"
#include "values.h"

typedef struct msm_problem {
    const model_group *group;
    size_t count; /* of bases, and of scalars in a vector */
    size_t batch; /* vectors */
    model_point *bases;
    number *logs; /* 0 where unknown */
    number *scalars;
} msm_problem;

/* How to make the call. The zero value is snarkVM's way, with the library's own plan. */
typedef struct msm_call {
    zkiln_form base_form, result_form;
    size_t scalar_size;
    placement results_in, bases_in, scalars_in;
    bool montgomery_scalars;
    bool prepared;
    uint64_t table_copies; /* the room for precomputed multiples, in copies of the bases */
    zkiln_options options;
} msm_call;

msm_problem msm_problem_new(const model_group *group, size_t count, size_t batch,
                            scalar_pattern pattern);
void msm_copy_base(msm_problem *problem, size_t to, size_t from, bool negated);
void msm_set_base(msm_problem *problem, size_t index, model_point base);

/* For one vector, over the bases whose logarithm is known. */
number msm_log_of_sum(const msm_problem *problem, const number *scalars);
/* One sum for each vector. */
model_point *msm_solve(const msm_problem *problem);

/* The bases as `call` wants them. The scope owns them if they are prepared. */
zkiln_view msm_bases(const msm_problem *problem, const msm_call *call);

void expect_msm_over(zkiln_view bases, const msm_problem *problem, const model_point *sums,
                     const msm_call *call);
void expect_msm(const msm_problem *problem, const model_point *sums, const msm_call *call);

/* The same call on a stream. Kernels finish its sums, where a call that blocks leaves a few to the
 * host. */
msm_call enqueued_call(msm_call call);

/* Forces several plans, with and without tables, and with the promise where it is true. */
void expect_msm_by_every_plan(const msm_problem *problem, bool in_subgroup);

#endif
