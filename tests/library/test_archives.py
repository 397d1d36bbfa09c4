import io
import tarfile
import zipfile

import pytest

from sentilab.corpora import cornell, hotels, imdb, uci
from sentilab.corpora.reviews import NEUTRAL, Review
from sentilab.errors import SentilabError
from sentilab.workflow.stages import ingest_archive


def tarred(path, files):
    with tarfile.open(path, "w:gz") as packed:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))
    return path


def record(text, stars):
    return f"<Author>\r\n<Content>{text}\r\n<Date>May 1\r\n<Rating>{stars}\t-1\t\r\n\r\n".encode()


IMDB = {
    "aclImdb/test/neg/0_2.txt": b"Dull",
    "aclImdb/test/urls_neg.txt": b"film-c\n",
    "aclImdb/train/pos/1_7.txt": "Fine\x85".encode(),
    "aclImdb/train/pos/0_10.txt": b"Superb",
    "aclImdb/train/unsup/0_0.txt": b"No class",
    "aclImdb/train/urls_pos.txt": b"film-a\nfilm-b\n",
}


@pytest.mark.parametrize("order", [list, reversed])
def test_imdb_in_any_member_order(tmp_path, order):
    assert imdb.read(tarred(tmp_path / "a.tar.gz", dict(order(IMDB.items())))).reviews == [
        Review("Superb", 1, 10, "film-a", False),
        Review("Fine\x85", 1, 7, "film-b", False),
        Review("Dull", 0, 2, "film-c", True),
    ]


def test_hotels_drop_what_the_crawl_missed(tmp_path):
    missed = record("Nice showReview(1, 'full');", 5) + record("Title      x", 0)
    files = {
        "LARA-1/Data/Texts/hotel_7_parsed.txt": record("Clean", 4) + missed + record("So-so", 3),
        "LARA-1/Data/Texts/hotel_218524_parsed.txt": record("Only in some copies", 5),
        "LARA-1/Other/hotel_8_parsed.txt": record("Elsewhere", 5),
    }
    source = hotels.read(tarred(tmp_path / "a.tar.gz", files))
    assert source.reviews == [Review("Clean", 1, 4, "7"), Review("So-so", NEUTRAL, 3, "7")]
    assert sum(source.dropped.values()) == 2


def test_cornell(tmp_path):
    files = {
        "rt-polaritydata/rt-polarity.pos": b"a clich\xe9 \x85 but fun \nwarm \n",
        "rt-polaritydata/rt-polarity.neg": b"flat \n",
        "txt_sentoken/pos/cv001_5.txt": b"second",
        "txt_sentoken/pos/cv000_9.txt": b"first",
    }
    archive = tarred(tmp_path / "a.tar.gz", files)
    sentences = [Review("flat", 0), Review("a cliché … but fun", 1), Review("warm", 1)]
    assert cornell.read_sentences(archive).reviews == sentences
    assert cornell.read_documents(archive).reviews == [Review("first", 1), Review("second", 1)]


def test_uci_has_no_quoting_and_skips_mac_twins(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("s/yelp_labelled.txt", '"Cold soup\t0\nA 5" cake\t1\n')
        packed.writestr("s/imdb_labelled.txt", "Not used\t1\n")
        packed.writestr("__MACOSX/s/._yelp_labelled.txt", b"\0\5\xff")
    assert uci.read(tmp_path / "a.zip").reviews == [Review('"Cold soup', 0), Review('A 5" cake', 1)]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-5], lambda b: b[:90], lambda b: b"", lambda b: b[:-8] + b"\0\0\0\0" + b[-4:]],
)
def test_a_damaged_archive_is_an_error(tmp_path, damage):
    archive = tarred(tmp_path / "a.tar.gz", IMDB)
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(SentilabError, match="is corrupt"):
        imdb.read(archive)


def test_an_archive_is_verified_by_its_count(tmp_path):
    archive = tarred(tmp_path / "a.tar.gz", IMDB)
    with pytest.raises(SentilabError, match="holds 3 reviews, not 4"):
        ingest_archive.run(tmp_path, tmp_path, [archive], "", "sentilab.corpora.imdb.read", 4)
