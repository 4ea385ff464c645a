import pytest
from pages import assert_fits_a_phone_and_a4

import lexitone
from lexitone.cli.main import main

PLAIN = " ".join(f"Bus {number} leaves at noon." for number in range(1, 40))


@pytest.fixture
def shown(new_page, tmp_path):
    def shown(texts):
        lexitone.highlight(texts).save(tmp_path / "page.html")
        return new_page(tmp_path / "page.html", 390)

    return shown


def after(locator):
    return locator.evaluate("each => getComputedStyle(each, '::after').content")


def test_the_opinion_is_marked_and_the_text_left_as_it_is(shown):
    text = "The bridge opened in 1932. The food was dreadful. <img src=x onerror=hacked()>"
    page, notebook = shown(text), lexitone.highlight(text)._repr_html_()
    assert page.inner_text(".text") == text and "dreadful" in page.locator(".text mark.negative").all_inner_texts()
    assert page.locator(".text .opinion").first.inner_text() == "The food was dreadful. <img src=x onerror=hacked()>"
    assert "<html" not in notebook and "dreadful</mark>" in notebook
    assert_fits_a_phone_and_a4(page)


def test_the_keyboard_leads_to_the_most_opinionated_text_and_sentence(shown):
    page = shown(
        [PLAIN, f"{PLAIN} What a ridiculous, shameful plan! {PLAIN}", "I think it is rather sad. It really is."]
    )
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text(":target .text").startswith("I think")
    page.get_by_role("link", name="What a ridiculous").press("Enter")
    assert page.inner_text(":target") == "What a ridiculous, shameful plan!"
    assert 0 <= page.locator(":target").bounding_box()["y"] < 800 and "polarity −0." in after(page.locator(":target"))


def test_figures_need_no_mouse_and_the_shade_follows_them(shown):
    page = shown("The bus leaves at noon. The soup was dreadful. The plan could prove costly.")
    fact, opinion, guess = page.locator(".sentence").all()
    assert after(opinion).startswith('"0.9') and after(fact) == after(opinion.locator("mark")) == "none"
    shades = {each.evaluate("each => getComputedStyle(each).backgroundColor") for each in (fact, opinion, guess)}
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert "subjectivity 0." in after(fact) and "−0." in after(opinion.locator("mark")) and len(shades) == 3
    page.emulate_media(media="print")
    assert "subjectivity 0." in after(fact)


def test_a_quotation_looks_like_one_and_is_not_marked_for_editing(shown):
    page = shown('The renowned architect called it "a brutal,\ndisgraceful regime".')
    assert "".join(page.locator(".text .quoted").all_inner_texts()) == "a brutal,\ndisgraceful regime"
    assert page.locator(".text .loaded").all_inner_texts() == ["renowned"]


def test_only_words_that_mean_something_are_marked(shown):
    page = shown(["The profit was far higher than in 2019.", "The results were worse than in 2019.", PLAIN])
    marked = set(page.locator(".text mark").all_inner_texts())
    assert "worse" in marked and marked <= {"profit", "far", "higher", "worse"}


def test_arabic_runs_from_the_right_and_chinese_is_marked_by_the_word(shown):
    page = shown(["@user الطعام لذيذ جدا", "这家餐厅的服务非常糟糕，我们等了一个小时。"])
    arabic, chinese = page.locator(".text").all()
    assert arabic.evaluate("each => getComputedStyle(each).direction") == "rtl"
    marks = chinese.locator("mark").all_inner_texts()
    assert "糟糕" in marks and max(map(len, marks)) <= 3
    assert_fits_a_phone_and_a4(page)


def test_a_long_path_keeps_its_name_and_an_unread_file_is_named(write, tmp_path, capsys, new_page):
    write(f"news/{'a-long-folder/' * 9}story.txt", "It was dreadful.")
    write("news/broken.docx", "no Word file")
    assert main(["score", "--documents", str(tmp_path / "news"), "--format", "html"]) == 1
    page = new_page(write("page.html", capsys.readouterr().out), 390)
    assert "/story.txt" in page.inner_text(".about") and "broken.docx" in page.inner_text(".unread")
    assert_fits_a_phone_and_a4(page)
