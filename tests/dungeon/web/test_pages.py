"""Dungeon, played through its page."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gridproof import dungeon
from gridproof.contracts.playable import Start
from gridproof.dungeon.web.playable import PLAYABLE, request_for
from tests.browser.exchanges import exchange
from tests.browser.pages import check_screen, screenshot
from tests.dungeon.web.scenes import greedy_way, imported, level_for, scene, squares, walk
from tests.dungeon.web.screen import Table
from tests.web.clients import Player

FINISH_ANIMATION = """tile => {
  const [slide] = tile.getAnimations();
  slide.finish();
  return slide.effect.getKeyframes()[0];
}"""


def run_clock_until(page, locator):
    for _ in range(300):
        if locator.count():
            return
        page.clock.run_for(40)
    raise AssertionError(f"{locator} never appeared")


def test_007_explore_and_place_a_new_tile(new_page):
    """The page's clock is wound by hand, so that each stage of the move can be photographed."""
    page = new_page(motion=True)
    page.clock.install(time=0)
    table = Table(page, "/dungeon?mode=first-steps&seed=7")
    page.clock.pause_at(3600)
    north, quinn = table.side("tile-0", "north"), page.locator('[data-hero="quinn"]')
    expect(table.banner).to_have_text(re.compile("Turn 1 . Quinn's Turn.*Hero Phase.*8 tiles"))
    expect(page.locator(".board .question")).to_have_count(4)
    expect(north).to_have_attribute("data-edge", "unexplored")
    screenshot(page, "007-01-unexplored-edge")

    with exchange(page, "/moves"):
        table.square([1, 0]).click()
    run_clock_until(page, table.banner.get_by_text("Exploration Phase"))
    expect(quinn).to_have_attribute("transform", re.compile(r"translate\(150 (50|49\.9999)"))
    expect(page.locator(".board .tile")).to_have_count(1)
    screenshot(page, "007-02-hero-at-edge")

    run_clock_until(page, page.locator(".drawn .tile"))
    slide = page.locator(".drawn .tile").evaluate(FINISH_ANIMATION)
    assert slide["translate"] == "0px -420px"
    page.clock.run_for(150)
    expect(table.banner).to_contain_text("7 tiles")
    expect(page.locator(".drawn > g")).to_have_attribute("transform", re.compile(r"\(200 -200\)"))
    screenshot(page, "007-03-new-tile-placed")

    page.clock.resume()
    expect(table.banner).to_have_text(re.compile("Turn 2 . Quinn's Turn.*Hero Phase.*7 tiles"))
    expect(north).to_have_attribute("data-edge", "open")
    expect(table.side("tile-1", "south")).to_have_attribute("data-edge", "open")
    table.square([2, -2]).hover()
    expect(table.prompt).to_have_text("2 steps.")
    screenshot(page, "007-04-edge-explored")


def test_a_party_is_chosen_and_led_to_a_win_by_keyboard_alone(page):
    page.goto("/dungeon")
    page.get_by_role("button", name="Quinn").press("Space")
    expect(page.get_by_role("button", name="Pick a hero")).to_be_disabled()
    for name in ("Pike", "Sable"):
        page.get_by_role("button", name=name).press("Enter")
    page.get_by_role("radio", name="Normal").press("ArrowLeft")
    check_screen(page, "dungeon-lobby")
    page.get_by_role("button", name="Set out").press("Enter")
    expect(Table(page).banner).to_contain_text("Pike's Turn")
    page.get_by_role("button", name="Share").press("Enter")
    link = page.get_by_role("textbox", name="Link").input_value()

    # The lobby's seed is random, and hints do not win every game.
    table = Table(page, re.sub(r"seed=\d+", "seed=1", link))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(table.square([1, 2])).to_be_focused()
    expect(table.square([1, 2])).to_have_accessible_name(re.compile("1 step. Square 1, 2, Stairs"))
    table.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Turn 2, Sable, Hero Phase")
    table.press("u")
    page.keyboard.press("n")
    expect(table.prompt).to_contain_text("Explores a new tile")
    while table.is_playing:
        table.press("h")
        table.press("Enter")
    expect(table.result).to_contain_text("Home safe!")
    expect(table.result).to_contain_text("No: No hints")
    check_screen(page, "dungeon-won")
    page.keyboard.press("Space")
    expect(table.banner).to_contain_text("Turn 1 \N{EN DASH} Pike's Turn")
    page.get_by_role("link", name="Dungeon").press("Enter")
    expect(page.get_by_role("region", name="Logbook")).to_contain_text("Easy, 2 heroes, 12 tiles")
    expect(page.locator(".logbook dd")).to_contain_text("oil, par")


