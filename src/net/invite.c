/* Makes invitation codes, and reads them in a way that tolerates common retyping mistakes. */
#include "invite.h"

#include "secret.h"

#include <ctype.h>
#include <string.h>

bool invite_make(Invite *invite, Error *error)
{
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    uint8_t bytes[INVITE_LENGTH];
    if (!secret_random(bytes, sizeof bytes, error))
        return false;
    *invite = (Invite){""};
    for (size_t i = 0; i < INVITE_LENGTH; i++)
        invite->text[i] = alphabet[bytes[i] % (sizeof alphabet - 1)];
    return true;
}

bool invite_parse(const char *text, Invite *invite, Error *error)
{
    *invite = (Invite){""};
    for (size_t length = 0; *text; text++) {
        const unsigned char c = (unsigned char)*text;
        if (isspace(c))
            continue;
        if (c > 'z' || !(isalnum(c) || c == '-' || c == '_') || length == INVITE_SIZE - 1)
            return error_set(error,
                             "an invitation code must be at most %d letters, digits and dashes",
                             INVITE_SIZE - 1);
        invite->text[length++] = *text;
    }
    return invite_canonical(invite).text[0] || error_set(error, "the invitation code is empty");
}

Invite invite_canonical(const Invite *invite)
{
    Invite canonical = {""};
    char *to = canonical.text;
    for (const char *from = invite->text; *from; from++) {
        const int c = *from >= 'A' && *from <= 'Z' ? *from - 'A' + 'a' : *from;
        if (c != '-' && c != '_')
            *to++ = (char)(c == 'o' ? '0' : c == 'i' || c == 'l' ? '1' : c);
    }
    return canonical;
}
