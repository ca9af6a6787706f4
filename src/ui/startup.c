/* Gives a new interface its first board, and the messages that the user starts with. */
#include "tlife/ui/startup.h"

#include "config.h"
#include "ui_internal.h"

#include "tlife/board/hosted_game.h"
#include "tlife/library/recovery.h"

bool ui_open_board(Ui *ui, Universe *universe, const BoardStart *start, const Warnings *warnings,
                   Error *error)
{
    MessageLog *messages = editor_mutable_messages(ui->editor);
    if (!editor_open_local_board(ui->editor, universe, start, error))
        return false;
    message_add_warnings(messages, warnings);
    config_run_postponed(ui);
    /* A message such as "Grid on." is of no interest when it was the config file that asked. */
    message_remove_plain(messages);
    if (recovery_find_orphans(NULL) > 0)
        message_add(messages, MESSAGE_ALERT,
                    "Unsaved work was found. Type :recover to restore it, or :recover discard.");
    return true;
}

void ui_show_welcome(Ui *ui)
{
    ui->welcome = (WelcomeState){.is_shown = true, .began = ui->now};
}

bool ui_start_screensaver(Ui *ui, const ScreensaverOptions *options, Error *error)
{
    return screensaver_open(ui->dialogs, options, error);
}

bool ui_join_game(Ui *ui, Guest *guest, Error *error)
{
    Editor *editor = ui->editor;
    if (!editor_open_remote_board(editor, guest, error))
        return false;
    if (board_game(editor_board(editor))->phase != GAME_WAITING)
        message_add(editor_mutable_messages(editor), MESSAGE_PLAIN,
                    "Joined as %s. Press %s to chat, or %s to follow the host's view.",
                    board_game(editor_board(editor))->self.name.text,
                    editor_key_for(editor, "chat").text, editor_key_for(editor, "follow").text);
    return true;
}
