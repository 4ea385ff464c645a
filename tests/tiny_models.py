"""An encoder and a teacher with random weights, small enough to train in a test."""

import io
import json

import sentencepiece
import tokenizers
import torch
import transformers
from helpers import FACTS, OPINIONS, made_up_articles


def _pieces():
    model = io.BytesIO()
    lines = [*" ".join(made_up_articles(40).values()).split("."), *["the was the was"] * 50]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        vocab_size=300,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return model.getvalue(), [(processor.id_to_piece(at), processor.get_score(at)) for at in range(len(processor))]


def write_encoder(folder):
    torch.manual_seed(0)
    model, vocabulary = _pieces()
    shape = {"hidden_size": 192, "intermediate_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2}
    encoder = transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **shape))
    encoder.embeddings.word_embeddings.weight.data *= 50  # Or the random positions would drown the words.
    encoder.save_pretrained(folder)
    (folder / "sentencepiece.bpe.model").write_bytes(model)
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    return folder


def write_roberta(folder):
    torch.manual_seed(0)
    words = ["<s>", "<pad>", "</s>", "<unk>", "the", "was", *FACTS, *OPINIONS]
    tokeniser = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    tokeniser.pre_tokenizer, tokeniser.normalizer = (
        tokenizers.pre_tokenizers.Whitespace(),
        tokenizers.normalizers.Lowercase(),
    )
    shape = {"hidden_size": 96, "intermediate_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = transformers.RobertaForMaskedLM(transformers.RobertaConfig(vocab_size=len(words), **shape))
    model.roberta.embeddings.word_embeddings.weight.data *= 50
    model.save_pretrained(folder)
    tokeniser.save(str(folder / "tokenizer.json"))
    return folder
