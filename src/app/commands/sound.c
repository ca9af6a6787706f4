/* Commands for the notes and the music player, and the news that comes back from them. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <string.h>

void sound_service(App *app)
{
    const AudioEvents news = audio_collect(app->audio);
    if (news.has_begun_song && !app->mode)
        message_say(app, "Music: %s. %s has the controls.", audio_status(app->audio).title,
                    board_key(app, "music").text);
    if (news.has_failure)
        message_fail(app, &news.failure);
}

const char *sound_status_word(const App *app)
{
    const AudioStatus status = audio_status(app->audio);
    const bool has_music = status.state == SONG_PLAYING;
    if (!has_music && !status.has_notes)
        return NULL;
    return status.is_muted ? "muted" : has_music ? "music" : "sound";
}

bool cmd_sound(App *app, const Call *call, Error *error)
{
    bool on = audio_status(app->audio).has_notes;
    if (!call_switch(call, &on, error) || !audio_set_notes(app->audio, on, error))
        return false;
    audio_observe(app->audio, &app->snapshot);
    message_say(app, on ? "Sound on: the board makes notes as it changes." : "Sound off.");
    return true;
}

bool cmd_music(App *app, const Call *call, Error *error)
{
    Path path;
    if (!call->text[0])
        return player_open(app, NULL, error);
    if (!path_resolve(&path, call->text, error))
        return false;
    return path_is_folder(path.text) ? player_open(app, path.text, error)
                                     : audio_open_song(app->audio, path.text, error);
}

static bool play(App *app, Error *error)
{
    if (audio_play(app->audio, error))
        return true;
    return error->kind == ERROR_NOT_FOUND && player_open(app, NULL, error);
}

bool cmd_music_play(App *app, const Call *call, Error *error)
{
    (void)call;
    return play(app, error);
}

bool cmd_music_pause(App *app, const Call *call, Error *error)
{
    bool pauses = audio_status(app->audio).state != SONG_PLAYING;
    if (!call_switch(call, &pauses, error))
        return false;
    if (!pauses)
        return play(app, error);
    audio_pause(app->audio);
    return true;
}

bool cmd_music_stop(App *app, const Call *call, Error *error)
{
    (void)call, (void)error;
    audio_stop(app->audio);
    return true;
}

bool cmd_music_repeat(App *app, const Call *call, Error *error)
{
    bool repeats = audio_status(app->audio).repeats;
    if (!call_switch(call, &repeats, error))
        return false;
    audio_set_repeat(app->audio, repeats);
    message_say(app, "Repeat %s.", repeats ? "on" : "off");
    return true;
}

bool cmd_music_mute(App *app, const Call *call, Error *error)
{
    bool is_muted = audio_status(app->audio).is_muted;
    if (!call_switch(call, &is_muted, error))
        return false;
    audio_set_muted(app->audio, is_muted);
    message_say(app, is_muted ? "Muted." : "No longer muted.");
    return true;
}

/* Reads "60", "60%", "+10" or "-10". */
static bool parse_volume(const char *text, int *volume, Error *error)
{
    const int sign = (text[0] == '+') - (text[0] == '-');
    char digits[8];
    uint64_t amount;
    const bool fits = text_copy(digits, sizeof digits, text + (sign != 0));
    if (text_ends_with(digits, "%"))
        digits[strlen(digits) - 1] = '\0';
    if (!fits || !number_parse_count(digits, VOLUME_FULL, &amount, error))
        return error_set(error, "the volume is 0 to %d, or a step such as +10, not '%.40s'",
                         VOLUME_FULL, text);
    *volume = sign ? *volume + sign * (int)amount : (int)amount;
    return true;
}

bool cmd_volume(App *app, const Call *call, Error *error)
{
    int volume = audio_status(app->audio).volume;
    if (call->text[0]) {
        if (!parse_volume(call->text, &volume, error))
            return false;
        audio_set_volume(app->audio, volume);
    }
    const AudioStatus status = audio_status(app->audio);
    message_say(app, "Volume %d%%%s.", status.volume, status.is_muted ? ", muted" : "");
    return true;
}
