import pytest

from tollens.corpora.questions import RECLOR_TYPES
from tollens.reader.question_types import infer_type

WORDINGS = {
    "Necessary Assumptions": "On which assumption does the gardener's case depend?",
    "Sufficient Assumptions": "What, once assumed, lets the verdict be properly drawn?",
    "Strengthen": "Which finding would do most to strengthen the pilot's case?",
    "Weaken": "Which report, if true, would undermine the baker's forecast?",
    "Evaluation": "What would it be most useful to know before judging the plan?",
    "Implication": "Given the three notices, what must be true?",
    "Conclusion/Main Point": "What is the letter's main point?",
    "Most Strongly Supported": "Which remark is best supported by the survey?",
    "Explain or Resolve": "What would resolve the puzzle about the missing geese?",
    "Principle": "Which principle guides the referee here?",
    "Dispute": "On what do Ana and Bo disagree?",
    "Technique": "Bo responds to Ana by",
    "Role": "What role has the remark about rain?",
    "Identify a Flaw": "Where is the flaw in the clerk's case?",
    "Match Flaws": "Whose faulty reasoning is most similar to the clerk's?",
    "Match Structures": "Whose reasoning is most similar to the clerk's?",
    "Others": "How many geese are left?",
}


@pytest.mark.parametrize("name", RECLOR_TYPES)
def test_each_of_reclors_types_is_told_from_its_wording(name):
    assert infer_type(WORDINGS[name]) == name
    assert infer_type(WORDINGS[name].upper().replace(" ", " \n")) == name
