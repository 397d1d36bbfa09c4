import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.preprocessing import normalize
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from sentilab.classifiers import gram, smo
from sentilab.classifiers.distances import Frame
from sentilab.classifiers.exponential import exp
from sentilab.classifiers.svm import KernelSVC
from sentilab.errors import SentilabError

both_kernels = pytest.mark.parametrize("kernel", ["rbf", "linear"])


def text_like(count, seed=0):
    """Unit rows with common and rare columns, some all zero and some repeated, and noisy labels."""
    random = np.random.default_rng(seed)
    present = random.random((count, 120)) < 0.9 / np.arange(1, 121) ** 0.7
    X = normalize(present * random.random((count, 120)))
    X[:8], X[8:20] = 0, X[20:32]
    score = X @ np.cos(np.arange(120) * 2) + random.normal(0, 0.2, count)
    return X, score > np.median(score)


@both_kernels
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize("working_rows", [32, 1000])
@pytest.mark.parametrize(("C", "gamma"), [(1, "scale"), (10, "auto"), (0.3, 2.0)])
def test_decision_values_match_svc(monkeypatch, kernel, form, working_rows, C, gamma):
    monkeypatch.setattr(smo, "WORKING_ROWS", working_rows)
    X, y = text_like(300)
    new = form(text_like(150, seed=1)[0])
    settings = {"kernel": kernel, "C": C, "gamma": gamma, "tol": 1e-6}
    ours, theirs = KernelSVC(**settings).fit(form(X), y), SVC(**settings).fit(form(X), y)
    assert ours.decision_function(new) == pytest.approx(theirs.decision_function(new), abs=1e-4)


@both_kernels
def test_default_tolerance_on_more_rows_than_a_working_set(kernel):
    X, y = text_like(2500)
    X = sparse.csr_matrix(X)
    ours, theirs = KernelSVC(kernel).fit(X, y), SVC(kernel=kernel, tol=1e-6).fit(X, y)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-2)


@pytest.mark.parametrize("rows_kept", [0, 7, 60])
def test_rows_of_the_kernel_add_up_whether_or_not_they_are_cached(monkeypatch, rows_kept):
    monkeypatch.setattr(gram, "CACHE_CELLS", 60 * rows_kept)
    X, random = text_like(60)[0], np.random.default_rng(0)
    matrix = gram.CachedGram(gram.Radial(2.0), Frame(X).points(X))
    for _ in range(12):
        rows, weights = random.choice(60, 9, replace=False), random.normal(size=9)
        found = matrix.sums(rows, weights, needed_again=random.random(9) < 0.5)
        assert found == pytest.approx(weights @ rbf_kernel(X[rows], X, gamma=2.0), abs=1e-6)
    assert min(rows_kept, 30) <= matrix.filled <= rows_kept


def test_two_points_by_hand():
    model = KernelSVC("linear", C=10).fit([[1.0], [3.0]], ["bad", "good"])
    assert model.decision_function([[0], [2], [5]]) == pytest.approx([-2, 0, 3])
    assert model.predict([[0], [5]]).tolist() == ["bad", "good"]


@both_kernels
def test_all_zero_rows_give_the_majority(kernel):
    X = sparse.csr_array((5, 3))
    assert KernelSVC(kernel).fit(X, [1, 1, 0, 1, 0]).predict(X).tolist() == [1] * 5


@both_kernels
def test_moving_the_origin_far_away_changes_nothing(kernel):
    X, y = text_like(200)
    near, far = (
        KernelSVC(kernel, gamma=1.0, tol=1e-6).fit(rows, y).decision_function(rows)
        for rows in (X, X + 1e6)
    )
    assert far == pytest.approx(near, abs=1e-3)


@both_kernels
def test_sparse_and_dense_rows_mix(kernel):
    X, y = text_like(100)
    expected = KernelSVC(kernel, tol=1e-8).fit(X, y).decision_function(X)
    for train, test in [(X, sparse.csc_array(X)), (sparse.coo_array(X), X)]:
        model = KernelSVC(kernel, tol=1e-8).fit(train, y)
        assert model.decision_function(test) == pytest.approx(expected, abs=1e-6)


