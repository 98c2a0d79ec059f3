#include "src/merkle/gather.h"

zk_rows zk_packed_rows(zk_memory memory, uint64_t offset, const zk_field *field, uint32_t width)
{
    const uint64_t bytes = field->info.bytes;
    return (zk_rows){memory, {offset, width * bytes, bytes, width, .montgomery = true}};
}

zk_rows zk_rows_of_elements(zk_span span, uint32_t width)
{
    const zk_layout at = span.layout;
    return (zk_rows){span.memory, {at.offset, width * at.stride, at.stride, width, at.montgomery}};
}

zk_rows zk_rows_of_digests(zk_span span, uint32_t cells)
{
    const zk_layout at = span.layout;
    return (zk_rows){span.memory, {at.offset, at.stride, at.size / cells, cells, at.montgomery}};
}

zk_rows zk_rows_from(zk_rows rows, uint64_t row, uint32_t column)
{
    rows.grid.offset = zk_grid_offset(rows.grid, row, column);
    return rows;
}

static uint32_t columns_of(const zk_operand *matrix, uint32_t log_leaf_rows)
{
    return (uint32_t)(matrix->rows * matrix->per_item >> log_leaf_rows);
}

uint32_t zk_part_count(const zk_operand *matrix, uint32_t log_leaf_rows)
{
    const uint32_t columns = columns_of(matrix, log_leaf_rows);
    return log_leaf_rows > 0 ? columns : columns > 0;
}

zk_rows zk_part_of(const zk_operand *matrix, zk_span span, uint32_t log_leaf_rows, uint32_t part)
{
    zk_rows rows = zk_rows_of_elements(span, columns_of(matrix, log_leaf_rows));
    if (matrix->rows > 1) { /* column-major */
        rows.grid.row_pitch = span.layout.stride;
        rows.grid.column_pitch = span.row_pitch;
    }
    if (log_leaf_rows > 0) {
        rows = zk_rows_from(rows, 0, part);
        rows.grid.width = 1U << log_leaf_rows;
        rows.grid.column_pitch = rows.grid.row_pitch;
        rows.grid.row_pitch <<= log_leaf_rows;
    }
    return rows;
}

void zk_gather_rows(zk_call *call, const zk_field *field, zk_rows to, zk_rows from,
                    zk_memory indices, zk_gather gather)
{
    gather.to = to.grid;
    gather.from = from.grid;
    ZK_LAUNCH(call, ((zk_module){"gather", field->instance}), "gather_rows",
              (uint64_t)gather.rows * from.grid.width, ZK_VALUE(to.memory), ZK_VALUE(from.memory),
              ZK_VALUE(indices), ZK_VALUE(gather));
}

void zk_copy_rows(zk_call *call, const zk_field *field, zk_rows to, zk_rows from, uint64_t count)
{
    zk_gather_rows(call, field, to, from, 0, (zk_gather){.height = count, .rows = (uint32_t)count});
}

zk_host_gather *zk_host_gather_of(const zk_field *field)
{
    static zk_host_gather *const gathers[] = {
#define ZK_FIELD(instance, id, ...) [id] = zk_gather_##instance,
#include "params/fields.def"
    };
    return gathers[field->info.base];
}
