"""ReClor's 17 reasoning types, inferred from a question's wording."""

import re

_FLAW = r"\b(flaw|errors?\b|erroneous|fallac|faulty|questionable|vulnerable|weak(ness| point))"
_MATCH = r"\b(parallels?|similar|resembles?|mirrors?|analogous|most (closely )?like|same logical)\b"
_ASSUME = r"\b(assum(e[sd]?|ptions?)|presuppos\w+|(on|upon) assuming)\b"

# The first type all of whose patterns are found.
RULES = [
    ("Match Flaws", [_FLAW, _MATCH]),
    ("Principle", [r"\b(principles?|generalizations?|conforms?|illustrate[sd])\b"]),
    ("Match Structures", [_MATCH, r"reasoning|argument|structure|pattern|logic"]),
    ("Dispute", [r"\b((dis)?agree(ing|ment)?|at issue|in dispute|main issue)\b"]),
    ("Role", [r"\b(roles?|boldface[d]?|functions? in|serves which|figures in the)\b"]),
    ("Evaluation", [r"\b(evaluat(e|ing|ion)|(useful|helpful|important) to (know|determine))\b"]),
    ("Sufficient Assumptions", [_ASSUME, r"follows logically|properly|logically (drawn|follow)"]),
    ("Weaken", [r"\bif (it is )?true\b", _FLAW]),
    ("Identify a Flaw", [rf"{_FLAW}|\b(criticism|criticized|fails to|unsound|misleading)\b"]),
    ("Necessary Assumptions", [rf"{_ASSUME}|\b(depends|relies) on\b"]),
    (
        "Weaken",
        [
            r"\b(weaken|undermin|doubts?\b|into question|counter(s|ed)?\b|refut|objection|rebut)"
            r"|\b(damag|threaten|discount|(argues?|counts?|evidence) against)"
        ],
    ),
    (
        "Explain or Resolve",
        [r"\b(expla(in|nation)|resol(ve|ution)|reconcil|accounts? for|paradox|discrepanc)"],
    ),
    (
        "Most Strongly Supported",
        [r"\bsupported by\b|\bsupports? (for |to )?which\b|\bmost reasonably be\b"],
    ),
    (
        "Strengthen",
        [r"\b(strengthen|support|justif|(strongest|best) (grounds|reason|evidence|basis))"],
    ),
    (
        "Conclusion/Main Point",
        [
            r"\b(main|overall) (conclusion|point|idea)|"
            r"\b(expresses|states) the\b.*\bconclusion|structured to lead"
        ],
    ),
    (
        "Implication",
        [
            r"\b(must|cannot|could)( also)? be (true|false)|\binfer|\b(concluded|deduced|derived)\b"
            r"|\bfollows? (logically )?from|conclusions? can\b"
            r"|properly( be)? drawn|logically follows"
        ],
    ),
    (
        "Technique",
        [
            r"\b(techniques?|method of|argumentative|strateg(y|ies) of|proceeds)\b"
            r"|\b(responds?|response)\b|\bby\W*$"
        ],
    ),
]


def infer_type(question: str) -> str:
    text = " ".join(question.lower().split())
    for name, patterns in RULES:
        if all(re.search(pattern, text) for pattern in patterns):
            return name
    return "Others"
