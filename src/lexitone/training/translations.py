"""A rough dictionary, from the pretrained encoder itself: it was taught to give a translation the same vector."""

import torch
from torch.nn import functional

from lexitone.scoring.context.pieces import WORD_START, Pieces
from lexitone.scoring.reading.repair import COMMON_WORD
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.guess import script_of
from lexitone.training.hardware import device, working_type
from lexitone.training.network import Network

MAX_WORDS, BATCH_WORDS = 100_000, 1000
NEIGHBOURS, MIN_SIMILARITY = 12, 0.88


def _whole_words(pieces: Pieces) -> dict[int, str]:
    """The commonest pieces that can be a word by themselves."""
    found = {}
    for piece in range(pieces.processor.get_piece_size()):
        name = pieces.processor.id_to_piece(piece)
        word = name.removeprefix(WORD_START)
        if len(word) > 1 and word.isalpha() and (name != word or script_of(word) == "Han") and not word.isupper():
            found[piece] = word
    return dict(list(found.items())[:MAX_WORDS])


@torch.inference_mode()
def find_translations(network: Network, pieces: Pieces, model: WordModel) -> dict[int, list[int]]:
    """For each of the word model's common words, the nearest words that are none of its own."""
    words = _whole_words(pieces)
    ids = list(words)
    network.to(device())
    with torch.autocast(device().type, working_type(), enabled=working_type() != torch.float32):
        batches = (
            pieces.framed([[each] for each in ids[at : at + BATCH_WORDS]]) for at in range(0, len(ids), BATCH_WORDS)
        )
        states = torch.cat([network(torch.from_numpy(pieces.vectors(batch)).to(device())).state for batch in batches])
    states = functional.normalize(states).cpu()
    is_own = [model.familiarity(words[piece].lower()) == COMMON_WORD for piece in ids]
    own = [row for row, piece in enumerate(ids) if is_own[row] and words[piece].islower()]
    foreign = [row for row in range(len(ids)) if not is_own[row]]
    candidates, translations = states[foreign].T.contiguous(), {}
    for start in range(0, len(own) if foreign else 0, BATCH_WORDS):
        rows = own[start : start + BATCH_WORDS]
        nearest = (states[rows] @ candidates).topk(min(NEIGHBOURS, len(foreign)))
        for row, similarities, columns in zip(rows, nearest.values.tolist(), nearest.indices.tolist(), strict=True):
            if close := [
                ids[foreign[at]] for at, each in zip(columns, similarities, strict=True) if each >= MIN_SIMILARITY
            ]:
                translations[ids[row]] = close
    return translations
