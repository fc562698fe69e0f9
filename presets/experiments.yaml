# LReasoner's experiments with MiniLM, three seeds each. On a CPU, name the stages that you want.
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
  squad:
    terms: SQuAD (Rajpurkar et al., 2016) is under CC BY-SA 4.0.
    sources:
      - url: https://rajpurkar.github.io/SQuAD-explorer/dataset/train-v1.1.json
        sha256: 3527663986b8295af4f7fcdff1ba1ff3f72d07d61a20f487cb238a6ef92fd955
      - url: https://rajpurkar.github.io/SQuAD-explorer/dataset/dev-v1.1.json
        sha256: 95aa6a52d5d6a735563366753ca50492a658031da74f301ac5238b03966972c9

load_questions:
  reclor:
    path: data/downloads/reclor
    splits: {train: train.json, val: val.json, test: test.json}
  # The same questions, for the paper's extractor.
  reclor_paper:
    path: data/downloads/reclor
    splits: {train: train.json, val: val.json}
  logiqa:
    path: data/downloads/logiqa
    splits: {train: Train.txt, val: Eval.txt, test: Test.txt}
  squad:
    path: data/downloads/squad
    splits: {train: train-v1.1.json, val: dev-v1.1.json}
parse:
  spacy: en_core_web_sm
  benepar: null
  precision: auto
extract_symbols:
  extractor: grammar
  per_dataset:
    reclor_paper: {extractor: paper}
extend_logic:
  max_implications: 20000
verbalize:
  max_sentences: 2
  per_dataset:
    reclor_paper: {min_overlap: 0.6}
    logiqa: {max_sentences: 3}
build_negatives:
  seed: 0
