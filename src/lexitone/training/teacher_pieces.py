"""A teacher's word pieces and their vectors, straight from its pretrained folder."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from lexitone.scoring.context.encoder import MAX_PIECES
from lexitone.scoring.context.pieces import PieceVectors, Placed
from lexitone.text.sentences import Extent
from lexitone.training.network import stored_weights


class TeacherPieces(PieceVectors):
    def __init__(self, folder: Path) -> None:
        self.tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.start, self.end = map(self.tokeniser.token_to_id, ("<s>", "</s>"))
        self.table = stored_weights(folder)["embeddings.word_embeddings.weight"].float().numpy()

    def placed(self, text: str) -> Placed:
        """A longer text is cut short."""
        found = self.tokeniser.encode(text, add_special_tokens=False)
        return Placed(found.ids[:MAX_PIECES], [Extent(*place) for place in found.offsets[:MAX_PIECES]])

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        return self.table[ids]
