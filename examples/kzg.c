/* Commits to a polynomial and opens it at a point. The setup is a toy, whose secret t is known. So
 * where a verifier would use pairings, this checks directly that C = f(z) G + (t - z) proof. */
#include <string.h>

#include "must.h"

enum { LENGTH = 256, POINT_BYTES = 96 };

static const zkiln_group GROUP = ZKILN_BLS12_381_G1;
static const zkiln_field FIELD = ZKILN_BLS12_381_FR;

typedef uint64_t scalar[4]; /* little-endian */

static const scalar SECRET = {123456789};

static zkiln_view affine(const void *points, uint64_t count)
{
    return zkiln_host_view(points, count, ZKILN_FORM_PLAIN_AFFINE);
}

/* G, t G, t^2 G, ... */
static zkiln_bases *make_bases(zkiln_device *device)
{
    static scalar powers[LENGTH] = {{1}};
    static uint8_t points[LENGTH][POINT_BYTES];
    zkiln_bases *bases;

    for (size_t i = 1; i < LENGTH; i++)
        must(zkiln_field_map(device, FIELD, ZKILN_FIELD_MUL, plain(powers[i], 1),
                             plain(powers[i - 1], 1), plain(SECRET, 1), NULL, &error));
    must(zkiln_fixed_base_mul(device, GROUP, affine(points, LENGTH),
                              affine(zkiln_group_describe(GROUP)->generator, 1),
                              plain(powers, LENGTH), NULL, &error));
    must(zkiln_bases_prepare(device, &bases, GROUP, affine(points, LENGTH), 0, NULL, &error));
    return bases;
}

static int accepts(zkiln_device *device, const uint8_t *commitment, const uint8_t *proof,
                   const scalar z, const scalar value)
{
    uint8_t points[2][POINT_BYTES], sum[POINT_BYTES];
    scalar factors[2] = {{0}, {SECRET[0] - z[0]}};

    memcpy(points[0], zkiln_group_describe(GROUP)->generator, POINT_BYTES);
    memcpy(points[1], proof, POINT_BYTES);
    memcpy(factors[0], value, sizeof(scalar));
    must(zkiln_msm(device, GROUP, affine(sum, 1), affine(points, 2), plain(factors, 2), NULL,
                   &error));
    return memcmp(sum, commitment, POINT_BYTES) == 0;
}

int main(void)
{
    static scalar coefficients[LENGTH];
    const scalar z = {42};
    scalar value;
    uint8_t commitment[POINT_BYTES], proof[POINT_BYTES];
    zkiln_device *device;

    for (size_t i = 0; i < LENGTH; i++)
        coefficients[i][0] = i * i + 1;
    must(zkiln_device_open(&device, NULL, NULL, &error));

    zkiln_bases *bases = make_bases(device);
    const zkiln_kzg setup = {device, GROUP, ZKILN_KZG_MONOMIAL,
                             .bases = zkiln_bases_view(bases, 0, LENGTH)};
    must(
        zkiln_kzg_commit(&setup, affine(commitment, 1), plain(coefficients, LENGTH), NULL, &error));
    must(zkiln_kzg_open(&setup, affine(proof, 1), plain(value, 1), plain(coefficients, LENGTH),
                        plain(z, 1), NULL, &error));

    const int accepted = accepts(device, commitment, proof, z, value);
    value[0] ^= 1;
    const int fooled = accepts(device, commitment, proof, z, value);
    printf("the opening is %s, and another value is %s\n", accepted ? "accepted" : "REJECTED",
           fooled ? "ACCEPTED" : "rejected");
    zkiln_bases_destroy(bases);
    zkiln_device_close(device);
    return !accepted || fooled;
}
