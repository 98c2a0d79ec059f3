#include "ntt_case.h"

zkiln_field nth_ntt_field(int n)
{
    static const zkiln_field fields[NTT_FIELD_COUNT] = {
        ZKILN_BLS12_377_FR, ZKILN_BLS12_381_FR, ZKILN_BN254_FR,          ZKILN_KOALABEAR,
        ZKILN_BABYBEAR,     ZKILN_GOLDILOCKS,   ZKILN_KOALABEAR_QUARTIC, ZKILN_BABYBEAR_QUARTIC};

    return fields[n];
}

const model_field *prime_field_under(zkiln_field field)
{
    return field_of(zkiln_field_describe(field)->base);
}

zkiln_matrix matrix_of(zkiln_view elements, uint64_t height, uint64_t width, bool row_major)
{
    elements.count = height * width;
    return (zkiln_matrix){elements, height, width,
                          .major = row_major ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR};
}

static ntt_layout random_layout(void)
{
    return (ntt_layout){nth_placement(random_word()), random_below(2), random_below(2)};
}

ntt_case random_ntt_case(zkiln_field field, ntt_kind kind, unsigned bits, size_t width)
{
    ntt_case made = {.field = field, .kind = kind, .bits = bits, .width = width};

    made.order = (zkiln_order)random_below(4);
    made.shifted = random_below(2);
    made.own_root = random_below(2);
    made.input = random_below(2) ? ANY_INTEGERS : ANY_ELEMENTS;
    made.from = random_layout();
    made.to = random_layout();
    made.in_place = kind != EXTEND && random_below(2);
    return made;
}

static zkiln_form form_in(ntt_layout layout)
{
    return layout.montgomery ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN;
}

static number stored_integer(const model_field *field, ntt_input input)
{
    const number largest = number_sub(field->modulus, number_of(1));
    const number extremes[] = {largest, number_ones(8 * field->bytes), field->modulus,
                               number_of(0)};

    if (input == ANY_ELEMENTS)
        return random_element(field);
    if (input == ANY_INTEGERS)
        return random_number(8 * field->bytes);
    return extremes[input == EXTREMES ? random_below(COUNT_OF(extremes)) : input == ALL_ONES];
}

/* Gives the element, and makes the view hold it in either form. */
static number pass_element(const model_field *field, zkiln_view *view, number element)
{
    *view = elements_in(IN_HOST_ODD, field, nth_element_form(random_word()), &element, 1).view;
    return element;
}

static number choose_root(const ntt_case *asked, zkiln_ntt_params *params)
{
    const model_field *field = prime_field_under(asked->field);
    const number usual = ntt_root(field, asked->bits + asked->blowup_bits);

    return asked->own_root ? pass_element(field, &params->root,
                                          field_power(field, usual, number_of(random_word() | 1)))
                           : usual;
}

static number choose_shift(const ntt_case *asked, zkiln_ntt_params *params)
{
    const model_field *field = prime_field_under(asked->field);

    return asked->shifted ? pass_element(field, &params->shift, random_element(field))
                          : number_of(1);
}

static bool input_is_reversed(zkiln_order order)
{
    return order == ZKILN_ORDER_RN || order == ZKILN_ORDER_RR;
}

static bool output_is_reversed(zkiln_order order)
{
    return order == ZKILN_ORDER_NR || order == ZKILN_ORDER_RR;
}

/* The vector has zeros after the input, up to the output's height. */
static void model_transform(const ntt_case *asked, number *vector, number root, number shift)
{
    const model_field *field = prime_field_under(asked->field);
    const unsigned output_bits = asked->bits + asked->blowup_bits;

    if (input_is_reversed(asked->order))
        ntt_reverse(vector, asked->bits);
    if (asked->kind == EXTEND)
        ntt_inverse(field, vector, asked->bits,
                    field_power(field, root, number_power_of_two(asked->blowup_bits)),
                    number_of(1));
    (asked->kind == INVERSE ? ntt_inverse : ntt_forward)(field, vector, output_bits, root, shift);
    if (output_is_reversed(asked->order))
        ntt_reverse(vector, output_bits);
}

