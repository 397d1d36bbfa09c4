"""A BERT small enough to build in a test, and its forward pass in plain NumPy."""

import json
import re
import string

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax

WIDTH, HEADS, LAYERS, POSITIONS = 64, 4, 2, 68
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]


def write_encoder(folder, texts, seed=0):
    words = sorted({word for text in texts for word in re.findall(r"[a-z]+", text.lower())})
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    vocabulary = list(dict.fromkeys([*SPECIAL, *string.punctuation, *letters, *words]))
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
    }
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(_tokenizer(vocabulary)))
    save_file(_weights(len(vocabulary), np.random.default_rng(seed)), folder / "model.safetensors")
    return folder


def _tokenizer(vocabulary):
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": number, "content": token, "special": True, **flags}
            for number, token in enumerate(SPECIAL)
        ],
        "normalizer": {
            "type": "BertNormalizer",
            "strip_accents": None,
            **dict.fromkeys(["clean_text", "handle_chinese_chars", "lowercase"], True),
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {token: number for number, token in enumerate(vocabulary)},
        },
    }


def _weights(words, rng):
    tensors = {
        "embeddings.word_embeddings.weight": rng.normal(0, 1, (words, WIDTH)),
        "embeddings.position_embeddings.weight": rng.normal(0, 0.3, (POSITIONS, WIDTH)),
        "embeddings.token_type_embeddings.weight": rng.normal(0, 0.3, (2, WIDTH)),
    }
    norms = ["embeddings.LayerNorm"]
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}"
        norms += [f"{at}.attention.output.LayerNorm", f"{at}.output.LayerNorm"]
        square = ["self.query", "self.key", "self.value", "output.dense"]
        shapes = {f"attention.{name}": (WIDTH, WIDTH) for name in square}
        shapes |= {"intermediate.dense": (2 * WIDTH, WIDTH), "output.dense": (WIDTH, 2 * WIDTH)}
        for name, shape in shapes.items():
            tensors[f"{at}.{name}.weight"] = rng.normal(0, 0.08, shape)
            tensors[f"{at}.{name}.bias"] = rng.normal(0, 0.08, shape[0])
    for name in norms:
        tensors[f"{name}.weight"] = rng.normal(1, 0.1, WIDTH)
        tensors[f"{name}.bias"] = rng.normal(0, 0.1, WIDTH)
    return {name: values.astype(np.float32) for name, values in tensors.items()}


def forward(folder, ids):
    """The unit-length mean of BERT's last layer (Devlin et al., 2019), in full precision."""
    tensors = load_file(folder / "model.safetensors")

    def dense(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * tensors[f"{name}.LayerNorm.weight"] + tensors[f"{name}.LayerNorm.bias"]

    x = tensors["embeddings.word_embeddings.weight"][ids]
    x = x + tensors["embeddings.position_embeddings.weight"][: len(ids)]
    x = norm(x + tensors["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}"
        q, k, v = (
            dense(x, f"{at}.attention.self.{part}").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attended = softmax(q @ k.swapaxes(1, 2) / np.sqrt(WIDTH / HEADS), axis=-1) @ v
        attended = attended.swapaxes(0, 1).reshape(len(ids), WIDTH)
        x = norm(x + dense(attended, f"{at}.attention.output.dense"), f"{at}.attention.output")
        inner = dense(x, f"{at}.intermediate.dense")
        inner = inner * (1 + erf(inner / np.sqrt(2))) / 2
        x = norm(x + dense(inner, f"{at}.output.dense"), f"{at}.output")
    return x.mean(0) / np.linalg.norm(x.mean(0))
