#include "src/msm/plan.h"

#include "curve/digits.h"

/* The kernels index entries and buckets with 32 bits. */
#define MAX_ENTRIES (UINT64_C(1) << 28)
#define MAX_BUCKETS (UINT64_C(1) << 28)

/* A step of an MSM is longer than most, since each one opens and closes the buckets again. So it
 * heeds the cancel token between stretches. Both lengths are in ordinary steps. */
enum { STEP_LENGTH = 8, STRETCH_LENGTH = 4, ENTRIES_PER_BUCKET = 4 };

/* Of an inversion, in products. Each work-item that inverts in batches pays for one. */
enum { INVERSION_COST = 45 };

const zk_msm_method zk_msm_xyzz = {"msm_xyzz", 2, 0, 9, 13, 3};
const zk_msm_method zk_msm_split = {"msm_xyzz", 2, 2, 9, 13, 3};
const zk_msm_method zk_msm_edwards = {"msm_edwards", 3, 11, 7, 9, 0};

/* Scalars are nearly always below the group's order, whatever they could be. */
static uint32_t usual_bits(const zk_msm_problem *problem)
{
    return (uint32_t)zk_smaller(problem->bits, problem->group->scalar_bits + 1);
}

static zk_msm_shape shape_for(const zk_msm_problem *problem, uint32_t window)
{
    const uint32_t table_bits = problem->table_bits
                                    ? (uint32_t)zk_smaller(problem->table_bits, problem->bits)
                                    : problem->bits;
    const uint64_t used_bits = zk_smaller(table_bits, usual_bits(problem));
    const uint64_t used_sets = zk_divide_up(used_bits, window);
    const uint32_t narrow_sets =
        (uint32_t)zk_smaller(used_sets * window - used_bits, used_sets - 1);
    return (zk_msm_shape){
        .vectors = 1,
        .bits = problem->bits,
        .tables = (uint32_t)zk_divide_up(problem->bits, table_bits),
        .table_bits = table_bits,
        .sets = (uint32_t)zk_divide_up(table_bits + narrow_sets, window),
        .window = window,
        .narrow_sets = narrow_sets,
    };
}

uint64_t zk_msm_step_size(const zk_call *call, const zk_msm_problem *problem,
                          const zk_msm_shape *shape)
{
    const uint64_t entries =
        zk_larger(STEP_LENGTH * zk_group_step(call, problem->group, ZK_MIXED_ADD_COST),
                  (uint64_t)ENTRIES_PER_BUCKET * zk_msm_bucket_count(*shape));
    return zk_smaller(entries, MAX_ENTRIES) / zk_msm_rows(shape);
}

uint64_t zk_msm_stretches(const zk_call *call, const zk_group *group, uint64_t entries)
{
    const uint64_t stretch = STRETCH_LENGTH * zk_group_step(call, group, ZK_MIXED_ADD_COST);
    return call->options.cancel ? zk_divide_up(entries, stretch) : 1;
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
    uint64_t vectors = zk_msm_step_size(call, problem, shape) / zk_larger(problem->count, tile);
    vectors = zk_smaller(vectors, zk_smaller(MAX_BUCKETS / buckets, allowance / 2 / bytes));
    shape->vectors = (uint32_t)zk_larger(zk_smaller(vectors, problem->vectors), 1);
}

static uint64_t step_of(const zk_call *call, const zk_msm_problem *problem,
                        const zk_msm_shape *shape)
{
    const uint64_t step = zk_larger(zk_msm_step_size(call, problem, shape), 1);
    return problem->max_step ? zk_smaller(step, problem->max_step) : step;
}

/* The products that bring one vector, of `digits` digits a scalar, into its buckets. */
static double cost_of_filling(const zk_call *call, const zk_msm_problem *problem,
                              const zk_msm_shape *shape, uint64_t digits, double buckets)
{
    /* On a GPU a pair also waits for memory, and the more so the cheaper its products are. */
    const double bytes = problem->group->coordinate_bytes;
    const double pair_cost =
        6 + (call->device->info.kind == ZKILN_DEVICE_GPU ? 9000 / (bytes * bytes) : 0);
    const double steps = (double)zk_divide_up(problem->count, step_of(call, problem, shape));
    const double run = 1 << shape->levels;
    const double entries = (double)(problem->count * digits) + steps * buckets * (run - 1) / 2;

    /* With a window of the caller's, small inputs take the path that large ones would. */
    const uint64_t inversions =
        call->options.window
            ? 0
            : shape->levels * zk_msm_inverters(call->device, problem->group, UINT64_MAX);
    /* A relative sum takes one more addition to go on with a bucket of an earlier step. */
    const bool relative = problem->method != &zk_msm_edwards && problem->group->info.degree == 1;
    const double reopened = relative && steps > 1 ? (steps - 1) * buckets : 0;
    return entries * (run - 1) * pair_cost / run +
           (entries / run + reopened) * problem->method->add_base_cost +
           steps * (double)(inversions * INVERSION_COST) / shape->vectors;
}

