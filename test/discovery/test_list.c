/* The list of the games nearby, on a screen. The tests make up the games. */
#include "support/driver.h"

#include "tlife/base/memory.h"
#include "tlife/ui/choose_game.h"

#include <stdio.h>

static GameChoice choice;

static void add_game(const char *title, GameAccess access)
{
    NearbyGame *game = &choice.games.games[choice.games.count++];
    *game = (NearbyGame){"", {"", "hana", "B3/S23", 3, access, ""}, "desk", "192.0.2.1:2333"};
    listing_set_text(game->id, title);
    listing_set_text(game->listing.title, title);
}

static void remove_first_game(void)
{
    NearbyGames *list = &choice.games;
    memmove(list->games, list->games + 1, --list->count * sizeof *list->games);
}

static Driver *open_list(void)
{
    Error error;
    Driver *driver = driver_create();
    assert_ok(ui_choose_game(driver->ui, &choice, &error), error);
    return driver;
}

static Driver *open_three_games(void)
{
    add_game("Glider", ACCESS_OPEN);
    add_game("Acorn", ACCESS_ASK);
    add_game("Pulsar", ACCESS_CODE);
    return open_list();
}

static void assert_accepted_and_close(Driver *driver, const char *title)
{
    ck_assert(editor_has_quit(driver->editor) && choice.is_accepted);
    ck_assert_str_eq(choice.chosen.listing.title, title);
    driver_close(driver);
}

TEST(an_empty_list_says_how_games_get_there_and_then_takes_the_first)
{
    Driver *driver = open_list();
    driver_type(driver, "j\n");
    assert_shows(driver, "tlife host --announce");
    add_game("Glider", ACCESS_OPEN);
    assert_shows(driver, "It is at 192.0.2.1:2333.");
    driver_type(driver, "\n");
    assert_accepted_and_close(driver, "Glider");
}

TEST(a_row_has_the_title_host_rule_players_and_access)
{
    Driver *driver = open_three_games();
    assert_shows(driver, "Pulsar                hana@desk            B3/S23              3  needs");
    driver_type(driver, "jjk");
    assert_shows(driver, "ask the host to let you in");
    driver_close(driver);
}

TEST_EACH(leaving_joins_nothing, 3)
{
    Driver *driver = open_three_games();
    driver_type(driver, (const char *[]){"q", "<Esc>", "<Ctrl-C>"}[_i]);
    ck_assert(editor_has_quit(driver->editor) && !choice.is_accepted);
    driver_close(driver);
}

TEST(a_click_chooses_and_a_second_joins)
{
    Driver *driver = open_three_games();
    driver_click(driver, "Pulsar");
    ck_assert(!choice.is_accepted);
    driver_click(driver, "Pulsar");
    assert_accepted_and_close(driver, "Pulsar");
}

TEST(the_choice_stays_on_its_game)
{
    Driver *driver = open_three_games();
    driver_type(driver, "<Down>");
    remove_first_game();
    assert_hides(driver, "Glider");
    driver_type(driver, "\n");
    assert_accepted_and_close(driver, "Acorn");
}

TEST(enter_does_not_join_the_game_that_took_the_place_of_the_chosen_one)
{
    Driver *driver = open_three_games();
    remove_first_game();
    driver_type(driver, "\n");
    assert_shows(driver, "has gone");
    driver_type(driver, "j\n");
    assert_accepted_and_close(driver, "Acorn");
}

TEST(a_locked_game_says_so_and_another_can_be_chosen)
{
    add_game("Shut", ACCESS_LOCKED);
    Driver *driver = open_three_games();
    driver_type(driver, "\n");
    assert_shows(driver, "The game is locked");
    driver_type(driver, "j");
    assert_hides(driver, "The game is locked");
    driver_type(driver, "\n");
    assert_accepted_and_close(driver, "Glider");
}

TEST(the_chosen_game_is_in_sight_at_every_size)
{
    for (int i = 0; i < MAX_NEARBY_GAMES; i++) {
        char title[16];
        snprintf(title, sizeof title, "G%d", i);
        add_game(title, ACCESS_OPEN);
    }
    Driver *driver = open_list();
    driver_type(driver, "G");
    for (int height = 1; height <= 40; height += 1 + height / 12)
        for (int width = 8; width <= 130; width += 11) {
            driver_resize(driver, width, height);
            assert_shows(driver, "G99");
        }
    driver_close(driver);
}
