#include <inttypes.h>
#include <string.h>

#include "../command.h"
#include "../records.h"
#include "../team.h"

enum { CURVE, GROUP, POINTS, SCALARS, POINT_FORMAT, SCALAR_FORMAT };

/* The point formats after these two are the library's point forms, in order. */
enum { POINTS_TEXT = 1, POINTS_USRS = 2, POINTS_FIRST_FORM = 3 };
enum { SCALARS_TEXT = 1, SCALARS_PLAIN = 2, SCALARS_MONTGOMERY = 3 };

typedef struct msm_input {
    zkiln_group group;
    records points;
    records scalars;
    zkiln_form point_form;
    zkiln_form scalar_form;
} msm_input;

/* Every curve has a G1, so those list the curves. */
static const char *curve_name(uint32_t number)
{
    const zkiln_group_info *info;

    for (uint32_t group = 1; (info = zkiln_group_describe((zkiln_group)group)); group++)
        if (info->degree == 1 && --number == 0)
            return info->curve;
    return NULL;
}

/* The number of a name is the group's degree. */
static const char *group_name(uint32_t number)
{
    static const char *const names[] = {[1] = "g1", [2] = "g2"};

    return NAME_IN(names, number);
}

static zkiln_form point_format_form(uint32_t format)
{
    if (format < POINTS_FIRST_FORM)
        return format == POINTS_TEXT ? ZKILN_FORM_PLAIN_AFFINE : ZKILN_FORM_SNARKVM_U;
    return (zkiln_form)(format - POINTS_FIRST_FORM + ZKILN_FORM_AFFINE);
}

static const char *point_format_name(uint32_t format)
{
    if (format < POINTS_FIRST_FORM)
        return format == POINTS_TEXT ? "text" : "usrs";
    return zkiln_form_name(point_format_form(format));
}

static const char *scalar_format_name(uint32_t format)
{
    static const char *const names[] = {
        [SCALARS_TEXT] = "text", [SCALARS_PLAIN] = "plain", [SCALARS_MONTGOMERY] = "montgomery"};

    return NAME_IN(names, format);
}

static bool choose_group(msm_input *operands, const char *curve, uint32_t degree)
{
    const zkiln_group_info *info;

    for (operands->group = 1; (info = zkiln_group_describe(operands->group)); operands->group++)
        if (info->degree == degree && strcmp(info->curve, curve) == 0)
            return true;
    report("%s has no group %s", curve, group_name(degree));
    return false;
}

static bool choose_point_form(msm_input *operands, uint32_t format)
{
    joined_names valid = {""};

    operands->point_form = point_format_form(format);
    if (zkiln_point_bytes(operands->group, operands->point_form) > 0)
        return true;
    for (uint32_t other = 1; point_format_name(other); other++)
        if (zkiln_point_bytes(operands->group, point_format_form(other)) > 0)
            names_append(&valid, "", point_format_name(other));
    report("points of %s have no format %s; choose from: %s",
           zkiln_group_describe(operands->group)->curve, point_format_name(format), valid.text);
    return false;
}

static bool read_points(msm_input *operands, const char *path, uint32_t format)
{
    const zkiln_group_info *info = zkiln_group_describe(operands->group);
    const record_shape shape = {"point", zkiln_field_describe(info->base_field), 2 * info->degree,
                                .keeps_lines = true};
    const size_t size = zkiln_point_bytes(operands->group, operands->point_form);

    if (format == POINTS_TEXT)
        return records_read_text(&operands->points, path, shape);
    if (format == POINTS_USRS)
        return records_read_usrs(&operands->points, path, size);
    return records_read_raw(&operands->points, path, shape.noun, size);
}

static bool read_scalars(msm_input *operands, const char *path, uint32_t format)
{
    const zkiln_field_info *field =
        zkiln_field_describe(zkiln_group_describe(operands->group)->scalar_field);
    records *scalars = &operands->scalars;

    operands->scalar_form = format == SCALARS_MONTGOMERY ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN;
    if (format == SCALARS_TEXT)
        return records_read_text(scalars, path, (record_shape){"scalar", .numbers = 1});
    if (!records_read_raw(scalars, path, "scalar", SCALAR_BYTES))
        return false;

    /* The library would reduce these, but an unreduced one means the file is something else. */
    const zkiln_range own = team_share(format == SCALARS_MONTGOMERY ? scalars->count : 0);
    for (uint64_t i = own.first; i < own.first + own.count; i++) {
        if (!number_is_below(scalars->data + i * SCALAR_BYTES, field->modulus, SCALAR_BYTES)) {
            report("%s: scalar %" PRIu64 " is not below the modulus of %s (counting from 0)",
                   scalars->file.name, i, field->name);
            return false;
        }
    }
    return true;
}

