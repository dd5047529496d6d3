import random

import numpy as np
import pytest

from benchmarks.names_paper import learners
from benchmarks.names_paper.post_processing import one_label_through_phrases, post_process
from core.basics.errors import HunaccentError
from core.entities import Recogniser
from core.entities.conll import read_documents
from core.entities.features import RADIUS, WORD_ENTRY, describe
from core.entities.labels import KINDS
from core.entities.lexicon import SEEN_KIND
from core.entities.trees import BoostedTrees
from core.training.entities import train_entities
from core.training.entities.boosting import boost, export_rounds
from core.training.entities.columns import feature_matrix, tree_columns
from core.training.entities.corpus import lay_out, read_split
from core.training.entities.examples import make_examples, tagged_samples
from core.training.entities.lexicon import without_seen_names

MODEL = Recogniser.load()
PATTERNS = [
    "tegnap {}/B-PER {}/I-PER úr szólt .",
    "sokáig {}ban/B-LOC lakott .",
    "ma a {}/B-ORG Kft./I-ORG nyert .",
]


def conll(*sentences):
    lines = ["-DOCSTART-"]
    for sentence in sentences:
        for word in sentence.split():
            form, _, tag = word.partition("/")
            lines.append(f"{form}\t{'PROPN' if tag else 'X'}\t_\t{tag or 'O'}")
        lines.append("")
    return lines


def invented(documents, seed):
    choose = random.Random(seed)

    def sentence():
        names = ("".join(choose.choices("bdgklmaeou", k=6)).title() for _ in range(2))
        return choose.choice(PATTERNS).format(*names)

    return [line for _ in range(documents) for line in conll(*(sentence() for _ in range(20)))]


@pytest.fixture(scope="module")
def corpus():
    return lay_out(read_documents(invented(15, 0)))


@pytest.fixture(scope="module")
def examples(corpus):
    return make_examples(corpus, without_seen_names(MODEL.lexicon))


def test_training_gives_a_model_that_finds_new_names(tmp_path):
    pytest.importorskip("torch")
    lines = invented(40, 0)
    text = " ".join(line.split("\t")[0] or "\n" for line in lines)
    for name, content in {
        "ner/train-invented.conll": "\n".join(lines),
        "train/invented.txt": text,
        "names/given-names.txt": "Anna\nBéla\n",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content, encoding="utf-8")
    train_entities(tmp_path, tmp_path / "model", 0, lambda message: None)
    found = Recogniser.load(tmp_path / "model").find("tegnap Dolemu Kabo úr szólt.")
    assert [(entity.text, entity.kind) for entity in found] == [("Dolemu Kabo", "PER")]


def test_bad_training_data_is_named(tmp_path):
    with pytest.raises(HunaccentError, match="no labelled text"):
        read_split(tmp_path, "train")
    (tmp_path / "ner").mkdir()
    (tmp_path / "ner" / "train.conll").write_text("a\tDET\t_\tO\nPest\tB-LOC\n")
    with pytest.raises(HunaccentError, match="line 2: expected form"):
        read_split(tmp_path, "train")


def test_a_document_learns_no_name_from_itself():
    corpus = lay_out(read_documents(conll("Qwax/B-PER Zuxq/B-LOC") + conll("Qwax/B-ORG")))
    described = make_examples(corpus, without_seen_names(MODEL.lexicon)).described
    seen = SEEN_KIND.of(described.traits[described.windows[:, RADIUS], WORD_ENTRY + SEEN_KIND.byte])
    assert seen.tolist() == [1 + KINDS.index("ORG"), 0, 1 + KINDS.index("PER")]


def test_exported_trees_score_as_scikit_learns_do(corpus, examples):
    samples, columns = tagged_samples(examples.described, MODEL.network), tree_columns()
    labels = np.random.default_rng(0).permutation(corpus.labels[examples.centres])
    rounds = boost(samples, labels, examples.weights, columns, seed=0, rounds=3)
    matrix = feature_matrix(samples, columns)
    expected = sum(np.rint(20 * steps[tree.apply(matrix)]) for tree, steps in rounds)
    assert min(tree.get_n_leaves() for tree, _ in rounds) > 10
    assert np.array_equal(
        BoostedTrees(export_rounds(rounds, columns, 20)).scores(samples), expected
    )


@pytest.mark.parametrize("name", learners.paper_learners(0))
def test_each_of_the_papers_learners_learns(corpus, examples, name):
    table = learners.make_table(corpus, examples.centres, examples.described, MODEL)
    learner = learners.paper_learners(0)[name]
    if name == "ANN":
        learner.estimator.set_params(batch_size=32)
    learner.fit(table, learners.right_tags(corpus, examples.centres))
    new = lay_out(read_documents(invented(2, 1)))
    centres = np.arange(len(new.atoms))[new.labels > 0]
    table = learners.make_table(new, centres, describe(new.atoms, centres, MODEL.lexicon), MODEL)
    assert np.mean(learner.tag(table) == learners.right_tags(new, centres)) > 0.9


def test_memory_holds_the_latest_earlier_kind_within_a_document():
    first = conll("Boateng/B-PER és Boatengnél/B-ORG és Boateng boateng")
    corpus = lay_out(read_documents(first + conll("Boateng")))
    centres = np.arange(len(corpus.atoms))
    described = describe(corpus.atoms, centres, MODEL.lexicon)
    table = learners.make_table(corpus, centres, described, MODEL)
    recalled = learners.memory(table, learners.right_tags(corpus, centres))
    assert [KINDS[kind] for kind in recalled] == ["O", "O", "PER", "O", "ORG", "O", "O"]


def test_any_two_outvote_the_best_which_breaks_ties():
    best, second, third = np.array([[1, 1, 1, 1], [2, 1, 2, 2], [2, 2, 1, 3]])
    assert learners.vote(best, second, third).tolist() == [2, 1, 1, 1]


def test_one_label_through_phrases():
    tags = ["B-ORG", "I-PER", "I-ORG", "B-LOC", "O", "I-PER", "I-ORG"]
    repaired = ["B-ORG", "I-ORG", "I-ORG", "B-LOC", "O", "B-ORG", "I-ORG"]
    assert one_label_through_phrases(tags) == repaired


def test_post_processing_reaches_acronyms_in_later_sentences():
    (document,) = read_documents(conll("Déli Vízmű Társaság", "a DVT"))
    tags = [["B-LOC", "I-ORG", "I-ORG"], ["O", "B-MISC"]]
    assert post_process(document, tags) == [["B-ORG", "I-ORG", "I-ORG"], ["O", "B-ORG"]]
