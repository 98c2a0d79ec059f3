/* Poseidon's presets, and the checks of a hasher's parameters. */
#include "src/hash/poseidon_hasher.h"

#include <stdio.h>

enum { MAX_LENGTH = 4096, MAX_FULL_ROUNDS = 64, MAX_PARTIAL_ROUNDS = 1024, MAX_WIDTHS = 16 };

#define ZK_FIELD(instance, ...) extern const zk_poseidon_field zk_poseidon_##instance;
#include "params/fields.def"
#undef ZK_FIELD

static const zk_poseidon_field *const prime_fields[] = {
#define ZK_FIELD(instance, id, ...) [id] = &zk_poseidon_##instance,
#include "params/fields.def"
};

static const struct preset {
    zkiln_poseidon_info info;
    zk_poseidon_family family;
    uint32_t draw_bits;
    struct {
        uint32_t width, partial_rounds;
    } widths[MAX_WIDTHS];
} presets[] = {
#define ZK_POSEIDON(field, id, name, family, draw_bits, ...)                                       \
    [id] = {{name, (zkiln_field)zk_field_id_##field}, family, draw_bits, {__VA_ARGS__}},
#include "params/poseidon.def"
};

const zkiln_poseidon_info *zkiln_poseidon_describe(zkiln_poseidon_preset preset)
{
    return preset > 0 && (size_t)preset < ZK_COUNT(presets) ? &presets[preset].info : NULL;
}

static bool choose_preset(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                          const zkiln_poseidon_params *params)
{
    if (!zkiln_poseidon_describe(params->preset))
        return zk_refuse(outcome, "preset: %d is not a zkiln_poseidon_preset", (int)params->preset);
    const struct preset *preset = &presets[params->preset];
    recipe->field = preset->info.field;
    recipe->arithmetic = prime_fields[recipe->field];
    recipe->family = preset->family;
    recipe->draw_bits = preset->draw_bits;

    char arities[4 * MAX_WIDTHS] = "";
    for (size_t i = 0; i < MAX_WIDTHS && preset->widths[i].width; i++) {
        if (preset->widths[i].width - 1 == params->arity) {
            recipe->shape = (zk_poseidon_shape){.width = preset->widths[i].width,
                                                .exponent = 5,
                                                .half_rounds = 4,
                                                .partial_rounds = preset->widths[i].partial_rounds};
            return true;
        }
        const size_t used = strlen(arities);
        snprintf(arities + used, sizeof arities - used, "%s%" PRIu32, i ? ", " : "",
                 preset->widths[i].width - 1);
    }
    return zk_refuse(outcome, "arity: %s has no arity %" PRIu32 ", but has %s", preset->info.name,
                     params->arity, arities);
}

static bool check_exponent(zk_outcome *outcome, uint32_t exponent, const zkiln_field_info *field)
{
    if (exponent < 3)
        return zk_refuse(outcome, "exponent: is %" PRIu32 ", and must be at least 3", exponent);
    uint64_t remainder = 0; /* of p - 1, which differs from p only in the lowest byte */
    for (uint32_t i = field->bytes; i-- > 0;)
        remainder = (remainder * 256 + field->modulus[i] - (i == 0)) % exponent;
    uint64_t divisor = exponent;
    while (remainder != 0) {
        const uint64_t next = divisor % remainder;
        divisor = remainder;
        remainder = next;
    }
    return divisor == 1 || zk_refuse(outcome,
                                     "exponent: x^%" PRIu32 " is not a permutation of %s, since "
                                     "%" PRIu64 " divides p - 1",
                                     exponent, field->name, divisor);
}

zk_operand zk_poseidon_constants_of(zk_outcome *outcome, const zkiln_poseidon_instance *instance,
                                    zk_poseidon_shape shape, uint32_t access, uint32_t bytes)
{
    zk_require_zeros(outcome, instance->reserved, sizeof instance->reserved, "instance");
    if (instance->listing != ZKILN_POSEIDON_PLAIN && instance->listing != ZKILN_POSEIDON_OPTIMIZED)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "listing: %d is not a zkiln_poseidon_listing",
                  (int)instance->listing);
    if (instance->constants.place != ZKILN_PLACE_HOST)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "constants: must be in host memory");
    if (access == ZK_WRITE && !instance->constants.data)
        return (zk_operand){0};
    const zk_operand constants =
        zk_operand_of_elements(outcome, NULL, "constants", instance->constants, access, bytes);
    zk_require_count(outcome, &constants, zk_poseidon_listing_count(shape, instance->listing));
    return constants;
}

