import numpy as np
import pytest

from gridproof import SettingsError, learn
from tests.learn.support import PLAIN, joined, rows_of, write_parquet


@pytest.fixture
def corpus(corpus_of):
    return corpus_of("rockets", **PLAIN, all_solutions=True)


def values(corpus, column, batches):
    rows = rows_of(corpus)
    return [np.array([rows[row][column] for row in batch.row]) for batch in batches]


def test_the_easiest_label_starts_alone_and_the_mix_ends_as_the_corpus_is(corpus):
    curriculum = learn.Curriculum(learn.Loader(corpus, batch_size=400, side=5), 9, "label")
    labels = values(corpus, "difficulty_label", curriculum)
    assert [len(batch) for batch in labels] == [400] * len(curriculum) == [400] * 9
    assert set(labels[0]) == {"Easy"}
    assert set(labels[2]) == {"Easy", "Medium"}
    train = [row["difficulty_label"] for row in rows_of(corpus) if row["split"] == "train"]
    for label, share in curriculum.mix(8).items():
        assert share == pytest.approx(train.count(label) / len(train))
        assert np.mean(np.concatenate(labels[4:]) == label) == pytest.approx(share, abs=0.04)


def test_by_default_it_goes_by_rating_or_else_by_length_and_never_repeats_itself(corpus, corpus_of):
    rated = learn.Loader(corpus_of("rockets", **PLAIN, rate=True))
    assert learn.Curriculum(rated, 3).by == "rating"
    curriculum = learn.Curriculum(learn.Loader(corpus), 3)
    assert set(values(corpus, "length", curriculum)[0]) == {1}
    assert joined(curriculum).row.tolist() != joined(curriculum).row.tolist()


def test_stages_slide_from_one_to_the_next_over_values_and_ranges(corpus):
    stages = [{1: 1}, {1: 1, (2, 3): 3}]
    curriculum = learn.Curriculum(learn.Loader(corpus, batch_size=800), 3, "length", stages)
    assert curriculum.mix(1) == {1: 0.625, (2, 3): 0.375}
    lengths = values(corpus, "length", curriculum)
    assert [np.mean(batch >= 2) for batch in lengths] == pytest.approx([0, 0.375, 0.75], abs=0.05)
    assert np.min(lengths) == 1


def test_a_column_of_many_numbers_is_cut_into_ranges_that_hold_every_row(corpus):
    loader = learn.Loader(corpus, batch_size=500, side=5)
    curriculum = learn.Curriculum(loader, 12, by="work")
    work = values(corpus, "work", curriculum)
    assert work[0].max() <= np.quantile(work[-1], 0.3)
    assert set(joined(curriculum).row) == set(joined(loader).row)


def test_a_users_own_column_can_order_the_rows(corpus, tmp_path):
    rows = [row | {"loss": number / 7} for number, row in enumerate(rows_of(corpus))]
    loader = learn.Loader(write_parquet(tmp_path / "c.parquet", rows, row_group_size=16))
    assert next(iter(learn.Curriculum(loader, 5, by="loss"))).row.max() < 50


def test_a_tier_does_not_repeat_a_sample_before_it_has_used_them_all(corpus):
    easy = joined(learn.Loader(corpus, label="Easy")).row
    loader = learn.Loader(corpus, batch_size=len(easy))
    for batch in learn.Curriculum(loader, 3, stages=[{"easy": 1}]):
        assert sorted(batch.row) == sorted(easy)


def test_ranks_draw_different_rows_and_borrow_only_where_they_have_none(corpus):
    seeds = [row["seed"] for row in rows_of(corpus)]
    stages = [{seeds[0]: 1, (seeds[1], seeds[-1]): 1}]
    loaders = [learn.Loader(corpus, "all", rank=rank, world_size=2) for rank in range(2)]
    one, other = (set(joined(learn.Curriculum(each, 4, "seed", stages)).row) for each in loaders)
    assert one & other == {0}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "colour"}, "cannot order by 'colour'; use seed"),
        ({"by": "hash"}, "more than 64 values"),
        ({"stages": [{"Brutal": 1}]}, "no row in the split `train` has label 'Brutal'"),
        ({"stages": [{"Easy": 0}]}, r"stages\[0\]"),
        ({"stages": [{"Easy": 1}, {"Easy": float("nan")}]}, r"stages\[1\]"),
        ({"stages": []}, "at least one"),
        ({"by": "length", "stages": [{"two": 1}]}, "length cannot be compared with 'two'"),
    ],
)
def test_a_bad_curriculum_is_refused_at_once(corpus, options, message):
    with pytest.raises(SettingsError, match=message):
        learn.Curriculum(learn.Loader(corpus), 10, **options)
