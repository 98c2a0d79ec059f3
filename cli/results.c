#include "results.h"

#include <inttypes.h>

#include "job.h"
#include "report.h"

enum { LINES_AT_A_TIME = 1 << 12 };

bool results_print(const zkiln_field_info *field, const uint8_t *elements, uint64_t lines,
                   size_t per_line)
{
    for (uint64_t done = 0; done < lines; done += LINES_AT_A_TIME) {
        if (job_interrupted()) {
            report("interrupted after %" PRIu64 " of %" PRIu64 " lines", done, lines);
            return false;
        }
        number_print_elements(field, elements + done * per_line * field->bytes,
                              lines - done < LINES_AT_A_TIME ? lines - done : LINES_AT_A_TIME,
                              per_line);
        if (!output_flush())
            return false;
    }
    return true;
}
