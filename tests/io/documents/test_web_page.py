import base64
import datetime

import pytest
from made_up_documents import CASES, document_of, paragraphs_of, problem_of

import lexitone
from benchmarks.web_pages import CLEAN, saved_pages, shares, story

FERRY = ["Ferry timetable", "The ferry leaves the north pier at seven. The crossing takes forty minutes."]
COMPLAINT = (
    "The new ferry service is a disgrace. The boats are filthy and the staff are rude. I will never use it again."
)
BANNER = "<p>We love giving you the best experience! Accept, and enjoy wonderful offers from our many partners.</p>"


def page(body, head=""):
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((f"page-{name}.html", FERRY) for name in ("plain", "comment-only", "cookie", "display-none")),
        ("cookie-dialog-aria-hidden-page.html", [COMPLAINT]),
        ("pre-only-message-dropped.html", ["Mailing list", COMPLAINT]),
        ("saved-page-scored-raw.mhtml", [COMPLAINT]),
        ("charset-1250.html", ["Obsługa była okropna, jedzenie też złe."]),
        ("charset-shift-jis.html", ["このホテルは最悪でした。"]),
    ],
)
def test_the_listed_pages(name, expected):
    assert paragraphs_of(CASES / name) == expected


@pytest.mark.parametrize("length", [1, 8])
@pytest.mark.parametrize(
    "body",
    [
        f"<div id=onetrust-banner-sdk>{BANNER}</div><div>@</div>",
        f"<dialog open>{BANNER}</dialog>@",
        f"<div class=post>@</div><div id=comments><ol><li><article>{BANNER}</article></li></ol></div>",
        f"<article>@<div class=user-comment>{BANNER}</div></article>",
        f"<article>@<div style='DISPLAY: none'>{BANNER}</div><div class=photo-gallery>{BANNER}</div></article>",
        f"<header><p>The Courier</p></header><nav>{BANNER}</nav>@",
        f"<div>@</div><aside><article>{BANNER}</article></aside><footer>{BANNER}</footer>",
        "<div class='has-gallery'>@</div>",
        "<article><section id=informed-consent>@</section></article>",
        "<div class='post gallery-page'>@</div>",
        "<form id=aspnetForm><div>@</div></form>",
        "<div hidden><main>@</main></div><p>Loading</p>",
        "<div class='post tag-gallery category-consent'>@</div>",
        "<article>@<pre><code>great = 'x'</code></pre></article>",
    ],
)
def test_the_story_alone(write, body, length):
    told = [f"The ferry leaves pier {number} at seven. The crossing takes forty minutes." for number in range(length)]
    assert paragraphs_of(write("a.html", page(body.replace("@", "".join(f"<p>{each}</p>" for each in told))))) == told


def test_quotations_and_what_the_page_says_of_itself(write):
    head = (
        "<title>Ferry row</title><meta name=author content='Ann Lee'><meta property=og:site_name content='The Courier'>"
        "<meta property=article:published_time content=2025-03-04T23:30:00-05:00>"
    )
    body = (
        "<p>On <time>Monday</time> he said <q>no way</q> and left.</p><blockquote><p>It is a disgrace.</p></blockquote>"
    )
    document = document_of(write("a.html", page(body, head)))
    assert document.paragraphs == [("On Monday he said “no way” and left.", False), ("It is a disgrace.", True)]
    assert document[1:5] == ("Ferry row", "Ann Lee", datetime.date(2025, 3, 4), "The Courier")


@pytest.mark.parametrize(
    ("text", "declared", "saved"),
    [
        ("Еда была ужасной.", "koi8-r", "koi8-r"),
        ("这家酒店非常不好。", "gb2312", "gbk"),
        ("这家酒店非常不好。", "gb2312", "utf-8"),
        ("Il caffè è orribile.", "", "cp1252"),
        ("Très déçu du séjour.", "utf-8", "utf-16"),
    ],
)
def test_encodings(write, text, declared, saved):
    head = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">'
    assert paragraphs_of(write("a.htm", page(f"<p>{text}</p>", head).encode(saved))) == [text]


def test_latin_1_is_read_as_browsers_read_it(write):
    text = "He said: “It wasn’t good at all.”"
    path = write("a.html", page(f"<p>{text}</p>", "<meta charset=iso-8859-1>").encode("cp1252"))
    scored, plain = (lexitone.score_documents(each).iloc[0] for each in (path, write("a.txt", text)))
    assert (scored["polarity"], scored["quoted_share"]) == (plain["polarity"], plain["quoted_share"])


@pytest.mark.parametrize("name", ["a.mht", "saved"])
def test_a_saved_page_in_base64(write, name):
    content = base64.encodebytes(page("<p>Еда была ужасной.</p>").encode("cp1251")).decode()
    source = (
        'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        f"Content-Type: text/html; charset=windows-1251\nContent-Transfer-Encoding: base64\n\n{content}--b--\n"
    )
    assert paragraphs_of(write(name, source.replace("\n", "\r\n"))) == ["Еда была ужасной."]


def test_a_page_without_a_story_is_named(write):
    assert "no story" in problem_of(write("a.html", page("<div id=app></div><script>start()</script>")))


def test_nine_in_ten_real_pages_come_out_clean(shared):
    found = [min(shares(story(source), expected)) for source, expected in saved_pages(shared).values()]
    assert len(found) == 46 and sum(share >= CLEAN for share in found) >= 0.9 * len(found)