def test_the_oil_runs_out_and_the_game_is_tried_again(phone, api):
    table = Table(phone, imported(api, level_for(oil=2)).page)
    table.click("Stay")
    table.press("w")
    expect(table.result).to_contain_text("The oil ran out on turn 2, with 0 of 3 relics")
    expect(table.result).to_contain_text("Quinn's turn burned the last oil.")
    check_screen(phone, "dungeon-lost-phone")
    phone.reload()
    table.result.get_by_role("button", name="Try again").tap()
    expect(phone.locator(".lantern")).to_contain_text("2 oil")
    expect(phone.locator(".lantern")).to_contain_text("No win known")


def test_a_known_deck_earns_no_star_for_going_without_hints(page, api):
    player = Player(api, "dungeon", mode="daily", seed=20250101)
    start = Start("daily", 20250101, PLAYABLE.options_model(), None)
    solution = dungeon.Planner().solve(PLAYABLE.begin(start).state.level).solution
    player.hint()
    for move in [*map(request_for, solution), {"kind": "restart"}, *map(request_for, solution)]:
        player.move(move)
    table = Table(page, "/dungeon?mode=daily&seed=20250101&fair=1")
    expect(table.result).to_contain_text("No: First try")


def test_first_steps_is_won_by_touch(phone):
    phone.goto("/dungeon")
    expect(phone.locator(".lobby")).to_be_visible()
    expect(phone.get_by_role("button", name="Learn to explore")).to_be_in_viewport(ratio=1)
    check_screen(phone, "dungeon-lobby-phone")
    phone.get_by_role("button", name="Learn to explore").tap()
    table = Table(phone)
    table.side("tile-0", "east").locator(".porch").tap()
    expect(table.prompt).to_have_text("2 steps. Explores a new tile.")
    expect(table.banner).to_contain_text("8 tiles")
    check_screen(phone, "dungeon-first-steps-phone")
    with table.answered():
        table.side("tile-0", "east").locator(".porch").tap()
    expect(table.banner).to_contain_text("7 tiles")
    while table.is_playing:
        for control in (table.button("Hint"), phone.locator(".dock .button").last):
            with table.answered():
                control.tap()
    expect(table.result).to_contain_text("Quinn placed all 8 tiles")
    expect(phone.locator(".board .question")).to_have_count(0)


def test_a_drawn_tile_is_rotated_swapped_and_placed_with_motion_on(new_page, api):
    def has_choices(view):
        return view["can_swap"] and sum(fit["distinct"] for fit in view["rotations"]) > 1

    player = scene(api, "quinn", has_choices)
    page = new_page(motion=True)
    table = Table(page, player.page)
    names = {kind: look["name"] for kind, look in dungeon.catalogue()["tiles"].items()}
    first = names[player.view["next_tile"]["tile_type"]]
    expect(table.prompt).to_contain_text(f"{first}, best fit")
    table.button("Rotate").click()
    expect(table.prompt).not_to_contain_text("best fit")
    with table.answered():
        table.button("Swap tile").press("Enter")
    expect(page.locator(".square:focus")).to_have_accessible_name(re.compile("^Quinn"))
    expect(page.locator(".next")).to_contain_text(f"Then {first}")
    expect(table.button("Undo")).to_be_disabled()
    page.keyboard.press("r")
    sides = "sides => sides.map((side) => side.dataset.edge)"
    held = page.locator(".drawn [data-side]").evaluate_all(sides)
    table.press("Enter")
    assert list(player.reload()["tiles"][-1]["edges"].values()) == held
    expect(page.locator(".next")).to_contain_text(f"Next tile{first}")


