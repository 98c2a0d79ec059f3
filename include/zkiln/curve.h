/* Elliptic-curve groups, and operations on vectors of their points.
 *
 * Points come in any point form of zkiln_form, and are written normalized. Every operation checks
 * its input points on the device, and returns ZKILN_ERR_DATA with the index of the first that has
 * bad flags, has a coordinate not below the modulus, or is off the curve. Points of the curve
 * outside the prime-order subgroup are valid, unless the call has ZKILN_CHECK_SUBGROUP.
 */
#ifndef ZKILN_CURVE_H
#define ZKILN_CURVE_H

#include "field.h"

typedef enum zkiln_group {
    ZKILN_BLS12_377_G1 = 1,
    ZKILN_BLS12_377_G2 = 2,
    ZKILN_BLS12_381_G1 = 3,
    ZKILN_BLS12_381_G2 = 4,
    ZKILN_BN254_G1 = 5,
    ZKILN_BN254_G2 = 6
} zkiln_group;

typedef struct zkiln_group_info {
    const char *curve; /* such as "bls12-377" */
    uint32_t degree;   /* elements of the base field in a coordinate: 1 on G1, 2 on G2 */
    zkiln_field base_field;
    zkiln_field scalar_field;
    const uint8_t *generator; /* that of arkworks and gnark, in ZKILN_FORM_PLAIN_AFFINE */
} zkiln_group_info;

/** No point of any group takes more bytes than this, in any form. */
#define ZKILN_MAX_POINT_BYTES 384

/** Describes a group; NULL if there is no such group. They count up from 1. */
ZKILN_API const zkiln_group_info *zkiln_group_describe(zkiln_group group);

/** The bytes of one point, padding included; 0 if the group's points have no such form. */
ZKILN_API uint32_t zkiln_point_bytes(zkiln_group group, zkiln_form form);

typedef enum zkiln_point_op {
    ZKILN_POINT_ADD = 1, /* a mixed addition, unless b has a projective form */
    ZKILN_POINT_DOUBLE = 2,
    ZKILN_POINT_CONVERT = 3 /* the same point, in the form of the results */
} zkiln_point_op;

/** Computes results[i] = a[i] op b[i]. The views have the same count, and each its own form.
 *  DOUBLE and CONVERT ignore b. */
ZKILN_API zkiln_status zkiln_point_map(zkiln_device *device, zkiln_group group, zkiln_point_op op,
                                       zkiln_view results, zkiln_view a, zkiln_view b,
                                       const zkiln_options *options, zkiln_error *error);

/** Computes results[i] = scalars[i] * base, for a view of one base.
 *
 *  Scalars are as zkiln_msm takes them, and there are as many as results.
 */
ZKILN_API zkiln_status zkiln_fixed_base_mul(zkiln_device *device, zkiln_group group,
                                            zkiln_view results, zkiln_view base, zkiln_view scalars,
                                            const zkiln_options *options, zkiln_error *error);

#endif
