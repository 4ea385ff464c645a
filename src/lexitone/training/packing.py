"""Shrink the encoder's word-piece vectors to under three bits a number, by product quantisation."""

import gzip
import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor
from sklearn.cluster import KMeans

from lexitone.io.files import replacing
from lexitone.scoring.context.pieces import PIECES, VECTORS

GROUP, CODES = 3, 256  # One byte stands for three numbers.
SAMPLE_GROUPS, CHUNK_PIECES = 200_000, 4000


def pack_pieces(encoder: Path, target: Path, seed: int) -> None:
    """`encoder` is a BERT model with SentencePiece's unigram pieces, as the Hugging Face hub stores one."""
    model = (encoder / "sentencepiece.bpe.model").read_bytes()
    processor = SentencePieceProcessor(model_proto=model)
    listed = json.loads((encoder / "tokenizer.json").read_bytes())["model"]["vocab"]
    rows = {piece: row for row, (piece, _) in enumerate(listed)}
    vectors = load_file(encoder / "model.safetensors")["embeddings.word_embeddings.weight"]
    vectors = vectors[[rows[processor.id_to_piece(piece)] for piece in range(processor.get_piece_size())]]
    centre = vectors.mean(axis=0)
    vectors -= centre
    scales = np.maximum(vectors.std(axis=1), 1e-4).astype(np.float16)
    vectors /= scales[:, None]
    groups = vectors.reshape(-1, GROUP)
    sample = groups[np.random.default_rng(seed).integers(len(groups), size=min(len(groups), SAMPLE_GROUPS))]
    quantiser = KMeans(CODES, n_init=1, max_iter=40, random_state=seed).fit(sample)
    codes = [
        quantiser.predict(vectors[start : start + CHUNK_PIECES].reshape(-1, GROUP)).astype(np.uint8)
        for start in range(0, len(vectors), CHUNK_PIECES)
    ]
    with replacing(target / VECTORS) as scratch, scratch.open("wb") as file:
        codebook = quantiser.cluster_centers_.astype(np.float32)
        np.savez(
            file, codes=np.concatenate(codes).reshape(len(vectors), -1), codebook=codebook, scales=scales, centre=centre
        )
    with replacing(target / PIECES) as scratch:
        scratch.write_bytes(gzip.compress(model, mtime=0))