def test_the_map_shows_the_view_and_a_warden_drains_oil_until_undone(new_page, api):
    def ambushes(view):
        return [r for r in view["reachable"] if r["danger"] and r["path"] and not r["explores"]]

    player = scene(api, "sable,quinn", ambushes)
    view, page = player.view, new_page(motion=True)
    table = Table(page, player.page)
    assert table.shown(".reachable") == sorted(reach["square"] for reach in view["reachable"])
    assert table.shown(".square.danger") == sorted(squares(view, "danger"))
    for warden in view["wardens"]:
        expect(
            page.locator('.omen[data-next="{},{}"]'.format(*warden["next_step"]))
        ).to_be_visible()
    reach = ambushes(view)[0]
    table.square(reach["square"]).hover()
    expect(table.prompt).to_contain_text(f"would drain {dungeon.catalogue()['drain']} oil")
    way = [view["heroes"][view["acting"]]["square"], *reach["path"]]
    points = " ".join(f"{x * 100 + 50},{y * 100 + 50}" for x, y in way)
    expect(page.locator(".trail .over")).to_have_attribute("points", points)
    table.walk(reach["square"])
    expect(table.prompt).to_contain_text("A warden drains")
    assert player.reload()["oil"] < view["oil"] - 1
    expect(page.locator(".lantern b")).to_have_text(str(player.view["oil"]))
    table.click("Undo")
    expect(page.locator(".lantern b")).to_have_text(str(view["oil"]))
    expect(page.locator(".board .warden")).to_have_count(len(view["wardens"]))


def test_the_map_pans_zooms_and_follows_without_costing_a_turn(page, api):
    table = Table(page, Player(api, "dungeon", mode="first-steps", seed=3, fresh=True).page)
    left, top, width, _ = home = table.window()
    table.square([2, 2]).hover()
    page.mouse.down()
    page.mouse.move(900, 600, steps=3)
    page.mouse.up()
    assert table.window()[0] < left
    assert table.window()[1] < top
    page.mouse.wheel(0, -120)
    expect(page.locator(".board")).not_to_have_attribute("viewBox", re.compile(f" {width} "))
    assert table.window()[2] < width
    table.button("Follow the hero").click()
    assert table.window() == home
    table.square([1, 1]).click()
    expect(table.prompt).to_have_text("Stay here, and end the turn.")
    expect(table.element).to_have_attribute("data-revision", "0")

    for _ in range(3):
        page.keyboard.press("+")
    _, near_top, near_width, _ = table.window()
    table.walk([1, 0])
    assert table.window()[1] < near_top
    assert table.window()[2] == near_width < width
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_phone_holds_a_full_party_and_two_fingers_zoom(phone, api):
    party = "quinn,sable,orrin,pike,maud"
    table = Table(phone, scene(api, party, lambda view: view["wardens"] and view["can_swap"]).page)
    check_screen(phone, "dungeon-expedition-phone")
    assert phone.evaluate("document.body.scrollHeight") <= phone.viewport_size["height"]
    width, fingers = table.window()[2], phone.context.new_cdp_session(phone)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 180 + way * apart, "y": 400, "id": way + 1} for way in (-1, 1) if apart]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert table.window()[2] < width / 2
    phone.get_by_role("button", name="How to play").tap()
    check_screen(phone, "dungeon-help-phone")


def test_todays_puzzle_is_resumed_and_a_stale_tab_catches_up(page, console):
    page.goto("/dungeon")
    page.get_by_role("button", name="Daily puzzle").click()
    table = Table(page)
    expect(table.banner).to_contain_text("Daily 20")
    Table(page.context.new_page(), "/dungeon?mode=daily&fair=1").click("Stay")
    console.allow("409")
    table.walk([1, 0])
    expect(table.banner).to_have_text(re.compile("Turn 2 .*Hero Phase"))


def test_an_imported_levels_name_stays_text(page):
    name = "<img src=x> & <b>Crypt</b>"
    page.goto("/dungeon")
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Or paste a level").fill(dungeon.dumps(level_for("maud", name=name)))
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    table = Table(page)
    expect(table.banner).to_contain_text(name)
    table.click("Stay")
    page.go_back()
    expect(page.get_by_role("link", name=f"{name}, turn 2")).to_be_visible()


@pytest.mark.server_only
def test_rubble_is_cleared_and_the_move_outlives_the_server(page, api, server, console):
    player = scene(api, "orrin,maud", lambda view: view["clearable"] and view["wardens"])
    table = Table(page, player.page)
    heaps = page.locator(".tiles .rubble").count()
    check_screen(page, "dungeon-expedition")
    table.click(f"Clear {player.view['clearable'][0]}")
    expect(page.locator(".tiles .rubble")).to_have_count(heaps - 1)
    console.allow("net::ERR_")
    server.kill()
    with table.answered():
        table.button("Undo").click()
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        server.start()
    expect(page.locator(".tiles .rubble")).to_have_count(heaps)


