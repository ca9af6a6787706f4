/* Names, the chat log, and the bounds of a stroke. */
#include "tlife/net/company.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define JOINERS "_-."

bool name_check(const char *text, Error *error)
{
    const size_t length = strspn(text, LETTERS JOINERS);
    return (length < NAME_SIZE && !text[length] && strspn(text, LETTERS) > 0) ||
           error_set(error, "a name is 1 to %d of A-Z, a-z and 0-9, with _, - or . between them",
                     NAME_SIZE - 1);
}

Nickname name_of_user(void)
{
    const char *login = getenv("USER") ? getenv("USER") : getenv("LOGNAME");
    Nickname name = {""};
    for (size_t length = 0; login && *login && length < NAME_SIZE - 1; login++)
        if (strchr(length ? LETTERS JOINERS : LETTERS, *login))
            name.text[length++] = *login;
    return name.text[0] ? name : (Nickname){"player"};
}

/* Reads one character as it looks, and advances. */
static int next_shape(const char **text)
{
    *text += strspn(*text, JOINERS);
    const int letter = **text ? tolower((unsigned char)*(*text)++) : 0;
    return letter == '0' ? 'o' : letter == '1' || letter == 'i' ? 'l' : letter;
}

bool name_resembles(const char *a, const char *b)
{
    for (int shape; (shape = next_shape(&a)) == next_shape(&b);)
        if (!shape)
            return true;
    return false;
}

void company_add_line(Company *company, const ChatLine *line)
{
    company->lines[company->line_count++ % CHAT_KEPT] = *line;
}

const ChatLine *company_line(const Company *company, uint64_t age)
{
    if (age >= MIN(company->line_count, CHAT_KEPT))
        return NULL;
    return &company->lines[(company->line_count - 1 - age) % CHAT_KEPT];
}

void company_catch_up(Company *copy, const Company *original)
{
    const uint64_t missed = MIN(original->line_count - copy->line_count, CHAT_KEPT);
    copy->roster = original->roster;
    copy->line_count = original->line_count - missed;
    for (uint64_t age = missed; age-- > 0;)
        company_add_line(copy, company_line(original, age));
}

bool stroke_is_sound(const GuestStroke *stroke)
{
    if (!rect_has(RECT_ALL, stroke->from) || !rect_has(RECT_ALL, stroke->to))
        return false;
    const Rect span = rect_spanning(stroke->from, stroke->to);
    return MAX(rect_width(span), rect_height(span)) <= LONGEST_STROKE;
}
