from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.corpus.xml_page import parse_page

pytestmark = pytest.mark.usefixtures("compiled_or_not")
PIECES = [
    *"é &lt; &gt; &amp; &amp;lt; &quot; &apos; &#039; &nbsp; & ; > </text><text> <![CDATA[<text>a</text>]]>".split(),
    *" \n\r\0",
    "</text><text/><text>",
]


def outcome(parse, element):
    try:
        return ElementTree.tostring(parse(element))
    except ElementTree.ParseError:
        return "broken"


@given(st.lists(st.sampled_from([*map(str.encode, PIECES), b"\xff"]), max_size=6).map(b"".join))
def test_a_page_is_what_expat_makes_of_it(text):
    element = b'<page><title>A &amp; B</title><revision><text bytes="1">%b</text><sha1/></revision></page>' % text
    assert outcome(parse_page, element) == outcome(ElementTree.fromstring, element)
