"""LogiQA's text files: a blank line, the answer's letter, context, question and four options."""

import re
from pathlib import Path

from tollens.corpora.records import Records
from tollens.corpora.text import read_text
from tollens.errors import InputError

LETTERS = "ABCD"
_LEADING = re.compile(r"([A-Da-d])(?:[.?,:)、．]\s*|\s+|$)")


def read_logiqa(path: Path) -> Records:
    numbered = enumerate(read_text(path).split("\n"), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    for start in range(0, len(lines), 7):
        number = lines[start][0]
        answer, *rest = (line for _, line in lines[start : start + 7])
        if answer.upper() not in tuple(LETTERS) or len(rest) < 6:
            raise InputError(
                "a LogiQA question is seven lines: the answer's letter (a to d), the context, the "
                f"question and four options. Here {len(rest) + 1} start with {answer[:40]!r}. "
                "Other formats need the ending .json, .jsonl or .csv.",
                path,
                number,
            )
        context, question, *printed = rest
        options = _by_letter(printed)
        if options.keys() != set(LETTERS):
            raise InputError("two options of this question have the same letter.", path, number)
        ordered = [options[letter] for letter in LETTERS]
        yield (
            number,
            {"context": context, "question": question, "options": ordered, "label": answer},
        )


def _by_letter(lines: list[str]) -> dict[str, str]:
    matches = [_LEADING.match(line) for line in lines]
    lettered = {match[1].upper(): match.string[match.end() :] for match in matches if match}
    if len(lettered) == len(LETTERS):
        return lettered
    options = {}
    for letter, line, match in zip(LETTERS, lines, matches, strict=True):
        # Translation moved some letters into the text: "Shed B.2" is option B, "Shed 2".
        text, displaced = re.subn(rf"\b{letter}\.", "", line, count=1)
        if (match and not displaced) or (match and match[1].upper() == letter):
            options[match[1].upper()] = line[match.end() :]
        else:
            options[letter] = text
    return options