static bool choose_instance(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                            const zkiln_poseidon_params *params)
{
    const zkiln_poseidon_instance *instance = params->instance;
    if (params->preset != 0)
        return zk_refuse(outcome, "preset: must be 0 when there is an instance");
    if (params->domain == ZKILN_DOMAIN_PRESET)
        return zk_refuse(outcome, "domain: must be chosen when there is no preset");
    if ((size_t)instance->field >= ZK_COUNT(prime_fields) || !prime_fields[instance->field])
        return zk_refuse(outcome, "field: %d is not a prime zkiln_field", (int)instance->field);
    if (params->arity == 0 || params->arity >= ZK_POSEIDON_MAX_WIDTH)
        return zk_refuse(outcome, "arity: is %" PRIu32 ", and must be from 1 to %d", params->arity,
                         ZK_POSEIDON_MAX_WIDTH - 1);
    if (instance->full_rounds == 0 || instance->full_rounds % 2 != 0 ||
        instance->full_rounds > MAX_FULL_ROUNDS)
        return zk_refuse(outcome, "full_rounds: is %" PRIu32 ", and must be even, from 2 to %d",
                         instance->full_rounds, MAX_FULL_ROUNDS);
    if (instance->partial_rounds > MAX_PARTIAL_ROUNDS)
        return zk_refuse(outcome, "partial_rounds: %" PRIu32 " is above the limit of %d",
                         instance->partial_rounds, MAX_PARTIAL_ROUNDS);

    recipe->field = instance->field;
    recipe->arithmetic = prime_fields[instance->field];
    recipe->shape = (zk_poseidon_shape){.width = params->arity + 1,
                                        .exponent = instance->exponent,
                                        .half_rounds = instance->full_rounds / 2,
                                        .partial_rounds = instance->partial_rounds};
    const zkiln_field_info *field = &recipe->arithmetic->field->info;
    check_exponent(outcome, instance->exponent, field);
    recipe->listing = instance->listing;
    recipe->constants =
        zk_poseidon_constants_of(outcome, instance, recipe->shape, ZK_READ, field->bytes);
    return zk_ok(outcome);
}

static bool choose_custom_domain(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                                 const zkiln_poseidon_params *params)
{
    if (params->digest_lane > params->arity)
        return zk_refuse(outcome, "digest_lane: %" PRIu64 " is above the arity, %" PRIu32,
                         params->digest_lane, params->arity);
    if (params->tag.place != ZKILN_PLACE_HOST)
        return zk_refuse(outcome, "tag: must be in host memory");
    recipe->shape.digest_lane = (uint32_t)params->digest_lane;
    recipe->tag.given = zk_operand_of_elements(outcome, NULL, "tag", params->tag, ZK_READ,
                                               recipe->arithmetic->field->info.bytes);
    return zk_require_count(outcome, &recipe->tag.given, 1);
}

static bool choose_domain(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                          const zkiln_poseidon_params *params)
{
    zk_poseidon_shape *shape = &recipe->shape;
    shape->length = params->length ? params->length : params->arity;
    if (shape->length > MAX_LENGTH)
        return zk_refuse(outcome, "length: %" PRIu32 " is above the limit of %d", params->length,
                         MAX_LENGTH);
    if (params->domain == ZKILN_DOMAIN_CUSTOM)
        return choose_custom_domain(outcome, recipe, params);
    if (params->tag.data || params->digest_lane != 0)
        return zk_refuse(outcome, "domain: must be the custom one for a tag or a digest lane");

    shape->digest_lane = 1;
    if (params->domain == ZKILN_DOMAIN_CONSTANT_LENGTH) {
        recipe->tag.words[2] = shape->length;
        return true;
    }
    if (params->domain == ZKILN_DOMAIN_PRESET && recipe->family == FAMILY_CIRCOMLIB)
        shape->digest_lane = 0;
    else if (params->domain == ZKILN_DOMAIN_PRESET || params->domain == ZKILN_DOMAIN_MERKLE)
        memcpy(recipe->tag.words, &(uint64_t){(UINT64_C(1) << params->arity) - 1}, 8);
    else
        return zk_refuse(outcome, "domain: %d is not a zkiln_poseidon_domain", (int)params->domain);
    return shape->length == params->arity ||
           zk_refuse(outcome, "length: must be the arity in this domain");
}

bool zk_poseidon_recipe_of(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                           const zkiln_poseidon_params *params)
{
    *recipe = (zk_poseidon_recipe){0};
    return zk_require(outcome, params, "params") &&
           zk_require_zeros(outcome, params->reserved, sizeof params->reserved, "params") &&
           (params->instance ? choose_instance : choose_preset)(outcome, recipe, params) &&
           choose_domain(outcome, recipe, params);
}
