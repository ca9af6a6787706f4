/* The host's side of the chat: the lines of guests and of the host, and the program's notices. */
#include "host_session_private.h"

#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const RateLimit chat_rate = {6, SECOND};
static const RateLimit presence_rate = {20, 2 * SECOND};

static void show_to_host(HostSession *session, const ChatLine *line)
{
    chat_room_add_line(&session->chat_room, line);
    session->change_count++;
}

static void broadcast(HostSession *session, const ChatLine *line)
{
    show_to_host(session, line);
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (admitted_guest(session, i))
            packet_write(&session->guests[i]->output, (Packet){PACKET_LINE, .line = *line});
}

void client_notify(Client *client, const char *format, ...)
{
    Packet packet = {PACKET_LINE, .line.speaker = SPEAKER_GAME};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(packet.line.text, sizeof packet.line.text, format, arguments);
    va_end(arguments);
    packet_write(&client->output, packet);
}

void host_session_announce(HostSession *session, const char *format, ...)
{
    ChatLine line = {.speaker = SPEAKER_GAME};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    broadcast(session, &line);
}

void host_session_announce_about(HostSession *session, Member member, const char *verb)
{
    ChatLine line = {.speaker = SPEAKER_GAME};
    snprintf(line.text, sizeof line.text, "%s %s.", member.name.text, verb);
    (member.flags & MEMBER_IS_WAITING ? show_to_host : broadcast)(session, &line);
}

void host_session_announce_presence(HostSession *session, const Client *client, const char *verb)
{
    if (!(client->flags & MEMBER_MUTED) &&
        rate_allows(presence_rate, &session->presence_busy_until, session->now))
        host_session_announce_about(session, (Member){client->id.name, client->flags}, verb);
}

/* Makes a printable chat line. Returns false if the text is blank. */
static bool make_line(ChatLine *line, Speaker speaker, Nickname name, const char *text)
{
    *line = (ChatLine){speaker, name, ""};
    text_copy(line->text, sizeof line->text, text + strspn(text, " "));
    text_make_printable(line->text);
    return line->text[0];
}

void host_session_handle_chat(HostSession *session, Client *client, const char *text)
{
    ChatLine line;
    if (!make_line(&line, SPEAKER_GUEST, client->id.name, text))
        return;
    if (client_is_waiting(client)) {
        client_notify(client, "Nobody can hear you until the host lets you in.");
        return;
    }
    if (!(client->flags & MEMBER_MUTED) &&
        !rate_allows(chat_rate, &client->chat_busy_until, session->now)) {
        host_session_mute(session, client);
        host_session_announce(session, "%s is muted for flooding.", client->id.name.text);
    }
    /* A muted guest's lines are sent back to that guest alone. */
    if (client->flags & MEMBER_MUTED)
        packet_write(&client->output, (Packet){PACKET_LINE, .line = line});
    else
        broadcast(session, &line);
}

void host_session_say(HostSession *session, const char *text)
{
    ChatLine line;
    if (make_line(&line, SPEAKER_HOST, session->chat_room.roster.members[0].name, text))
        broadcast(session, &line);
}

void host_session_tell(HostSession *session, Author author, const char *text)
{
    Client *client = session->guests[author.slot];
    if (client && client->author.serial == author.serial)
        client_notify(client, "%s", text);
}
