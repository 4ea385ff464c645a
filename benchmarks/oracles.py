"""How far the fast readers agree with slow ones that build a whole tree: Beautiful Soup and mwparserfromhell."""

import argparse
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import mwparserfromhell
from bs4 import BeautifulSoup

from lexitone.corpus import html
from lexitone.corpus.article import Drops, Page
from lexitone.corpus.html_structure import FURNITURE_TAGS
from lexitone.corpus.pages import file_pages
from lexitone.io.wiki.hidden_tags import HIDDEN_TAGS
from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.text.language import Language
from lexitone.text.lookup import get_language
from lexitone.text.words import lower_words

QUOTATIONS = "blockquote,.cquote,.rquote,.quotebox-quote"


def soup_text(page: bytes) -> str:
    soup = BeautifulSoup(page.decode(), "html.parser")
    root = soup.find(id="mw-content-text") or soup
    boxes = [f"div:is([class^={name}],[class*=' {name}'],[id^={name}])" for name in html.FURNITURE_CLASSES]
    hidden = ",".join([*FURNITURE_TAGS, *boxes])
    quoted = f":is({QUOTATIONS})"
    for node in root.select(
        f":is({hidden}):not({quoted},{quoted} *),{html.HIDDEN_INLINE},{quoted} :is({html.ATTRIBUTION})"
    ):
        node.extract()
    for node in root.select("br,p,div,td,dd,li"):
        node.append(" ")
    return " ".join(node.get_text() for node in root.select(f":is(p,{QUOTATIONS}):not(p *,{quoted} *)"))


def mwparser_text(page: Page, language: Language) -> str:
    kept = {**language.text_templates, **language.inline_templates, **language.block_templates}
    hidden = {*language.hidden_namespaces, *page.hidden_namespaces}

    def shown(code: mwparserfromhell.wikicode.Wikicode) -> str:
        return "".join(map(text_of, code.nodes))

    def text_of(node: mwparserfromhell.nodes.Node) -> str:
        match node:
            case mwparserfromhell.nodes.Template():
                given = {str(each.name).strip().lower(): each.value for each in node.params}
                called, unnamed = str(node.name).strip().lower(), [each for each in node.params if not each.showkey]
                if called in language.measure_templates:
                    return " ".join(str(each.value) for each in unnamed[:2])
                if called in language.joined_templates:
                    return "".join(str(each.value) for each in unnamed)
                names = kept.get(called, ())
                return next((shown(given[name]).strip() for name in names if name in given), "")
            case mwparserfromhell.nodes.Wikilink():
                is_hidden = ":" in node.title and str(node.title).split(":")[0].strip().lower() in hidden
                return "" if is_hidden else shown(node.text or node.title)
            case mwparserfromhell.nodes.Tag() if str(node.tag) in ("li", "dd", "dt") and node.wiki_markup:
                return "*"
            case mwparserfromhell.nodes.Tag():
                return "" if str(node.tag).lower() in HIDDEN_TAGS else shown(node.contents) or " "
            case mwparserfromhell.nodes.Heading():
                return ""
        return node.__strip__(normalize=True) or ""

    return re.sub(r"(?m)^\s*\*.*", "", shown(mwparserfromhell.parse(page.body, skip_style_tags=True))).replace("''", "")


def compare(pages: Iterable[Page], language: Language) -> tuple[float, Counter[str], Counter[str]]:
    """The share of all words that both readers find, and by article how many only ours or only the oracle finds."""
    shared, only_ours, only_oracle = 0, Counter[str](), Counter[str]()
    for page in pages:
        if isinstance(page.body, bytes):
            paragraphs, slow = html.html_paragraphs(page.body), soup_text(page.body)
        else:
            paragraphs = wikitext_paragraphs(page.body, language, page.hidden_namespaces)
            slow = mwparser_text(page, language)
        ours = Counter(lower_words(" ".join(text for text, _ in paragraphs), language))
        theirs = Counter(lower_words(slow, language))
        shared += (ours & theirs).total()
        only_ours[page.title] += (ours - theirs).total()
        only_oracle[page.title] += (theirs - ours).total()
    return shared / (shared + only_ours.total() + only_oracle.total()), only_ours, only_oracle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="HTML archives or XML dumps")
    parser.add_argument("--language", default="en")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="compare only every Nth article")
    options = parser.parse_args()
    for path in options.files:
        pages = (page for number, page in enumerate(file_pages(path, Drops())) if number % options.every == 0)
        share, only_ours, only_oracle = compare(pages, get_language(options.language))
        print(f"{path.name}: {len(only_ours):,} articles, {share:.2%} of words agree")
        for side, words in (("ours", only_ours), ("the oracle", only_oracle)):
            print(f"  only {side}: {words.total():,}, most in {(+words).most_common(3)}")


if __name__ == "__main__":
    main()
