/* Tests that guests get rules of every family, and that a guest of the first release still sees. */
#include "fake_network.h"

#include "net/stand_in.h"
#include "tlife/base/memory.h"
#include "tlife/life/rule_search.h"

static const SampleWindow window = {-8, -8, 16, 16, 0};

static const Rule *table_of(size_t padding)
{
    Buffer text = {0};
    buffer_add_text(&text, "@RULE Seeds\n");
    while (text.length < padding)
        buffer_add_text(&text, "This line only makes the description of the rule longer.\n");
    buffer_add_text(&text, "@TABLE\nn_states:200\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
                           "0,199,0,0,0,7\n@COLORS\n7 1 2 3\n");
    Error error;
    Rule *rule = rule_from_definition(text.bytes, text.length, &(uint64_t){0}, &error);
    assert_ok(rule, error);
    buffer_free(&text);
    return rule_kept(rule);
}

static const Rule *long_rule(void)
{
    Buffer text = {0};
    buffer_add_text(&text, "R20,C3,S2-9,B3-4,N@");
    for (int digit = 0; digit < (41 * 41 - 1) / 4; digit++)
        buffer_add_char(&text, "19a"[digit % 3]);
    const Rule *rule = rule_from(text.bytes);
    buffer_free(&text);
    return rule;
}

static void set_rule(FakeNetwork *network, const Rule *rule, const char *suffix)
{
    Error error;
    const Boundary boundary = boundary_from(suffix);
    assert_ok(world_set_rule_and_boundary(network->world, rule, &boundary, &error), error);
    network->version++;
    fake_network_run_until_idle(network);
}

static FakeNetwork *open_with_states(int states)
{
    return fake_network_open(world_for_test(
        "23/3/256", random_cells(&(Random){1, 0}, rect_centred(12, 12), 50, states)));
}

TEST_EACH(a_guest_gets_the_rule_itself, 5)
{
    const Rule *rule = _i == 0   ? table_of(100000)
                       : _i == 1 ? long_rule()
                                 : rule_from((const char *[]){"W30", "LifeSuper", "JvN29"}[_i - 2]);
    write_file(".local/share/tlife/rules/JvN29.rule", "@RULE JvN29\n@TABLE\nnot a table\n");
    FakeNetwork *network = open_with_states(rule_states(rule));
    FakeGuest *guest = fake_network_join(network, "a", "a", "");
    guest_session_set_window(guest->guest_session, window);
    set_rule(network, rule, "");
    const Snapshot *seen = &guest->guest_state->snapshot;
    ck_assert(rule_equal(seen->rule, rule));
    ck_assert_str_eq(rule_text(seen->rule), rule_text(rule));
    assert_sees_world(guest->guest_state, network->world, window);

    /* A new boundary does not bring the table again. */
    const uint64_t sent = guest->bytes_sent;
    set_rule(network, rule, "T90,80");
    ck_assert_uint_lt(guest->bytes_sent - sent, 400);
    ck_assert(rule_equal(seen->rule, rule) && seen->boundary.width == 90);
    fake_network_close(network);
}

TEST(a_guest_can_draw_every_state)
{
    Error error;
    FakeNetwork *network = open_with_states(2);
    FakeGuest *guest = fake_network_join(network, "a", "a", "");
    set_rule(network, table_of(0), "");
    fake_network_moderate(network, MODERATION_ALLOW, "a");
    Stroke stroke = {.kind = STROKE_TOGGLE, .ink = 199};
    assert_ok(guest_session_draw(guest->guest_session, stroke, &error), error);
    fake_network_run_until_idle(network);
    GuestEdit edit;
    ck_assert_uint_eq(host_session_take_edits(network->session, &edit, 1), 1);
    ck_assert_int_eq(edit.stroke.ink, 199);
    fake_network_close(network);
}

static const struct {
    const char *rule, *stand_in;
    bool has_notice;
} stand_ins[] = {
    {"LifeHistory", "//7", true},
    {"R2,C2,S2-5,B3,NH", "B/SH", true},
    {"W0", "B/S012345678", false},
    {"345/2/4", "345/2/4", false},
};

TEST_EACH(a_guest_of_the_first_release_gets_the_cells_and_a_rule_that_it_knows, LENGTH(stand_ins))
{
    const Rule *rule = rule_from(stand_ins[_i].rule);
    FakeNetwork *network = open_with_states(rule_states(rule));
    FakeGuest *guest = fake_network_connect(network, "old", "old", "", REVISION_BASIC);
    guest_session_set_window(guest->guest_session, window);
    set_rule(network, rule, "");
    const GuestState *state = guest->guest_state;
    ck_assert_str_eq(rule_text(state->snapshot.rule), stand_ins[_i].stand_in);
    ck_assert(!strstr(transcript(&state->chat_room), "newer tlife") == !stand_ins[_i].has_notice);
    Sample real = {0};
    ck_assert(sample_reset(&real, window));
    Error error;
    pattern_sample(world_cells(network->world, &error), &real);
    ck_assert_mem_eq(state->snapshot.cells.dots, real.dots, window_dots(window));
    sample_free(&real);
    fake_network_close(network);
}

TEST(a_table_past_the_limit_is_not_sent)
{
    FakeNetwork *network = open_with_states(2);
    FakeGuest *guest = fake_network_join(network, "a", "a", "");
    set_rule(network, table_of(SENT_TABLE_LIMIT), "");
    ck_assert_str_eq(rule_text(guest->guest_state->snapshot.rule), "//200");
    assert_contains(transcript(&guest->guest_state->chat_room), "Seeds, which is too large");
    fake_network_close(network);
}
