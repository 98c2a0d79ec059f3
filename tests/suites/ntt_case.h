/* One call of a transform or an extension, with the model's answer. */
#ifndef TESTS_SUITES_NTT_CASE_H
#define TESTS_SUITES_NTT_CASE_H

#include "tests/model/ntt.h"
#include "values.h"

/* The prime fields that have transforms, and then the extensions. */
enum { NTT_PRIME_FIELD_COUNT = 6, NTT_FIELD_COUNT = 8 };

zkiln_field nth_ntt_field(int n);
const model_field *prime_field_under(zkiln_field field);

typedef enum ntt_kind { FORWARD, INVERSE, EXTEND } ntt_kind;

/* The integers that the input stores. */
typedef enum ntt_input {
    ANY_ELEMENTS,
    ANY_INTEGERS,
    ALL_LARGEST_ELEMENT,
    ALL_ONES,
    EXTREMES, /* 0, p - 1, p and all ones, at random */
    NTT_INPUT_COUNT
} ntt_input;

typedef struct ntt_layout {
    placement place;
    bool row_major, montgomery;
} ntt_layout;

/* All zero but the field and the width is a plain transform of size 1, from the host to the host.
 */
typedef struct ntt_case {
    zkiln_field field;
    ntt_kind kind;
    zkiln_order order;
    unsigned bits, blowup_bits;
    size_t width;
    bool shifted;
    bool own_root; /* a random one of the right order */
    ntt_input input;
    ntt_layout from, to;
    bool in_place; /* at the start of the output, which leaves of `from` only the form */
} ntt_case;

typedef struct ntt_call {
    ntt_case asked;
    zkiln_device *device;
    operand source, target;
    zkiln_matrix input, output;
    zkiln_ntt_params params;
    const uint8_t *source_items, *expected;
} ntt_call;

/* Any order, shift, root, input and layouts. */
ntt_case random_ntt_case(zkiln_field field, ntt_kind kind, unsigned bits, size_t width);

ntt_call ntt_call_new(ntt_case asked);

/* Makes no assertion, so any thread may call it. */
zkiln_status ntt_call_run(const ntt_call *call, const zkiln_options *options, zkiln_error *error);

/* Also that an input apart from the output is as it was. */
void expect_ntt_answer(const ntt_call *call);

void expect_ntt(ntt_case asked, zkiln_options options);

/* A case of any size in a buffer, in place, for a prime field. Its coefficients repeat, so that a
 * sample of the values is quick to check. It has the output's major, and no inverse. */
void expect_large_ntt(ntt_case asked);

zkiln_matrix matrix_of(zkiln_view elements, uint64_t height, uint64_t width, bool row_major);

#define expect_message(text) expect(strstr(test_error.message, text) != NULL)
#define expect_refused(call, text)                                                                 \
    (expect_refusal(ntt_call_run(call, NULL, &test_error)), expect_message(text))

#endif
