"""The context network's inputs, for a corpus's components and for the sentences found in it."""

from stages.common import run
from tollens import layout
from tollens.arguments import folders
from tollens.arguments.features.context import embed_in_context, fit_context
from tollens.arguments.features.embedding import write_features
from tollens.arguments.graphs import check_links, gold_labelling
from tollens.files import atomic
from tollens.params import Params
from tollens.schemas.arguments import FOUND
from tollens.schemas.corpora import COMPONENTS, DOCUMENTS, PAIRS


def main(params: Params, dataset: str) -> None:
    classes = list(params.load_arguments[dataset].classes)
    documents, components, pairs = (
        table.rows(layout.tables(dataset)) for table in (DOCUMENTS, COMPONENTS, PAIRS)
    )
    check_links(pairs)
    gold, found = gold_labelling(components, pairs, classes), FOUND.rows(folders.finder(dataset))

    with atomic(folders.features(dataset, "context")) as features:
        embedder, settings = features / folders.EMBEDDER, params.encode[dataset]
        examples = fit_context(
            embedder, documents, components, gold, classes=len(classes), settings=settings
        )
        write_features(features / folders.MARKED, components, examples)
        examples = embed_in_context(embedder, documents, found)
        write_features(features / folders.FOUND_SENTENCES, found, examples)


if __name__ == "__main__":
    run(main)
