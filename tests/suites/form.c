/* Reading, writing and refusing points in each form. */
#include "suites.h"
#include "values.h"

typedef void form_check(const model_group *group, zkiln_form form);

static void for_each_form(int group_id, form_check *check)
{
    const model_group *group = group_of((zkiln_group)group_id);

    for (zkiln_form form = ZKILN_FORM_AFFINE; form <= ZKILN_FORM_SNARKVM_U; form++) {
        describe_case("%s", form_of(form)->name);
        if (form_point_bytes(group, form) != 0)
            check(group, form);
    }
}

static zkiln_status convert(const model_group *group, zkiln_view results, zkiln_view points,
                            uint64_t max_chunk)
{
    const zkiln_options options = {.max_chunk = max_chunk};

    return zkiln_point_map(test_device, group->id, ZKILN_POINT_CONVERT, results, points,
                           (zkiln_view){0}, &options, &test_error);
}

static void expect_conversion(const model_group *group, zkiln_form to, zkiln_form from,
                              const model_point *points, size_t count)
{
    const operand results = points_in(nth_placement(from + to), group, to, NULL, count);
    const operand inputs = points_in(nth_placement(from), group, from, points, count);

    expect_ok(convert(group, results.view, inputs.view, 0));
    expect_points(&results, group, points);
}

static void check_reading_and_writing(const model_group *group, zkiln_form form)
{
    size_t count;
    model_point *points = special_points(group, &count);

    for (size_t i = 0; i < count; i++)
        if (form == ZKILN_FORM_PACKED01 && coordinate_equal(points[i].x, coordinate_of(0)))
            points[i] = POINT_AT_INFINITY;
    expect_conversion(group, ZKILN_FORM_PLAIN_AFFINE, form, points, count);
    expect_conversion(group, form, ZKILN_FORM_PLAIN_AFFINE, points, count);
    expect_conversion(group, form, form, known_points_of(group)->points, 16);
}

START_TEST(points_are_read_and_written)
{
    for_each_form(_i, check_reading_and_writing);
}
END_TEST

/* Puts a bad encoding twice among good points. The first is reported, whatever chunk holds it. */
static void expect_refused_encoding(const model_group *group, zkiln_form form, const uint8_t *bad)
{
    enum { COUNT = 7, MAX_CHUNK = 3 };
    const size_t bytes = form_point_bytes(group, form), first = random_below(COUNT - 1);
    uint8_t *points = encode_points(group, form, known_points_of(group)->points, COUNT);

    memcpy(points + first * bytes, bad, bytes);
    memcpy(points + (COUNT - 1) * bytes, bad, bytes);
    expect_bad_item(first, convert(group, points_in(IN_HOST, group, form, NULL, COUNT).view,
                                   zkiln_host_view(points, COUNT, form), first % 2 * MAX_CHUNK));
}

/* Adds the modulus to an element, so that a decoder which reduces would accept it. False when the
 * sum would reach the flag bits. */
static bool add_modulus(const model_field *fq, uint8_t *element, bool big_endian)
{
    if (big_endian)
        reverse_bytes(element, fq->bytes);

    const number before = number_load(element, fq->bytes), after = number_add(before, fq->modulus);
    number_store(element, fq->bytes, after);
    if (big_endian)
        reverse_bytes(element, fq->bytes);
    return number_equal(number_shift_right(before, fq->bits), number_shift_right(after, fq->bits));
}

static void check_unreduced_coordinates(const model_group *group, zkiln_form form)
{
    const coordinate_field *f = &group->coordinates;
    const model_point *candidate = known_points_of(group)->points;
    uint8_t bad[ZKILN_MAX_POINT_BYTES];

    for (unsigned element = 0; element < form_of(form)->coordinates * f->degree; element++) {
        do
            point_encode_untidy(group, form, bad, *candidate++, random_coordinate(f));
        while (!add_modulus(f->base, bad + form_element_offset(group, form, element),
                            form_of(form)->big_endian));
        expect_refused_encoding(group, form, bad);
    }
}

START_TEST(a_coordinate_not_below_the_modulus_is_refused)
{
    for_each_form(_i, check_unreduced_coordinates);
}
END_TEST

static void check_points_off_the_curve(const model_group *group, zkiln_form form)
{
    const model_form *layout = form_of(form);
    uint8_t bad[ZKILN_MAX_POINT_BYTES];

    point_encode_untidy(group, form, bad, point_off_the_curve(group), coordinate_of(7));
    expect_refused_encoding(group, form, bad);

    /* Where a flag marks infinity, (0, 0) without it is no point. */
    memset(bad, 0, sizeof bad);
    if (layout->coordinates == 2 && (layout->flag_byte || layout->infinity_flags != 0))
        expect_refused_encoding(group, form, bad);
}

START_TEST(a_point_off_the_curve_is_refused)
{
    for_each_form(_i, check_points_off_the_curve);
}
END_TEST

