#include "src/msm/plan.h"

#include "curve/digits.h"

/* The kernels index entries and buckets with 32 bits. */
#define MAX_ENTRIES (UINT64_C(1) << 28)
#define MAX_BUCKETS (UINT64_C(1) << 28)

/* A step of an MSM is longer than most, since each one reads and writes the buckets again. */
enum { STEP_LENGTH = 3, ENTRIES_PER_BUCKET = 4 };

const zk_msm_method zk_msm_xyzz = {"msm_xyzz", "points_import", 2, 0, 9, 13};
const zk_msm_method zk_msm_edwards = {"msm_edwards", "edwards_import", 3, 12, 7, 9};

static zk_msm_shape shape_for(const zk_msm_problem *problem, uint32_t window)
{
    const uint32_t table_bits = problem->table_bits
                                    ? (uint32_t)zk_smaller(problem->table_bits, problem->bits)
                                    : problem->bits;
    return (zk_msm_shape){
        .vectors = 1,
        .bits = problem->bits,
        .tables = (uint32_t)zk_divide_up(problem->bits, table_bits),
        .table_bits = table_bits,
        .sets = (uint32_t)zk_divide_up(table_bits, window),
        .window = window,
    };
}

uint64_t zk_msm_step_size(const zk_call *call, const zk_group *group, const zk_msm_shape *shape)
{
    const uint64_t entries = zk_larger(STEP_LENGTH * zk_group_step(call, group, ZK_MIXED_ADD_COST),
                                       (uint64_t)ENTRIES_PER_BUCKET * zk_msm_bucket_count(*shape));
    return zk_smaller(entries, MAX_ENTRIES) / zk_msm_rows(shape);
}

/* Adds vectors to a shape for one, while they fit in one step and in the memory. */
static void share_pass(const zk_call *call, const zk_msm_problem *problem, zk_msm_shape *shape,
                       uint64_t allowance)
{
    const uint64_t buckets = zk_msm_bucket_count(*shape);
    const uint64_t entries = problem->count * zk_msm_rows(shape);
    const uint64_t bytes =
        (buckets + shape->sets * shape->window) * 4 * problem->group->coordinate_bytes +
        entries * 2 * sizeof(zk_msm_entry) +
        problem->count * 3 * ZK_SCALAR_WORDS * sizeof(uint32_t);
    const uint64_t tile = (uint64_t)ZK_MSM_SORT_RUN * call->device->can.group_size;
    uint64_t vectors =
        zk_msm_step_size(call, problem->group, shape) / zk_larger(problem->count, tile);
    vectors = zk_smaller(vectors, zk_smaller(MAX_BUCKETS / buckets, allowance / 2 / bytes));
    shape->vectors = (uint32_t)zk_larger(zk_smaller(vectors, problem->vectors), 1);
}

/* The products for one vector. A launch takes as long as if every lane of the device had work. */
static double cost_of(const zk_call *call, const zk_msm_problem *problem, const zk_msm_shape *shape)
{
    /* Scalars are nearly always below the group's order, whatever they could be. */
    const uint32_t usual_bits = (uint32_t)zk_smaller(shape->bits, problem->group->scalar_bits + 1);
    const uint32_t whole_tables = usual_bits / shape->table_bits;
    const uint64_t digits =
        whole_tables * shape->sets + zk_divide_up(usual_bits % shape->table_bits, shape->window);
    double cost = (double)problem->count * (double)digits * problem->method->add_base_cost;

    const uint64_t sets = zk_smaller(digits, shape->sets) * shape->vectors;
    for (uint32_t bit = 0; bit + 1 < shape->window; bit++) {
        const uint64_t additions = sets * (shape->window - 1 - bit) << bit;
        cost += (double)(additions + zk_device_lanes(call->device)) * problem->method->add_cost /
                shape->vectors;
    }
    return cost;
}

zk_msm_shape zk_msm_choose_shape(const zk_call *call, const zk_msm_problem *problem,
                                 uint64_t allowance)
{
    const uint64_t room = zk_smaller(allowance / 2, call->device->info.max_buffer_bytes / 2);
    const uint32_t forced = call->options.window;
    zk_msm_shape best = {0};
    double least_cost = 0;
    for (uint32_t window = forced ? forced : 2; window <= (forced ? forced : ZK_MAX_WINDOW);
         window++) {
        zk_msm_shape shape = shape_for(problem, window);
        if (best.window &&
            (uint64_t)zk_msm_bucket_count(shape) * 4 * problem->group->coordinate_bytes > room)
            break;
        share_pass(call, problem, &shape, 2 * room);
        const double cost = cost_of(call, problem, &shape);
        if (!best.window || cost < least_cost) {
            best = shape;
            least_cost = cost;
        }
    }
    return best;
}

const zk_msm_method *zk_msm_choose_method(const zk_call *call, zk_msm_problem problem)
{
    /* Each lane of the device makes one inversion on the way to Edwards form. */
    enum { INVERSION_COST = 60 };
    const zk_msm_method *const methods[] = {&zk_msm_xyzz, &zk_msm_edwards};
    double costs[2] = {0};
    for (size_t i = 0; i < 2 && problem.group->has_edwards; i++) {
        problem.method = methods[i];
        const zk_msm_shape shape = zk_msm_choose_shape(call, &problem, UINT64_MAX);
        const uint64_t import = problem.count * methods[i]->import_cost +
                                i * INVERSION_COST * zk_device_lanes(call->device);
        costs[i] = cost_of(call, &problem, &shape) + (double)import / shape.vectors;
    }
    return methods[costs[1] < costs[0]];
}

uint32_t zk_msm_choose_table_bits(const zk_call *call, zk_msm_problem problem, uint64_t max_tables)
{
    uint32_t best = problem.bits;
    double least_cost = 0;
    /* From few tables to many, so that of two that are equally quick, the smaller wins. */
    for (uint64_t tables = 1; tables <= zk_smaller(max_tables, problem.bits / 2); tables++) {
        for (uint32_t window = 2; window <= ZK_MAX_WINDOW; window++) {
            problem.table_bits = window * (uint32_t)zk_divide_up(problem.bits, tables * window);
            const zk_msm_shape shape = shape_for(&problem, window);
            const double cost = cost_of(call, &problem, &shape);
            if (least_cost == 0 || cost < least_cost) {
                best = shape.table_bits;
                least_cost = cost;
            }
        }
    }
    return best;
}

uint32_t zk_msm_accumulators(const zkiln_device *device, uint64_t entries)
{
    /* Each work-item leaves a piece that costs an addition to merge, so it should have many
     * entries. Two groups keep a compute unit busy. Twelve make whole waves, however many fit
     * there at once, and so even out their ends. */
    enum { FEW_ENTRIES = 12, MANY_ENTRIES = 64 };
    const uint64_t lanes = zk_device_lanes(device);
    const uint64_t groups = entries >= lanes * 12 * MANY_ENTRIES ? 12
                            : entries >= lanes * 2 * FEW_ENTRIES ? 2
                                                                 : 1;
    const uint64_t size = device->can.group_size;
    return (uint32_t)zk_smaller(groups * lanes, zk_divide_up(entries, size) * size);
}
