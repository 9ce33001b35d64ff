#include "unit.h"
#include "wire/token.h"

START_TEST(a_token_names_its_owner)
{
    struct text token = token_make("job", 12);
    pmix_proc_t owner;

    ck_assert(token_read((struct bytes){token.data, token.length}, &owner));
    ck_assert_str_eq(owner.nspace, "job");
    ck_assert_uint_eq(owner.rank, 12);
    text_free(&token);
}

START_TEST(every_flipped_bit_and_every_cut_is_noticed)
{
    struct text token = token_make("job", 12);
    uint8_t *bytes = (uint8_t *)token.data;
    pmix_proc_t owner;

    for (size_t at = 0; at < token.length; at++) {
        ck_assert(!token_read((struct bytes){token.data, at}, &owner));
        for (uint8_t bit = 1; bit; bit = (uint8_t)(bit << 1)) {
            bytes[at] ^= bit;
            ck_assert(!token_read((struct bytes){token.data, token.length}, &owner));
            bytes[at] ^= bit;
        }
    }
    text_free(&token);
}

SUITE(tokens)
{
    tcase_add_test(tests, a_token_names_its_owner);
    tcase_add_test(tests, every_flipped_bit_and_every_cut_is_noticed);
}
