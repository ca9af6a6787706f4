/* Converts a script's clipboard between text and cells. */
#include "script_clipboard.h"

#include "tlife/format/format.h"
#include "tlife/format/format_rules.h"

void script_clipboard_clear(ScriptClipboard *clipboard)
{
    clip_free(&clipboard->clip);
    buffer_free(&clipboard->text);
    *clipboard = (ScriptClipboard){.is_changed = true};
}

bool script_clipboard_make_cells(ScriptClipboard *clipboard, RuleSearch rules, Error *error)
{
    if (clipboard->clip.cells)
        return true;
    if (clipboard->text.length == 0)
        return error_set(error, "the clipboard is empty");
    Document document;
    const ByteOrigin origin = {-1, clipboard->text.bytes, clipboard->text.length};
    if (!format_read_bytes_with(origin, "the clipboard", &rules, &document,
                                (Report){.error = error}))
        return false;
    clipboard->clip =
        (Clip){pattern_retain(document.cells),
               rect_union(document.frame, pattern_box(document.cells)), rule_retain(document.rule)};
    document_free(&document);
    return true;
}

bool script_clipboard_make_text(ScriptClipboard *clipboard, const CancelFlag *cancel, Error *error)
{
    const Clip *clip = &clipboard->clip;
    if (clipboard->has_text || !clip->cells)
        return true;
    const Document document = {clip->cells, clip->rule ? clip->rule : rule_life(),
                               clipboard->boundary, .frame = clip->area};
    buffer_clear(&clipboard->text);
    clipboard->has_text =
        format_write_bare_rle(&clipboard->text, &document, (Report){cancel, NULL, error});
    return clipboard->has_text;
}