static size_t item_at(const ntt_case *asked, ntt_layout layout, size_t height, size_t row,
                      size_t column)
{
    return layout.row_major ? row * asked->width + column : column * height + row;
}

static void describe(const ntt_case *c)
{
    describe_case("kind %d, order %d, 2^%u by 2^%u x %zu, shifted %d, input %d, in place %d, "
                  "layouts %d %d %d to %d %d %d",
                  c->kind, c->order, c->bits, c->blowup_bits, c->width, c->shifted, c->input,
                  c->in_place, c->from.place, c->from.row_major, c->from.montgomery, c->to.place,
                  c->to.row_major, c->to.montgomery);
}

ntt_call ntt_call_new(ntt_case asked)
{
    const model_field *field = prime_field_under(asked.field);
    const size_t bytes = zkiln_field_describe(asked.field)->bytes, parts = bytes / field->bytes;
    const size_t height = (size_t)1 << asked.bits, output_height = height << asked.blowup_bits;
    const size_t output_count = output_height * asked.width;
    uint8_t *input = scope_alloc(output_count * bytes), *output = scope_alloc(output_count * bytes);
    number *vector = SCOPE_ARRAY(number, output_height);
    ntt_call call = {asked, test_device, .params.order = asked.order, .source_items = input,
                     .expected = output};
    const number root = choose_root(&asked, &call.params);
    const number shift = choose_shift(&asked, &call.params);

    asked.from.row_major = asked.in_place ? asked.to.row_major : asked.from.row_major;
    for (size_t line = 0; line < asked.width * parts; line++) {
        const size_t column = line / parts, within = line % parts * field->bytes;

        memset(vector, 0, output_height * sizeof *vector);
        for (size_t i = 0; i < height; i++) {
            const number stored = stored_integer(field, asked.input);
            number_store(input + item_at(&asked, asked.from, height, i, column) * bytes + within,
                         field->bytes, stored);
            vector[i] = field_from_stored(field, form_in(asked.from), stored);
        }
        model_transform(&asked, vector, root, shift);
        for (size_t i = 0; i < output_height; i++)
            field_encode(field, form_in(asked.to),
                         output + item_at(&asked, asked.to, output_height, i, column) * bytes +
                             within,
                         &vector[i], 1);
    }

    call.target = operand_new(asked.to.place, form_in(asked.to), asked.in_place ? input : NULL,
                              output_count, bytes);
    call.source = asked.in_place ? call.target
                                 : operand_new(asked.from.place, form_in(asked.from), input,
                                               height * asked.width, bytes);
    call.source.view.form = form_in(asked.from);
    call.input = matrix_of(call.source.view, height, asked.width, asked.from.row_major);
    call.output = matrix_of(call.target.view, output_height, asked.width, asked.to.row_major);
    describe(&asked);
    return call;
}

zkiln_status ntt_call_run(const ntt_call *call, const zkiln_options *options, zkiln_error *error)
{
    static __typeof__(zkiln_ntt) *const functions[] = {
        [FORWARD] = zkiln_ntt, [INVERSE] = zkiln_inverse_ntt, [EXTEND] = zkiln_lde};

    return functions[call->asked.kind](call->device, call->asked.field, call->output, call->input,
                                       &call->params, options, error);
}

void expect_ntt_answer(const ntt_call *call)
{
    describe(&call->asked);
    expect_items(&call->target, call->expected);
    if (!call->asked.in_place)
        expect_items(&call->source, call->source_items);
}

void expect_ntt(ntt_case asked, zkiln_options options)
{
    const ntt_call call = ntt_call_new(asked);

    expect_ok(ntt_call_run(&call, &options, &test_error));
    expect_ntt_answer(&call);
}

/* A prime, so that the rows of no width in the tests are alike. */
enum { PERIOD = 61 };

