/* Gives the board and the dialogs their places on the screen. */
#include "layout.h"

#include "ui_internal.h"

#include "tlife/board/view.h"

#include <string.h>

void layout_update(Ui *ui)
{
    Board *board = editor_mutable_board(ui->editor);
    const ScreenLayout layout = screen_layout(ui->editor, ui->width, ui->height);
    if (memcmp(&layout.board, &board_viewport(board)->area, sizeof layout.board) != 0)
        board_set_area(board, layout.board);
    dialogs_lay_out(ui->dialogs, &layout);
}