/* The products for one vector. A launch takes as long as if every lane of the device had work. */
static double cost_of(const zk_call *call, const zk_msm_problem *problem, const zk_msm_shape *shape)
{
    const uint32_t bits = usual_bits(problem);
    const uint64_t digits = bits / shape->table_bits * shape->sets +
                            zk_divide_up(bits % shape->table_bits, shape->window);
    /* A narrow set counts as half of one. */
    const double sets = (double)zk_smaller(digits, shape->sets) - shape->narrow_sets / 2.0;
    double cost = cost_of_filling(call, problem, shape, digits, sets * (1 << (shape->window - 1)));
    for (uint32_t bit = 0; bit + 1 < shape->window; bit++) {
        const double additions = sets * ((shape->window - 1 - bit) << bit);
        const double idle_lanes = (double)zk_device_lanes(call->device) / shape->vectors;
        cost += (additions + idle_lanes) * problem->method->add_cost;
    }
    /* The end is a chain of doublings. The host, which takes few vectors, is quicker at it. */
    return cost + (double)shape->table_bits * ZK_DOUBLE_COST * zk_device_lanes(call->device) /
                      (double)zk_larger(shape->vectors, ZK_MSM_MAX_HOST_FINISHES);
}

/* Pairs pay only in full steps, whose buckets hold many entries. So they are used only if their
 * sums, one for each entry at most, fit without making the step shorter. */
static bool pairs_fit(const zk_call *call, const zk_msm_problem *problem, const zk_msm_shape *shape,
                      uint64_t room)
{
    const uint64_t step = zk_smaller(problem->count, step_of(call, problem, shape));
    const uint64_t entries = step * zk_msm_rows(shape) + zk_msm_padding(shape);
    return shape->levels == 0 ||
           (entries <= MAX_ENTRIES && entries * 2 * problem->group->coordinate_bytes <= room);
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
        for (; shape.levels <= problem->method->max_levels; shape.levels++) {
            const double cost = cost_of(call, problem, &shape);
            if (pairs_fit(call, problem, &shape, room / 2) && (!best.window || cost < least_cost)) {
                best = shape;
                least_cost = cost;
            }
        }
    }
    return best;
}

/* The products for one vector, with its share of bringing the bases in. */
static double whole_cost(const zk_call *call, const zk_msm_problem *problem)
{
    const zk_msm_shape shape = zk_msm_choose_shape(call, problem, UINT64_MAX);
    const uint64_t inversions =
        problem->method == &zk_msm_edwards ? zk_device_lanes(call->device) : 0;
    const uint64_t import =
        problem->count * problem->method->import_cost + inversions * INVERSION_COST;
    return cost_of(call, problem, &shape) + (double)import / shape.vectors;
}

zk_msm_problem zk_msm_choose_method(const zk_call *call, zk_msm_problem problem)
{
    zk_msm_problem split = problem;
    split.method = &zk_msm_split;
    split.bits = problem.group->split_bits;
    split.table_bits = split.bits / 2;
    zk_msm_problem edwards = problem;
    edwards.method = &zk_msm_edwards;

    /* Short scalars have nothing to split. */
    if (problem.bits >= problem.group->scalar_bits &&
        whole_cost(call, &split) < whole_cost(call, &problem))
        problem = split;
    if (problem.group->has_edwards && whole_cost(call, &edwards) < whole_cost(call, &problem))
        problem = edwards;
    return problem;
}

uint32_t zk_msm_choose_table_bits(const zk_call *call, zk_msm_problem problem, uint64_t max_tables)
{
    /* Few bases mostly serve batches, such as blobs, which want wider windows than one vector. */
    enum { FEW_TERMS = 1 << 16 };
    const uint64_t vectors = zk_divide_up(FEW_TERMS, zk_larger(problem.count, 1));
    uint32_t best = problem.bits;
    double least_cost = 0;
    /* From few tables to many, so that of two that are equally quick, the smaller wins. */
    for (uint64_t tables = 1; tables <= zk_smaller(max_tables, problem.bits / 2); tables++) {
        for (uint32_t window = 2; window <= ZK_MAX_WINDOW; window++) {
            problem.table_bits = window * (uint32_t)zk_divide_up(problem.bits, tables * window);
            zk_msm_shape shape = shape_for(&problem, window);
            shape.vectors = (uint32_t)vectors;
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
     * entries. Two groups keep a compute unit busy. Multiples of twelve make whole waves, however
     * many fit there at once, and so even out their ends. */
    enum { FEW_ENTRIES = 12, MANY_ENTRIES = 64 };
    const uint64_t lanes = zk_device_lanes(device);
    const uint64_t groups = entries >= lanes * 24 * 2 * MANY_ENTRIES ? 24
                            : entries >= lanes * 12 * MANY_ENTRIES   ? 12
                            : entries >= lanes * 2 * FEW_ENTRIES     ? 2
                                                                     : 1;
    const uint64_t size = device->can.group_size;
    return (uint32_t)zk_smaller(groups * lanes, zk_divide_up(entries, size) * size);
}

uint64_t zk_msm_inverters(const zkiln_device *device, const zk_group *group, uint64_t count)
{
    const uint64_t groups = ZK_MSM_GROUPS_PER_UNIT(group->coordinate_bytes);
    return zk_smaller(count, groups * zk_device_lanes(device));
}
