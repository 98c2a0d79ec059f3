/* A challenger of the library beside one of the model, for tests that drive both. */
#ifndef TESTS_SUITES_TRANSCRIPT_H
#define TESTS_SUITES_TRANSCRIPT_H

#include "tests/model/challenger.h"
#include "values.h"

typedef struct transcript {
    model_challenger model;
    operand state;
    zkiln_challenger challenger;
} transcript;

/* A model that has observed so many random elements. */
model_challenger model_after_observing(int preset, size_t count);

/* Hands the model's state to the library, with rubbish in the entries past the counts. */
transcript transcript_from(int preset, model_challenger model, placement where);

/* Takes the library's state out, and compares it with the model's. */
void expect_same_state(const transcript *t);

/* One uint32_t in ZKILN_FORM_PLAIN for each item. */
operand room_for_integers(placement where, size_t count);

#endif
