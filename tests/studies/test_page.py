"""The raters' page, in Chromium."""

import pytest
from helpers import table
from small_studies import ITEMS, KEYS, handouts

from lexitone.cli.main import main


def saved(page, tmp_path, button="#save", name=""):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(path := tmp_path / (name or download.value.suggested_filename))
    return path


def close_once_stored(page, witness):
    """Chromium passes a tab's storage on a moment later, and a test can close the tab sooner than any person."""
    stored = "JSON.stringify(Object.entries(localStorage).sort())"
    witness.wait_for_function(f"expected => {stored} === expected", arg=page.evaluate(stored))
    witness.close()
    page.close()


def test_the_questionnaire_by_keyboard_with_the_tab_closed_half_way(new_page, cli, tmp_path):
    address = handouts(tmp_path, "questionnaire") / "page.html"
    page = new_page(address)
    page.fill("#name", "=Ann")
    page.keyboard.press("Enter")
    for key in ["1", "ArrowLeft", "3", "3", "3"]:
        page.keyboard.press(key)
    close_once_stored(page, new_page(address))
    page = resumed(new_page, address, 3)
    assert page.inner_text("#position") == "4 of 8"
    page.keyboard.type("22222")
    rows = table(
        cli("study", "score", "questionnaire", saved(page, tmp_path), "--key", tmp_path / "keys", "--format", "tsv")
    )
    assert sorted(row["outcome"] for row in rows) == ["Mildly subjective"] * 5 + ["Strongly subjective"] * 3


def test_best_worst_by_touch_on_a_phone(new_page, cli, tmp_path):
    page = new_page(handouts(tmp_path, "best-worst") / "page.html", width=360)
    page.click("#start")
    for _ in KEYS["best-worst"]["questions"]:
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.wait_for_selector("#choices button:enabled")
        items = page.locator("#choices span").all_text_contents()
        for item in (max(items), min(items)):
            page.locator("#choices button").nth(items.index(item)).click()
    rows = table(cli("study", "score", "best-worst", saved(page, tmp_path), "--key", tmp_path / "keys"))
    assert [(row["item"], row["score"]) for row in (rows[0], rows[-1])] == [("zürich", "1.0"), ("007", "-1.0")]
    assert {"=1+1", ITEMS[1]} < {row["item"] for row in rows}


def test_the_ranking_check_needs_an_answer_for_each_window(new_page, cli, tmp_path):
    page = new_page(handouts(tmp_path, "ranking-check") / "page.html")
    page.click("#start")
    assert page.is_disabled("#next")
    for key in ["1", "2", "Enter", "5", "Enter"]:
        page.keyboard.press(key)
    rows = table(cli("study", "score", "ranking-check", saved(page, tmp_path), "--key", tmp_path / "keys"))
    assert (rows[0]["value"], rows[0]["note"]) == ("0.75", "8 phrases")


@pytest.fixture
def address(tmp_path):
    return handouts(tmp_path, "questionnaire") / "page.html"


def started(page, name="Ann"):
    page.fill("#name", name)
    page.click("#start")
    return page


def answered(page):
    return page.evaluate("document.getElementById('progress').value")


def resumed(new_page, address, answers):
    """The page reads its storage once. On a busy machine, Chromium may not have passed another tab's on by then."""
    for _ in range(20):
        if answered(page := new_page(address)) == answers:
            return page
        page.close()
    pytest.fail(f"no new tab has the {answers} answers")


def tap_twice(page, selector):
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20, click_count=2, delay=20)


def test_an_old_tab_loses_no_answer(new_page, address):
    old = started(new_page(address))
    old.keyboard.type("11")
    old.wait_for_selector("#position:text('3 of 8')")
    resumed(new_page, address, 2).keyboard.type("2222")
    old.wait_for_function("Object.keys(stored(study.id).picks).length === 6")
    old.click("#back")
    assert answered(old) == 6
    assert resumed(new_page, address, 6).inner_text("#position") == "7 of 8"


def test_the_controls_stay_put_and_a_double_tap_answers_once(new_page, address):
    page = started(new_page(address, width=390))
    place = page.locator("#back").bounding_box()
    tap_twice(page, "#choices button")
    page.wait_for_selector("#position:text('2 of 8')")
    assert answered(page) == 1
    page.keyboard.type("3333333")
    page.wait_for_selector("#thanks:focus")
    for _ in range(10):
        assert page.locator("#back").bounding_box() == place
        page.mouse.click(place["x"] + 20, place["y"] + 20)
    assert page.inner_text("#position") == "1 of 8"
    assert page.inner_text("#choices [aria-pressed=true] span") == "Objective"


