/* The promises of the targets in tests/fuzz, on seeded changes to their samples.
 * HARNESS_TEST_SEED=NUMBER picks other changes. */
#include "../fuzz/target.h"
#include "unit.h"

#include "util/number.h"

enum { INPUTS = 3000, MOST_CHANGES = 4, LONGEST_QUOTE = 1500 };

static const struct target *target;
static uint64_t seed = 1;
static size_t input_number;
static struct text input;

void promise_broken(const char *promise, const char *file, int line)
{
    struct text quote = {0};

    text_add_printable(&quote, text_string(&input), input.length);
    ck_abort_msg("%s:%d: %s does not hold for %s, with HARNESS_TEST_SEED=%llu, input %zu: %.*s",
                 file, line, promise, target->name, (unsigned long long)seed, input_number,
                 LONGEST_QUOTE, text_string(&quote));
    abort();
}

static bool read_changed(const struct samples *samples, size_t changes, uint64_t *random)
{
    const struct text *sample = &samples->items[input_number % samples->count];

    text_add_bytes(&input, sample->data, sample->length);
    while (changes--)
        target->mutate(&input, &samples->items[random_below(random, samples->count)], random);

    const bool is_accepted = target->read(&input);

    text_free(&input);
    return is_accepted;
}

START_TEST(promises_hold_for_changed_samples)
{
    const char *given_seed = getenv("HARNESS_TEST_SEED");
    struct samples samples = {0};
    size_t accepted = 0;

    ck_assert_msg(!given_seed || parse_u64(given_seed, UINT64_MAX, &seed),
                  "HARNESS_TEST_SEED is not a whole number");

    uint64_t random = seed;

    target = targets[_i];
    target->add_samples(&samples);
    ck_assert_uint_gt(samples.count, 0);
    for (input_number = 0; input_number < INPUTS; input_number++) {
        const size_t changes =
            input_number < samples.count ? 0 : 1 + random_below(&random, MOST_CHANGES);

        accepted += read_changed(&samples, changes, &random);
    }
    samples_free(&samples);
    /* Otherwise half of the promises were hardly put to the test. */
    ck_assert_msg(accepted > INPUTS / 50 && INPUTS - accepted > INPUTS / 50,
                  "%s accepted %zu of %d inputs", target->name, accepted, INPUTS);
}
END_TEST

SUITE(properties)
{
    ADD_TABLE_TEST(promises_hold_for_changed_samples, targets);
}
