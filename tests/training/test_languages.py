import pytest

from core.text.languages import LanguageStatistics, foreign_sentences, weigh
from core.training import languages
from core.training.corpus import CorpusFile

pytest.importorskip("wordfreq")


def test_counted_statistics_tell_german_from_hungarian(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "OTHER_LANGUAGES", "de")
    languages.train_languages([CorpusFile("a", "Holnap később érkezem.")], tmp_path)
    text = b"Holnap kesobb erkezem. Ich habe es nicht gelesen."
    sentences = weigh(LanguageStatistics.load(tmp_path), text, [])
    assert foreign_sentences(sentences, len(text)).spans == [(23, 48)]
