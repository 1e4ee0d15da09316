import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import Direction, LevelError, SettingsError
from gridproof.core.documents import MAX_NESTING, parse_json
from gridproof.core.drawing.picture import Picture
from gridproof.core.files import MAX_LEVEL_BYTES, UserFile
from gridproof.core.hashing import hash_text, split_of
from gridproof.core.options import Span, read_size, read_span
from gridproof.core.random import mix


@pytest.mark.parametrize("word", ["north", "N", " Up ", "NORTH"])
def test_a_direction_has_many_spellings(word):
    assert Direction.parse(word) is Direction.NORTH


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_in_any_encoding(encoding):
    assert UserFile("x", "café\r\nau lait\r".encode(encoding)).text == "café\nau lait\n"


def test_an_oversized_source_is_refused():
    with pytest.raises(LevelError, match="at most 4 MiB"):
        UserFile("x", bytes(MAX_LEVEL_BYTES + 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": }', "line 2, column 6"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ("[NaN]", "NaN is not a number"),
        ("[" * 33 + "]" * 33, "nested at most 32"),
        ("[" * 100_000, "nested at most 32"),
        ("9" * 5000, "too many digits"),
    ],
    ids=range(6),
)
def test_bad_json_names_the_cause(text, message):
    with pytest.raises(LevelError, match=message):
        parse_json(text)


@given(st.text('[{"\\', max_size=3 * MAX_NESTING))
def test_brackets_in_strings_are_not_nesting(text):
    assert parse_json(json.dumps([text])) == [text]


@pytest.mark.parametrize("value", ["2-5", " 2 - 5 ", (2, 5), [2, 5], Span(2, 5)])
def test_a_range_has_many_spellings(value):
    assert read_span("mice", value, 1, 9) == Span(2, 5)


@pytest.mark.parametrize("value", ["5-2", "0", "1-10", "two", "", "-1", 2.5, True, "1-2-3"])
def test_a_bad_range_names_its_option(value):
    with pytest.raises(SettingsError, match="--min-arrows"):
        read_span("min_arrows", value, 1, 9)


def test_a_size_sets_both_sides():
    assert read_size("5-14X7", 2, 32) == (Span(5, 14), Span(7, 7))


def test_splits_are_ninety_five_five():
    splits = [split_of(mix(number)) for number in range(20_000)]
    shares = [round(splits.count(name) / 200) for name in ("train", "valid", "test")]
    assert shares == [90, 5, 5]


def test_no_hash_looks_like_a_number():
    assert hash_text(0x1234E567) == "c00000001234e567"


def test_a_title_stays_text():
    assert "<title>&lt;b&gt;\ufffd</title>" in Picture(1, 1, "", "<b>\x00").svg()
