/* How the bytes of a point are read: what the host tells a kernel about a zkiln_form. */
#ifndef ZK_CURVE_FORMAT_H
#define ZK_CURVE_FORMAT_H

#include "operand.h"

/* What marks the point at infinity. */
enum {
    ZK_INFINITY_ALL_ZERO,
    ZK_INFINITY_ZERO_X,
    ZK_INFINITY_ZERO_Z,
    ZK_INFINITY_FLAG_BYTE, /* a byte after the coordinates, which overrides them */
    ZK_INFINITY_FLAG_BITS
};

typedef struct {
    u8 coordinates; /* 1 (compressed) to 4 */
    u8 homogeneous; /* three coordinates are not Jacobian */
    u8 big_endian;
    u8 infinity;   /* one of the marks above */
    u8 infinity_x; /* the coordinates that infinity is written with: 0 or 1 */
    u8 infinity_y;

    /* Flag bits lie in the top byte of the first coordinate if big-endian, else of the last. */
    u8 flag_mask;
    u8 flag_smaller; /* a finite point with y <= -y */
    u8 flag_larger;
    u8 flag_ignored; /* a further pattern that reads as a finite point */
    u8 flag_infinity;

    u8 check_subgroup;
    u8 reserved[4];
} zk_point_format;

typedef struct {
    zk_layout items;
    zk_point_format format;
} zk_point_layout;

#endif
