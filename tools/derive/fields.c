/* The constants of the fields. */
#include "tools/derive/derive.h"

static const struct field_entry {
    const char *instance, *id, *name, *modulus;
} fields[] = {
#define ZK_FIELD(instance, id, name, modulus) {#instance, #id, name, modulus},
#include "params/fields.def"
};

static const struct quartic_entry {
    const char *instance, *name, *base;
    uint32_t w;
} quartics[] = {
#define ZK_QUARTIC(instance, id, name, base, w) {#instance, name, #base, w},
#include "params/extensions.def"
};

field field_named(const char *instance)
{
    const struct field_entry *entry = FIND(fields, instance);
    require(entry, instance);
    const char *text = entry->modulus;
    const number p = number_parse(&text);
    return (field){entry, p, (uint32_t)(strlen(entry->modulus) + 7) / 8};
}

number to_montgomery(const field *f, number a)
{
    return mod_shift(a, 32 * (int)f->words, f->p);
}

void define_words(const char *macro, const field *f, const number *values, uint32_t count)
{
    printf("#define %s", macro);
    for (uint32_t i = 0; i < count * f->words; i++)
        printf("%s 0x%08" PRIx32 "u", i ? "," : "", values[i / f->words].word[i % f->words]);
    printf("\n");
}

void define_number(const char *macro, const field *f, number value)
{
    define_words(macro, f, &value, 1);
}

/* floor(R / p): how often adding p leaves the words of an element unwrapped. No code
 * gains from more than 1000. */
static uint32_t headroom(const field *f)
{
    for (uint32_t multiple = 1;; multiple++) {
        uint64_t carry = 0;
        for (uint32_t i = 0; i < f->words; i++)
            carry = (carry + (uint64_t)f->p.word[i] * multiple) >> 32;
        if (carry || multiple > 1000)
            return multiple - 1;
    }
}

static void print_field_params(const field *f)
{
    const number p = f->p;
    const number one = number_of(1);
    const number minus_one = mod_sub(number_of(0), one, p);

    /* Newton's iteration doubles the correct bits of 1/p. */
    const uint64_t low = p.word[0] | (uint64_t)p.word[1] << 32;
    uint64_t inverse = 1;
    for (int i = 0; i < 6; i++)
        inverse *= 2 - low * inverse;

    uint32_t two_adicity = 0;
    number odd_part = minus_one;
    for (; odd_part.word[0] % 2 == 0; two_adicity++)
        odd_part = number_halve(odd_part);
    number nonresidue = number_of(2);
    while (number_less(mod_pow(nonresidue, number_halve(p), p), minus_one))
        nonresidue.word[0]++;

    printf("#define FIELD_WORDS %" PRIu32 "\n", f->words);
    printf("#define FIELD_HEADROOM %" PRIu32 "\n", headroom(f));
    printf("#define FIELD_NEG_INVERSE 0x%016" PRIx64 "ul\n", 0 - inverse);
    printf("#define FIELD_TWO_ADICITY %" PRIu32 "\n", two_adicity);
    define_number("FIELD_MODULUS", f, p);
    define_number("FIELD_R", f, to_montgomery(f, one));
    define_number("FIELD_R2", f, to_montgomery(f, to_montgomery(f, one)));
    define_number("FIELD_HALF_ODD_PART", f, number_halve(odd_part));
    define_number("FIELD_ROOT", f, to_montgomery(f, mod_pow(nonresidue, odd_part, p)));
    printf("#include \"field/prime.h\"\n");
}

void print_field_use(const field *f, const char *name, const char *role)
{
    printf("#define %s_ID %s\n", role, f->entry->id);
    printf("#define %s_BITS %" PRIu32 "\n", role, number_bits(f->p));
    printf("#define FIELD %s\n#include \"%s/params.h\"\n", name, f->entry->instance);
}

/* A field of some degree over the prime field `base`, as its descriptor and its modules see it. */
static void print_description(const char *name, const field *base, uint32_t degree, uint32_t w)
{
    printf("#define INSTANCE_NAME \"%s\"\n", name);
    printf("#define FP_DEGREE %" PRIu32 "\n", degree);
    printf("#define FP_NONRESIDUE %" PRIu32 "\n", w);
    define_number("FP_MODULUS", base, base->p);
    define_number("FP_HALF", base, to_montgomery(base, mod_shift(number_of(1), -1, base->p)));
}

static void print_field_instance(const field *f)
{
    print_description(f->entry->name, f, 1, 0);
    print_field_use(f, "fp", "FP");
}

static void print_quartic_instance(const struct quartic_entry *quartic)
{
    const field base = field_named(quartic->base);
    print_description(quartic->name, &base, 4, quartic->w);
    print_field_use(&base, "base", "FP");
    define_number("QUARTIC_W", &base, to_montgomery(&base, number_of(quartic->w)));
    printf("#include \"field/quartic.h\"\n");
}

bool print_field(const char *instance, bool params)
{
    const struct quartic_entry *quartic = FIND(quartics, instance);
    if (quartic)
        print_quartic_instance(quartic);
    if (!FIND(fields, instance))
        return quartic != NULL;
    const field f = field_named(instance);
    (params ? print_field_params : print_field_instance)(&f);
    return true;
}
