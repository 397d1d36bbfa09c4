import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from sentilab.workflow.arrays import load_arrays, save_arrays

KINDS = st.sampled_from(["?", "u1", "i2", "i4", "u4", "i8", "f2", "f4", "f8"])


@given(arrays(KINDS, array_shapes(min_dims=0, max_dims=2, min_side=0)))
def test_an_array_comes_back_as_it_went(tmp_path_factory, array):
    folder = tmp_path_factory.mktemp("arrays") / "stored"
    save_arrays(folder, turned=array.T)
    np.testing.assert_array_equal(load_arrays(folder)["turned"], array.T, strict=True)


def test_one_of_several_row_groups_does_too(tmp_path):
    save_arrays(tmp_path / "stored", long=np.arange(2_500_000))
    assert np.array_equal(load_arrays(tmp_path / "stored")["long"], np.arange(2_500_000))
