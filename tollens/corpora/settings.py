"""Settings of `download`, `load_questions` and `load_arguments`."""

from pydantic import Field, PositiveInt, field_validator

from tollens.settings import Name, Settings


class Source(Settings):
    url: str = Field(pattern=r"^https?://")
    sha256: str | None = Field(default=None, pattern=r"^[0-9a-f]{64}$")
    unzip: str | None = None
    password: str | None = None


class Download(Settings):
    sources: list[Source] = Field(min_length=1)
    terms: str = ""


class Corpus(Settings):
    path: str
    splits: dict[Name, str] = Field(min_length=1)
    note: str = ""
    smoke_test: bool = False


class QuestionCorpus(Corpus):
    limit: PositiveInt | None = None


class Scheme(Settings):
    """How brat's types map to component classes and links. Letter case doesn't matter."""

    classes: dict[str, list[str]] = Field(
        default={"Evidence": ["Premise", "Evidence"], "Claim": ["Claim", "MajorClaim"]},
        min_length=2,
    )
    links: list[str] = Field(default=["Support", "Attack", "Partial-Attack"], min_length=1)
    ignore: list[str] = []

    @field_validator("classes")
    @classmethod
    def _types_have_one_class(cls, classes: dict[str, list[str]]) -> dict[str, list[str]]:
        types = [name.casefold() for names in classes.values() for name in names]
        if len(types) != len(set(types)) or not all(classes.values()):
            raise ValueError("each class needs a brat type, and no type can be in two classes")
        return classes

    def class_of(self, brat_type: str) -> str | None:
        for label, types in self.classes.items():
            if brat_type.casefold() in map(str.casefold, types):
                return label
        return None


class ArgumentCorpus(Corpus, Scheme):
    pass