/* arkworks and snarkVM ignore the sign bit of an uncompressed point, and the coordinates of an
 * infinity. Only the ZCash forms must refuse an infinity that has other bits set. */
static bool flags_may_be_accepted(zkiln_form form, unsigned flags)
{
    const model_form *layout = form_of(form);
    const bool zcash = form == ZKILN_FORM_ZCASH_C || form == ZKILN_FORM_ZCASH_U;

    return flags == layout->smaller_y_flags || flags == layout->larger_y_flags ||
           (flags == layout->infinity_flags && !zcash) ||
           (flags == 0x80 && form == ZKILN_FORM_SNARKVM_U);
}

static void check_flag_patterns(const model_group *group, zkiln_form form)
{
    const unsigned lowest_flag = group->coordinates.base->id == ZKILN_BN254_FQ ? 0x40 : 0x20;
    const size_t offset = form_flags_offset(group, form);
    uint8_t bad[ZKILN_MAX_POINT_BYTES];

    if (form_of(form)->in_memory)
        return;
    point_encode(group, form, bad, group->generator);
    for (unsigned flags = 0; flags <= 0xff; flags += lowest_flag) {
        const unsigned known_bits = form_of(form)->infinity_flags | form_of(form)->larger_y_flags;

        /* Where bit 5 is no flag, it belongs to a coordinate that an infinity may ignore. */
        if (flags & 0x20 && !(known_bits & 0x20) && flags & form_of(form)->infinity_flags)
            continue;
        describe_case("%s, flags %#x", form_of(form)->name, flags);
        bad[offset] = (uint8_t)(bad[offset] % lowest_flag | flags);
        if (!flags_may_be_accepted(form, flags))
            expect_refused_encoding(group, form, bad);
    }
}

START_TEST(bad_flags_are_refused)
{
    for_each_form(_i, check_flag_patterns);
}
END_TEST

START_TEST(the_first_of_many_bad_points_is_reported)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const zkiln_form form = ZKILN_FORM_FLAG01;
    const size_t count = 3000, first = 1027;
    const zkiln_view results = points_in(IN_HOST, group, form, NULL, count).view;
    model_point *points = subgroup_points(group, count);

    for (size_t i = first; i < count; i++)
        points[i].y = coordinate_of(1);
    for (size_t where = 0; where < PLACEMENT_COUNT; where++)
        expect_bad_item(first,
                        convert(group, results,
                                points_in(nth_placement(where), group, form, points, count).view,
                                where % 2 * 1000));
}
END_TEST

START_TEST(sizes_are_known_and_missing_forms_are_refused)
{
    const model_group *group = group_of((zkiln_group)_i);
    const void *zeros = scope_alloc(ZKILN_MAX_POINT_BYTES);
    const zkiln_view good = points_in(IN_HOST, group, ZKILN_FORM_AFFINE, &group->generator, 1).view;

    for (zkiln_form form = 0; form <= ZKILN_FORM_SNARKVM_U + 1; form++) {
        const bool of_points = form >= ZKILN_FORM_AFFINE && form <= ZKILN_FORM_SNARKVM_U;
        const size_t bytes = of_points ? form_point_bytes(group, form) : 0;

        describe_case("form %d", form);
        expect_equal(zkiln_point_bytes(group->id, form), bytes);
        expect(bytes <= ZKILN_MAX_POINT_BYTES);
        if (bytes == 0) {
            expect_refusal(convert(group, good, zkiln_host_view(zeros, 1, form), 0));
            expect_refusal(convert(group, zkiln_host_view(zeros, 1, form), good, 0));
        }
    }
}
END_TEST

START_TEST(forms_are_named)
{
    expect(zkiln_form_name(0) == NULL);
    for (zkiln_form form = ZKILN_FORM_BYTES; form <= ZKILN_FORM_SNARKVM_U; form++) {
        expect(zkiln_form_name(form) != NULL);
        expect(form < ZKILN_FORM_AFFINE || strcmp(zkiln_form_name(form), form_of(form)->name) == 0);
    }
    expect(zkiln_form_name(ZKILN_FORM_SNARKVM_U + 1) == NULL);
}
END_TEST

void add_form_tests(TCase *tests)
{
    tcase_add_test(tests, forms_are_named);
    add_test_for_each_id(tests, sizes_are_known_and_missing_forms_are_refused, GROUP_COUNT);
    add_test_for_each_id(tests, points_are_read_and_written, GROUP_COUNT);
    add_test_for_each_id(tests, a_coordinate_not_below_the_modulus_is_refused, GROUP_COUNT);
    add_test_for_each_id(tests, a_point_off_the_curve_is_refused, GROUP_COUNT);
    add_test_for_each_id(tests, bad_flags_are_refused, GROUP_COUNT);
    tcase_add_test(tests, the_first_of_many_bad_points_is_reported);
}
