import zipfile

from sentilab.corpora import sst

TREES = {
    "train": "(1 (2 It) (1 (1 (2 does) (1 n't)) (2 (3 work) (2 .))))\n",
    "dev": "(2 (2 -LRB-) (2 (2 8\xa01\\/2) (2 -RRB-)))\n",
    "test": "(4 (4 Superb) (2 !))\n",
}


def test_sentences_and_phrases(tmp_path):
    archive = tmp_path / "trees.zip"
    with zipfile.ZipFile(archive, "w") as packed:
        for part, trees in TREES.items():
            packed.writestr(f"trees/{part}.txt", trees)
    sentences = {(r.text, r.stars, r.official_test) for r in sst.read(archive).reviews}
    assert sentences == {
        ("It doesn't work.", 2, False),
        ("(8\xa01/2)", 3, False),
        ("Superb!", 5, True),
    }
    phrases = {review.text: review.stars for review in sst.read_phrases(archive).reviews}
    assert phrases["doesn't"] == 2 and phrases["work"] == 4 and phrases["work."] == 3
    assert len(phrases) == 9 and "Superb" not in phrases
