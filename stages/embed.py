"""Mean word vectors for a corpus's components, and for the sentences found in its plain text."""

from pathlib import Path

from stages.common import run
from tollens import layout
from tollens.arguments import folders
from tollens.arguments.features.embedding import write_features
from tollens.arguments.features.finder import FINDER_FILE, find_components, train_finder
from tollens.arguments.features.vectors import embed_components, write_embedder
from tollens.files import atomic
from tollens.params import Params
from tollens.schemas.arguments import FOUND
from tollens.schemas.corpora import COMPONENTS, DOCUMENTS


def main(params: Params, dataset: str) -> None:
    settings = params.embed
    documents = DOCUMENTS.rows(layout.tables(dataset))
    components = COMPONENTS.rows(layout.tables(dataset))

    with atomic(folders.features(dataset, "paper")) as features:
        write_embedder(features / folders.EMBEDDER, Path(settings.vectors), seed=settings.seed)

        finder = train_finder([row for row in documents if row["split"] == "train"], components)
        held_out = [row for row in documents if row["split"] != "train"]
        found = [row for document in held_out for row in find_components(finder, document)]
        with atomic(folders.finder(dataset)) as folder:
            finder.save(folder / FINDER_FILE)
            FOUND.write(folder, found)

        for name, rows in ((folders.MARKED, components), (folders.FOUND_SENTENCES, found)):
            write_features(
                features / name, rows, embed_components(features / folders.EMBEDDER, rows)
            )


if __name__ == "__main__":
    run(main)