static bool read_operands(msm_input *operands, const option_value *options)
{
    if (input_is_standard(options[POINTS].text) && input_is_standard(options[SCALARS].text)) {
        report("--points and --scalars cannot both be standard input");
        return false;
    }
    if (!choose_group(operands, curve_name(options[CURVE].choice), options[GROUP].choice) ||
        !choose_point_form(operands, options[POINT_FORMAT].choice) ||
        !read_points(operands, options[POINTS].text, options[POINT_FORMAT].choice) ||
        !read_scalars(operands, options[SCALARS].text, options[SCALAR_FORMAT].choice))
        return false;
    if (operands->points.count < operands->scalars.count) {
        report("too few points: %" PRIu64 " in %s, for %" PRIu64 " scalars in %s",
               operands->points.count, operands->points.file.name, operands->scalars.count,
               operands->scalars.file.name);
        return false;
    }
    return true;
}

static zkiln_view share_of(const records *list, zkiln_range own, size_t size, zkiln_form form)
{
    zkiln_view items = zkiln_host_view(list->data, own.count, form);

    items.offset = own.first * size;
    return items;
}

static bool print_sum(job *work, const msm_input *operands)
{
    const zkiln_group_info *info = zkiln_group_describe(operands->group);
    const zkiln_range own = team_share(operands->scalars.count);
    const size_t point_bytes = zkiln_point_bytes(operands->group, operands->point_form);
    uint8_t sum[ZKILN_MAX_POINT_BYTES];
    const zkiln_status status =
        team_msm(work, operands->group, zkiln_host_view(sum, 1, ZKILN_FORM_PLAIN_AFFINE),
                 share_of(&operands->points, own, point_bytes, operands->point_form),
                 share_of(&operands->scalars, own, SCALAR_BYTES, operands->scalar_form));

    if (status == ZKILN_ERR_DATA) {
        progress_erase(&work->bar);
        records_blame(&operands->points, work->error.index, work->error.message);
        return false;
    }
    if (!job_succeeded(work, status))
        return false;
    number_print_elements(zkiln_field_describe(info->base_field), sum, 1, (size_t)2 * info->degree);
    return true;
}

static exit_status run(const arguments *given, job *work)
{
    msm_input operands = {0};
    const bool done = read_operands(&operands, given->options) && team_open(work, given->device) &&
                      print_sum(work, &operands);

    records_release(&operands.points);
    records_release(&operands.scalars);
    return done ? STATUS_SUCCESS : STATUS_ERROR;
}

const command msm_command = {
    .name = "msm",
    .summary = "compute a multi-scalar multiplication",
    .details = "Prints the sum of each scalar times its point, as \"x y\" on G1 and \"x.c0 x.c1 "
               "y.c0 y.c1\" on G2, all zero for infinity. The format text is a number file, with "
               "points written the same way. Other scalars are 32 little-endian bytes each. Points "
               "beyond the last scalar are unused.",
    .example = "echo 1 2 > generator.txt\n"
               "  echo 5 | zkiln msm --curve bn254 --points generator.txt --scalars -",
    .options = {[CURVE] = {"curve", "C", "one of:", .required = true, .choices = curve_name},
                [GROUP] = {"group", "G", "one of:", .fallback = "g1", .choices = group_name},
                [POINTS] = {"points", "FILE", "points of the curve", .required = true},
                [SCALARS] = {"scalars", "FILE", "integers of up to 256 bits", .required = true},
                [POINT_FORMAT] = {"point-format", "F", "one of:", .fallback = "text",
                                  .choices = point_format_name},
                [SCALAR_FORMAT] = {"scalar-format", "F", "one of:", .fallback = "text",
                                   .choices = scalar_format_name}},
    .run = run,
};
