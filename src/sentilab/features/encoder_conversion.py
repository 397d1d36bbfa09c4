"""Converts a BERT-type model's safetensors to CTranslate2's int8 format, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import SafetensorError, deserialize
from tokenizers import Tokenizer

from sentilab.errors import SentilabError
from sentilab.features.encoder_excerpts import Excerpts
from sentilab.features.encoder_files import CONFIG, EXCERPTS, SHAPE, TOKENIZER, WEIGHTS
from sentilab.kernels import Array

ROBERTAS = ("roberta", "xlm-roberta", "camembert")
MODEL_TYPES = ("bert", "distilbert", *ROBERTAS)
ACTIVATIONS = {
    "gelu": specs.Activation.GELU,
    "gelu_new": specs.Activation.GELUTanh,
    "relu": specs.Activation.RELU,
}
# What DistilBERT and the earliest checkpoints call BERT's settings and tensors.
SYNONYMS = {
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "activation": "hidden_act",
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    "gamma": "weight",
    "beta": "bias",
}


def convert(source: Path, target: Path) -> None:
    """Fill the new folder `target` with all that encoding needs."""
    try:
        config = json.loads((source / CONFIG).read_bytes())
        config = {SYNONYMS.get(key, key): value for key, value in config.items()}
        _refuse_other_architectures(config, source)
        spec = _specification(config, _tensors(source / WEIGHTS))
        vocabulary = Tokenizer.from_file(str(source / TOKENIZER)).compile().get_vocab()
        excerpts = Excerpts.of(vocabulary, spec.encoder.embeddings[0].weight)
    except SentilabError:
        raise
    except (LookupError, ValueError, AttributeError, SafetensorError) as error:
        raise SentilabError(
            f"The encoder in {source} is damaged, or not laid out as BERT is ({error!r})."
        ) from error
    positions, dimensions = spec.encoder.position_encodings.encodings.shape
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copyfile(source / TOKENIZER, target / TOKENIZER)
    np.savez(target / EXCERPTS, **vars(excerpts))
    (target / SHAPE).write_text(json.dumps({"positions": positions, "dimensions": dimensions}))


def _refuse_other_architectures(config: dict[str, Any], source: Path) -> None:
    for key, value, known in (
        ("model_type", config.get("model_type"), MODEL_TYPES),
        ("hidden_act", config.get("hidden_act"), tuple(ACTIVATIONS)),
        ("position_embedding_type", config.get("position_embedding_type"), ("absolute", None)),
    ):
        if value not in known:
            raise SentilabError(
                f"The encoder in {source} has the {key} {value!r}. Choose one with "
                f"{', '.join(filter(None, known))}."
            )


def _tensors(path: Path) -> dict[str, Array]:
    """The floating-point tensors in float32, under the names that a bare BERT gives them."""
    tensors = {}
    for name, tensor in deserialize(path.read_bytes()):
        if tensor["dtype"] == "BF16":  # NumPy lacks it: it is the upper half of a float32
            values = (np.frombuffer(tensor["data"], "<u2").astype("<u4") << 16).view("<f4")
        elif kind := {"F32": "<f4", "F16": "<f2"}.get(tensor["dtype"]):
            values = np.frombuffer(tensor["data"], kind)
        else:
            continue
        for theirs, ours in SYNONYMS.items():
            name = name.replace(theirs, ours)
        if not name.startswith(("embeddings.", "encoder.")):
            name = name.partition(".")[2]  # a model with a task's head nests its encoder
        tensors[name] = values.astype(np.float32, copy=False).reshape(tensor["shape"])
    return tensors


def _specification(config: dict[str, Any], tensors: dict[str, Array]) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
    )
    words = tensors["embeddings.word_embeddings.weight"].copy()
    positions = tensors["embeddings.position_embeddings.weight"]
    if config["model_type"] in ROBERTAS:  # they count positions from after the padding's id
        positions = positions[config["pad_token_id"] + 1 :]
    if (segments := tensors.get("embeddings.token_type_embeddings.weight")) is not None:
        positions = positions + segments[0]  # every token is in the first segment
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words
    encoder.position_encodings.encodings = positions
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        projections = [f"{at}.attention.self.{part}" for part in ("query", "key", "value")]
        linear(layer.self_attention.linear[0], *projections)
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    spec.config.unk_token = "0"
    spec.register_vocabulary([str(number) for number in range(len(words))])  # it is given ids
    return spec
