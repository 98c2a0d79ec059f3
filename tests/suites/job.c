#include "job.h"

#include <stdlib.h>

#include "jobs/builder.h"

static const job_type *type_of(int kind)
{
    static const job_type *const topics[] = {vector_jobs, curve_jobs,  matrix_jobs, hash_jobs,
                                             tree_jobs,   search_jobs, NULL};
    const job_type *const *topic = topics;

    while (topic[1] != NULL && (*topic)[kind].name == NULL)
        topic++;
    return &(*topic)[kind];
}

static placement allowed_placement(unsigned traits, placement wanted)
{
    if (traits & NO_VIEWS)
        return IN_HOST;
    if (!(traits & NO_STRIDES) || wanted < PACKED_PLACEMENT_COUNT)
        return wanted;
    return is_in_buffer(wanted) ? IN_BUFFER_AT_OFFSET : AT_PAGE_END;
}

job job_new(int kind, size_t count, placement output_in, placement inputs_in)
{
    const job_type *type = type_of(kind);
    builder b = {
        {(job_kind)kind, type->traits, type->name, count, type->run, .device = test_device},
        allowed_placement(type->traits, output_in),
        allowed_placement(type->traits, inputs_in)};

    describe_subject(type->name);
    type->build(&b);
    return b.made;
}

job job_with_new_output(const job *original, placement output_in)
{
    job copy = *original;

    output_in = allowed_placement(copy.traits, output_in);
    for (size_t i = 0; i < copy.operand_count; i++) {
        const operand *old = &original->operands[i];

        if (copy.expected[i] == NULL)
            continue;
        copy.operands[i] =
            operand_new(output_in, old->view.form, copy.given[i], old->view.count, old->item_bytes);
    }
    return copy;
}

zkiln_status job_reset(const job *j, zkiln_error *error)
{
    zkiln_status status = ZKILN_OK;

    for (size_t i = 0; i < j->operand_count && status == ZKILN_OK; i++)
        if (j->expected[i] != NULL)
            status = operand_store(&j->operands[i], j->given[i], error);
    return status;
}

zkiln_status job_run(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return j->run(j, options, error);
}

static bool has_expected_items(const job *j, size_t index)
{
    const operand *output = &j->operands[index];
    const size_t bytes = output->view.count * output->item_bytes;
    uint8_t *items = malloc(bytes + 1);
    bool same = items != NULL && operand_load(items, output);

    if (same && j->clear_unused[index] != NULL)
        j->clear_unused[index](items);
    same = same && memcmp(items, j->expected[index], bytes) == 0;
    free(items);
    return same;
}

bool job_has_answer(const job *j)
{
    for (size_t i = 0; i < j->operand_count; i++)
        if (j->expected[i] != NULL && !has_expected_items(j, i))
            return false;
    return true;
}

void expect_inputs_unchanged(const job *j)
{
    for (size_t i = 0; i < j->operand_count; i++)
        if (j->expected[i] == NULL)
            expect_items(&j->operands[i], j->given[i]);
}

void add_test_for_jobs_without(TCase *tests, const TTest *test, unsigned traits)
{
    for (int kind = 0; kind < JOB_KIND_COUNT; kind++)
        if ((type_of(kind)->traits & traits) == 0)
            tcase_add_loop_test(tests, test, kind, kind + 1);
}
