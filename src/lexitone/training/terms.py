"""What the word model knows of words, emoji and short phrases, as lessons for the student."""

import math
import random
from collections.abc import Iterator

from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.reading.repair import COMMON_WORD
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.emoji import EMOJI_SUBJECTIVITY, RATED
from lexitone.training.encoded_examples import tones_of

MODIFIED, JOINED, EMOJI = 0.4, 0.06, 0.01  # Shares of the lessons. The rest are single terms.
PLAIN_WEIGHT, RARE_WEIGHT = 0.05, 0.1  # How often such a term is drawn, against a common and strongly polar one.


def _as_in_a_sentence(polarity: float) -> float:
    """Rated words reach about 0.7, where a sentence reaches 1, and faint ratings are mostly noise. The order stays."""
    return math.copysign(0.97 * math.tanh((abs(polarity) / 0.54) ** 1.4), polarity)


def term_lessons(model: WordModel, count: int, chance: random.Random) -> Iterator[Labelled]:
    roles = model.grammar["roles"]
    rated = {
        term: row.polarity
        for term, row in model.table.items()
        if row.polarity is not None and not row.usage and term not in roles
    }
    weights = [
        (PLAIN_WEIGHT + polarity**2) * (1 if model.familiarity(term) == COMMON_WORD else RARE_WEIGHT)
        for term, polarity in rated.items()
    ]
    modifiers = [term for term, role in roles.items() if role in model.grammar["effects"]]
    terms, others = (chance.choices(list(rated), weights, k=count) for _ in range(2))
    for term, other in zip(terms, others, strict=True):
        modified = " ".join([*chance.sample(modifiers, chance.choice((1, 1, 1, 2))), term])
        forms = (modified, f"{other} {term}", chance.choice(list(RATED.values()))[0], term)
        (text,) = chance.choices(forms, (MODIFIED, JOINED, EMOJI, 1 - MODIFIED - JOINED - EMOJI))
        polarity = _as_in_a_sentence(model.score([text])[0].polarity or 0.0)
        opinion = EMOJI_SUBJECTIVITY if text == forms[2] else None
        yield Labelled(text, polarity, votes=tones_of(polarity), opinion=opinion, language="en")
