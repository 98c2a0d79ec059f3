/* What every operation does with its views: any place and stride, overlap, and refusals. */
#include "job.h"
#include "suites.h"
#include "watcher.h"

START_TEST(operands_may_lie_anywhere_and_inputs_stay_as_they_are)
{
    for (size_t turn = 0; turn < PLACEMENT_COUNT; turn++) {
        const job j = job_new(_i, 37, nth_placement(turn), nth_placement(3 * turn + 1));
        const job in_chunks = job_with_new_output(&j, nth_placement(turn));

        describe_case("turn %zu", turn);
        expect_job(&j, NULL);
        expect_job(&in_chunks, &(zkiln_options){.max_chunk = 13});
        expect_inputs_unchanged(&j);
    }
}
END_TEST

START_TEST(no_items_need_no_memory)
{
    job j = job_new(_i, 0, IN_HOST, IN_HOST);

    for (size_t i = FIRST_INPUT; i < j.operand_count; i++)
        if (j.operands[i].view.count == 0 && j.expected[i] == NULL)
            j.operands[i].view = zkiln_host_view(NULL, 0, j.operands[i].view.form);
    expect_job(&j, NULL);
}
END_TEST

/* 48 MiB in each operand, which is more than one staging buffer holds. */
START_TEST(large_host_operands_are_staged)
{
    const placement where = _i == 0 ? AT_PAGE_END : IN_HOST_ODD;
    const job j = job_new(FIELD_JOB, 48 * MIB / 32 + 5, where, where);

    expect_job(&j, NULL);
}
END_TEST

/* Moves the first input and the output into one piece of memory, the output a little later, so that
 * early results land on inputs that are still to be read. */
static operand overlap(job *j, placement where)
{
    enum { SHIFT = 256 };
    operand *input = &j->operands[FIRST_INPUT], *output = &j->operands[OUTPUT];
    const size_t bytes = input->total_bytes + SHIFT + output->total_bytes;
    uint8_t *image = scope_alloc(bytes);

    memcpy(image, operand_read(input), input->view.count * input->item_bytes);

    const operand shared = operand_new(where, ZKILN_FORM_BYTES, image, bytes, 1);
    input->view.data = output->view.data = shared.view.data;
    input->view.place = output->view.place = shared.view.place;
    input->view.offset = shared.view.offset;
    output->view.offset = shared.view.offset + SHIFT;
    return shared;
}

START_TEST(a_host_output_may_overlap_an_input_and_is_written_last)
{
    for (size_t turn = 0; turn < 2; turn++) {
        job j = job_new(_i, 50, IN_HOST, IN_HOST);
        const operand shared = overlap(&j, turn == 0 ? IN_HOST : IN_PINNED);
        const operand *output = &j.operands[OUTPUT];
        const uint8_t *before = operand_read(&shared);
        watcher observer = {.cancel_at_report = 2};
        const zkiln_options options = watched_by(&observer, 7);

        if (!(j.traits & ONE_STEP))
            expect_status(ZKILN_CANCELLED, job_run(&j, &options, &test_error));
        expect_items(&shared, before);
        expect_ok(job_run(&j, &(zkiln_options){.max_chunk = 7}, &test_error));
        expect(memcmp((uint8_t *)output->view.data + output->view.offset, j.expected[OUTPUT],
                      output->view.count * output->item_bytes) == 0);
    }
}
END_TEST

START_TEST(a_bad_point_leaves_an_overlapped_input_alone)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    model_point *points = subgroup_points(group, 40);

    points[39] = point_off_the_curve(group);

    const operand both = points_in(IN_HOST, group, ZKILN_FORM_AFFINE, points, 40);
    const uint8_t *before = operand_read(&both);
    expect_bad_item(39, zkiln_point_map(test_device, group->id, ZKILN_POINT_DOUBLE, both.view,
                                        both.view, both.view, &(zkiln_options){.max_chunk = 8},
                                        &test_error));
    expect_items(&both, before);
}
END_TEST

START_TEST(an_output_in_a_buffer_may_not_overlap_an_input)
{
    job j = job_new(_i, 50, IN_HOST, IN_HOST);
    const operand shared = overlap(&j, IN_BUFFER);
    const uint8_t *before = operand_read(&shared);

    expect_refusal(job_run(&j, NULL, &test_error));
    expect_items(&shared, before);
}
END_TEST

typedef enum defect {
    NO_FORM,
    UNKNOWN_FORM,
    FORM_OF_ANOTHER_KIND,
    UNKNOWN_PLACE,
    NO_DATA,
    ONE_ITEM_SHORT,
    TOO_MANY_ITEMS,
    STRIDE_BELOW_SIZE,
    STRIDE_THAT_WRAPS,
    OFFSET_THAT_WRAPS,
    SIZE_TOO_LARGE,
    FIRST_RESERVED_WORD,
    LAST_RESERVED_WORD,
    /* Only in a buffer. */
    PAST_THE_BUFFER,
    BUFFER_OF_ANOTHER_HANDLE,
    DEFECT_COUNT
} defect;

