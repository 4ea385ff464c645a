"""Each reader of drafts: which words are the writer's own prose, and where they stand."""

import re

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.errors import LexitoneError
from lexitone.io.drafts.draft import READERS, Draft, read_draft
from lexitone.io.file_kinds import SUFFIXES

# Each word that starts with "own" is the writer's prose, and none that starts with "not" is.
DRAFTS = {
    "a.md": """---
title: not1
---
# not2

An own1 **own2** [own3](http://x.org/own4 "not3") own4 &amp; \\*own5 `not4 own6` own6 *The Not5 Book* and *own7*,
own8 ![not6](own9.png) own9 <code>not7</code><!-- not8 -->  \\
own10.

> not9
lazy not10

```
not11
```

    not12

- own11
  1. own12

| own13 | own13 |
|---|---|
| own14 | own15 |

<div>own16 <q>not13</q></div>

[^1]: not14

[link]: http://x.org/not15

## References

- not16

### not17

not18

## not19

own17
""",
    "a.wiki": """{{Infobox|name=not1
|a={{b|not2}}}}
An own1 '''own2''' [[Not3|own3]]s [[own4]] [[Not4 Street]]&nbsp;own5<ref name="a">not5</ref> ''The Not6'' ''own6''.
{{quote|not7}} <code>not8</code><!-- not9 --> [http://x.org not10] own7

[[File:A.jpg|thumb|not11]]
== not12 ==
* own8
 not13
{|
| not14
|}
<blockquote>not15</blockquote>
<small>own9</small>
== External links ==
* not16
== not17 ==
own10 [[Category:not18]] [[de:not19]]
""",
    "a.html": """<!doctype html><html><head><title>not1</title><style>not2</style><script>a<b && not3</script></head>
<body><nav><p>not4</nav><h1>not5</h1><p title="not6">An own1 <b>own2</b> &amp;&#32;own3<br>own4
  <a href="own5">own5</a> <q>not7</q> <code>not8</code> <i>The Not9</i> <em>own6</em><sup class="reference">not10</sup>
<p>own7<!-- not11 --><blockquote><p>not12</blockquote><pre>not13</pre><div hidden>not14</div><ul><li>own8<li>own9</ul>
<h2>Sources</h2><p>not15<h2>not16</h2>own10""",
    "a.txt": "An own1 line that is\nown2 wrapped.\n\n> not1\n\n\town3 é😀 own4\nReferences\nNot2\n",
}
DRAFTS |= {
    "notes.md": "+++\na = 'not1'\n+++\n# Notes\nown1 [The Not2](u)\n\n<blockquote>\n\nnot3\n\n</blockquote>\n\nown2",
    "rule.md": "---\n# not1\n\nown1\n\n---\n| a \\| own2 | own3<br>own4 |\n|---|---|\n",
    "notes.txt": "Title\n=======\nown1.\n\nNote:\n  Then own2.\n> not1",
    "classes.html": '<body class="has-footnotes"><a class="reference external">own1</a><p class="a footnote">not1</p>',
    "comment.wiki": "<own1>own1</own1>\n<!--\n== Old ==\nnot1\n-->\nown2",
}
DRAFTS |= {"wiki.txt": DRAFTS["a.wiki"], "A.MD": DRAFTS["a.md"], "page": DRAFTS["a.html"]}


def own_words(draft):
    found = re.finditer(r"(?i)(?:own|not)\d+", draft.text)
    return [(word[0], *draft.line_and_column(word.start())) for word in found if draft.is_own(word.start())]


@pytest.mark.parametrize("saved", ["plain", "crlf", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", DRAFTS)
def test_the_writers_prose_is_kept_with_its_places(write, name, saved):
    source = DRAFTS[name].replace("\n", "\r\n") if saved == "crlf" else DRAFTS[name]
    found = own_words(read_draft(str(write(name, source.encode(saved if "utf" in saved else "utf-8")))))
    assert {word for word, _, _ in found} == set(re.findall(r"own\d+", source)) and len(set(found)) == len(found)
    for word, line, column in found:
        before, rest = (source.splitlines()[line - 1][part] for part in (slice(column - 1), slice(column - 1, None)))
        assert re.match(rf"{word}\b", rest) and not before.endswith(("org/", 'href="', "</", "](", "`not4 ")), word


def test_word_counts_paragraphs_as_lines(tmp_path):
    document = docx.Document()
    document.add_heading("not1")
    document.add_paragraph()
    paragraph = document.add_paragraph("An own1 ")
    paragraph.add_run("The Not2").italic = True
    paragraph.add_run(" not3").font.hidden = True
    paragraph.add_run(" ow")
    paragraph.add_run("n2").bold = True
    document.add_paragraph("not4", "Intense Quote")
    document.add_table(1, 1).cell(0, 0).text = "own3"
    document.add_heading("Bibliography")
    document.add_paragraph("not5")
    document.save(tmp_path / "a.docx")
    assert own_words(read_draft(str(tmp_path / "a.docx"))) == [("own1", 3, 4), ("own2", 3, 18), ("own3", 5, 1)]


MARKUP = """[ ] ( ) [[ ]] {{ }} | '' ''' * _ ` < > </p> <p> <i> </i> <ref> </ref> &amp; & # == \\ " !""".split()


@pytest.mark.parametrize("suffix", [".md", ".wiki", ".html"])
@given(
    st.lists(st.sampled_from([*MARKUP, " ", "\n", "\n\n", "\r\n", "\t", " zebra ", " zebra "]), max_size=25).map(
        "".join
    )
)
def test_any_markup_leaves_a_word_where_it_stands(suffix, source):
    draft, lines = Draft(source, READERS[SUFFIXES[suffix]](source)), re.split("\r?\n", source)
    places = [
        draft.line_and_column(word.start()) for word in re.finditer("zebra", draft.text) if draft.is_own(word.start())
    ]
    assert places == sorted(set(places)) and all(
        lines[line - 1].startswith("zebra", column - 1) for line, column in places
    )


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.pdf", "%PDF", "no Markdown"),
        ("a.docx", "text", "a.docx"),
        ("a.md", b"one\ntw\0o", "line 2"),
        ("a.md", "word\n" * 1_000_001, "5,000,000"),
        ("a.wiki", "==a==\n" + "{{a|[[" * 5000, "line 1: .* open"),
        ("a.html", "<a " * 5000, "never finished"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_what_cannot_be_read_says_why(write, name, content, problem):
    with pytest.raises(LexitoneError, match=problem):
        read_draft(str(write(name, content)))
