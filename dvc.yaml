# The one definition of the graph. Each stage lists the params, data and code that can change
# its result; tests/test_graph.py checks the code against the stage's imports.

stages:
  download:
    foreach: ${download}
    do:
      cmd: python -m stages.download ${key}
      params:
        - download.${key}
      deps:
        - stages/download.py
      outs:
        - data/downloads/${key}

  load_questions:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.load_questions ${key}
      params:
        - load_questions.${key}
      deps:
        - ${item.path}
        - stages/load_questions.py
        - tollens/corpora/logiqa.py
        - tollens/corpora/questions.py
        - tollens/corpora/records.py
        - tollens/corpora/settings.py
        - tollens/corpora/squad.py
        - tollens/corpora/text.py
        - tollens/schemas/corpora.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - data/${key}/questions.parquet

  parse:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.parse ${key}
      params:
        - parse
      deps:
        - data/${key}/questions.parquet
        - stages/parse.py
        - tollens/corpora/text.py
        - tollens/precision.py
        - tollens/schemas/corpora.py
        - tollens/schemas/syntax.py
        - tollens/settings.py
        - tollens/syntax/benepar_model.py
        - tollens/syntax/chart.py
        - tollens/syntax/cleanup.py
        - tollens/syntax/constituents.py
        - tollens/syntax/corpus.py
        - tollens/syntax/dependencies.py
        - tollens/syntax/parsing.py
        - tollens/syntax/placing.py
        - tollens/syntax/sentence.py
        - tollens/syntax/settings.py
        - tollens/syntax/shortcuts.py
        - tollens/syntax/spacy_download.py
        - tollens/syntax/spacy_model.py
        - tollens/syntax/splitting.py
        - tollens/tables.py
      outs:
        - data/${key}/sentences.parquet

  extract_symbols:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.extract_symbols ${key}
      params:
        - extract_symbols
      deps:
        - data/${key}/sentences.parquet
        - stages/extract_symbols.py
        - tollens/logic/extraction
        - tollens/logic/symbols.py
        - tollens/schemas/extraction.py
        - tollens/schemas/syntax.py
        - tollens/settings.py
        - tollens/shards.py
        - tollens/syntax/phrases.py
        - tollens/syntax/sentence.py
        - tollens/syntax/splitting.py
        - tollens/tables.py
      outs:
        - data/${key}/symbols.parquet
        - data/${key}/mentions.parquet
        - data/${key}/implications.parquet
        - data/${key}/facts.parquet
        - data/${key}/parts.parquet

  extend_logic:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.extend_logic ${key}
      params:
        - extend_logic
      deps:
        - data/${key}/questions.parquet
        - data/${key}/symbols.parquet
        - data/${key}/mentions.parquet
        - data/${key}/implications.parquet
        - data/${key}/facts.parquet
        - data/${key}/parts.parquet
        - stages/extend_logic.py
        - tollens/logic/closure.py
        - tollens/logic/extension.py
        - tollens/logic/extraction/rows.py
        - tollens/logic/questions.py
        - tollens/logic/settings.py
        - tollens/logic/symbols.py
        - tollens/logic/verdicts.py
        - tollens/schemas/corpora.py
        - tollens/schemas/extraction.py
        - tollens/schemas/inference.py
        - tollens/settings.py
        - tollens/shards.py
        - tollens/tables.py
      outs:
        - data/${key}/derived.parquet
        - data/${key}/forced.parquet
        - data/${key}/verdicts.parquet

  verbalize:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.verbalize ${key}
      params:
        - verbalize
      deps:
        - data/${key}/derived.parquet
        - data/${key}/verdicts.parquet
        - data/${key}/symbols.parquet
        - data/${key}/mentions.parquet
        - data/${key}/implications.parquet
        - data/${key}/facts.parquet
        - data/${key}/parts.parquet
        - stages/verbalize.py
        - tollens/logic/drills.py
        - tollens/logic/english.py
        - tollens/logic/extraction/cues.py
        - tollens/logic/extraction/lexicon.py
        - tollens/logic/extraction/rows.py
        - tollens/logic/extraction/wording.py
        - tollens/logic/questions.py
        - tollens/logic/relevance.py
        - tollens/logic/settings.py
        - tollens/logic/symbols.py
        - tollens/logic/verbalization.py
        - tollens/schemas/extraction.py
        - tollens/schemas/inference.py
        - tollens/settings.py
        - tollens/shards.py
        - tollens/tables.py
      outs:
        - data/${key}/verbalized.parquet
        - data/${key}/related.parquet
        - data/${key}/extensions.parquet
        - data/${key}/drills.parquet

  build_negatives:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.build_negatives ${key}
      params:
        - build_negatives
        - parse
        - extract_symbols
        - extend_logic
        - verbalize
      deps:
        - data/${key}/questions.parquet
        - data/${key}/sentences.parquet
        - data/${key}/verbalized.parquet
        - data/${key}/symbols.parquet
        - data/${key}/mentions.parquet
        - data/${key}/implications.parquet
        - data/${key}/facts.parquet
        - data/${key}/parts.parquet
        - stages/build_negatives.py
        - tollens/corpora/text.py
        - tollens/logic/closure.py
        - tollens/logic/drills.py
        - tollens/logic/english.py
        - tollens/logic/extension.py
        - tollens/logic/extraction
        - tollens/logic/negatives
        - tollens/logic/questions.py
        - tollens/logic/relevance.py
        - tollens/logic/settings.py
        - tollens/logic/symbols.py
        - tollens/logic/verbalization.py
        - tollens/logic/verdicts.py
        - tollens/precision.py
        - tollens/schemas/corpora.py
        - tollens/schemas/extraction.py
        - tollens/schemas/inference.py
        - tollens/schemas/syntax.py
        - tollens/settings.py
        - tollens/shards.py
        - tollens/syntax/benepar_model.py
        - tollens/syntax/chart.py
        - tollens/syntax/cleanup.py
        - tollens/syntax/constituents.py
        - tollens/syntax/dependencies.py
        - tollens/syntax/parsing.py
        - tollens/syntax/phrases.py
        - tollens/syntax/placing.py
        - tollens/syntax/sentence.py
        - tollens/syntax/settings.py
        - tollens/syntax/shortcuts.py
        - tollens/syntax/spacy_download.py
        - tollens/syntax/spacy_model.py
        - tollens/syntax/splitting.py
        - tollens/tables.py
      outs:
        - data/${key}/donors.parquet
        - data/${key}/negatives.parquet

  # Quick, and in front of fine_tune: a reader is trained again only if the text that it sees changes.
  build_examples:
    foreach: ${readers}
    do:
      cmd: python -m stages.build_examples ${key}
      params:
        - readers.${key}
        - parse
        - extract_symbols
        - extend_logic
        - verbalize
      deps:
        - data/${item.dataset}/questions.parquet
        - data/${item.dataset}/extensions.parquet
        - data/${item.dataset}/negatives.parquet
        - data/${item.dataset}/drills.parquet
        - stages/build_examples.py
        - tollens/logic/extraction/settings.py
        - tollens/logic/settings.py
        - tollens/reader/drills.py
        - tollens/reader/examples.py
        - tollens/reader/settings.py
        - tollens/schemas/corpora.py
        - tollens/schemas/examples.py
        - tollens/schemas/inference.py
        - tollens/settings.py
        - tollens/syntax/cleanup.py
        - tollens/syntax/settings.py
        - tollens/tables.py
      outs:
        - data/${item.dataset}/${item.variant}/examples.parquet
        - data/${item.dataset}/${item.variant}/recipe.json

  fine_tune:
    foreach: ${readers}
    do:
      cmd: python -m stages.fine_tune ${key}
      params:
        - readers.${key}
        - fine_tune
      deps:
        - data/${item.dataset}/${item.variant}/examples.parquet
        - data/${item.dataset}/${item.variant}/recipe.json
        - stages/fine_tune.py
        - tollens/logic/extraction/settings.py
        - tollens/logic/settings.py
        - tollens/precision.py
        - tollens/reader/checkpoints.py
        - tollens/reader/frozen.py
        - tollens/reader/network
        - tollens/reader/settings.py
        - tollens/reader/training.py
        - tollens/schemas/examples.py
        - tollens/settings.py
        - tollens/syntax/settings.py
        - tollens/tables.py
      outs:
        - models/${item.dataset}/${item.variant}
      plots:
        - reports/plots/${key}.csv:
            x: epoch
            y: val_accuracy

  evaluate:
    foreach: ${readers}
    do:
      cmd: python -m stages.evaluate ${key}
      params:
        - evaluate
      deps:
        - models/${item.dataset}/${item.variant}
        - data/${item.dataset}/${item.variant}/examples.parquet
        - data/${item.dataset}/negatives.parquet
        - data/${item.dataset}/drills.parquet
        - stages/evaluate.py
        - tollens/logic/extraction/settings.py
        - tollens/logic/settings.py
        - tollens/precision.py
        - tollens/reader/drills.py
        - tollens/reader/evaluation.py
        - tollens/reader/examples.py
        - tollens/reader/leaderboard.py
        - tollens/reader/network
        - tollens/reader/probes.py
        - tollens/reader/settings.py
        - tollens/reader/statistics.py
        - tollens/schemas/examples.py
        - tollens/schemas/inference.py
        - tollens/schemas/reader.py
        - tollens/settings.py
        - tollens/syntax/cleanup.py
        - tollens/syntax/settings.py
        - tollens/tables.py
      outs:
        - data/${item.dataset}/${item.variant}/predictions.parquet
        - data/${item.dataset}/${item.variant}/sensitivity.parquet
        - data/${item.dataset}/${item.variant}/test_preds.npy
      metrics:
        - reports/metrics/${key}.json:
            cache: false

  compare:
    foreach: ${load_questions}
    do:
      cmd: python -m stages.compare ${key}
      params:
        - readers
        - fine_tune
        - compare
      deps:
        - data/${key}
        - stages/compare.py
        - tollens/logic/extraction/settings.py
        - tollens/logic/settings.py
        - tollens/reader/comparison.py
        - tollens/reader/drills.py
        - tollens/reader/examples.py
        - tollens/reader/leaderboard.py
        - tollens/reader/question_types.py
        - tollens/reader/settings.py
        - tollens/reader/statistics.py
        - tollens/reader/subsets.py
        - tollens/schemas/comparison.py
        - tollens/schemas/corpora.py
        - tollens/schemas/inference.py
        - tollens/schemas/reader.py
        - tollens/settings.py
        - tollens/syntax/cleanup.py
        - tollens/syntax/settings.py
        - tollens/tables.py
      outs:
        - reports/comparisons/${key}
      metrics:
        - reports/metrics/${key}.json:
            cache: false

  load_arguments:
    foreach: ${load_arguments}
    do:
      cmd: python -m stages.load_arguments ${key}
      params:
        - load_arguments.${key}
      deps:
        - ${item.path}
        - stages/load_arguments.py
        - tollens/corpora/brat.py
        - tollens/corpora/settings.py
        - tollens/corpora/standoff.py
        - tollens/corpora/text.py
        - tollens/schemas/corpora.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - data/${key}/documents.parquet
        - data/${key}/components.parquet
        - data/${key}/pairs.parquet

  embed:
    foreach: ${load_arguments}
    do:
      cmd: python -m stages.embed ${key}
      params:
        - embed
      deps:
        - ${embed.vectors}
        - data/${key}/documents.parquet
        - data/${key}/components.parquet
        - stages/embed.py
        - tollens/arguments/features/embedding.py
        - tollens/arguments/features/finder.py
        - tollens/arguments/features/sentences.py
        - tollens/arguments/features/vectors.py
        - tollens/arguments/folders.py
        - tollens/arguments/graphs.py
        - tollens/arguments/settings.py
        - tollens/arguments/stored.py
        - tollens/corpora/brat.py
        - tollens/corpora/settings.py
        - tollens/corpora/standoff.py
        - tollens/corpora/text.py
        - tollens/schemas/arguments.py
        - tollens/schemas/corpora.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - data/${key}/features/paper
        - data/${key}/features/finder

  encode:
    foreach: ${encode}
    do:
      cmd: python -m stages.encode ${key}
      params:
        - encode.${key}
        - load_arguments.${key}
      deps:
        - data/${key}/documents.parquet
        - data/${key}/components.parquet
        - data/${key}/pairs.parquet
        - data/${key}/features/finder
        - stages/encode.py
        - tollens/arguments/features/context.py
        - tollens/arguments/features/embedding.py
        - tollens/arguments/features/encoder.py
        - tollens/arguments/features/sentences.py
        - tollens/arguments/features/surface.py
        - tollens/arguments/features/tuning.py
        - tollens/arguments/folders.py
        - tollens/arguments/graphs.py
        - tollens/arguments/settings.py
        - tollens/arguments/stored.py
        - tollens/corpora/settings.py
        - tollens/precision.py
        - tollens/schemas/arguments.py
        - tollens/schemas/corpora.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - data/${key}/features/context

  train_ltn:
    foreach: ${miners}
    do:
      cmd: python -m stages.train_ltn ${key}
      params:
        - miners.${key}
        - load_arguments.${item.dataset}
        - rules
        - train_ltn
      deps:
        - data/${item.dataset}/components.parquet
        - data/${item.dataset}/pairs.parquet
        - data/${item.dataset}/features/finder
        - data/${item.dataset}/features/${item.network}
        - stages/train_ltn.py
        - tollens/arguments/features/embedding.py
        - tollens/arguments/features/finder.py
        - tollens/arguments/features/sentences.py
        - tollens/arguments/folders.py
        - tollens/arguments/formulas.py
        - tollens/arguments/graphs.py
        - tollens/arguments/grounding.py
        - tollens/arguments/learning
        - tollens/arguments/settings.py
        - tollens/arguments/stored.py
        - tollens/arguments/theory.py
        - tollens/arguments/votes.py
        - tollens/corpora/brat.py
        - tollens/corpora/settings.py
        - tollens/corpora/standoff.py
        - tollens/corpora/text.py
        - tollens/schemas/arguments.py
        - tollens/schemas/corpora.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - models/${item.dataset}/${item.variant}
        - data/${item.dataset}/${item.variant}/members
      plots:
        - reports/plots/${key}.csv:
            x: epoch
            y: val_link_f1

  measure:
    foreach: ${miners}
    do:
      cmd: python -m stages.measure ${key}
      params:
        - miners.${key}
        - measure
      deps:
        - data/${item.dataset}/documents.parquet
        - data/${item.dataset}/components.parquet
        - data/${item.dataset}/pairs.parquet
        - data/${item.dataset}/features/finder
        - data/${item.dataset}/${item.variant}/members
        - data/${item.dataset}/${item.baseline}/members
        - stages/measure.py
        - tollens/arguments/evaluation
        - tollens/arguments/features/embedding.py
        - tollens/arguments/folders.py
        - tollens/arguments/formulas.py
        - tollens/arguments/graphs.py
        - tollens/arguments/grounding.py
        - tollens/arguments/settings.py
        - tollens/arguments/stored.py
        - tollens/arguments/theory.py
        - tollens/arguments/votes.py
        - tollens/corpora/settings.py
        - tollens/schemas/arguments.py
        - tollens/schemas/corpora.py
        - tollens/schemas/measures.py
        - tollens/settings.py
        - tollens/tables.py
      outs:
        - data/${item.dataset}/${item.variant}/measured
      metrics:
        - reports/metrics/${key}.json:
            cache: false

  report:
    cmd: python -m stages.report
    params:
      - params.yaml:
    deps:
      - data
      - reports/comparisons
      - reports/metrics
      - reports/plots
      - tollens/report/page
      - stages/report.py
      - tollens/arguments/folders.py
      - tollens/arguments/settings.py
      - tollens/corpora/settings.py
      - tollens/logic/extraction/settings.py
      - tollens/logic/questions.py
      - tollens/logic/settings.py
      - tollens/logic/symbols.py
      - tollens/logic/terminal.py
      - tollens/reader/settings.py
      - tollens/report/abstracts.py
      - tollens/report/build.py
      - tollens/report/charts.py
      - tollens/report/explorers.py
      - tollens/report/graphs.py
      - tollens/report/lookup.py
      - tollens/report/mining.py
      - tollens/report/papers.py
      - tollens/report/questions.py
      - tollens/report/reading.py
      - tollens/report/variants.py
      - tollens/report/wording.py
      - tollens/schemas/arguments.py
      - tollens/schemas/comparison.py
      - tollens/schemas/corpora.py
      - tollens/schemas/extraction.py
      - tollens/schemas/inference.py
      - tollens/schemas/measures.py
      - tollens/schemas/reader.py
      - tollens/schemas/syntax.py
      - tollens/settings.py
      - tollens/syntax/settings.py
      - tollens/tables.py
    outs:
      - reports/index.html