def test_a_new_expedition_keeps_its_promise_to_a_player_who_follows_the_hints(page):
    promise = "Follow the hints from the first turn and you will win."
    page.goto("/dungeon")
    expect(page.get_by_role("form", name="Expedition")).to_contain_text(promise)
    screenshot(page, "dungeon-fair-lobby")
    with exchange(page, "/runs") as heard:
        page.get_by_role("button", name="Set out").evaluate("go => { go.click(); go.click(); }")
    assert (heard.answer["origin"]["options"], heard.times) == ({"fair": 1}, 1)
    table = Table(page)
    expect(table.prompt).to_contain_text(promise)
    check_screen(page, "dungeon-fair")
    while table.is_playing:
        table.press("h")
        expect(table.prompt).to_have_class(re.compile("advice"))
        table.press("Enter")
    expect(table.result).to_contain_text(re.compile(r"You used (\d+) oil.*Par is \1\."))
    expect(Table(page, "/dungeon?seed=11&fair=0").prompt).not_to_contain_text(promise)


def test_a_second_or_held_press_does_not_spend_the_next_turn(phone, api):
    """The page's clock stands still, so that every press comes hard on the one before."""
    player = scene(api, "sable,pike", lambda view: view["exploring"])
    phone.add_init_script("window.now = 0; performance.now = () => now")
    table, turn = Table(phone, player.page), player.view["turn"]
    main = phone.locator(".dock .button").last
    box = main.bounding_box()
    finger = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    with table.answered():
        phone.touchscreen.tap(*finger)
    phone.touchscreen.tap(*finger)
    table.press("h")
    assert player.reload()["turn"] == turn + 1

    table.press("w")
    main.focus()
    with table.answered():
        phone.keyboard.down("Enter")
    phone.evaluate("now += 5000")
    phone.keyboard.down("Enter")
    phone.keyboard.up("Enter")
    table.press("Enter")
    phone.keyboard.press("Enter")
    table.press("h")
    assert player.reload()["turn"] == turn + 4


def test_a_hint_is_told_only_of_its_own_move_and_a_loss_says_why(phone, api):
    def can_turn(view):
        return view["can_swap"] and sum(fit["distinct"] for fit in view["rotations"]) > 1

    table = Table(phone, scene(api, "quinn", can_turn).page)
    below = (
        table.button("Swap tile").bounding_box()["y"] - phone.locator(".map").bounding_box()["y"]
    )
    assert below >= phone.locator(".map").bounding_box()["height"]
    table.click("Swap tile")
    table.press("h")
    expect(table.prompt).to_have_text(re.compile("^Place the tile leading .+: .+"))
    phone.keyboard.press("r")
    expect(table.prompt).to_contain_text("joins")
    table.press("Enter")
    table.press("h")
    advice = table.prompt.text_content()
    phone.locator(".reachable:not(:focus)").first.tap()
    expect(table.prompt).not_to_contain_text("should")
    phone.keyboard.press("h")
    expect(table.prompt).to_have_text(advice)
    revision = table.element.get_attribute("data-revision")
    phone.reload()
    expect(table.prompt).to_have_text(advice)
    phone.keyboard.press("h")
    expect(table.element).to_have_attribute("data-revision", revision)


def test_a_hints_square_is_in_sight_on_a_small_screen(phone, api):
    phone.set_viewport_size({"width": 360, "height": 560})
    player = Player(api, "dungeon", seed=4, options={"tiles": 20}, fresh=True)
    while True:
        move, (x, y) = player.hint()["move"], player.view["heroes"][0]["square"]
        if move["kind"] == "walk" and abs(move["y"] - y) >= 5 > abs(move["x"] - x):
            break
        player.move(move)
    table = Table(phone, player.page)
    expect(table.square((move["x"], move["y"]))).to_be_in_viewport(ratio=0.99)
    screenshot(phone, "dungeon-hint-phone")

    def ambushes(view):
        return [r["square"] for r in view["reachable"] if r.get("drain") == 2 and r["explores"]]

    level, moves = greedy_way("sable,quinn", ambushes)
    view = dungeon.view(dungeon.replay(level, moves).state)
    player = imported(api, replace(level, oil=view["spent"] + 2))
    for move in [*map(request_for, moves), walk(ambushes(view)[0])]:
        player.move(move)
    table = Table(phone, player.page)
    table.press("h")
    expect(table.prompt).to_contain_text("No deck can save this game")
    table.press("Enter")
    hero = view["heroes"][view["acting"]]["title"]
    expect(table.result).to_contain_text(f"A warden caught {hero} and drained 2 oil")
    expect(table.result).to_contain_text("not back at the stairs. There is no Undo, because")
    table.result.get_by_role("button", name="Look at the map").tap()
    expect(table.result).to_have_count(0)
    expect(table.prompt).to_contain_text("put the lantern out")
