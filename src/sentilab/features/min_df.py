"""In how many reviews an n-gram must be, to suit a corpus's size."""

CUI_ORDER, CUI_MIN_DF = 6, 20  # the paper's n-grams have up to six words, and are in 20 reviews


def cui_min_df(reviews: int) -> int:
    """Cui's 20, which would leave a small corpus hardly any n-gram."""
    return min(max(reviews // 2000, 2), CUI_MIN_DF)


def nbsvm_min_df(tokens: int) -> int:
    """A small corpus needs every n-gram. A large one does as well without the rare ones."""
    return 1 if tokens < 500_000 else max(2, tokens // 8_000_000)
