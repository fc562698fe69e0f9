# The sample: small, model-written data that exercises every stage. Its scores are a smoke test.
# docs/params.md lists every key with its default.
format_version: 1

download: {}

# Logical reading comprehension
load_questions:
  deduction:
    path: data/sample/deduction
    splits: {train: train.jsonl, val: val.jsonl, test: test.jsonl}
    smoke_test: true
parse:
  spacy: en_core_web_sm
  benepar: null
  precision: auto
extract_symbols:
  extractor: grammar
extend_logic:
  max_implications: 20000
verbalize:
  max_sentences: 2
build_negatives:
  seed: 0
readers:
  deduction-base: {dataset: deduction, variant: base, extension: false, negatives: none}
  deduction-ce: {dataset: deduction, variant: ce, extension: true, negatives: none}
  deduction-da: {dataset: deduction, variant: da, extension: false, negatives: logic}
  deduction-ce_da: {dataset: deduction, variant: ce_da, extension: true, negatives: logic}
fine_tune:
  model: sentence-transformers/all-MiniLM-L6-v2
  epochs: 2
  batch_size: 8
  learning_rate: 0.0001
  precision: fp32
  seed: 1
  threads: 2
evaluate:
  threads: 2
compare:
  baseline: base

# Argument mining
load_arguments:
  trials:
    path: data/sample/trials
    splits: {train: train, val: val, test: test}
    smoke_test: true
embed:
  vectors: data/sample/vectors.txt
encode:
  trials:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    folds: 2
    epochs: 1
rules:
  definitions:
    - "MainClaim(x) := Claim(x) & (exists y: Link(y, x)) & ~(exists y: Link(x, y))"
  axioms:
    asymmetry:
      formula: "forall x, y: Link(x, y) -> ~Link(y, x)"
    claims_link_to_claims:
      formula: "forall x, y: Link(x, y) & Claim(x) -> Claim(y)"
miners:
  trials-neural: {dataset: trials, variant: neural, network: paper, baseline: neural, train_on_rules: false}
  trials-nesy: {dataset: trials, variant: nesy, network: paper, baseline: neural}
  trials-nesy_context:
    dataset: trials
    variant: nesy_context
    network: context
    baseline: nesy
    hard: [asymmetry, claims_link_to_claims]
    train_ltn:
      hidden: [32, 32]
      dropout: 0.2
      aggregator: log_product
      learning_rate: 0.01
      link_threshold: 0.3
      max_epochs: 50
train_ltn:
  members: 6
  max_epochs: 300
  patience: 100
measure:
  resamples: 2000

verify:
  # In points. One of the 16 validation questions is 6.25, and processors round differently.
  tolerances:
    "*.p": 0.5
    best_epoch: 1
    "*accuracy*": 7
    "*.sensitivity.*": 15
    "*.direction.*": 15
    "*f1*": 7
    "*alpha": 7
    "*.compliance_*": 7