def test_repeated_sparse_entries_add_up():
    X, y = text_like(100)
    X = sparse.csr_array(X)
    halves = sparse.csr_array((X.data.repeat(2) / 2, X.indices.repeat(2), X.indptr * 2), X.shape)
    expected = KernelSVC().fit(X, y).decision_function(X)
    assert KernelSVC().fit(halves, y).decision_function(halves) == pytest.approx(expected)
    assert halves.nnz == 2 * X.nnz


@both_kernels
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_thread_count_changes_no_bit(monkeypatch, kernel, form):
    X, y = text_like(900)
    results = []
    for threads in (1, 3):
        monkeypatch.setenv("NUMBA_NUM_THREADS", str(threads))
        with threadpool_limits(threads):
            results.append(KernelSVC(kernel).fit(form(X), y).decision_function(form(X)))
    assert np.array_equal(*results)


@both_kernels
@given(data=st.data(), count=st.integers(2, 30), C=st.sampled_from([0.01, 1, 50]))
def test_solution_meets_the_optimality_conditions(kernel, data, count, C):
    X = data.draw(arrays(float, (count, 4), elements=st.integers(-6, 6).map(lambda n: n / 2)))
    y = data.draw(arrays(int, count, elements=st.sampled_from([-1, 1])))
    y[:2] = -1, 1
    form = data.draw(st.sampled_from([np.asarray, sparse.csr_array]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(smo, "WORKING_ROWS", data.draw(st.sampled_from([4, 64])))
        model = KernelSVC(kernel, C=C, gamma=0.5).fit(form(X), y)

    beta = np.zeros(count)
    beta[model.support_] = model.beta_
    K = rbf_kernel(X, gamma=0.5) if kernel == "rbf" else linear_kernel(X)
    values = model.decision_function(form(X))
    alpha, margins = y * beta, y * values
    assert np.ptp(values - K @ beta) < 1e-8
    assert beta.sum() == pytest.approx(0, abs=1e-8)
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert (margins[alpha < C] > 1 - 1.1e-3).all()
    assert (margins[alpha > 0] < 1 + 1.1e-3).all()


def test_a_problem_that_will_not_converge_ends_with_a_warning(monkeypatch):
    monkeypatch.setattr(smo, "STEPS_PER_ROW", 10)
    X, y = text_like(100)
    with pytest.warns(ConvergenceWarning, match="Scale the features"):
        KernelSVC("linear").fit(X[:, :3] * 1e6, y)


@pytest.mark.parametrize(
    "setting", [{"kernel": "poly"}, {"C": 0}, {"C": "1e-4"}, {"gamma": -1}, {"tol": 0}, {"tol": 3}]
)
def test_bad_settings_are_named(setting):
    with pytest.raises(SentilabError, match=f"KernelSVC's {next(iter(setting))} must"):
        KernelSVC(**setting).fit([[0], [1]], [0, 1])


def test_bad_data_is_refused():
    with pytest.raises(SentilabError, match="one class"):
        KernelSVC().fit([[0], [1]], [1, 1])
    with pytest.raises(SentilabError, match="Scale them"):
        KernelSVC().fit([[0], [-1e200]], [0, 1])
    with pytest.raises(SentilabError, match="gamma of 1 is too large"):
        KernelSVC(gamma=1).fit([[0], [1e9]], [0, 1])


@both_kernels
def test_scikit_learn_conventions(kernel):
    check_estimator(KernelSVC(kernel), on_skip=None)


def test_the_kernels_exponential_is_numpys():
    x = np.concatenate([-np.logspace(-18, 12, 2000), [0, 1e-5]])[None]
    assert exp(x.copy()) == pytest.approx(np.exp(x), rel=1e-13, abs=1e-17)
