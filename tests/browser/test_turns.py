"""A turn of each of the six deepest games, tapped on a phone with no network."""

import pytest
from playwright.sync_api import expect

SLOW = 30_000


@pytest.fixture
def calculator(visit):
    def opened(game, name, address=""):
        return visit(f"games/{game}.html{address}", 360).locator(f"#{name}")

    return opened


def enter(part, **values):
    for label, value in values.items():
        field = part.get_by_label(label.replace("_", " "), exact=True)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def says(calculator, text):
    expect(calculator.locator(".headline")).to_contain_text(text, timeout=SLOW)


def tap_dice(calculator, faces):
    calculator.get_by_role("button", name="Clear").click()
    for face in faces:
        calculator.get_by_label(f"Add a {face}").click()


def test_two_weapons_in_a_round_of_dnd(calculator):
    turn = calculator("dnd-damage-a-round", "round")
    enter(turn, Damage="1d8+4", Added_to_damage=0)
    says(turn, "10.65")
    turn.get_by_role("button", name="Another attack").click()
    enter(turn.locator(".items .group").nth(1), Attacks=1, Damage="1d6")
    says(turn, "12.93")


def test_a_unit_shoots_two_weapons(calculator):
    attack = calculator("warhammer-attacks", "attack")
    enter(attack, Attacks_each=10, Damage=1, Wounds_a_model=3, Models=3)
    attack.get_by_role("button", name="Another weapon").click()
    enter(attack.locator(".items .group").nth(1), Attacks_each=2, Strength=8, AP=-3, Damage="d6")
    says(attack, "0.82")
    attack.get_by_label("Move weapon 2 up").click()
    expect(attack).to_contain_text("3.35")


def test_an_opening_hand_with_a_mulligan(calculator):
    draw = calculator("magic", "draw")
    enter(draw, Copies=24, At_least=2, At_most="5")
    says(draw, "84.39%")
    draw.get_by_text("More options").click()
    draw.get_by_label("Mulligans: one more").click()
    says(draw, "97.56%")


def test_a_link_to_two_kinds_of_card_still_opens(calculator):
    says(calculator("magic", "draw", "#draw.others=4"), "14.54%")


def test_what_to_hold_in_yahtzee(calculator):
    hand = calculator("yahtzee", "hand")
    tap_dice(hand, "25543")
    hand.get_by_role("radio", name="1", exact=True).check(force=True)
    expect(hand.get_by_role("row", name="Large straight")).to_contain_text("Hold 2 3 4 5", timeout=SLOW)
    expect(hand.get_by_role("row", name="Large straight")).to_contain_text("33.33%")


def test_what_to_set_aside_in_farkle(calculator):
    keep = calculator("farkle", "keep")
    tap_dice(keep, "511552")
    says(keep, "Take 1 1 5 5 5 and bank")


def test_a_landing_against_antiaircraft_fire(calculator):
    battle = calculator("axis-and-allies", "battle")
    enter(battle, My_infantry=6, My_tanks=0, My_fighters=2, Their_infantry=5)
    battle.get_by_text("More options").last.click()
    battle.get_by_label("Their antiaircraft guns: one more").click()
    says(battle, "75.52%")
