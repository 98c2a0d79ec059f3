/* Roots of unity and shifts: the provers' own, and the caller's. */
#include "src/ntt/domain.h"

#define BY(roots) (1U << ZKILN_ROOTS_##roots)

static const struct listed_root {
    const zk_ntt_field *field;
    uint32_t two_adicity;
    uint32_t users;
    const char *hex;
} listed_roots[] = {
#define ZK_ROOT(instance, ...) {&zk_ntt_field_##instance, __VA_ARGS__},
#include "params/roots.def"
};

enum { MAX_TWO_ADICITY = 64 };
#undef ZK_ROOT
#define ZK_ROOT(instance, two_adicity, ...)                                                        \
    _Static_assert(two_adicity <= MAX_TWO_ADICITY, #instance);
#include "params/roots.def"

const char *zkiln_roots_name(zkiln_roots roots)
{
    static const char *const names[] = {
        [ZKILN_ROOTS_ARKWORKS] = "arkworks",
        [ZKILN_ROOTS_BOOJUM] = "boojum",
        [ZKILN_ROOTS_EIP4844] = "eip4844",
        [ZKILN_ROOTS_GNARK] = "gnark",
        [ZKILN_ROOTS_HALO2CURVES] = "halo2curves",
        [ZKILN_ROOTS_PLONKY3] = "plonky3",
        [ZKILN_ROOTS_SNARKJS] = "snarkjs",
        [ZKILN_ROOTS_SNARKVM] = "snarkvm",
        [ZKILN_ROOTS_SPPARK] = "sppark",
        [ZKILN_ROOTS_SPPARK_CANONICAL] = "sppark-canonical",
        [ZKILN_ROOTS_SPPARK_PLONKY2] = "sppark-plonky2",
    };
    return (size_t)roots < ZK_COUNT(names) ? names[roots] : NULL;
}

static const struct listed_root *find_root(zkiln_field field, zkiln_roots roots)
{
    const zkiln_field_info *info = zkiln_field_describe(field);
    for (size_t i = 0; info && i < ZK_COUNT(listed_roots); i++)
        if (listed_roots[i].field->field->info.base == info->base &&
            listed_roots[i].users >> roots & 1)
            return &listed_roots[i];
    return NULL;
}

const zk_ntt_field *zk_ntt_field_of(zkiln_field field)
{
    const struct listed_root *usual = find_root(field, ZKILN_ROOTS_USUAL);
    return usual ? usual->field : NULL;
}

zk_element zk_element_of(const zk_ntt_field *field, uint64_t integer)
{
    const zk_element plain = {{(uint32_t)integer, (uint32_t)(integer >> 32)}};
    return field->load(&plain, false);
}

zk_element zk_square_repeatedly(const zk_ntt_field *field, zk_element a, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        a = field->mul(a, a);
    return a;
}

static zk_element parse_element(const zk_ntt_field *field, const char *hex)
{
    zk_element plain = {0};
    const size_t length = strlen(hex);
    for (size_t i = 0; i < length; i++) {
        const char digit = hex[length - 1 - i];
        plain.word[i / 8] |= (uint32_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 8 * 4;
    }
    return field->load(&plain, false);
}

/* Each listed root's powers, by the log of their order. Squaring down from the listed one in every
 * call would take a tenth as long as a small transform. */
static zk_element roots_by_order[ZK_COUNT(listed_roots)][MAX_TWO_ADICITY + 1];

static void derive_roots(void)
{
    for (size_t i = 0; i < ZK_COUNT(listed_roots); i++) {
        const struct listed_root *listed = &listed_roots[i];
        zk_element root = parse_element(listed->field, listed->hex);
        for (uint32_t log_order = listed->two_adicity + 1; log_order-- > 0;) {
            roots_by_order[i][log_order] = root;
            root = listed->field->mul(root, root);
        }
    }
}

bool zk_root_of_unity(zk_outcome *outcome, zk_element *root, zkiln_field field, zkiln_roots roots,
                      uint32_t log_order, const char *name)
{
    const zkiln_field_info *info = zkiln_field_describe(field);
    if (!info)
        return zk_refuse(outcome, "field: %d is not a zkiln_field", (int)field);
    if (!zk_ntt_field_of(field))
        return zk_refuse(outcome, "field: %s has no transforms", info->name);
    if (roots != ZKILN_ROOTS_USUAL && !zkiln_roots_name(roots))
        return zk_refuse(outcome, "roots: %d is not a zkiln_roots", (int)roots);

    const struct listed_root *listed = find_root(field, roots);
    if (!listed)
        return zk_refuse(outcome, "roots: %s has none for %s", zkiln_roots_name(roots), info->name);
    if (log_order > listed->two_adicity)
        return zk_refuse(outcome,
                         "%s: a size of 2^%" PRIu32 " is beyond the two-adicity of %s, which "
                         "allows 2^%" PRIu32,
                         name, log_order, listed->field->field->info.name, listed->two_adicity);
    static pthread_once_t derived = PTHREAD_ONCE_INIT;
    pthread_once(&derived, derive_roots);
    *root = roots_by_order[listed - listed_roots][log_order];
    return zk_ok(outcome);
}

/* root^(2^log_order - 1) */
zk_element zk_inverse_root(zkiln_field field, zk_element root, uint32_t log_order)
{
    const zk_ntt_field *arithmetic = zk_ntt_field_of(field);
    zk_element inverse = zk_element_of(arithmetic, 1);
    for (uint32_t i = 0; i < log_order; i++)
        inverse = arithmetic->mul(arithmetic->mul(inverse, inverse), root);
    return inverse;
}

/* Checks a view of one element in host memory, and gives its address; NULL on failure. */
static uint8_t *host_element(zk_outcome *outcome, const zk_ntt_field *field, const char *name,
                             zkiln_view view)
{
    if (view.place != ZKILN_PLACE_HOST)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "%s: the place must be host memory", name);
    const zk_operand operand =
        zk_operand_of_elements(outcome, NULL, name, view, ZK_READ, field->field->info.bytes);
    return zk_require_count(outcome, &operand, 1) ? (uint8_t *)view.data + view.offset : NULL;
}

zkiln_status zkiln_root_of_unity(zkiln_field field, zkiln_roots roots, uint32_t log_order,
                                 zkiln_view root, zkiln_error *error)
{
    zk_outcome outcome = {0};
    zk_element found;
    if (zk_root_of_unity(&outcome, &found, field, roots, log_order, "log_order")) {
        uint8_t *stored = host_element(&outcome, zk_ntt_field_of(field), "root", root);
        if (stored)
            zk_ntt_field_of(field)->store(stored, found, root.form == ZKILN_FORM_MONTGOMERY);
    }
    return zk_conclude(&outcome, error);
}

/* Reads an element of the parameters, and gives whether there is one: its view may be all zeros. */
static bool read_optional(zk_outcome *outcome, const zk_ntt_field *field, zk_element *element,
                          const char *name, zkiln_view view)
{
    if (memcmp(&view, &(zkiln_view){0}, sizeof view) == 0)
        return false;
    const uint8_t *stored = host_element(outcome, field, name, view);
    if (stored)
        *element = field->load(stored, view.form == ZKILN_FORM_MONTGOMERY);
    return stored != NULL;
}

static bool has_order(const zk_ntt_field *field, zk_element root, uint32_t log_order)
{
    const zk_element one = zk_element_of(field, 1);
    for (uint32_t i = 0; i < log_order; i++) {
        if (zk_same_element(root, one))
            return false;
        root = field->mul(root, root);
    }
    return zk_same_element(root, one);
}

bool zk_read_domain(zk_outcome *outcome, zk_ntt *ntt, const zkiln_ntt_params *params)
{
    static const zkiln_ntt_params defaults;
    params = params ? params : &defaults;
    zk_require_zeros(outcome, params->reserved, sizeof params->reserved, "params");
    if ((uint32_t)params->order > ZKILN_ORDER_RR)
        return zk_refuse(outcome, "order: %d is not a zkiln_order", (int)params->order);
    ntt->order = params->order;
    if (!zk_root_of_unity(outcome, &ntt->root, ntt->field, params->roots, ntt->log_height,
                          "output"))
        return false;

    const zk_ntt_field *field = zk_ntt_field_of(ntt->field);
    if (read_optional(outcome, field, &ntt->root, "root", params->root)) {
        if (params->roots != ZKILN_ROOTS_USUAL)
            return zk_refuse(outcome, "root: is given beside the roots of %s",
                             zkiln_roots_name(params->roots));
        if (!has_order(field, ntt->root, ntt->log_height))
            return zk_refuse(outcome, "root: its order is not %" PRIu64 ", the size of the output",
                             UINT64_C(1) << ntt->log_height);
    }
    if (read_optional(outcome, field, &ntt->shift, "shift", params->shift) &&
        zk_same_element(ntt->shift, (zk_element){0}))
        return zk_refuse(outcome, "shift: must not be 0");
    return zk_ok(outcome);
}
