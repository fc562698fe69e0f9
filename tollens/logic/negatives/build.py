"""The `build_negatives` stage: choose an edit of each passage, and check what it changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from tollens.logic.closure import Closure
from tollens.logic.extension import close_context, derived_rows, naming
from tollens.logic.extraction.rows import from_rows
from tollens.logic.negatives.deleting import deletions
from tollens.logic.negatives.negating import negations
from tollens.logic.negatives.reversing import reversals
from tollens.logic.negatives.rewording import rewordings
from tollens.logic.negatives.surface import Edit, Statement
from tollens.logic.questions import right_option
from tollens.logic.relevance import overlap, read_option
from tollens.logic.settings import BuildNegatives, ExtendLogic, Verbalize
from tollens.logic.symbols import CONTEXT, Implication, Logic, Span
from tollens.logic.verbalization import choose, extended_context, in_english
from tollens.logic.verdicts import Judge
from tollens.syntax.sentence import Sentence, by_question
from tollens.syntax.splitting import lead_in
from tollens.tables import Row

# An edit of what the right option is about is likelier to take its support away.
RELEVANCE_WEIGHT = 8


def build_negatives(
    questions: Sequence[Row],
    donors: Sequence[Row],
    sentence_rows: Sequence[Row],
    *logic_rows: Sequence[Row],
    settings: BuildNegatives,
    extension: ExtendLogic,
    verbalization: Verbalize,
) -> list[list[Row]]:
    """Rows of `questions`, `donors`, `sentences` and `LOGIC_TABLES` to rows of `negatives`."""
    rights = {row["question_id"]: right for row in questions if (right := right_option(row))}
    parsed = by_question(
        row for row in sentence_rows if row["part"] == CONTEXT and row["question_id"] in rights
    )
    logics = from_rows(*logic_rows)
    negatives: list[Row] = []
    for donor in donors:
        if (key := donor["question_id"]) in parsed:
            sentences = parsed[key][CONTEXT]
            passage = _Passage(sentences, logics[key], *rights[key], extension, verbalization)
            with naming(key):
                negatives += passage.negatives(settings)
        if donor["donor_id"] is not None:
            negatives.append(_borrowed(donor))
    return [negatives]


def _borrowed(donor: Row) -> Row:
    row = {name: donor[name] for name in ("question_id", "context", "extension")}
    row |= {"strategy": "random_context", "operation": "replace", "verdict": "neither"}
    return row | {"sentence": None, "before": "", "after": ""}


@dataclass
class _Passage:
    sentences: list[Sentence]
    logic: Logic
    part: str
    option: str
    extension: ExtendLogic
    verbalization: Verbalize

    def negatives(self, settings: BuildNegatives) -> Iterator[Row]:
        def random(strategy: str) -> Random:
            return Random(f"{settings.seed} {self.logic.question_id} {strategy}")

        meaning = close_context(self.logic, self.extension).meaning
        statements = list(self._statements())
        edits = [
            edit
            for each in statements
            for edit in (*deletions(each, self.sentences), *reversals(each), *negations(each))
            if edit.operation in settings.operations
        ]
        for edit in self._drawn(edits, random("logic")):
            logic, closure = self._after(edit)
            if closure.meaning != meaning and closure.consistent:
                yield self._row("logic", edit, logic, closure)
                break
        edits = [edit for each in statements for edit in rewordings(each, self.logic)]
        for edit in self._drawn(edits, random("rewording"))[:1]:
            yield self._row("rewording", edit, *self._after(edit))
        if len(self.sentences) > 1:
            edit = Edit("delete", random("deletion").choice(self.sentences), "", [], 1)
            yield self._row("random_deletion", edit, *self._after(edit))

    def _statements(self) -> Iterator[Statement]:
        groups: dict[int, dict[Span, list[Implication]]] = defaultdict(lambda: defaultdict(list))
        for each in self.logic.implications_in(CONTEXT):
            groups[each.sentence][each.span].append(each)
        for index, by_span in groups.items():
            for span, own in by_span.items():
                others = [each for key, group in by_span.items() if key != span for each in group]
                yield Statement(self.sentences[index], own, others)

    def _drawn(self, edits: Iterable[Edit], random: Random) -> list[Edit]:
        """In a random order, in which an edit comes first in proportion to its weight."""
        option = read_option(self.option)

        def arrival(edit: Edit) -> float:
            relevance = overlap(edit.sentence.text, option)
            return random.expovariate(edit.weight * (1 + RELEVANCE_WEIGHT * relevance))

        return sorted((edit for edit in edits if edit.after != edit.sentence.text), key=arrival)

    def _after(self, edit: Edit) -> tuple[Logic, Closure]:
        place = CONTEXT, edit.sentence.index
        kept = [each for each in self.logic.implications if (each.part, each.sentence) != place]
        logic = replace(
            self.logic,
            implications=sorted(kept + edit.implications, key=lambda each: each.sentence),
            facts=[each for each in self.logic.facts if (each.part, each.sentence) != place],
        )
        return logic, close_context(logic, self.extension)

    def _row(self, strategy: str, edit: Edit, logic: Logic, closure: Closure) -> Row:
        verbalized = [in_english(row, logic) for row in derived_rows(logic, closure)]
        chosen = choose(verbalized, read_option(self.option, logic, self.part), self.verbalization)
        verdict = Judge(logic, self.extension).verdict(self.part).verdict
        return {
            "question_id": logic.question_id,
            "strategy": strategy,
            "operation": edit.operation,
            "context": self._text(edit),
            "extension": extended_context(chosen),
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
