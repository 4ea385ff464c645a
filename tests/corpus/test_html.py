import pytest
from helpers import html_page, words_by_kind

from lexitone.corpus.html import MAX_PARAGRAPH_TAGS, html_paragraphs, soup_paragraphs
from lexitone.errors import LexitoneError

pytestmark = pytest.mark.usefixtures("compiled_or_not")


def read(body):
    return words_by_kind(html_paragraphs(html_page("A", body).encode()))


@pytest.mark.parametrize(
    ("body", "words", "quoted"),
    [
        ('<p>One<style>.a{content:"b"}</style> <math><mi>x</mi></math>two</p>', "one two", ""),
        ('<p>Type <code>"</code> to open and <kbd>"</kbd> to close</p>', "type to open and to close", ""),
        ('<p>One<sup class="reference"><a>[note "a"]</a></sup> two</p>', "one two", ""),
        (
            '<blockquote><p>So sad</p><div class="templatequotecite">— <cite>Ann</cite></div></blockquote>',
            "so sad",
            "so sad",
        ),
        ('<blockquote><p>So sad</p></blockquote><div class="templatequotecite"><p>— Ann</p></div>', "so sad", "so sad"),
        ('<blockquote><p>So sad</p></blockquote><p class="templatequotecite">— Ann</p>', "so sad", "so sad"),
        ("<p>It was <q>too long</q>, then<br>over</p>", "it was too long then over", "too long"),
        ('<table class="infobox"><tr><td><table></table><p>"Box"</p></td></tr></table><p>Text</p>', "text", ""),
        ('<div class="thumb"><div><!-- </div> --></div><p>Caption</p></div><div><p>Text</p></div>', "text", ""),
        ("<ul><li><p>Item<li>Other</ul><P>One<P>Two", "one two", ""),
        ("<!-- <p>Hidden</p> --><script>'<p>Code</p>'</script><p>&quot;so&nbsp;odd&quot;</p>", "so odd", "so odd"),
    ],
)
def test_only_the_articles_own_prose_counts(body, words, quoted):
    assert read(body) == {"all": words, "quoted": quoted, "title": ""}


def test_the_thesis_reads_every_paragraph_of_the_page():
    paragraphs = soup_paragraphs(html_page("A", "<p>One</p><blockquote>Two</blockquote>").encode())
    assert paragraphs == [("Donate today", False), ("One", False), ("Privacy policy", False)]


def test_endless_nesting_is_refused():
    with pytest.raises(LexitoneError, match="more than 20,000 tags"):
        read("<p>" + "<span>" * (MAX_PARAGRAPH_TAGS + 1))
