/* The TXT record of a game, and how often it may change. */
#include "support/harness.h"

#include "discovery/update_limit.h"
#include "tlife/base/memory.h"
#include "tlife/discovery/listing.h"

#define READ(literal, listing) \
    listing_read((const uint8_t *)(literal), sizeof(literal) - 1, listing)

TEST(the_record_is_as_the_manual_gives_it)
{
    static const char wanted[] = "\11txtvers=1\14title=Glider\11host=hana\13rule=B3/S23"
                                 "\12players=21\13access=code";
    const TxtRecord record =
        listing_write(&(GameListing){"Glider", "hana", "B3/S23", 21, ACCESS_CODE, ""});
    ck_assert_uint_eq(record.length, sizeof wanted - 1);
    ck_assert_mem_eq(record.bytes, wanted, record.length);
}

TEST_EACH(a_listing_reads_back, ACCESS_LOCKED + 1)
{
    const GameListing listing = {"Ёж = 針", "hana", "B2/S/C3", 65, (GameAccess)_i, "2001:db8::7"};
    const TxtRecord record = listing_write(&listing);
    GameListing read;
    ck_assert(listing_read(record.bytes, record.length, &read));
    ck_assert(listing_equal(&listing, &read));
}

TEST(a_long_text_is_cut_between_characters)
{
    char text[201] = "x", field[LISTING_TEXT_SIZE];
    for (size_t i = 0; i < 99; i++)
        memcpy(text + 1 + 2 * i, "é", sizeof "é");
    listing_set_text(field, text);
    ck_assert_uint_eq(strlen(field), 62);
    ck_assert_str_eq(field + 57, "é...");

    text[LISTING_TEXT_SIZE - 1] = '\0';
    listing_set_text(field, text);
    ck_assert_str_eq(field, text);
}

TEST(a_strangers_text_is_made_printable)
{
    GameListing listing;
    ck_assert(READ("\11txtvers=1\20title=\33[2J\0\377\302\233\nx", &listing));
    ck_assert_str_eq(listing.title, "?[2J????x");
}

TEST(keys_match_in_any_case_and_the_first_counts)
{
    GameListing listing;
    ck_assert(READ("\0\10titles=a\7TITLE=b\7title=c\4host\6host=d\11TxtVers=1", &listing));
    ck_assert_str_eq(listing.title, "b");
    ck_assert_str_eq(listing.host, "");
}

TEST(values_that_make_no_sense_are_left_out)
{
    GameListing listing;
    ck_assert(READ("\11txtvers=1\14players=1000\14access=later\23address=example.org", &listing));
    ck_assert(listing_equal(&listing, &(GameListing){.access = ACCESS_UNKNOWN}));
}

TEST(a_malformed_record_or_another_version_is_refused)
{
    GameListing listing;
    ck_assert(!READ("", &listing));
    ck_assert(!READ("\7title=a", &listing));
    ck_assert(!READ("\11txtvers=2", &listing));
    ck_assert(!READ("\11txtvers=1\10title=a", &listing));
}

TEST(constant_changes_settle_at_ten_updates_a_minute)
{
    UpdateLimit limit = {0};
    Nanoseconds times[30];
    for (size_t i = 0; i < LENGTH(times); i++) {
        times[i] = limit.next;
        update_limit_spend(&limit, times[i]);
        ck_assert_int_gt(limit.next - times[i], SECOND);
    }
    ck_assert_int_lt(times[UPDATE_BURST - 1], 5 * SECOND);
    ck_assert_int_eq(times[29] - times[19], 60 * SECOND);

    const Nanoseconds later = times[29] + 60 * SECOND;
    update_limit_spend(&limit, later);
    ck_assert_int_eq(limit.next, later + LEAST_UPDATE_GAP);
}
