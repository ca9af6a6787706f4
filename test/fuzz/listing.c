/* Fuzzes the reader of the TXT record that a game announces on the local network. */
#include "target.h"

#include "tlife/discovery/listing.h"

#include <string.h>

bool fuzz_listing(const char *name, const char *bytes, size_t length)
{
    (void)name;
    GameListing listing, again;
    if (!listing_read((const uint8_t *)bytes, length, &listing))
        return false;
    require_printable(listing.title, "");
    require_printable(listing.host, "");
    require_printable(listing.rule, "");
    REQUIRE(!listing.address[strspn(listing.address, "0123456789abcdefABCDEF.:")]);
    REQUIRE(listing.players <= MAX_LISTED_PLAYERS && listing.access <= ACCESS_LOCKED);

    const TxtRecord record = listing_write(&listing);
    REQUIRE(listing_read(record.bytes, record.length, &again) && listing_equal(&listing, &again));
    return true;
}