readers:
  reclor-options_only: {dataset: reclor, variant: options_only, extension: false, negatives: none, options_only: true}
  reclor-base: {dataset: reclor, variant: base, extension: false, negatives: none}
  reclor-ce: {dataset: reclor, variant: ce, extension: true, negatives: none}
  reclor-da: {dataset: reclor, variant: da, extension: false, negatives: logic}
  reclor-ce_da: {dataset: reclor, variant: ce_da, extension: true, negatives: logic}
  reclor-random_context: {dataset: reclor, variant: random_context, extension: false, negatives: random_context}
  reclor-random_deletion: {dataset: reclor, variant: random_deletion, extension: false, negatives: random_deletion}
  reclor-ce_da_verdict: {dataset: reclor, variant: ce_da_verdict, extension: true, negatives: logic, verdict: true}
  reclor-ce_da_drills: {dataset: reclor, variant: ce_da_drills, extension: true, negatives: logic, drills: true}
  reclor-ce_da_separate: {dataset: reclor, variant: ce_da_separate, extension: true, negatives: logic, fine_tune: {layout: separate}}
  reclor_paper-ce_da: {dataset: reclor_paper, variant: ce_da, extension: true, negatives: logic}
  logiqa-base: {dataset: logiqa, variant: base, extension: false, negatives: none}
  logiqa-ce_da: {dataset: logiqa, variant: ce_da, extension: true, negatives: logic}
  squad-base: {dataset: squad, variant: base, extension: false, negatives: none}
  squad-ce: {dataset: squad, variant: ce, extension: true, negatives: none}
  # Seed 2
  reclor-options_only_seed2: {dataset: reclor, variant: options_only_seed2, extension: false, negatives: none, options_only: true, fine_tune: {seed: 2}}
  reclor-base_seed2: {dataset: reclor, variant: base_seed2, extension: false, negatives: none, fine_tune: {seed: 2}}
  reclor-ce_seed2: {dataset: reclor, variant: ce_seed2, extension: true, negatives: none, fine_tune: {seed: 2}}
  reclor-da_seed2: {dataset: reclor, variant: da_seed2, extension: false, negatives: logic, fine_tune: {seed: 2}}
  reclor-ce_da_seed2: {dataset: reclor, variant: ce_da_seed2, extension: true, negatives: logic, fine_tune: {seed: 2}}
  reclor-random_context_seed2: {dataset: reclor, variant: random_context_seed2, extension: false, negatives: random_context, fine_tune: {seed: 2}}
  reclor-random_deletion_seed2: {dataset: reclor, variant: random_deletion_seed2, extension: false, negatives: random_deletion, fine_tune: {seed: 2}}
  reclor-ce_da_verdict_seed2: {dataset: reclor, variant: ce_da_verdict_seed2, extension: true, negatives: logic, verdict: true, fine_tune: {seed: 2}}
  reclor-ce_da_drills_seed2: {dataset: reclor, variant: ce_da_drills_seed2, extension: true, negatives: logic, drills: true, fine_tune: {seed: 2}}
  reclor-ce_da_separate_seed2: {dataset: reclor, variant: ce_da_separate_seed2, extension: true, negatives: logic, fine_tune: {layout: separate, seed: 2}}
  reclor_paper-ce_da_seed2: {dataset: reclor_paper, variant: ce_da_seed2, extension: true, negatives: logic, fine_tune: {seed: 2}}
  logiqa-base_seed2: {dataset: logiqa, variant: base_seed2, extension: false, negatives: none, fine_tune: {seed: 2}}
  logiqa-ce_da_seed2: {dataset: logiqa, variant: ce_da_seed2, extension: true, negatives: logic, fine_tune: {seed: 2}}
  # Seed 3
  reclor-options_only_seed3: {dataset: reclor, variant: options_only_seed3, extension: false, negatives: none, options_only: true, fine_tune: {seed: 3}}
  reclor-base_seed3: {dataset: reclor, variant: base_seed3, extension: false, negatives: none, fine_tune: {seed: 3}}
  reclor-ce_seed3: {dataset: reclor, variant: ce_seed3, extension: true, negatives: none, fine_tune: {seed: 3}}
  reclor-da_seed3: {dataset: reclor, variant: da_seed3, extension: false, negatives: logic, fine_tune: {seed: 3}}
  reclor-ce_da_seed3: {dataset: reclor, variant: ce_da_seed3, extension: true, negatives: logic, fine_tune: {seed: 3}}
  reclor-random_context_seed3: {dataset: reclor, variant: random_context_seed3, extension: false, negatives: random_context, fine_tune: {seed: 3}}
  reclor-random_deletion_seed3: {dataset: reclor, variant: random_deletion_seed3, extension: false, negatives: random_deletion, fine_tune: {seed: 3}}
  reclor-ce_da_verdict_seed3: {dataset: reclor, variant: ce_da_verdict_seed3, extension: true, negatives: logic, verdict: true, fine_tune: {seed: 3}}
  reclor-ce_da_drills_seed3: {dataset: reclor, variant: ce_da_drills_seed3, extension: true, negatives: logic, drills: true, fine_tune: {seed: 3}}
  reclor-ce_da_separate_seed3: {dataset: reclor, variant: ce_da_separate_seed3, extension: true, negatives: logic, fine_tune: {layout: separate, seed: 3}}
  reclor_paper-ce_da_seed3: {dataset: reclor_paper, variant: ce_da_seed3, extension: true, negatives: logic, fine_tune: {seed: 3}}
  logiqa-base_seed3: {dataset: logiqa, variant: base_seed3, extension: false, negatives: none, fine_tune: {seed: 3}}
  logiqa-ce_da_seed3: {dataset: logiqa, variant: ce_da_seed3, extension: true, negatives: logic, fine_tune: {seed: 3}}
fine_tune:
  model: sentence-transformers/all-MiniLM-L6-v2
  epochs: 3
  batch_size: 16
  learning_rate: 0.0001
  seed: 1
  threads: 1
evaluate:
  threads: 1
compare:
  per_dataset:
    reclor:
      ensembles:
        ensemble: [options_only, base, ce, da, ce_da]
        ensemble_seed2: [options_only_seed2, base_seed2, ce_seed2, da_seed2, ce_da_seed2]
        ensemble_seed3: [options_only_seed3, base_seed3, ce_seed3, da_seed3, ce_da_seed3]

load_arguments: {}
embed:
  vectors: data/sample/vectors.txt
encode: {}
rules: {}
miners: {}
train_ltn: {}
measure: {}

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
