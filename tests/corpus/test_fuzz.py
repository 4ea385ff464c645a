"""No markup may crash a scanner."""

import pytest
from helpers import words_by_kind
from hypothesis import given
from hypothesis import strategies as st

from lexitone.corpus.html import html_paragraphs
from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.text.lookup import get_language

pytestmark = pytest.mark.usefixtures("compiled_or_not")

WIKITEXT = """{{ }} {{quote| {{nowrap| [[ ]] [[File: | = {| |} <ref> </ref> <ref <!-- --> <nowiki> </nowiki> '' ''' "
“ ” <blockquote> </blockquote> <q> [http://a ] == * &#0; &#x110000; &#xD800; & __A__ word""".split()
HTML = """<p> </p> <p <div> </div> <table> </table> <blockquote> </blockquote> <q> </q> <!-- --> <script> </script> <ul>
<style> <math> <sup> <frameset> <br> < > " “ &#0; &amp \ue002 é word""".split()


def markup(pieces):
    return st.lists(st.sampled_from([*pieces, " ", "\n", "\n\n"]), max_size=30).map("".join)


@given(markup(WIKITEXT))
def test_what_precedes_any_wikitext_survives(text):
    paragraphs = wikitext_paragraphs(f"First words.\n\n{text}", get_language("en"))
    assert words_by_kind(paragraphs)["all"].startswith("first words")


@given(markup(HTML))
def test_what_precedes_any_html_survives(text):
    assert words_by_kind(html_paragraphs(f"<p>First words.</p>{text}".encode()))["all"].startswith("first words")
