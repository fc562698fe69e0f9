"""The `build_negatives` stage: choose an edit of each passage, and check what it changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from tollens.logic.closure import Closure, Meaning
from tollens.logic.extension import close_context, derived_rows, naming
from tollens.logic.extraction.rows import from_rows
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.negatives.deleting import deletions
from tollens.logic.negatives.drawing import Ledger, drawn
from tollens.logic.negatives.negating import negations
from tollens.logic.negatives.rereading import reread, without_sentence
from tollens.logic.negatives.reversing import reversals
from tollens.logic.negatives.rewording import rewordings
from tollens.logic.negatives.surface import Edit, Statement
from tollens.logic.questions import right_option
from tollens.logic.relevance import read_option
from tollens.logic.settings import BuildNegatives, ExtendLogic, Verbalize
from tollens.logic.symbols import CONTEXT, Implication, Logic, Span
from tollens.logic.verbalization import choose, extended_context, in_english
from tollens.logic.verdicts import Judge
from tollens.syntax.parsing import parse_sentences
from tollens.syntax.sentence import Sentence, by_question
from tollens.syntax.settings import Parse
from tollens.syntax.splitting import lead_in
from tollens.tables import Row

# A rewording is the fairest control where it alters the sentence that the negative alters.
SAME_SENTENCE_WEIGHT = 100
MAX_TRIES = 12


class Upstream(NamedTuple):
    """The earlier stages' settings, under which an altered passage is read like a real one."""

    parse: Parse
    extraction: ExtractSymbols
    extension: ExtendLogic
    verbalization: Verbalize


def build_negatives(
    questions: Sequence[Row],
    donors: Sequence[Row],
    sentence_rows: Sequence[Row],
    *logic_rows: Sequence[Row],
    settings: BuildNegatives,
    upstream: Upstream,
) -> list[list[Row]]:
    """Rows of `questions`, `donors`, `sentences` and `LOGIC_TABLES` to rows of `negatives`."""
    rights = {row["question_id"]: right for row in questions if (right := right_option(row))}
    parsed = by_question(
        row for row in sentence_rows if row["part"] == CONTEXT and row["question_id"] in rights
    )
    logics = from_rows(*logic_rows)
    passages = [
        _Passage(parts[CONTEXT], logics[key], *rights[key], settings, upstream)
        for key, parts in parsed.items()
    ]
    ledger = Ledger()
    changes = {each: each.changes(ledger) for each in passages}
    negatives = _first_sound("logic", changes, upstream.parse)
    altered = {row["question_id"]: row["sentence"] for row in negatives}
    restatements = {each: each.rewordings(altered.get(each.logic.question_id)) for each in passages}
    rows = [
        *negatives,
        *_first_sound("rewording", restatements, upstream.parse),
        *(each.random_deletion() for each in passages if len(each.sentences) > 1),
        *(_borrowed(donor) for donor in donors if donor["donor_id"] is not None),
    ]
    order = {key: rank for rank, key in enumerate(rights)}
    return [sorted(rows, key=lambda row: order[row["question_id"]])]


def _first_sound(strategy: str, edits: dict[_Passage, list[Edit]], parse: Parse) -> list[Row]:
    """Each passage's first edit that passes the checks. A round of tries is parsed as one batch."""
    rows = []
    for attempt in range(MAX_TRIES):
        tried = {passage: each[attempt] for passage, each in edits.items() if each[attempt:]}
        texts = [edit.after for edit in tried.values() if edit.after]
        parses = parse_sentences(texts, settings=parse) if texts else {}
        for passage, edit in tried.items():
            if row := passage.checked(strategy, edit, parses.get(edit.after)):
                rows.append(row)
                del edits[passage]
    return rows


def _borrowed(donor: Row) -> Row:
    row = {name: donor[name] for name in ("question_id", "context", "extension")}
    row |= {"strategy": "random_context", "operation": "replace", "verdict": "neither"}
    return row | {"sentence": None, "before": "", "after": ""}


