"""A small finished workspace. The logic stages are run; the models' outputs are written here."""

import json
from contextlib import chdir
from importlib import import_module

from ruamel.yaml import YAML

from tollens import layout
from tollens.arguments import folders
from tollens.files import write_json, write_text
from tollens.params import load_params
from tollens.schemas import measures
from tollens.schemas.arguments import CLASS_VOTES, LEXICON, LINK_VOTES
from tollens.schemas.corpora import COMPONENTS, PAIRS, QUESTIONS
from tollens.schemas.reader import PREDICTIONS, SENSITIVITY

HOSTILE = '</script><script>window.ran = 1</script><b>[red]x[/red]</b> <img src=x onerror="ran=1">'
CHAIN = "🙂 Look. If it rains, the street is wet. If the street is wet, the buses are late."
NOTE = "A copy with <i>clipped</i> options."
ABSTRACT = "🙂 Pain fell. The drug works. It is <b>safe</b>."
ANNOTATIONS = """\
T1\tPremise 2 12\tPain fell.
T2\tClaim 13 28\tThe drug works.
T3\tClaim 29 47\tIt is <b>safe</b>.
R1\tSupport Arg1:T1 Arg2:T2
"""
# The questions that each reader gets right at its last epoch.
RIGHT = {
    "base": {"broken", "hostile"},
    "ce_da": {"chain", "hostile", *(f"plain{n}" for n in range(10))},
    "ce": {"broken", "hostile", "plain0"},
}
# Each variant's figure and its gain, for every measure but compliance.
MINED = {"neural": (30.0, None), "nesy": (36.0, 6.0)}

PARAMS = {
    "load_questions": {
        "reclor": {
            "path": "corpus",
            "splits": {name: f"{name}.jsonl" for name in ("train", "val", "test")},
            "note": NOTE,
        },
        "spans": {"path": "corpus", "splits": {"train": "spans0.json", "val": "spans1.json"}},
    },
    "readers": {
        f"{dataset}-{variant}": {"dataset": dataset, "variant": variant}
        | {"extension": "ce" in variant, "negatives": "logic" if "da" in variant else "none"}
        for dataset, variants in {"reclor": ["base", "ce", "ce_da"], "spans": ["base"]}.items()
        for variant in variants
    },
    "compare": {"per_dataset": {"reclor": {"ensembles": {"all": ["base", "ce", "ce_da"]}}}},
    "load_arguments": {
        "abstrct": {
            "path": "corpus",
            "splits": {name: name for name in ("train", "val", "neoplasm")},
        }
    },
    "rules": {"axioms": {"one_way": {"formula": "forall x, y: Link(x, y) -> ~Link(y, x)"}}},
    "miners": {
        f"abstrct-{variant}": {"dataset": "abstrct", "variant": variant, "network": "paper"}
        | {"baseline": "neural", "train_on_rules": variant == "nesy"}
        for variant in MINED
    },
}


def write_params(folder, values):
    YAML().dump(values, folder / "params.yaml")
    return load_params(folder / "params.yaml")


def run_stage(stage, params, name):
    import_module(f"stages.{stage}").main(params, name)


def build(folder):
    _write_corpora(folder / "corpus")
    params = write_params(folder, PARAMS)
    logic = ("parse", "extract_symbols", "extend_logic", "verbalize", "build_negatives")
    with chdir(folder):
        for dataset in params.load_questions:
            for stage in ("load_questions", *logic):
                run_stage(stage, params, dataset)
        for name, reader in params.readers.items():
            _write_reader(name, reader)
        for dataset in params.load_questions:
            run_stage("compare", params, dataset)
        run_stage("load_arguments", params, "abstrct")
        embedder = folders.features("abstrct", "paper") / folders.EMBEDDER
        LEXICON.write(embedder, [{"word": word, "vector": [0.0, 1.0]} for word in "abc"])
        for name, miner in params.miners.items():
            _write_miner(name, miner)


def _question(key, context, label=0):
    options = ["If it rains, the buses are late.", "If the buses are late, it rains."]
    return {"id": key, "context": context, "question": "Which must be true?"} | {
        "options": options,
        "label": label,
    }


def _write_corpora(folder):
    splits = {
        "train": [_question("learnt", "If the gate is open, the sheep leave.")],
        "val": [
            _question("chain", CHAIN),
            _question("broken", "The lamp (2+2) is blue."),
            _question("hostile", HOSTILE) | {"question": HOSTILE, "options": [HOSTILE, "\x1b[2J"]},
            *(_question(f"plain{n}", f"Shed {n} is green.") for n in range(10)),
        ],
        "test": [_question("a/b #1", "The tide is high.", None)],
    }
    for split, questions in splits.items():
        write_text(folder / f"{split}.jsonl", "\n".join(map(json.dumps, questions)))
    for number in range(2):
        answers = [{"text": "the street", "answer_start": CHAIN.index("the street")}]
        asked = [
            {"id": f"span{number}{n}", "question": f"What is wet, part {n}?", "answers": answers}
            for n in range(2)
        ]
        paragraphs = [{"context": CHAIN, "qas": asked}]
        write_json(folder / f"spans{number}.json", {"data": [{"paragraphs": paragraphs}]})
    for split, name in [("train", "first"), ("val", "shared"), ("neoplasm", "shared")]:
        write_text(folder / split / f"{name}.txt", ABSTRACT)
        write_text(folder / split / f"{name}.ann", ANNOTATIONS)


