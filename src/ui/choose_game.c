/* Shows the list of the games nearby. */
#include "tlife/ui/choose_game.h"

#include "ui_internal.h"

bool ui_choose_game(Ui *ui, GameChoice *choice, Error *error)
{
    return nearby_games_open(ui->dialogs, choice, error);
}
