/* Measures characters with wcwidth(), and holds the table of ASCII substitutes for symbols. */
#include "characters.h"

#include "tlife/base/memory.h"

#include <langinfo.h>
#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>

static const struct {
    char ascii;
    const uint_least32_t *symbols;
} lookalikes[] = {
    {'-', U"─━┄┅┈┉╌╍╴╶‐‑‒–—−▔"},
    {'|', U"│┃║┆┇┊┋╎╏╵╷▏▕▌▐‖"},
    {'=', U"═≡▅⏸"},
    {'<', U"←◀◂◄‹«≤"},
    {'>', U"→▶▸▹►›»≥⏵"},
    {'^', U"↑▲▴"},
    {'v', U"↓▼▾▿✓"},
    {'.', U"·…∙⋅░▂"},
    {':', U"▒▃"},
    {'_', U"▁"},
    {'o', U"○°▄"},
    {'"', U"“”▀"},
    {'\'', U"‘’′"},
    {'*', U"•●◆★▆"},
    {'x', U"×✗"},
    {'/', U"╱"},
    {'\\', U"╲"},
    {'~', U"≈"},
    {'+', U"±"},
    {' ', U"\u00A0\u2800"},
    {'#', U"█▓▇■"},
};

static locale_t utf8_locale;

/* If the system lacks this locale the result is 0, which uselocale() takes to mean "no change". */
static void open_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

int character_width(uint32_t character)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (character >= ' ' && character <= '~')
        return 1;
    if (strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
        return wcwidth((wchar_t)character);

    /* In other locales wcwidth() knows only part of Unicode, so this thread switches briefly. */
    pthread_once(&once, open_utf8_locale);
    const locale_t previous = uselocale(utf8_locale);
    const int width = wcwidth((wchar_t)character);
    uselocale(previous);
    return width;
}

uint32_t character_in_ascii(uint32_t character)
{
    if (character < 0x80)
        return character;
    for (size_t i = 0; i < LENGTH(lookalikes); i++)
        for (const uint_least32_t *symbol = lookalikes[i].symbols; *symbol; symbol++)
            if (*symbol == character)
                return (uint32_t)lookalikes[i].ascii;
    if (character >= U'─' && character <= U'╿')
        return '+';
    if (character >= U'▀' && character <= U'▟')
        return '#';
    return character >= U'⠁' && character <= U'⣿' ? ':' : '?';
}
