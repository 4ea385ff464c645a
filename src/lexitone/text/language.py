"""What Lexitone knows about one language. The values are in languages/."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any


@dataclass(frozen=True)
class Language:
    code: str = "und"
    # Each entry is an opening mark and its closing mark. The first is the language's usual pair.
    marks: list[str] = field(default_factory=lambda: ['""'])
    capitalised_nouns: bool = False
    capitalised_words: list[str] = field(default_factory=list)
    dotless_i: bool = False
    elisions: list[str] = field(default_factory=list)
    possessive: str = ""
    segmenter: str = ""
    # Template name -> the parameters that may hold its text, in order of preference.
    block_templates: dict[str, list[str]] = field(default_factory=dict)
    inline_templates: dict[str, list[str]] = field(default_factory=dict)
    text_templates: dict[str, list[str]] = field(default_factory=dict)
    measure_templates: list[str] = field(default_factory=list)
    joined_templates: list[str] = field(default_factory=list)  # Their text is all their parameters.
    note_templates: list[str] = field(default_factory=list)  # Known to hold long text that is no quotation.
    literal_templates: dict[str, str] = field(default_factory=dict)
    # Opening template -> closing template.
    paired_templates: dict[str, str] = field(default_factory=dict)
    hidden_namespaces: list[str] = field(default_factory=list)
    stop_words: list[str] = field(default_factory=list)

    @cached_property
    def shown_templates(self) -> frozenset[str]:
        """All that leave something in the text."""
        quotations = [*self.block_templates, *self.inline_templates, *chain(*self.paired_templates.items())]
        wrappers = [*self.text_templates, *self.measure_templates, *self.joined_templates, *self.literal_templates]
        return frozenset(quotations + wrappers)

    def only(self, names: tuple[str, ...]) -> dict[str, Any]:
        """The fields that one step reads, so that a change to any other leaves the step's outputs fresh."""
        return {name: getattr(self, name) for name in ("code", *names)}


WORD_FIELDS = ("capitalised_nouns", "capitalised_words", "dotless_i", "elisions", "possessive", "segmenter")
TEXT_FIELDS = ("marks", *WORD_FIELDS)
MARKUP_FIELDS = (
    "block_templates",
    "inline_templates",
    "text_templates",
    "measure_templates",
    "joined_templates",
    "note_templates",
    "literal_templates",
    "paired_templates",
    "hidden_namespaces",
)
