# The two papers' own methods and settings. The readers need a GPU.
# docs/params.md lists every key with its default.
format_version: 1

download:
  reclor:
    terms: ReClor (Yu et al., 2020) is for non-commercial research only. See use_items.txt in its folder.
    sources:
      - url: https://github.com/yuweihao/reclor/releases/download/v1/reclor_data.zip
        sha256: fc64ad8755e88d7ab353a4679101f6b9a7f22c7718ce57f993abd974920f055b
        unzip: ""
        password: for_non-commercial_research_purpose_only
  logiqa:
    terms: LogiQA (Liu et al., 2020) states no licence.
    sources:
      - url: https://raw.githubusercontent.com/lgw863/LogiQA-dataset/ff6c4cbca47627b3ac2da94a29fa28204a167b41/Train.txt
        sha256: 7d5bb1f58278e33b395744cd2ad8d7600faa0b3c4d615c659a44ec1181d759fa
      - url: https://raw.githubusercontent.com/lgw863/LogiQA-dataset/ff6c4cbca47627b3ac2da94a29fa28204a167b41/Eval.txt
        sha256: 4c49e6753b7262c001506b9151135abf722247035ab075dad93acdea5789c01f
      - url: https://raw.githubusercontent.com/lgw863/LogiQA-dataset/ff6c4cbca47627b3ac2da94a29fa28204a167b41/Test.txt
        sha256: 359acb78c37802208f7fde9e2f6574b8526527c63d6a336f90a53f1932cb4701
  abstrct:
    terms: AbstRCT (Mayer, Cabrio and Villata, 2020) is under CC BY-NC-SA 4.0.
    sources:
      - url: https://gitlab.com/tomaye/abstrct/-/archive/f856f1ca7514caa4094194b5623e84c159d9bf1d/abstrct-f856f1ca7514caa4094194b5623e84c159d9bf1d.zip
        sha256: 32150598d2e9d3d8d5df82f4c059aee140cf769fde8b4842c6df83e7a76f5d4b
        unzip: abstrct-f856f1ca7514caa4094194b5623e84c159d9bf1d/AbstRCT_corpus/data
  glove:
    terms: GloVe (Pennington et al., 2014) is under PDDL 1.0.
    sources:
      - url: https://nlp.stanford.edu/data/glove.twitter.27B.zip
        sha256: 792af52f795d1a32c9842a3240f5f3fe5e941a8ff6df5eb0f9d668092ebc019c
        unzip: glove.twitter.27B.25d.txt

# Logical reading comprehension
load_questions:
  reclor:
    path: data/downloads/reclor
    splits: {train: train.json, val: val.json, test: test.json}
  logiqa:
    path: data/downloads/logiqa
    splits: {train: Train.txt, val: Eval.txt, test: Test.txt}
parse:
  spacy: en_core_web_sm
  benepar: benepar_en3
  precision: auto
extract_symbols:
  extractor: paper
extend_logic:
  max_implications: 20000
verbalize:
  max_sentences: 2
  min_overlap: 0.6
  per_dataset:
    logiqa: {max_sentences: 3}
build_negatives:
  seed: 0
readers:
  reclor-base: {dataset: reclor, variant: base, extension: false, negatives: none}
  reclor-ce: {dataset: reclor, variant: ce, extension: true, negatives: none}
  reclor-da: {dataset: reclor, variant: da, extension: false, negatives: logic}
  reclor-ce_da: {dataset: reclor, variant: ce_da, extension: true, negatives: logic}
  logiqa-base: {dataset: logiqa, variant: base, extension: false, negatives: none}
  logiqa-ce: {dataset: logiqa, variant: ce, extension: true, negatives: none}
  logiqa-da: {dataset: logiqa, variant: da, extension: false, negatives: logic}
  logiqa-ce_da: {dataset: logiqa, variant: ce_da, extension: true, negatives: logic}
fine_tune:
  model: FacebookAI/roberta-large
  layout: separate
  max_length: 288
  epochs: 10
  batch_size: 8
  learning_rate: 0.00001
  seed: 1
  threads: 2
evaluate:
  threads: 2
compare:
  baseline: base

# Argument mining
load_arguments:
  abstrct:
    path: data/downloads/abstrct
    splits:
      train: train/neoplasm_train
      val: dev/neoplasm_dev
      neoplasm: test/neoplasm_test
      glaucoma: test/glaucoma_test
      mixed: test/mixed_test
embed:
  vectors: data/downloads/glove/glove.twitter.27B.25d.txt
encode: {}
rules:
  definitions:
    - "MainClaim(x) := Claim(x) & (exists y: Link(y, x)) & ~(exists y: Link(x, y))"
  axioms:
    asymmetry:
      formula: "forall x, y: Link(x, y) -> ~Link(y, x)"
    claims_link_to_claims:
      formula: "forall x, y: Link(x, y) & Claim(x) -> Claim(y)"
miners:
  abstrct-neural: {dataset: abstrct, variant: neural, network: paper, baseline: neural, train_on_rules: false}
  abstrct-nesy: {dataset: abstrct, variant: nesy, network: paper, baseline: neural}
train_ltn:
  members: 20
  patience: 1000
measure:
  resamples: 2000

verify:
  # In points. Another processor rounds differently, which acts like another seed.
  tolerances:
    "*.p": 0.5
    best_epoch: 1
    "*accuracy*": 4
    "*.sensitivity.*": 8
    "*.direction.*": 8
    "*exact_match*": 3
    "*f1*": 3
    "*alpha": 3
    "*.compliance_*": 3
