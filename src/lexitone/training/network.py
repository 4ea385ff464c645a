"""The encoder in PyTorch: BERT's layers on given piece vectors, with one head for the text and one for its pieces."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from lexitone.scoring.context.encoder import MAX_PIECES

TEXT_OUTPUTS, PIECE_OUTPUTS = 4, 5
# The lowest layers hold what makes languages alike, and nearly all the examples are English.
FROZEN_SHARE = 0.25


class Output(NamedTuple):
    whole: torch.Tensor
    state: torch.Tensor
    pieces: torch.Tensor


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, epsilon: float) -> None:
        super().__init__()
        self.heads = heads
        self.attend, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, inner), nn.Linear(inner, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        rows, length, _ = states.shape
        query, key, value = self.attend(states).view(rows, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        # On a CPU and for such short texts, PyTorch's fused attention takes longer than the whole rest of the layer.
        with torch.autocast(states.device.type, enabled=False):
            shares = (query.float() @ key.float().mT * query.shape[-1] ** -0.5).softmax(-1)
            attended = (shares @ value.float()).transpose(1, 2).reshape(states.shape)
        states = self.first_norm(states + self.mix(attended))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Network(nn.Module):
    def __init__(self, encoder: Path) -> None:
        """Start from the pretrained weights in the folder `encoder`."""
        super().__init__()
        config = json.loads((encoder / "config.json").read_bytes())
        width, epsilon = config["hidden_size"], config["layer_norm_eps"]
        shape = (width, config["intermediate_size"], config["num_attention_heads"], epsilon)
        self.positions = nn.Parameter(torch.zeros(MAX_PIECES + 2, width))
        self.norm = nn.LayerNorm(width, epsilon)
        self.layers = nn.ModuleList(Layer(*shape) for _ in range(config["num_hidden_layers"]))
        self.whole, self.pieces = nn.Linear(width, TEXT_OUTPUTS), nn.Linear(width, PIECE_OUTPUTS)
        self.load_state_dict(self.state_dict() | _pretrained(stored_weights(encoder), config))
        self.positions.requires_grad_(False)
        for frozen in (self.norm, *self.layers[: round(FROZEN_SHARE * len(self.layers))]):
            frozen.requires_grad_(False)

    def forward(self, vectors: torch.Tensor) -> Output:
        """The rows are of one length, so there is no padding to mask."""
        states = self.norm(vectors + self.positions[: vectors.shape[1]])
        for layer in self.layers:
            states = layer(states)
        state = states.mean(dim=1)
        return Output(self.whole(state).float(), state.float(), self.pieces(states).float())


def stored_weights(encoder: Path) -> dict[str, torch.Tensor]:
    return {name.removeprefix("roberta."): each for name, each in load_file(encoder / "model.safetensors").items()}


def _pretrained(stored: dict[str, torch.Tensor], config: dict[str, Any]) -> dict[str, torch.Tensor]:
    names = {
        "mix": "attention.output.dense",
        "first_norm": "attention.output.LayerNorm",
        "widen": "intermediate.dense",
        "narrow": "output.dense",
        "second_norm": "output.LayerNorm",
    }
    first = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    positions = stored["embeddings.position_embeddings.weight"][first : first + MAX_PIECES + 2]
    weights = {"positions": positions + stored["embeddings.token_type_embeddings.weight"][0]}
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = stored[f"embeddings.LayerNorm.{part}"]
        for at in range(config["num_hidden_layers"]):
            theirs = f"encoder.layer.{at}"
            three = [stored[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            weights[f"layers.{at}.attend.{part}"] = torch.cat(three)
            weights |= {f"layers.{at}.{ours}.{part}": stored[f"{theirs}.{name}.{part}"] for ours, name in names.items()}
    return weights
