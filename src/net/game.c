/* Checks and compares nicknames, keeps the chat log, and checks strokes and pointers. */
#include "tlife/net/game.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define PUNCTUATION "_-."

bool nickname_check(const char *text, Error *error)
{
    const size_t length = strspn(text, LETTERS PUNCTUATION);
    return (length < NICKNAME_SIZE && !text[length] && strspn(text, LETTERS) > 0) ||
           error_set(error,
                     "a name must be 1 to %d characters: A-Z, a-z and 0-9, with '_', '-' or '.' "
                     "allowed between them",
                     NICKNAME_SIZE - 1);
}

Nickname nickname_of_user(void)
{
    const char *login = getenv("USER") ? getenv("USER") : getenv("LOGNAME");
    Nickname name = {""};
    for (size_t length = 0; login && *login && length < NICKNAME_SIZE - 1; login++)
        if (strchr(length ? LETTERS PUNCTUATION : LETTERS, *login))
            name.text[length++] = *login;
    return name.text[0] ? name : (Nickname){"player"};
}

/* Reads the next letter or digit and advances. Characters that look alike give the same value. */
static int next_folded(const char **text)
{
    *text += strspn(*text, PUNCTUATION);
    const int letter = **text ? tolower((unsigned char)*(*text)++) : 0;
    return letter == '0' ? 'o' : letter == '1' || letter == 'i' ? 'l' : letter;
}

bool nickname_resembles(const char *a, const char *b)
{
    for (int folded; (folded = next_folded(&a)) == next_folded(&b);)
        if (!folded)
            return true;
    return false;
}

void chat_room_add_line(ChatRoom *chat_room, const ChatLine *line)
{
    chat_room->lines[chat_room->line_count++ % CHAT_KEPT] = *line;
}

const ChatLine *chat_room_line(const ChatRoom *chat_room, uint64_t age)
{
    if (age >= MIN(chat_room->line_count, CHAT_KEPT))
        return NULL;
    return &chat_room->lines[(chat_room->line_count - 1 - age) % CHAT_KEPT];
}

void chat_room_copy_changes(ChatRoom *copy, const ChatRoom *original)
{
    const uint64_t missed = MIN(original->line_count - copy->line_count, CHAT_KEPT);
    copy->roster = original->roster;
    copy->line_count = original->line_count - missed;
    for (uint64_t age = missed; age-- > 0;)
        chat_room_add_line(copy, chat_room_line(original, age));
}

bool stroke_is_valid(const Stroke *stroke)
{
    if (!rect_has(RECT_ALL, stroke->from) || !rect_has(RECT_ALL, stroke->to))
        return false;
    const Rect span = rect_spanning(stroke->from, stroke->to);
    return rect_longer_side(span) <= LONGEST_STROKE;
}

bool host_pointer_equal(const HostPointer *a, const HostPointer *b)
{
    return a->has_cursor == b->has_cursor && point_equal(a->cursor, b->cursor) &&
           rect_equal(a->selection, b->selection);
}
