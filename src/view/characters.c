/* Character widths and ASCII stand-ins. */
#include "characters.h"

#include "tlife/base/memory.h"

typedef struct {
    uint32_t first, last;
} Range;

/* The common blocks only: the terminal layer replaces a character that it measures otherwise. */
static const Range invisible[] = {
    {0x0300, 0x036F}, {0x0483, 0x0489}, {0x0591, 0x05BD}, {0x064B, 0x065F},   {0x1AB0, 0x1AFF},
    {0x1DC0, 0x1DFF}, {0x200B, 0x200D}, {0x2060, 0x2064}, {0x20D0, 0x20FF},   {0x3099, 0x309A},
    {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE01EF},
};

static const Range wide[] = {
    {0x1100, 0x115F},   {0x231A, 0x231B},   {0x2614, 0x2615},   {0x26A1, 0x26A1},
    {0x2705, 0x2705},   {0x2728, 0x2728},   {0x274C, 0x274C},   {0x2B1B, 0x2B1C},
    {0x2B50, 0x2B50},   {0x2E80, 0x303E},   {0x3041, 0xA4CF},   {0xAC00, 0xD7A3},
    {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},
    {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7EB}, {0x1F900, 0x1FAFF},
    {0x20000, 0x3FFFD},
};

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

static bool is_among(uint32_t character, const Range *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

int character_width(uint32_t character)
{
    if (character < invisible[0].first)
        return 1;
    if (is_among(character, invisible, LENGTH(invisible)))
        return 0;
    return is_among(character, wide, LENGTH(wide)) ? 2 : 1;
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
