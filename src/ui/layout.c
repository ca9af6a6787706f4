/* Gives the board and the dialogs their places on the screen. */
#include "layout.h"

#include "ui_internal.h"

#include "tlife/board/navigation.h"
#include "tlife/board/view.h"
#include "tlife/editor/tabs.h"
#include "tlife/view/panel.h"

static void place_board(const Ui *ui, Board *board, Area area)
{
    const Area before = board_viewport(board)->area;
    /* Zooming a finite grid can take its frame off the tab bar, which must not undo the zoom. */
    const bool has_moved_vertically =
        before.y != area.y && !boundary_is_finite(&board_snapshot(board)->boundary);
    if (before.x != area.x || has_moved_vertically || before.width != area.width)
        board_move_to_pane(board, area);
    else if (before.y != area.y || before.height != area.height)
        board_set_area(board, area);
    board_set_character_size(board, editor_graphics(ui->editor).character);
}

void layout_update(Ui *ui)
{
    Board *board = editor_mutable_board(ui->editor);
    const ScreenLayout layout = screen_layout(ui->editor, ui->width, ui->height);
    place_board(ui, board, layout.board);
    if (layout.other_board.width > 0)
        place_board(ui, editor_mutable_other_board(ui->editor), layout.other_board);
    board_set_minimap_area(board, layout.minimap.width ? panel_inside(layout.minimap) : (Area){0});
    const ScreenLayout for_dialogs = screen_layout_for_dialogs(ui->editor, ui->width, ui->height);
    dialogs_lay_out(ui->dialogs, &for_dialogs);
}
