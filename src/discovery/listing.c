/* Writes and reads the TXT record of a game. tlife-protocol(7) describes it. */
#include "tlife/discovery/listing.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/text.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>

#define TXT_VERSION "1"

static const char *const access_names[] = {[ACCESS_UNKNOWN] = "",
                                           [ACCESS_OPEN] = "open",
                                           [ACCESS_ASK] = "ask",
                                           [ACCESS_CODE] = "code",
                                           [ACCESS_LOCKED] = "locked"};

void listing_set_text(char field[LISTING_TEXT_SIZE], const char *text)
{
    static const char cut[] = "...";
    const bool is_whole = strnlen(text, LISTING_TEXT_SIZE) < LISTING_TEXT_SIZE;
    text_copy(field, LISTING_TEXT_SIZE - (is_whole ? 0 : strlen(cut)), text);
    text_make_printable(field);
    if (!is_whole)
        memcpy(field + strlen(field), cut, sizeof cut);
}

bool listing_equal(const GameListing *a, const GameListing *b)
{
    return strcmp(a->title, b->title) == 0 && strcmp(a->host, b->host) == 0 &&
           strcmp(a->rule, b->rule) == 0 && a->players == b->players && a->access == b->access &&
           strcmp(a->address, b->address) == 0;
}

/* An empty value is left out. */
static void write_value(TxtRecord *record, const char *key, const char *value)
{
    if (!value[0])
        return;
    uint8_t *length = record->bytes + record->length;
    *length = (uint8_t)snprintf((char *)length + 1, UINT8_MAX, "%s=%s", key, value);
    record->length += 1 + (size_t)*length;
}

TxtRecord listing_write(const GameListing *listing)
{
    TxtRecord record = {.length = 0};
    write_value(&record, "txtvers", TXT_VERSION);
    write_value(&record, "title", listing->title);
    write_value(&record, "host", listing->host);
    write_value(&record, "rule", listing->rule);
    write_value(&record, "players", number_text(listing->players).text);
    write_value(&record, "access", access_names[listing->access]);
    write_value(&record, "address", listing->address);
    return record;
}

static bool is_well_formed(const uint8_t *bytes, size_t length)
{
    size_t at = 0;
    while (at < length)
        at += 1 + (size_t)bytes[at];
    return at == length;
}

/* As RFC 6763 asks, keys match in any case, and the first of several counts. */
static void read_value(const uint8_t *bytes, size_t length, const char *key,
                       char field[LISTING_TEXT_SIZE])
{
    const size_t key_length = strlen(key);
    field[0] = '\0';
    for (size_t at = 0; at < length; at += 1 + (size_t)bytes[at]) {
        char text[UINT8_MAX + 1] = "";
        for (size_t i = 0; i < bytes[at]; i++)
            text[i] = (char)(bytes[at + 1 + i] ? bytes[at + 1 + i] : '?');
        if (strcspn(text, "=") == key_length && strncasecmp(text, key, key_length) == 0) {
            listing_set_text(field, text + key_length + (text[key_length] == '='));
            return;
        }
    }
}

static bool is_numeric_address(const char *text)
{
    struct in6_addr address;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1;
}

bool listing_read(const uint8_t *bytes, size_t length, GameListing *listing)
{
    char value[LISTING_TEXT_SIZE];
    *listing = (GameListing){.access = ACCESS_UNKNOWN};
    if (!is_well_formed(bytes, length))
        return false;
    read_value(bytes, length, "txtvers", value);
    if (strcmp(value, TXT_VERSION) != 0)
        return false;
    read_value(bytes, length, "title", listing->title);
    read_value(bytes, length, "host", listing->host);
    read_value(bytes, length, "rule", listing->rule);

    uint64_t players;
    Error ignored;
    read_value(bytes, length, "players", value);
    if (number_parse_count(value, MAX_LISTED_PLAYERS, &players, &ignored))
        listing->players = (unsigned)players;
    read_value(bytes, length, "access", value);
    for (size_t i = 0; i < LENGTH(access_names); i++)
        if (strcmp(value, access_names[i]) == 0)
            listing->access = (GameAccess)i;
    read_value(bytes, length, "address", value);
    if (is_numeric_address(value))
        listing_set_text(listing->address, value);
    return true;
}