@dataclass(eq=False)
class _Passage:
    sentences: list[Sentence]
    logic: Logic
    part: str
    option: str
    settings: BuildNegatives
    upstream: Upstream

    def changes(self, ledger: Ledger) -> list[Edit]:
        edits = (
            ledger.weighed(edit)
            for each in self._statements
            for edit in (*deletions(each, self.sentences), *reversals(each), *negations(each))
            if edit.operation in self.settings.operations
        )
        order = drawn(edits, read_option(self.option), self._random("logic"))
        for edit in order[:1]:
            ledger.record(edit)
        return order

    def rewordings(self, preferred: int | None) -> list[Edit]:
        edits = (
            edit._replace(weight=edit.weight * SAME_SENTENCE_WEIGHT)
            if edit.sentence.index == preferred
            else edit
            for each in self._statements
            for edit in rewordings(each, self.logic)
        )
        return drawn(edits, read_option(self.option), self._random("rewording"))

    def random_deletion(self) -> Row:
        edit = Edit("delete", self._random("deletion").choice(self.sentences), "", 1)
        logic = without_sentence(self.logic, edit.sentence.index)
        return self._row("random_deletion", edit, logic, self._closure(logic))

    def checked(self, strategy: str, edit: Edit, parse: Row | None) -> Row | None:
        """The edit's row, if its closure differs as a negative's must, or is a rewording's."""
        logic = (
            reread(self.logic, edit, Sentence.from_row(parse), self.upstream.extraction)
            if parse
            else without_sentence(self.logic, edit.sentence.index)
        )
        if logic is None:
            return None
        closure = self._closure(logic)
        differs = closure.meaning != self._meaning
        if not closure.consistent or differs != (strategy == "logic"):
            return None
        return self._row(strategy, edit, logic, closure)

    def _closure(self, logic: Logic) -> Closure:
        with naming(logic.question_id):
            return close_context(logic, self.upstream.extension)

    @cached_property
    def _meaning(self) -> Meaning:
        return self._closure(self.logic).meaning

    def _random(self, purpose: str) -> Random:
        return Random(f"{self.settings.seed} {self.logic.question_id} {purpose}")

    @cached_property
    def _statements(self) -> list[Statement]:
        groups: dict[int, dict[Span, list[Implication]]] = defaultdict(lambda: defaultdict(list))
        for each in self.logic.implications_in(CONTEXT):
            groups[each.sentence][each.span].append(each)
        return [each for index, by_span in groups.items() for each in self._of(index, by_span)]

    def _of(self, index: int, by_span: dict[Span, list[Implication]]) -> Iterator[Statement]:
        for span, own in by_span.items():
            others = [each for key, group in by_span.items() if key != span for each in group]
            yield Statement(self.sentences[index], own, others)

    def _row(self, strategy: str, edit: Edit, logic: Logic, closure: Closure) -> Row:
        verbalized = [in_english(row, logic) for row in derived_rows(logic, closure)]
        option = read_option(self.option, logic, self.part)
        with naming(logic.question_id):
            verdict = Judge(logic, self.upstream.extension).verdict(self.part).verdict
        return {
            "question_id": logic.question_id,
            "strategy": strategy,
            "operation": edit.operation,
            "context": self._text(edit),
            "extension": extended_context(choose(verbalized, option, self.upstream.verbalization)),
            "verdict": verdict,
            "sentence": edit.sentence.index,
            "before": edit.sentence.text,
            "after": edit.after,
        }

    def _text(self, edit: Edit) -> str:
        pieces = [each.text + each.space_after for each in self.sentences]
        sentence, index = edit.sentence, edit.sentence.index
        pieces[index] = edit.after and edit.after + sentence.space_after
        speaker = sentence.text[: lead_in(sentence.text)]
        following = "".join(pieces[index + 1 : index + 2])
        if not edit.after and speaker.endswith(": ") and following and not lead_in(following):
            pieces[index] = speaker
        return "".join(pieces).strip()
