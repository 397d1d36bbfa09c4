import json
import shutil

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from tiny_encoder import POSITIONS, forward, write_encoder

from sentilab.errors import SentilabError
from sentilab.features import encoder as encoders
from sentilab.features.encoder import open_encoder
from sentilab.features.encoder_files import fetch, is_cached


def altered(tiny, folder, config=None, tensors=None):
    shutil.copytree(tiny, folder)
    settings = json.loads((tiny / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(settings | (config or {})))
    if tensors:
        save_file(tensors(load_file(tiny / "model.safetensors")), folder / "model.safetensors")
    return folder


@pytest.mark.parametrize(
    ("found", "chosen", "taken"),
    [
        (["X86_V4", "AVX512_ICL"], None, "AVX512"),
        (["X86_V4", "AVX512_ICL"], "AVX2", "AVX2"),
        (["X86_V3"], None, None),
    ],
)
def test_avx512_is_asked_for_only_where_it_exists(found, chosen, taken, monkeypatch):
    environment = {"CT2_FORCE_CPU_ISA": chosen} if chosen else {}
    monkeypatch.setattr(np, "show_config", lambda _: {"SIMD Extensions": {"found": found}})
    monkeypatch.setattr(encoders.os, "environ", environment)
    encoders._allow_avx512()
    assert environment.get("CT2_FORCE_CPU_ISA") == taken


def test_vectors_match_a_plain_forward_pass(tiny, texts):
    encoder = open_encoder(tiny)
    vectors = encoder.encode(texts[:20])
    expected = np.array([forward(tiny, ids) for ids in encoder.token_ids(texts[:20])])
    assert vectors.dtype == np.float32
    cosines = vectors @ expected.T
    assert cosines.diagonal().min() > 0.99
    assert (cosines.argmax(axis=1) == np.arange(20)).all()


@settings(max_examples=15)
@given(rows=st.lists(st.integers(0, 99), min_size=1, max_size=30), odd=st.text())
def test_a_vector_does_not_depend_on_its_batch(tiny, texts, rows, odd):
    encoder, batch = open_encoder(tiny), [odd, *(texts[row] for row in rows)]
    alone = np.concatenate([encoder.encode([text]) for text in batch])
    assert np.array_equal(encoder.encode(batch), alone)


def test_arrow_markup_and_missing_texts(tiny):
    encoder = open_encoder(tiny)
    given = pa.chunked_array([["good<br />lid &amp; box"], [None]])
    assert np.array_equal(encoder.encode(given), encoder.encode(["good lid & box", ""]))
    assert encoder.encode([]).shape == (0, encoder.dimensions)
    assert np.isfinite(encoder.encode(["\ud83d half an emoji"])).all()
    with pytest.raises(SentilabError, match="list or a single column of texts"):
        encoder.encode("good")


def test_a_huge_text_is_cut_to_the_networks_positions(tiny):
    (ids,) = open_encoder(tiny).token_ids(["b " * 10**6])
    assert len(ids) == POSITIONS


def test_a_special_token_in_a_review_is_text(tiny):
    (ids,) = open_encoder(tiny).token_ids(["a [SEP] b"])
    assert ids.count(ids[-1]) == 1


def test_other_layouts_give_the_same_vectors(tiny, texts, tmp_path):
    def as_roberta(tensors):
        name = "embeddings.position_embeddings.weight"
        tensors[name] = np.pad(tensors[name], [(2, 0), (0, 0)])
        return {f"roberta.{name}": values.astype(np.float16) for name, values in tensors.items()}

    config = {"model_type": "xlm-roberta", "pad_token_id": 1}
    roberta = open_encoder(altered(tiny, tmp_path / "roberta", config, as_roberta))
    assert np.allclose(roberta.encode(texts[:5]), open_encoder(tiny).encode(texts[:5]), atol=0.03)


def test_it_is_converted_once_and_outlives_its_folder(tiny, tmp_path):
    folder = altered(tiny, tmp_path / "copy")
    checkpoint = fetch(folder)
    before = open_encoder(checkpoint).encode(["good"])
    shutil.rmtree(folder)
    encoders._opened.cache_clear()
    assert np.array_equal(open_encoder(checkpoint).encode(["good"]), before)

    shutil.rmtree(checkpoint.converted)
    encoders._opened.cache_clear()
    with pytest.raises(SentilabError, match="is not there"):
        open_encoder(checkpoint)
    write_encoder(folder, ["other words"], seed=1)
    with pytest.raises(SentilabError, match="not those of the encoder"):
        open_encoder(checkpoint)


def test_it_works_without_a_writable_cache(tiny, cache):
    cache.write_text("a file where the folder should be")
    assert open_encoder(tiny).encode(["good"]).any()


def test_a_damaged_copy_is_named(tiny):
    converted = open_encoder(tiny).checkpoint.converted
    (converted / "model.bin").write_bytes(b"")
    encoders._opened.cache_clear()
    with pytest.raises(SentilabError, match=f"Delete {converted}"):
        open_encoder(tiny)


def test_unsuitable_folders_are_refused(tiny, tmp_path):
    with pytest.raises(SentilabError, match="model_type 'gpt2'"):
        open_encoder(altered(tiny, tmp_path / "gpt", {"model_type": "gpt2"}))
    pickled = altered(tiny, tmp_path / "pickled")
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    assert not is_cached(pickled)
    with pytest.raises(SentilabError, match=r"no model\.safetensors"):
        open_encoder(pickled)
    (pickled / "model.safetensors").write_text("<html>Sign in</html>")
    with pytest.raises(SentilabError, match="damaged"):
        open_encoder(pickled)


def test_the_real_encoder_knows_meaning_and_ignores_batches(real, texts):
    praise, paraphrase, complaint = real.encode(["I love it", "I adore this", "It broke at once"])
    assert praise @ paraphrase > praise @ complaint + 0.05
    batch = ["good lid", "bad box", "fine day", *texts[:5]]
    assert np.array_equal(real.encode(batch), np.concatenate([real.encode([t]) for t in batch]))