static void spoil(operand *spoiled, defect kind)
{
    zkiln_view *view = &spoiled->view;
    zkiln_device *own = test_device;

    switch (kind) {
    case NO_FORM:
        view->form = 0;
        break;
    case UNKNOWN_FORM:
        view->form = ZKILN_FORM_SNARKVM_U + 1;
        break;
    case FORM_OF_ANOTHER_KIND:
        view->form = view->form < ZKILN_FORM_AFFINE ? ZKILN_FORM_AFFINE : ZKILN_FORM_PLAIN;
        break;
    case UNKNOWN_PLACE:
        view->place = ZKILN_PLACE_BASES + 1;
        break;
    case NO_DATA:
        view->data = NULL;
        break;
    case ONE_ITEM_SHORT:
        view->count--;
        break;
    case TOO_MANY_ITEMS:
        view->count = (UINT64_C(1) << 48) + 2;
        break;
    case STRIDE_BELOW_SIZE:
        view->stride =
            spoiled->item_bytes > 1 ? spoiled->item_bytes - 1 : 2; /* a copy takes none */
        break;
    case STRIDE_THAT_WRAPS: /* a single item has no use for its stride */
        view->count += view->count == 1;
        view->stride = UINT64_MAX - 7;
        break;
    case OFFSET_THAT_WRAPS:
        view->offset = UINT64_MAX - 7;
        break;
    case SIZE_TOO_LARGE:
        view->size = (1 << 24) + 1;
        break;
    case FIRST_RESERVED_WORD:
        view->reserved[0] = 1;
        break;
    case LAST_RESERVED_WORD:
        view->reserved[COUNT_OF(view->reserved) - 1] = 1;
        break;
    case PAST_THE_BUFFER:
        view->offset++;
        break;
    default:
        test_device = open_another_handle(0);
        view->data = new_buffer(spoiled->total_bytes);
        test_device = own;
    }
}

START_TEST(a_malformed_view_is_refused)
{
    for (placement where = IN_HOST; where <= IN_BUFFER; where++) {
        const job good = job_new(_i, 6, where, where);

        for (size_t i = 0; i < good.operand_count; i++) {
            const bool on_host = good.operands[i].view.place == ZKILN_PLACE_HOST;

            for (defect d = 0; d < (on_host ? PAST_THE_BUFFER : DEFECT_COUNT); d++) {
                job bad = good;

                if (d == ONE_ITEM_SHORT && good.any_count[i])
                    continue;
                describe_case("placement %d, operand %zu, defect %d", where, i, d);
                spoil(&bad.operands[i], d);
                expect_refusal(job_run(&bad, NULL, &test_error));
                expect_equal(job_run(&bad, NULL, NULL), ZKILN_ERR_ARGUMENT);
            }
        }
        expect_items(&good.operands[OUTPUT], good.given[OUTPUT]);
    }
}
END_TEST

START_TEST(a_null_handle_is_refused)
{
    job j = job_new(_i, 6, IN_BUFFER, IN_BUFFER);

    j.device = NULL;
    j.tree = NULL;
    j.hasher = NULL;
    expect_refusal(job_run(&j, NULL, &test_error));
}
END_TEST

START_TEST(constructors_leave_the_rest_zero)
{
    zkiln_buffer *buffer = new_buffer(100);
    const zkiln_view made[] = {zkiln_host_view(&buffer, 3, ZKILN_FORM_PLAIN),
                               zkiln_buffer_view(buffer, 8, 2, ZKILN_FORM_XYZZ)};
    const zkiln_view expected[] = {
        {.data = &buffer, .count = 3, .place = ZKILN_PLACE_HOST, .form = ZKILN_FORM_PLAIN},
        {buffer, .offset = 8, .count = 2, .place = ZKILN_PLACE_BUFFER, .form = ZKILN_FORM_XYZZ}};

    expect(memcmp(made, expected, sizeof made) == 0);
}
END_TEST

void add_view_tests(TCase *tests)
{
    tcase_add_test(tests, constructors_leave_the_rest_zero);
    add_test_for_each_job(tests, operands_may_lie_anywhere_and_inputs_stay_as_they_are);
    add_test_for_jobs_without(tests, no_items_need_no_memory, NEEDS_ITEMS);
    tcase_add_loop_test(tests, large_host_operands_are_staged, 0, 2);
    add_test_for_jobs_without(tests, a_host_output_may_overlap_an_input_and_is_written_last,
                              NO_LONG_INPUT | MAKES_HANDLE);
    tcase_add_test(tests, a_bad_point_leaves_an_overlapped_input_alone);
    add_test_for_jobs_without(tests, an_output_in_a_buffer_may_not_overlap_an_input,
                              NO_LONG_INPUT | MAKES_HANDLE);
    add_test_for_jobs_without(tests, a_malformed_view_is_refused, NO_VIEWS);
    add_test_for_each_job(tests, a_null_handle_is_refused);
}