def test_a_rater_jumps_back_and_changes_one_pick(new_page, tmp_path):
    page = started(new_page(handouts(tmp_path, "best-worst") / "page.html"))
    page.keyboard.type("1212")
    page.select_option("#jump", index=0)
    for position in (1, 3):
        page.locator("#choices button").nth(position).click()
    assert page.locator("#choices small").all_inner_texts() == ["most positive", "", "", "least positive"]


def test_two_raters_share_a_browser(new_page, address):
    started(new_page(address)).keyboard.type("111")
    page = resumed(new_page, address, 3)
    assert page.inner_text("#rater").startswith("Ann")
    page.click("#again")
    assert answered(started(page, "Bo")) == 0
    page.click("#again")
    page.click("text=Continue as Ann")
    assert answered(page) == 3


def test_the_later_save_wins_and_an_empty_one_is_passed_over(new_page, address, cli, write, tmp_path):
    page = started(new_page(address))
    page.keyboard.type("111")
    page.wait_for_selector("#position:text('4 of 8')")
    early = saved(page, tmp_path, "#save-early", "z-early.csv")
    assert "Saved 3 of 8" in page.inner_text("#status") and "-Ann-" in page.inner_text("#status")
    assert page.evaluate("document.activeElement.id") == "prompt"
    page.select_option("#jump", index=0)
    page.focus("#prompt")
    page.keyboard.type("33333333")
    files = [saved(page, tmp_path), early, write("empty.csv", "study,rater,question,word,answer\n")]
    early.touch()
    rows = table(cli("study", "score", "questionnaire", *files, "--key", tmp_path / "keys"))
    assert [row["outcome"] for row in rows] == ["Strongly subjective"] * 8


def test_warnings_are_in_sight(new_page, address):
    page = new_page(address, width=390)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('denied'); } })")
    page.reload()
    assert page.locator("#no-storage").bounding_box()["y"] < 50
    plain = page.context.browser.new_context(java_script_enabled=False, offline=True).new_page()
    plain.goto(address.as_uri())
    assert "needs JavaScript" in plain.inner_text("body") and plain.is_hidden("#start")


def test_each_save_has_a_name_of_its_own_and_a_late_change_is_pointed_out(new_page, address, cli, capsys, tmp_path):
    page = started(new_page(address))
    page.keyboard.type("111")
    early = saved(page, tmp_path, "#save-early")
    page.wait_for_selector("#position:text('4 of 8')")
    page.keyboard.type("11111")
    final = saved(page, tmp_path)
    assert early.name != final.name and final.name in page.inner_text("#status") and page.is_hidden("#unsaved")
    page.click("#back")
    page.keyboard.press("2")
    page.wait_for_selector("#unsaved:visible")
    main(["study", "score", "questionnaire", str(early), "--key", str(tmp_path / "keys")])
    assert "answers 3 of 8 questions" in capsys.readouterr().err
    assert "another kind of study" in cli("study", "score", "best-worst", final, fails=True)


@pytest.mark.parametrize("button", ["#start", "text=Continue as"])
def test_a_double_click_on_the_way_in_chooses_nothing(new_page, address, button):
    page = started(new_page(address, width=390))
    page.click("#again")
    page.wait_for_timeout(500)
    page.add_style_tag(content="#choices button { position: fixed; inset: 0; height: 100vh }")  # Wherever it lands.
    tap_twice(page, button)
    assert page.is_visible("#asking") and answered(page) == 0


def test_the_choices_stay_put_on_a_phone_and_a_third_item_starts_afresh(new_page, tmp_path):
    page = started(new_page(handouts(tmp_path, "best-worst") / "page.html", width=390))
    first, place = page.locator("#choices button").first, page.locator("#choices").bounding_box()
    page.wait_for_timeout(500)
    tap_twice(page, "#choices button")
    assert first.get_attribute("aria-pressed") == "true" and page.locator("#choices").bounding_box()["y"] == place["y"]
    assert page.locator("#choices [aria-pressed=true]").count() == 1
    page.keyboard.press("2")
    page.wait_for_selector("#position:text('2 of')")
    page.click("#back")
    page.locator("#choices button").nth(2).click()
    assert page.locator("#choices small").all_inner_texts() == ["", "", "most positive", ""]
    assert page.inner_text("#position").startswith("1 of")


def test_ones_own_name_goes_on_and_a_button_finds_the_first_open_question(new_page, address):
    page = started(new_page(address))
    page.keyboard.type("111")
    page.click("#again")
    assert answered(started(page, " ann ")) == 3
    page.select_option("#jump", index=6)
    page.click("#first-open")
    assert page.inner_text("#position") == "4 of 8"
