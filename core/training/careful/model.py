"""The encoder in PyTorch. The pretrained weights stay frozen; low-rank adapters learn."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.careful.larger.building import WORD_TABLE
from core.entities.labels import LABEL_KINDS
from core.training.careful.pretrained import POSITION_TABLE, WORD_BIASES
from core.training.careful.whole_numbers import WholeNumberMatrix, WholeNumberProduct

_HEAD_WIDTH = 64
# A guess is weighed against this many of the commonest subwords, which hold most probability.
_COMMON_SUBWORDS = 4096

Weights = Mapping[str, Tensor]


class Adapters(NamedTuple):
    rank: int = 32
    frozen_share: int = 3  # The lowest third of the layers has none, and needs no backward pass.


USUAL_ADAPTERS = Adapters()


class AdaptedLinear(nn.Module):
    weight: Tensor  # [output, input]
    bias: Tensor

    def __init__(self, weights: Weights, names: list[str], rank: int) -> None:
        """With a rank of 0, it has no adapter."""
        super().__init__()
        for part in ("weight", "bias"):
            joined = torch.cat([weights[f"{name}.{part}"] for name in names])
            self.register_buffer(part, joined)
        self.sources = [f"{name}.weight" for name in names]
        self.adapted = rank > 0
        self.whole_numbers: tuple[WholeNumberMatrix, WholeNumberMatrix | None] | None = None
        if self.adapted:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.whole_numbers:
            outputs = WholeNumberProduct.apply(inputs, *self.whole_numbers) + self.bias  # type: ignore[no-untyped-call]
        else:
            outputs = functional.linear(inputs, self.weight, self.bias)
        if self.adapted:
            down, up = (values.to(inputs.dtype, copy=True) for values in (self.down, self.up))
            outputs = outputs + functional.linear(functional.linear(inputs, down), up)
        return outputs

    def merge_adapter(self) -> None:
        if self.adapted:
            self.weight, self.adapted = self.weight + (self.up @ self.down).detach(), False


class FrozenNorm(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        for part in ("weight", "bias"):
            self.register_buffer(part, weights[f"{name}.{part}"])
        self._shape = list(self.weight.shape)

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.layer_norm(inputs, self._shape, self.weight, self.bias)


class EncoderLayer(nn.Module):
    def __init__(self, weights: Weights, name: str, rank: int) -> None:
        super().__init__()
        roles = [f"{name}.attention.self.{role}" for role in ("query", "key", "value")]
        self.attend = AdaptedLinear(weights, roles, rank)
        self.gather = AdaptedLinear(weights, [f"{name}.attention.output.dense"], rank)
        self.widen = AdaptedLinear(weights, [f"{name}.intermediate.dense"], rank)
        self.narrow = AdaptedLinear(weights, [f"{name}.output.dense"], rank)
        self.first_norm = FrozenNorm(weights, f"{name}.attention.output.LayerNorm")
        self.second_norm = FrozenNorm(weights, f"{name}.output.LayerNorm")
        self._width = len(self.gather.bias)

    def forward(self, states: Tensor, hidden: Tensor, wanted: Tensor | None = None) -> Tensor:
        """`states` is [passage, slot, width]; `hidden` is very negative where a slot is unseen.

        With `wanted`, it gives only those slots, as one passage.
        """
        count, heads = len(states), self._width // _HEAD_WIDTH
        roles = self.attend(states).view(count, -1, 3, heads, _HEAD_WIDTH).permute(2, 0, 3, 1, 4)
        query, key, value = roles.unbind()  # each [passage, head, slot, head width]
        read = (query @ key.transpose(2, 3) * _HEAD_WIDTH**-0.5 + hidden).softmax(-1) @ value
        read = read.transpose(1, 2).reshape(count, -1, self._width)
        if wanted is not None:
            states, read = (values.flatten(0, 1)[wanted][None] for values in (states, read))
        states = self.first_norm(states + self.gather(read))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class EncoderModel(nn.Module):
    words: Tensor  # int8 [subword, width]
    word_scales: Tensor  # [subword, 1]
    word_biases: Tensor  # [subword]
    places: Tensor  # [position, width]

    def __init__(
        self, weights: Weights, adapters: Adapters = USUAL_ADAPTERS, largest_word_code: int = 127
    ) -> None:
        super().__init__()
        scales = weights[WORD_TABLE].abs().amax(dim=1, keepdim=True) / largest_word_code
        only_type = weights["roberta.embeddings.token_type_embeddings.weight"]
        for name, values in {
            "words": (weights[WORD_TABLE] / scales).round().to(torch.int8),
            "word_scales": scales,
            "word_biases": weights[WORD_BIASES],
            "places": weights[POSITION_TABLE] + only_type,
        }.items():
            self.register_buffer(name, values)
        self.norm = FrozenNorm(weights, "roberta.embeddings.LayerNorm")
        depth = sum(name.endswith("intermediate.dense.bias") for name in weights)
        frozen = depth // adapters.frozen_share
        self.layers = nn.ModuleList(
            EncoderLayer(weights, f"roberta.encoder.layer.{n}", adapters.rank * (n >= frozen))
            for n in range(depth)
        )
        self.guess = AdaptedLinear(weights, ["lm_head.dense"], adapters.rank)
        self.guess_norm = FrozenNorm(weights, "lm_head.layer_norm")
        common = self._embedded(torch.arange(min(_COMMON_SUBWORDS, len(scales))))
        biases = self.word_biases[: len(common)]
        self.common = AdaptedLinear({"c.weight": common, "c.bias": biases}, ["c"], rank=0)
        width = self.places.shape[1]
        self.guess_weight = nn.Parameter(torch.tensor(0.5))
        self.fit = nn.Parameter(torch.zeros(width, 1))
        self.names = nn.Parameter(torch.zeros(width, len(LABEL_KINDS)))
        self.name_biases = nn.Parameter(torch.zeros(len(LABEL_KINDS)))
        self.precision = torch.float32

    def forward(
        self,
        subwords: Tensor,
        positions: Tensor,
        visible: Tensor,
        spelt_slots: Tensor,
        guess_slots: Tensor,
        name_slots: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """A score for each differing subword, and the name scores of `name_slots`.

        The other inputs are those of `Passage`. The first three have an axis of passages in front,
        and the slots count on through the passages.
        """
        states = self.norm(self._embedded(subwords) + self.places[positions]).to(self.precision)
        hidden = (visible[:, None].to(self.precision) - 1) * 1e4
        *lower, last = self.layers
        for layer in lower:
            states = layer(states, hidden)
        states = last(states, hidden, torch.cat([spelt_slots, guess_slots, name_slots]))[0].float()
        count = spelt_slots.shape[0]
        at_spelt, at_guesses, at_names = states[:count], states[count:][:count], states[2 * count :]

        spelt = subwords.flatten()[spelt_slots]
        # With a first axis, these two are exported as products that can be quantised.
        guesses = self.guess_norm(functional.gelu(self.guess(at_guesses[None])))
        own = (guesses[0] * self._embedded(spelt)).sum(1) + self.word_biases[spelt]
        likelihood = own - torch.cat([own[:, None], self.common(guesses)[0]], 1).logsumexp(1)
        # Copies, since another thread may step the parameters before this pass goes backward.
        fits = (at_spelt @ self.fit.clone())[:, 0]
        names = at_names @ self.names.clone() + self.name_biases
        return likelihood * self.guess_weight.clone() + fits, names

    def linears(self) -> dict[str, AdaptedLinear]:
        modules = self.named_modules()
        return {name: module for name, module in modules if isinstance(module, AdaptedLinear)}

    def quicken(self) -> None:
        """Give up some precision in the frozen layers, in the way that suits this processor."""
        if torch.ops.mkldnn._is_mkldnn_bf16_supported():
            self._use_half_precision()
        else:
            self._use_whole_numbers()

    def _use_half_precision(self) -> None:
        self.precision = torch.bfloat16
        for module in self.layers.modules():
            for name, values in list(module.named_buffers(recurse=False)):
                setattr(module, name, values.to(self.precision))

    def _use_whole_numbers(self) -> None:
        for module in self.layers.modules():
            if isinstance(module, AdaptedLinear):
                back = WholeNumberMatrix(module.weight.T) if module.adapted else None
                module.whole_numbers = WholeNumberMatrix(module.weight), back

    def _embedded(self, subwords: Tensor) -> Tensor:
        return self.words[subwords].float() * self.word_scales[subwords]
