/* Makes the bases G, 2G and 3G in snarkVM's layout, and checks that 4G + 5(2G) + 6(3G) = 32G. */
#include <stdio.h>
#include <string.h>
#include <zkiln.h>

int main(void)
{
    const zkiln_group group = ZKILN_BLS12_377_G1;
    const uint64_t multipliers[4][4] = {{1}, {2}, {3}, {32}}; /* 256 bits each, little-endian */
    const uint64_t scalars[3][4] = {{4}, {5}, {6}};
    uint8_t points[4][104];
    uint8_t sum[104];
    const zkiln_view generator =
        zkiln_host_view(zkiln_group_describe(group)->generator, 1, ZKILN_FORM_PLAIN_AFFINE);

    zkiln_device *device;
    zkiln_error error;
    zkiln_status status = zkiln_device_open(&device, NULL, NULL, &error);
    if (status == ZKILN_OK)
        status = zkiln_fixed_base_mul(device, group, zkiln_host_view(points, 4, ZKILN_FORM_FLAG01),
                                      generator, zkiln_host_view(multipliers, 4, ZKILN_FORM_PLAIN),
                                      NULL, &error);
    if (status == ZKILN_OK)
        status = zkiln_msm(device, group, zkiln_host_view(sum, 1, ZKILN_FORM_FLAG01),
                           zkiln_host_view(points, 3, ZKILN_FORM_FLAG01),
                           zkiln_host_view(scalars, 3, ZKILN_FORM_PLAIN), NULL, &error);
    zkiln_device_close(device);
    if (status != ZKILN_OK) {
        fprintf(stderr, "%s: %s\n", zkiln_status_name(status), error.message);
        return 2;
    }
    const int wrong = memcmp(sum, points[3], sizeof sum) != 0;
    puts(wrong ? "the sum is wrong" : "the sum is 32G");
    return wrong;
}
