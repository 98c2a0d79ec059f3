/* The groups, and the forms in which callers hold their points and scalars. */
#include "src/curve/points.h"

enum { SCALAR_BYTES = 32, FLAG_AND_PADDING_BYTES = 8 };

/* clang-format off */
static const zk_point_format formats[] = {
    [ZKILN_FORM_AFFINE]       = {2, .infinity = ZK_INFINITY_ALL_ZERO},
    [ZKILN_FORM_FLAG01]       = {2, .infinity = ZK_INFINITY_FLAG_BYTE, .infinity_y = 1},
    [ZKILN_FORM_FLAG00]       = {2, .infinity = ZK_INFINITY_FLAG_BYTE},
    [ZKILN_FORM_PACKED01]     = {2, .infinity = ZK_INFINITY_ZERO_X, .infinity_y = 1},
    [ZKILN_FORM_JACOBIAN]     = {3, .infinity = ZK_INFINITY_ZERO_Z, .infinity_y = 1},
    [ZKILN_FORM_HOMOGENEOUS]  = {3, .infinity = ZK_INFINITY_ZERO_Z, .infinity_y = 1,
                                 .homogeneous = 1},
    [ZKILN_FORM_XYZZ]         = {4, .infinity = ZK_INFINITY_ZERO_Z, .infinity_y = 1,
                                 .infinity_x = 1},
    [ZKILN_FORM_PLAIN_AFFINE] = {2, .infinity = ZK_INFINITY_ALL_ZERO},
    [ZKILN_FORM_GNARK_U]      = {2, .infinity = ZK_INFINITY_ALL_ZERO, .big_endian = 1},

#define FLAGS(mask, smaller, larger, ignored, infinite)                                            \
    .infinity = ZK_INFINITY_FLAG_BITS, .flag_mask = (mask), .flag_smaller = (smaller),             \
    .flag_larger = (larger), .flag_ignored = (ignored), .flag_infinity = (infinite)

    [ZKILN_FORM_ZCASH_C]      = {1, FLAGS(0xe0, 0x80, 0xa0, 0x80, 0xc0), .big_endian = 1},
    [ZKILN_FORM_ZCASH_U]      = {2, FLAGS(0xe0, 0x00, 0x00, 0x00, 0x40), .big_endian = 1},
    [ZKILN_FORM_GNARK_C]      = {1, FLAGS(0xc0, 0x80, 0xc0, 0x80, 0x40), .big_endian = 1},
    [ZKILN_FORM_SNARKJS_C]    = {1, FLAGS(0xc0, 0x00, 0x80, 0x00, 0x40), .big_endian = 1},
    [ZKILN_FORM_ARK_C]        = {1, FLAGS(0xc0, 0x00, 0x80, 0x00, 0x40)},
    [ZKILN_FORM_ARK_U]        = {2, FLAGS(0xc0, 0x00, 0x80, 0x00, 0x40)},
    [ZKILN_FORM_SNARKVM_U]    = {2, FLAGS(0xc0, 0x00, 0x00, 0x80, 0x40), .infinity_y = 1},
};
/* clang-format on */

static const zk_group *find_group(zkiln_group id)
{
    static const zk_group *const groups[] = {
#define ZK_GROUP(instance, id, ...) [id] = &zk_group_##instance,
#include "params/groups.def"
    };
    return (size_t)id < ZK_COUNT(groups) ? groups[id] : NULL;
}

const zk_group *zk_group_of(zk_outcome *outcome, zkiln_group id)
{
    if (!find_group(id))
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "group: %d is not a zkiln_group", (int)id);
    return find_group(id);
}

const zkiln_group_info *zkiln_group_describe(zkiln_group group)
{
    return find_group(group) ? &find_group(group)->info : NULL;
}

static uint32_t point_bytes(const zk_group *group, zkiln_form form)
{
    /* ZCash's forms need three spare bits. gnark uses them where it can, and its own only where it
     * cannot, so reading a BLS12 point as gnark's would misread its flags. */
    const bool zcash = form == ZKILN_FORM_ZCASH_C || form == ZKILN_FORM_ZCASH_U;
    const bool gnark = form == ZKILN_FORM_GNARK_C || form == ZKILN_FORM_GNARK_U;
    if ((size_t)form >= ZK_COUNT(formats) || (group->spare_bits >= 3 ? gnark : zcash))
        return 0;
    return formats[form].coordinates * group->coordinate_bytes +
           (formats[form].infinity == ZK_INFINITY_FLAG_BYTE ? FLAG_AND_PADDING_BYTES : 0);
}

uint32_t zkiln_point_bytes(zkiln_group group, zkiln_form form)
{
    return find_group(group) ? point_bytes(find_group(group), form) : 0;
}

zk_operand zk_operand_of_points(zk_call *call, const zk_group *group, const char *name,
                                zkiln_view view, uint32_t access)
{
    const uint32_t bytes = point_bytes(group, view.form);
    if (bytes == 0)
        zk_refuse_form(&call->outcome, name, view.form, "one that this curve's points have");
    return zk_operand_of(&call->outcome, call->device, name, view, access, bytes);
}

zk_operand zk_operand_of_scalars(zk_call *call, zkiln_view view)
{
    const bool is_short =
        view.form == ZKILN_FORM_PLAIN && view.size > 0 && view.size < SCALAR_BYTES;
    return zk_operand_of_elements(&call->outcome, call->device, "scalars", view, ZK_READ,
                                  is_short ? view.size : SCALAR_BYTES);
}

zk_point_layout zk_point_layout_of(const zk_call *call, zkiln_form form, zk_layout items)
{
    zk_point_layout layout = {items, formats[form]};
    layout.format.check_subgroup = (call->options.flags & ZKILN_CHECK_SUBGROUP) != 0;
    return layout;
}

zk_point_layout zk_affine_layout(const zk_group *group)
{
    const uint32_t bytes = 2 * group->coordinate_bytes;
    const zk_layout items = {.stride = bytes, .size = bytes, .montgomery = 1};
    return (zk_point_layout){items, formats[ZKILN_FORM_AFFINE]};
}

uint64_t zk_point_read_cost(const zk_call *call, zkiln_form form)
{
    enum { CURVE_CHECK = 5, SQUARE_ROOT = 1500, INVERSION = 60, SUBGROUP_CHECK = 4000 };
    const uint32_t coordinates = formats[form].coordinates;
    const int cost = CURVE_CHECK + (coordinates == 1 ? SQUARE_ROOT : 0) +
                     (coordinates > 2 ? INVERSION : 0) +
                     (call->options.flags & ZKILN_CHECK_SUBGROUP ? SUBGROUP_CHECK : 0);
    return (uint64_t)cost;
}
