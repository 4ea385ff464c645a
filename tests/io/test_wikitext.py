from collections import Counter

import pytest
from helpers import words_by_kind

from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.text.lookup import get_language

pytestmark = pytest.mark.usefixtures("compiled_or_not")


def read(text, language="en"):
    return words_by_kind(wikitext_paragraphs(text, get_language(language)), language)


@pytest.mark.parametrize(
    ("text", "words", "quoted"),
    [
        ("She wrote: {{quote|A [[Bridge|dreadful]] plan.|Mayor}}", "she wrote a dreadful plan", "a dreadful plan"),
        ('He said "a {{nowrap|truly grim}} year".', "he said a truly grim year", "a truly grim year"),
        ('Before\n{| class="wikitable" style="color:red"\n|-\n| "cell"\n|}\nAfter', "before after", ""),
        ('Mills closed.<ref name="a">See<br/>"awful times"</ref> Jobs went.', "mills closed jobs went", ""),
        ("The ''Herald'''s critic called it \"dull\".", "the herald critic called it dull", "dull"),
        ("Start {{broken\n\nLater {{quote|lovely work}}", "start broken later lovely work", "lovely work"),
        ("{{Rquote|right|So sad|Ann}}", "so sad", "so sad"),
        ("{{Blockquote\n |author=Ann\n |text=So [[a|sad]] = true}}", "so sad true", "so sad true"),
        ("<blockquote>Too bad</blockquote> It ended.", "too bad it ended", "too bad"),
        ('Seen.{{Citation|title=A book}}<!-- "hidden" -->', "seen", ""),
        ('== Heading ==\n* item\n[[File:A.jpg|thumb|A [[big]] "view"]]Text [http://a.example b c]', "text b c", ""),
        ('One<ref name="a" /> two<ref>note</ref> &quot;so odd&quot;', "one two so odd", "so odd"),
    ],
)
def test_english_markup(text, words, quoted):
    assert read(text) == {"all": words, "quoted": quoted, "title": ""}


def test_an_image_inside_a_caption_leaves_nothing_behind():
    text = "[[File:A.jpg|thumb|Her mark: [[File:B.png|9px]] in ink]]\nText"
    assert wikitext_paragraphs(text, get_language("en")) == [("Text", False)]


def test_images_and_categories_go_in_any_language():
    assert read("[[Datei:Turm.jpg|mini|links]] Der Turm steht. [[Kategorie:Bau]]", "de")["all"] == "der turm steht"


@pytest.mark.parametrize(
    ("language", "text", "quoted"),
    [
        ("de", '{{Zitat|Text=sehr gut|Autor=Ann}} und {{"|ganz übel}}', "sehr gut ganz übel"),
        ("fr", "Il dit {{citation|très beau}}. {{Début citation}}trop long{{Fin citation}}", "très beau trop long"),
        ("es", "{{Cita|muy bien|Ana}}", "muy bien"),
        ("it", "{{Cita|Rossi|p. 3}} {{Citazione|molto bello|Anna}}", "molto bello"),
        ("ru", "{{Цитата|очень плохо}} {{Начало цитаты}}так себе{{Конец цитаты}}", "очень плохо так себе"),
    ],
)
def test_quote_templates_are_per_wiki(language, text, quoted):
    assert read(text, language)["quoted"] == quoted


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", f"{{{{{name}|so sad|Ann}}}}") for name in ("bquote", "Poemquote", "Quote_box", "bq")),
        ("en", 'He wrote:\n:"so sad"\n:a note'),
        ("en", "He wrote:\n::''“so sad”''"),
        ("it", "{{q|so sad|Anna}}"),
        ("fr", '{{"|so sad}}'),
        ("ru", "{{bq|so sad}}"),
        ("de", "{{Zitat|Text=tam triste|Sprache=la|Übersetzung=so sad}}"),
        ("de", '{{"|Text=tam triste|Übersetzung=so sad}}'),
        ("pt", "{{Citação2|so sad|Ana}}"),
        ("nl", "{{Citaat|tekst=so sad|bron=An}}"),
        ("pl", "{{Cytat|treść=so sad|autor=Anna}}"),
        ("ja", "{{Quotation|so sad|著者}}"),
        ("zh", "{{引用|so sad}}"),
    ],
)
def test_aliases_and_other_wikis_templates_quote(language, text):
    assert read(text, language)["quoted"] == "so sad"


@pytest.mark.parametrize(
    ("template", "shown"),
    [
        ("{{convert|3|mi|km|abbr=on}}", "3 mi"),
        ("{{interp|all}}", "all"),
        ("{{tooltip|all|a note}}", "all"),
        ("{{linktext|a|ll}}", "all"),
    ],
)
def test_a_template_leaves_no_hole_in_a_sentence(template, shown):
    assert wikitext_paragraphs(f"it was {template} of it", get_language("en"))[0].text == f"it was {shown} of it"


def test_bold_before_an_italic_possessive():
    text = "The '''system''' upset the ''Herald'''s critic"
    assert wikitext_paragraphs(text, get_language("en"))[0].text == "The system upset the Herald's critic"


def test_unknown_templates_that_held_long_text_are_counted():
    long, unknown = "word " * 20, Counter()
    text = f"{{{{Saying|{long}}}}} {{{{saying|text={long}}}}} {{{{flag|de}}}} {{{{efn|{long}}}}} {{{{quote|{long}}}}}"
    wikitext_paragraphs(text, get_language("en"), unknown=unknown)
    assert unknown == {"saying": 2}


@pytest.mark.parametrize(
    "code", ['<code>"</code>', '<code><nowiki>"</nowiki></code>', '<tt class=a>"</tt>', "<kbd>&quot;</kbd>"]
)
def test_a_mark_in_code_opens_no_quotation(code):
    found = words_by_kind(wikitext_paragraphs(f'Type {code} to open and {code} to close "it all".', get_language("en")))
    assert (found["all"], found["quoted"]) == ("type to open and to close it all", "it all")