/* Makes item i of the buffer period[i % PERIOD], by doubling what is there. */
static void fill_periodic(zkiln_buffer *buffer, const model_field *field, const number *period,
                          uint64_t count)
{
    const uint64_t total = count * field->bytes, first = PERIOD * field->bytes;

    expect_ok(
        zkiln_copy(test_device, buffer_bytes(buffer, 0, first),
                   host_bytes(encode_elements(field, ZKILN_FORM_PLAIN, period, PERIOD), first),
                   NULL, &test_error));
    for (uint64_t done = first; done < total; done *= 2) {
        const uint64_t bytes = done < total - done ? done : total - done;
        expect_ok(zkiln_copy(test_device, buffer_bytes(buffer, done, bytes),
                             buffer_bytes(buffer, 0, bytes), NULL, &test_error));
    }
}

/* f(x) * (1 - x^PERIOD) = head(x) - x^n * tail(x), where head has the first PERIOD coefficients,
 * and tail those that would follow the last. */
static number evaluate_periodic(const ntt_case *asked, const number *period, size_t column,
                                number x)
{
    const model_field *field = prime_field_under(asked->field);
    const uint64_t n = UINT64_C(1) << asked->bits;
    number head[PERIOD], tail[PERIOD];

    for (size_t j = 0; j < PERIOD; j++) {
        head[j] = period[item_at(asked, asked->to, n, j, column) % PERIOD];
        tail[j] = period[item_at(asked, asked->to, n, n + j, column) % PERIOD];
    }
    const number late =
        field_mul(field, field_power(field, x, number_of(n)), ntt_evaluate(field, tail, PERIOD, x));
    return field_mul(field, field_sub(field, ntt_evaluate(field, head, PERIOD, x), late),
                     field_invert(field, field_sub(field, number_of(1),
                                                   field_power(field, x, number_of(PERIOD)))));
}

void expect_large_ntt(ntt_case asked)
{
    enum { SAMPLES = 200 };
    const model_field *field = prime_field_under(asked.field);
    const unsigned output_bits = asked.bits + asked.blowup_bits;
    const uint64_t height = UINT64_C(1) << asked.bits, output_height = UINT64_C(1) << output_bits;
    const number *period = random_elements(field, PERIOD);
    zkiln_buffer *target = new_buffer(output_height * asked.width * field->bytes);
    zkiln_buffer *source =
        asked.kind == EXTEND ? new_buffer(height * asked.width * field->bytes) : target;
    ntt_call call = {asked, test_device, .params.order = asked.order};
    const number root = choose_root(&asked, &call.params);
    const number shift = choose_shift(&asked, &call.params);

    describe(&asked);
    call.input = matrix_of(zkiln_buffer_view(source, 0, 0, ZKILN_FORM_PLAIN), height, asked.width,
                           asked.to.row_major);
    call.output = matrix_of(zkiln_buffer_view(target, 0, 0, ZKILN_FORM_PLAIN), output_height,
                            asked.width, asked.to.row_major);
    fill_periodic(source, field, period, height * asked.width);
    if (asked.kind == EXTEND)
        expect_ok(
            zkiln_ntt(test_device, field->id, call.input, call.input, NULL, NULL, &test_error));
    if (input_is_reversed(asked.order))
        expect_ok(
            zkiln_bit_reverse(test_device, field->id, call.input, call.input, NULL, &test_error));
    expect_ok(ntt_call_run(&call, NULL, &test_error));

    /* The last item, and then others at random. Row 0 could make x^PERIOD = 1. */
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint64_t row = output_height - 1 - (i ? random_below(output_height - 1) : 0);
        const uint64_t column = asked.width - 1 - (i ? random_below(asked.width) : 0);
        const uint64_t index =
            output_is_reversed(asked.order) ? ntt_reverse_index(row, output_bits) : row;
        const number x = field_mul(field, shift, field_power(field, root, number_of(index)));
        const uint64_t item = item_at(&asked, asked.to, output_height, row, column);
        uint8_t value[NUMBER_BYTES];

        expect_ok(zkiln_copy(test_device, host_bytes(value, field->bytes),
                             buffer_bytes(target, item * field->bytes, field->bytes), NULL,
                             &test_error));
        expect(number_equal(number_load(value, field->bytes),
                            evaluate_periodic(&asked, period, column, x)));
    }
}
