"""A mail, or a box of them: what each sender wrote, without the replies that they quote."""

import email
import email.policy
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import MAX_CHARACTERS, MAX_FILE_BYTES, Content, Document
from lexitone.io.documents.trees import html_paragraphs
from lexitone.io.lines import byte_lines, decoded_as, unwrapped
from lexitone.text.spans import Paragraph

MAX_HEADER_BYTES, MAX_PARTS = 2000, 1000
NEXT_MAIL, ESCAPED_FROM = re.compile(rb"From \S+ +\w{3},? .*\d\d:\d\d.* \d{4}"), re.compile(rb">+From ")
QUOTED_MARKUP = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')] | //*[contains(@class, 'gmail_attr')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'moz-cite-prefix') or contains(@class, '-signature')"
    " or contains(@class, '_signature')]"
)
# Quoted lines, under one that says who wrote them. With a date and an address, that may be wrapped.
QUOTED_LINES = re.compile(
    r"(?m)(?:^(?:(?=.*\d).{1,99}[^.!?\n]\n(?:[^\d\n]{0,40}\S{0,99}@\S{0,99} )?\w.{0,12}|(?=.*[@\d]).{1,200}|.{1,60})"
    r":\n{1,3})?^ ?>.*\n?"
)
RULE, HEADER_FIELDS = re.compile(r"[-_=]{5,}.{0,40}[-_=]{5,}"), 4
SIGNATURE = re.compile(r"(?m)^--$")
SEARCHED_LINE = 120  # The library's patterns are slow on longer lines.


def read_mail(content: Content) -> Iterator[Document]:
    yield _mail(content.data(), content.encoding)


def read_mailbox(content: Content) -> Iterator[Document]:
    """Mail by mail, so a box may be of any size. A damaged mail does not cost the rest."""
    for number, data in enumerate(_split(content), 1):
        try:
            yield _mail(data, content.encoding)
        except LexitoneError as error:
            yield Document([], caveat=f"mail {number:,}: {error}")


def _split(content: Content) -> Iterator[bytes]:
    mail = bytearray()
    for line in byte_lines(content.stream, MAX_FILE_BYTES):
        if line is None or len(mail) > MAX_FILE_BYTES:
            raise LexitoneError(f"a mail is larger than {MAX_FILE_BYTES // 10**6} MB")
        if not NEXT_MAIL.match(line[:300]):
            mail += line[1:] if ESCAPED_FROM.match(line) else line
        elif mail.strip():
            yield bytes(mail)
            mail.clear()
    if mail.strip():
        yield bytes(mail)


def _mail(data: bytes, encoding: str | None) -> Document:
    if data.count(b"\nContent-Type:") > MAX_PARTS:
        raise LexitoneError(f"the mail has more than {MAX_PARTS:,} parts")
    policy = email.policy.default.clone(header_factory=_short_header)
    message: Any = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy)
    if not message.keys() or not (parts := _texts(message, encoding)):
        raise LexitoneError("this is no mail with a text; it may be encrypted, or hold only attachments")
    if len(text := "\n\n".join(parts)) > MAX_CHARACTERS:
        raise LexitoneError(f"the mail has more than {MAX_CHARACTERS:,} characters")
    sender, sent = (
        next(iter(getattr(message["from"], "addresses", ())), None),
        getattr(message["date"], "datetime", None),
    )
    own = [Paragraph(part.strip()) for part in unwrapped(_own_words(text)).split("\n\n") if part.strip()]
    return Document(own, message["subject"], sender and (sender.display_name or sender.addr_spec), sent and sent.date())


def _texts(part: Any, encoding: str | None) -> list[str]:
    """A picture may cut a mail's text into several parts."""
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_subtype() == "alternative":  # The plainest comes first.
        offered = (_texts(each, encoding) for each in part.iter_parts())
        return next((texts for texts in offered if "".join(texts).strip()), [""])
    if part.get_content_maintype() == "multipart":
        return [text for each in part.iter_parts() for text in _texts(each, encoding)]
    if part.get_content_type() not in ("text/plain", "text/html"):
        return []
    text = decoded_as(part.get_payload(decode=True), encoding, part.get_content_charset())
    return [Document(html_paragraphs(text, QUOTED_MARKUP)).text if part.get_content_subtype() == "html" else text]


def _short_header(name: str, value: str) -> Any:
    """The library takes quadratic time over a long header, and lets errors of any kind out of a damaged one."""
    try:
        return email.policy.default.header_factory(name, value[:MAX_HEADER_BYTES].rstrip())
    except Exception:
        return email.policy.default.header_factory("x-unread", value[:MAX_HEADER_BYTES])


def _own_words(text: str) -> str:
    """An answer may stand below or between quoted lines. An earlier mail that is not marked so runs to the end."""
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.splitlines()))
    lines = SIGNATURE.split(QUOTED_LINES.sub("\n", text), 1)[0].split("\n")
    starts = "\n".join(line.strip()[:SEARCHED_LINE] for line in lines)
    first = position = 0
    for found in _earlier_mail().finditer(starts):
        start = found.end() - len(found[0].lstrip())
        first, position = first + starts.count("\n", position, start), start
        if _is_earlier_mail(found[0].strip(), lines[max(first - 2, 0) : first]):
            del lines[first:]
            break
    return "\n".join(line for line in lines if not RULE.fullmatch(line[:SEARCHED_LINE]))


def _is_earlier_mail(heading: str, above: list[str]) -> bool:
    """A form's fields look like a heading too, and so does "On Monday your manager wrote:"."""
    if any(RULE.fullmatch(line[:SEARCHED_LINE]) for line in (*above, heading)):
        return True
    if "\n" not in heading or heading.endswith(":"):
        return bool(re.search(r"\d|@", heading))
    return above[-1:] == [""] and sum(":" in line for line in heading.split("\n")) >= HEADER_FIELDS


@cache
def _earlier_mail() -> re.Pattern[str]:
    """The heading that mail programs put above an earlier mail, in many languages."""
    from mailparser_reply import EmailMessage
    from mailparser_reply.constants import MAIL_LANGUAGES

    pattern: re.Pattern[str] = EmailMessage("", list(MAIL_LANGUAGES)).HEADER_REGEX
    return pattern
