#include <inttypes.h>

#include "../command.h"
#include "../records.h"
#include "../results.h"

enum { FIELD, INVERSE, ORDER, SHIFT, ROOT, ROOTS };
enum { MAX_LOG_SIZE = 32 };

typedef struct request {
    zkiln_field field;
    const zkiln_field_info *prime;
    uint32_t degree;
    bool inverse;
    zkiln_ntt_params params;
    uint8_t shift[NUMBER_MAX_BYTES], root[NUMBER_MAX_BYTES];
} request;

static bool has_root(zkiln_field field, zkiln_roots roots, uint32_t log_order)
{
    uint8_t root[NUMBER_MAX_BYTES];

    return zkiln_root_of_unity(field, roots, log_order, zkiln_host_view(root, 1, ZKILN_FORM_PLAIN),
                               NULL) == ZKILN_OK;
}

/* Counts from 1 among the fields that have transforms; 0 past the last. */
static zkiln_field nth_field(uint32_t number)
{
    for (zkiln_field id = 1; zkiln_field_describe(id) != NULL; id++)
        if (has_root(id, ZKILN_ROOTS_USUAL, 0) && --number == 0)
            return id;
    return 0;
}

static const char *field_name(uint32_t number)
{
    const zkiln_field_info *info = zkiln_field_describe(nth_field(number));

    return info ? info->name : NULL;
}

static const char *order_name(uint32_t number)
{
    static const char *const names[] = {[1 + ZKILN_ORDER_NN] = "nn",
                                        [1 + ZKILN_ORDER_NR] = "nr",
                                        [1 + ZKILN_ORDER_RN] = "rn",
                                        [1 + ZKILN_ORDER_RR] = "rr"};

    return NAME_IN(names, number);
}

static const char *roots_name(uint32_t number)
{
    return zkiln_roots_name((zkiln_roots)number);
}

static bool check_roots(zkiln_field field, zkiln_roots roots)
{
    joined_names valid = {""};

    if (has_root(field, roots, 0))
        return true;
    for (zkiln_roots other = 1; zkiln_roots_name(other); other++)
        if (has_root(field, other, 0))
            names_append(&valid, "", zkiln_roots_name(other));
    report("--roots: %s has none for %s; choose from: %s", zkiln_roots_name(roots),
           zkiln_field_describe(field)->name, valid.text);
    return false;
}

/* Leaves the view as it is if the option is absent. */
static bool read_element(const option_value *option, const zkiln_field_info *field, uint8_t *value,
                         zkiln_view *view)
{
    if (!option->text)
        return true;
    if (!option_wide_integer(option, value, field->bytes))
        return false;
    if (!number_is_below(value, field->modulus, field->bytes)) {
        report("--%s: %s is not below the modulus of %s", option->name,
               quote_string(option->text).text, field->name);
        return false;
    }
    *view = zkiln_host_view(value, 1, ZKILN_FORM_PLAIN);
    return true;
}

static bool read_request(request *asked, const option_value *options)
{
    asked->field = nth_field(options[FIELD].choice);
    asked->prime = zkiln_field_describe(zkiln_field_describe(asked->field)->base);
    asked->degree = zkiln_field_describe(asked->field)->degree;
    asked->inverse = options[INVERSE].text != NULL;
    asked->params.order = (zkiln_order)(options[ORDER].choice - 1);
    asked->params.roots = (zkiln_roots)options[ROOTS].choice;
    return check_roots(asked->field, asked->params.roots) &&
           read_element(&options[SHIFT], asked->prime, asked->shift, &asked->params.shift) &&
           read_element(&options[ROOT], asked->prime, asked->root, &asked->params.root);
}

static bool read_elements(records *elements, const char *path, const request *asked)
{
    uint32_t log_most = MAX_LOG_SIZE;

    while (!has_root(asked->field, ZKILN_ROOTS_USUAL, log_most))
        log_most--;

    const record_shape shape = {"element", asked->prime, asked->degree,
                                .most = UINT64_C(1) << log_most};
    if (!records_read_text(elements, path, shape))
        return false;

    const uint64_t count = elements->count;
    if (count > 0 && (count & (count - 1)) == 0)
        return true;
    report("%s: has %" PRIu64 " elements, and a transform takes a power of two",
           elements->file.name, count);
    return false;
}

/* In place. With a width of 0, the library only checks the request, and needs no device. */
static bool transform(job *work, const request *asked, const records *elements, uint64_t width)
{
    const zkiln_matrix matrix = {
        zkiln_host_view(elements->parsed, elements->count * width, ZKILN_FORM_PLAIN),
        elements->count, width, .major = ZKILN_COLUMN_MAJOR};

    return job_succeeded(work, (asked->inverse ? zkiln_inverse_ntt : zkiln_ntt)(
                                   work->device, asked->field, matrix, matrix, &asked->params,
                                   &work->options, &work->error));
}

static exit_status run(const arguments *given, job *work)
{
    request asked = {0};
    records elements = {0};
    const bool done = read_request(&asked, given->options) &&
                      read_elements(&elements, given->operand, &asked) &&
                      transform(work, &asked, &elements, 0) && job_open(work, given->device) &&
                      transform(work, &asked, &elements, 1) &&
                      results_print(asked.prime, elements.parsed, elements.count, asked.degree);

    records_release(&elements);
    return done ? STATUS_SUCCESS : STATUS_ERROR;
}

const command ntt_command = {
    .name = "ntt",
    .summary = "transform coefficients to values, or back",
    .details = "The number file FILE holds the n coefficients of f, a power of two. Prints "
               "f(shift * root^i) for each i below n. An element of an extension is four numbers.",
    .example = "seq 1 8 | zkiln ntt --field babybear --order nr -",
    .options = {[FIELD] = {"field", "F", "one of:", .required = true, .choices = field_name},
                [INVERSE] = {"inverse", NULL, .help = "go from values to coefficients"},
                [ORDER] = {"order", "O", "of input and output, natural or bit-reversed:",
                           .fallback = "nn", .choices = order_name},
                [SHIFT] = {"shift", "NUMBER", "of the coset", .fallback = "1"},
                [ROOT] = {"root", "NUMBER",
                          .help = "the forward root of order n, in place of the usual one"},
                [ROOTS] = {"roots", "P", "or that of a prover:", .choices = roots_name}},
    .operand_name = "FILE",
    .operand_required = true,
    .run = run,
};