def _write_reader(name, reader):
    rows = []
    for question in QUESTIONS.rows(layout.tables(reader.dataset)):
        labelled = question["label"] is not None or bool(question["answers"])
        for checkpoint in ["best", "last"][: (1 + labelled) * (question["split"] != "train")]:
            # The best epoch gets all wrong, so that a mix-up with the last one shows.
            right = checkpoint == "last" and question["question_id"] in RIGHT[reader.variant]
            row = {key: question[key] for key in ("question_id", "split", "label")}
            row |= {"checkpoint": checkpoint, "truncated": False}
            if question["options"]:
                shares = [0.75, 0.25] if right else [0.125, 0.875]
                row |= {"prediction": 1 - right, "answer": question["options"][1 - right]}
                row |= {"correct": right if labelled else None, "f1": None}
            else:
                shares = [0.5]
                row |= {"prediction": None, "answer": "street is", "correct": False, "f1": 0.5}
            rows.append(row | {"scores": shares, "probabilities": shares})
    PREDICTIONS.write(layout.run_tables(reader), rows)
    probe = {"question_id": "chain", "split": "val", "checkpoint": "last", "operation": "negate"}
    probe |= {"score": 2.0, "negative_score": 0.5, "rewording_score": 2.25}
    SENSITIVITY.write(layout.run_tables(reader), [probe] * (reader.dataset == "reclor"))
    share = {"value": 100.0, "low": 20.7, "high": 100.0}
    sensitivity = {"questions": 1, "falls_under_negative": share, "falls_under_rewording": share}
    sensitivity["gap"] = {"difference": 0.0, "low": -100.0, "high": 100.0, "p": 1.0}
    metrics = {split: {"truncated": 0} for split in ("train", "val", "test")}
    direction = {"questions": 1, "restated_over_converse": share}
    direction["contrapositive_over_inverse"] = {"value": 0.0, "low": 0.0, "high": 79.3}
    metrics["val"]["last"] = {"sensitivity": sensitivity, "direction": direction}
    write_json(layout.metrics(name), metrics)
    write_text(layout.plot(name), "epoch,step,train_loss,val_accuracy\n1,1,0.7,0.2\n2,2,0.6,0.5\n")


def _write_miner(name, miner):
    """`neural` calls T3 evidence, and links T1 and T2 both ways. `nesy` is right."""
    careless = miner.variant == "neural"
    tables, measured = layout.tables(miner.dataset), folders.measured(miner)
    members = folders.members(miner) / folders.MARKED
    components, class_votes, links, link_votes = [], [], [], []
    for row in COMPONENTS.rows(tables)[3:]:
        key = {name: row[name] for name in ("split", "document_id", "component_id", "text")}
        label = "Evidence" if careless and row["component_id"] == "T3" else row["label"]
        components.append(
            key
            | {"start": row["start"], "end": row["end"], "gold": row["label"]}
            | {"label": label, "maj": label, "avg": label, "confidence": 0.6, "votes": 2}
        )
        for each in ("Evidence", "Claim"):
            shares = [0.9, 0.7, 0.2] if each == label else [0.1, 0.3, 0.8]
            class_votes.append(key | {"label": each, "probabilities": shares})
    for row in PAIRS.rows(tables)[6:]:
        gold = row.pop("linked")
        linked = gold or (careless and (row["source_id"], row["target_id"]) == ("T2", "T1"))
        decision = {"linked": linked, "maj": linked, "avg": linked, "gold": gold}
        links.append(row | decision | {"probability": 0.8 * linked, "votes": 3 * linked})
        link_votes.append(row | {"probabilities": [0.8 * linked] * 3})
    measures.PREDICTED_COMPONENTS.write(measured, components)
    measures.PREDICTED_LINKS.write(measured, links)
    CLASS_VOTES.write(members, class_votes)
    LINK_VOTES.write(members, link_votes)
    violation = {"split": "val", "document_id": "shared", "labelling": "output", "rule": "one_way"}
    violation |= {"variables": ["x", "y"], "component_ids": ["T1", "T2"], "texts": ["", ""]}
    measures.VIOLATIONS.write(measured, [violation] * careless)
    measures.SCORES.write(measured, list(_scores(*MINED[miner.variant])))
    rule = ("", "") if careless else (",rule_one_way", ",0.9")
    curve = "epoch,val_link_f1,loss,Claim(x){0}\n1,0.1,0.5,0.4{1}\n2,0.3,0.4,0.6{1}\n"
    write_text(layout.plot(name), curve.format(*rule))


def _scores(value, gain):
    accuracy = ["component_f1", "link_f1"]
    scored = dict.fromkeys(("maj", "avg", "output"), (*accuracy, "compliance_one_way"))
    scored |= {"members": ["component_alpha", "link_alpha"], "end_to_end": ["span_f1", *accuracy]}
    for split in ("val", "neoplasm"):
        for labelling, names in scored.items():
            for measure in names:
                row = dict.fromkeys(measures.SCORES.schema.names)
                row |= {"split": split, "labelling": labelling, "measure": measure}
                if not measure.startswith("compliance"):
                    row |= {"value": value, "low": value - 2, "high": value + 2}
                    if gain:
                        reach = 1 if measure.startswith("link") else 7
                        row |= {"gain": gain, "gain_low": gain - reach, "gain_high": gain + reach}
                yield row
