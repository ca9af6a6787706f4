/* Gives the board and the dialogs their places on the screen. */
#include "layout.h"

#include "ui_internal.h"

#include "tlife/board/view.h"

#include <string.h>

void layout_update(Ui *ui)
{
    Board *board = editor_mutable_board(ui->editor);
    const Area area = screen_board_area(ui->editor, ui->width, ui->height);
    if (memcmp(&area, &board_viewport(board)->area, sizeof area) != 0)
        board_set_area(board, area);
    if (dialogs_are_open(ui->dialogs)) {
        const ScreenLayout layout = screen_layout(ui->editor, ui->width, ui->height);
        dialogs_lay_out(ui->dialogs, &layout);
    }
}
