/* Removes from a line what mail, forums, web pages and word processors add to a pasted pattern. */
#include "markup.h"

#include "scan.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/stream/line_source.h"

/* The ASCII for ranges of Unicode. Lines are edited in place, so none is longer than its UTF-8. */
static const struct {
    uint32_t first, last;
    const char *plain;
} characters[] = {
    {0x00A0, 0x00A0, " "}, {0x00AD, 0x00AD, ""},   {0x2000, 0x200A, " "},   {0x200B, 0x200F, ""},
    {0x2010, 0x2013, "-"}, {0x201C, 0x201D, "\""}, {0x2026, 0x2026, "..."}, {0x202F, 0x202F, " "},
    {0x205F, 0x205F, " "}, {0x2060, 0x2060, ""},   {0x2212, 0x2212, "-"},   {0x3000, 0x3000, " "},
    {0xFE0E, 0xFE0F, ""},  {0xFEFF, 0xFEFF, ""},
};

static const struct {
    const char *entity, *plain;
} entities[] = {{"&nbsp;", " "}, {"&#160;", " "}, {"&#36;", "$"}, {"&#33;", "!"}, {"&quot;", "\""}};

static const char *const tags[] = {"blockquote", "body", "br",  "code",  "div",  "font",     "html",
                                   "nowiki",     "p",    "pre", "quote", "span", "textarea", "tt"};

/*
 * If `at` starts one of the `tags`, in HTML or in a forum's [brackets], returns its end, or NULL.
 */
static const char *skip_tag(const char *at)
{
    enum { LONGEST_TAG = 200 };
    const char *name = at + 1 + (at[1] == '/');
    for (size_t i = 0; is_letter(*name) && i < LENGTH(tags); i++)
        if (take_word(&name, tags[i])) {
            const char *close = memchr(name, *at == '<' ? '>' : ']', strnlen(name, LONGEST_TAG));
            return close ? close + 1 : NULL;
        }
    return NULL;
}

static const char *plain_character(const char **at)
{
    const char *start = *at;
    const uint32_t character = utf8_next(at);
    if (*start == '\xA0') /* The no-break space of Latin-1. */
        return " ";
    for (size_t i = 0; i < LENGTH(characters); i++)
        if (character >= characters[i].first && character <= characters[i].last)
            return characters[i].plain;
    return NULL;
}

/* Advances over one character or piece of markup. Returns what replaces it, or NULL to keep it. */
static const char *replacement(const char **at)
{
    const char *start = *at;
    if ((uint8_t)*start >= 0x80)
        return plain_character(at);
    const char *after_tag = *start == '<' || *start == '[' ? skip_tag(start) : NULL;
    if (after_tag) {
        *at = after_tag;
        return begins_with(start, "<br") ? " " : "";
    }
    for (size_t i = 0; *start == '&' && i < LENGTH(entities); i++)
        if (take(at, entities[i].entity))
            return entities[i].plain;
    if (start[0] == '\033' && start[1] == '[') {
        const char *last = start + 2 + strspn(start + 2, DIGITS ";");
        *at = last + (*last != '\0');
        return "";
    }
    ++*at;
    return is_one_of(*start, "`\f\v") ? "" : NULL;
}

/* Returns whether it found markup, which is all ASCII, and not only typographic characters. */
static bool replace_markup(char *text, bool is_first_piece)
{
    bool found = false;
    char *to = text;
    const char *from = text;
    for (bool indenting = is_first_piece; *from && !(indenting && is_one_of(*from, "#!"));) {
        const char *start = from;
        if (indenting && (*from == '>' || text_starts_with(from, "&gt;"))) {
            from += *from == '>' ? 1 : strlen("&gt;");
            from += *from == ' ';
            to = text;
            found = true;
            continue;
        }
        const char *plain = replacement(&from);
        found = found || (plain && (uint8_t)*start < 0x80);
        const size_t length = plain ? strlen(plain) : (size_t)(from - start);
        for (size_t i = 0; i < length; i++)
            *to++ = (plain ? plain : start)[i];
        indenting = indenting && (length == 0 || is_one_of(to[-1], SPACES));
    }
    memmove(to, from, strlen(from) + 1);
    return found;
}

/*
 * Whether the text has no character that could be markup. It tests eight bytes at once for speed.
 */
static bool is_plain(const char *text, size_t length)
{
    uint64_t seen = 0, word;
    size_t i = 0;
    for (; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        seen |= word;
    }
    for (; i < length; i++)
        seen |= (uint8_t)text[i];
    return !(seen & UINT64_C(0x8080808080808080)) && !strpbrk(text, "<>[&`\033\f\v");
}

/* Cuts `text` down to the part of it from `from` up to `to`, and returns true. */
static bool keep_part(char *text, const char *from, const char *to)
{
    memmove(text, from, (size_t)(to - from));
    text[to - from] = '\0';
    return true;
}

/* Unquotes a line that is one string, perhaps with a comma after it, as in source code or CSV. */
static bool remove_quotes(char *text)
{
    const char *open = skip_spaces(text);
    const char *close = is_one_of(*open, "\"'") ? strchr(open + 1, *open) : NULL;
    return close && has_only(close + 1, ",;+ ") && keep_part(text, open + 1, close);
}

/* Removes Markdown's **bold** from around RLE. Stars around anything else may be live cells. */
static bool remove_bold(char *text)
{
    const char *open = skip_spaces(text);
    const char *close = text_starts_with(open, "**") ? strchr(open + 2, '*') : NULL;
    return close && text_starts_with(close, "**") && is_blank(close + 2) && strpbrk(open, "o=") &&
           strpbrk(open, "$!=") && keep_part(text, open + 2, close);
}

static bool is_code_fence(const char *text)
{
    return (take(&text, "```") || take(&text, "~~~")) && !strpbrk(text, "$=.");
}

bool strip_markup(char *text, bool is_first_piece, bool is_last_piece)
{
    bool found = is_first_piece && is_one_of(*skip_spaces(text), "`~") && is_code_fence(text);
    if (found)
        *text = '\0';
    if (is_first_piece && is_last_piece && *skip_spaces(text) == '*')
        found |= remove_bold(text);
    size_t length = strlen(text);
    if (!is_plain(text, length) || is_one_of(*skip_spaces(text), "\"'")) {
        found |= replace_markup(text, is_first_piece);
        if (is_first_piece && is_last_piece)
            found |= remove_quotes(text);
        length = strlen(text);
    }
    /* Trailing spaces and padding go, but a tab stays, since it may separate empty fields. */
    while (is_last_piece && length &&
           (text[length - 1] == ' ' || text[length - 1] == NUL_SUBSTITUTE))
        text[--length] = '\0';
    return found;
}
