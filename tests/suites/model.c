/* The model against known answers, so that agreeing with it means something. */
#include "suites.h"
#include "tests/model/blake2s.h"
#include "tests/model/challenger.h"
#include "tests/model/poseidon.h"
#include "values.h"

START_TEST(generator_has_prime_order)
{
    const model_group *group = group_of((zkiln_group)_i);

    expect(!point_is_infinity(group->generator));
    expect(point_is_on_curve(group, group->generator));
    expect(point_is_in_subgroup(group, group->generator));
}
END_TEST

START_TEST(sample_points_are_what_they_claim)
{
    const model_group *group = group_of((zkiln_group)_i);
    const known_points *known = known_points_of(group);
    const model_point anywhere = random_curve_point(group);
    const size_t last = KNOWN_POINT_COUNT - 1;

    expect(point_equal(known->points[last], point_mul(group, known->logs[last], group->generator)));
    expect(point_is_on_curve(group, anywhere));
    expect(point_is_in_subgroup(group, anywhere) == (group->id == ZKILN_BN254_G1));
    expect(!point_is_on_curve(group, point_off_the_curve(group)));
}
END_TEST

START_TEST(bls12_377_has_points_of_order_2_3_and_4)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    model_point points[MAX_SMALL_ORDER_POINTS];
    const size_t count = small_order_points(group, points);
    unsigned of_order[6] = {0};

    for (size_t i = 0; i < count; i++) {
        unsigned order = 1;

        expect(point_is_on_curve(group, points[i]));
        while (order < 5 && !point_is_infinity(point_mul(group, number_of(order), points[i])))
            order++;
        of_order[order]++;
    }
    expect_equal(of_order[2], 3);
    expect_equal(of_order[3], 2);
    expect_equal(of_order[4], 4);
}
END_TEST

START_TEST(blake2s_of_abc_is_that_of_rfc_7693)
{
    uint8_t digest[DIGEST_BYTES];

    blake2s(digest, (const uint8_t *)"abc", 3);
    reverse_bytes(digest, sizeof digest);
    expect(number_equal(
        number_load(digest, sizeof digest),
        number_hex("508c5e8c327c14e2e1a72ba34eeb452f37458b209ed63a294d999b4c86675982")));
}
END_TEST

START_TEST(poseidon_gives_published_digests)
{
    static const struct {
        zkiln_poseidon_preset preset;
        uint64_t left, right;
        const char *digest;
    } answers[] = {
        {ZKILN_POSEIDON_NEPTUNE, 0, 1,
         "396508d75e76a56b739e0fd902efe161a6fba9339d05a69d2e203c369a02e7ff"},
        {ZKILN_POSEIDON_CIRCOMLIB, 1, 2,
         "115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a"},
    };
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);

    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        const number message[] = {number_of(answers[i].left), number_of(answers[i].right)};

        poseidon_init(model, answers[i].preset, 2);
        expect(number_equal(poseidon_hash(model, ZKILN_DOMAIN_PRESET, message, 2),
                            number_hex(answers[i].digest)));
    }
}
END_TEST

START_TEST(challenger_gives_known_samples_after_observing_5)
{
    static const uint32_t samples[][2] = {
        [ZKILN_SP1_DUPLEX_KOALABEAR] = {0x004a1758, 0x521e77e7},
        [ZKILN_SP1_MULTIFIELD_KOALABEAR] = {0x7ea3b8c1, 0x04b66fea},
        [ZKILN_P3_DUPLEX_KOALABEAR] = {0x6f1b2dea, 0x59d53969},
        [ZKILN_P3_DUPLEX_BABYBEAR] = {0x1f903cc2, 0x760ba41e},
        [ZKILN_P3_MULTIFIELD_KOALABEAR] = {0x16a609e7, 0x2d92075c},
        [ZKILN_P3_MULTIFIELD_BABYBEAR] = {0x50fc5849, 0x490faf85},
    };
    model_challenger model = challenger_new((zkiln_challenger_preset)_i);

    challenger_observe(&model, number_of(5));
    expect_equal(number_low_word(challenger_sample(&model)), samples[_i][0]);
    expect_equal(number_low_word(challenger_sample(&model)), samples[_i][1]);
}
END_TEST

void add_model_tests(TCase *tests)
{
    add_test_for_each_id(tests, generator_has_prime_order, GROUP_COUNT);
    add_test_for_each_id(tests, sample_points_are_what_they_claim, GROUP_COUNT);
    tcase_add_test(tests, bls12_377_has_points_of_order_2_3_and_4);
    tcase_add_test(tests, blake2s_of_abc_is_that_of_rfc_7693);
    tcase_add_test(tests, poseidon_gives_published_digests);
    add_test_for_each_id(tests, challenger_gives_known_samples_after_observing_5,
                         CHALLENGER_PRESET_COUNT);
}
