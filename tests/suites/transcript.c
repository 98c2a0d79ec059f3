#include "transcript.h"

model_challenger model_after_observing(int preset, size_t count)
{
    model_challenger model = challenger_new((zkiln_challenger_preset)preset);

    for (size_t i = 0; i < count; i++)
        challenger_observe(&model, random_element(model.field));
    return model;
}

static void fill_unused_entries(zkiln_challenger_state *state, const model_challenger *model,
                                uint32_t value)
{
    for (size_t i = model->width * model->cell_field->bytes / 4; i < COUNT_OF(state->cells); i++)
        state->cells[i] = value;
    for (size_t i = model->input_count; i < COUNT_OF(state->input); i++)
        state->input[i] = value;
    for (size_t i = model->output_count; i < COUNT_OF(state->output); i++)
        state->output[i] = value;
}

transcript transcript_from(int preset, model_challenger model, placement where)
{
    zkiln_challenger_state state = challenger_export(&model);

    fill_unused_entries(&state, &model, UINT32_MAX);

    const operand placed = operand_new(where, ZKILN_FORM_BYTES, &state, 1, sizeof state);
    return (transcript){model, placed, {test_device, (zkiln_challenger_preset)preset, placed.view}};
}

void expect_same_state(const transcript *t)
{
    const zkiln_challenger_state expected = challenger_export(&t->model);
    zkiln_challenger_state state;

    memcpy(&state, operand_read(&t->state), sizeof state);
    fill_unused_entries(&state, &t->model, 0);
    expect_equal(state.input_count, expected.input_count);
    expect_equal(state.output_count, expected.output_count);
    expect(memcmp(&state, &expected, sizeof state) == 0);
}

operand room_for_integers(placement where, size_t count)
{
    return operand_new(where, ZKILN_FORM_PLAIN, NULL, count, sizeof(uint32_t));
}
