"""The tables of `measure` and `tollens mine`."""

import pyarrow as pa

from tollens.schemas.arguments import COMPONENT, DOCUMENT, OFFSETS, PAIR
from tollens.tables import Table, column

PREDICTED_COMPONENTS = Table(
    "predicted_components",
    "One row a component.",
    [
        *COMPONENT,
        *OFFSETS,
        column("label", pa.string(), "The output: `avg`, changed as far as hard rules demand."),
        column("confidence", pa.float32(), "The members' mean probability of `label`."),
        column("votes", pa.int32(), "How many members chose `label`."),
        column("maj", pa.string(), "The class with most votes."),
        column("avg", pa.string(), "The class with the highest mean probability."),
        column("gold", pa.string(), "The corpus's class, where it is known.", null=True),
    ],
)

PREDICTED_LINKS = Table(
    "predicted_links",
    "One row an ordered pair of different components of one document.",
    [
        *PAIR,
        column("linked", pa.bool_(), "The output: `avg`, changed as far as hard rules demand."),
        column("probability", pa.float32(), "The members' mean probability of a link."),
        column("votes", pa.int32(), "How many members chose a link."),
        column("maj", pa.bool_(), "Whether most did. `avg` settles a tie."),
        column("avg", pa.bool_(), "Whether `probability` is over `link_threshold`."),
        column("gold", pa.bool_(), "Whether the corpus has the link, if known.", null=True),
    ],
)

VIOLATIONS = Table(
    "violations",
    "One row an instance of a rule that a labelling breaks.",
    [
        *DOCUMENT,
        column("labelling", pa.string(), "`maj`, `avg`, `output` or `gold`."),
        column("rule", pa.string(), "The rule's name."),
        column("variables", pa.list_(pa.string()), "Its outermost `forall` variables."),
        column("component_ids", pa.list_(pa.string()), "The component that each stands for."),
        column("texts", pa.list_(pa.string()), "Those components' texts."),
    ],
)

SCORES = Table(
    "scores",
    "One row a figure, in percent, with its 95% bootstrap interval over documents.",
    [
        column("split", pa.string(), "A split's name, or `mean of tests` if there are several."),
        column(
            "labelling",
            pa.string(),
            "`maj`, `avg`, `output` (after hard rules), `members` (for agreement), or "
            "`end_to_end` (the output on sentences found in the plain text).",
        ),
        column("measure", pa.string(), "Such as `link_f1`, `link_alpha` or `compliance_<rule>`."),
        column(
            "value", pa.float64(), "Null if undefined, as when a rule never applies.", null=True
        ),
        column("low", pa.float64(), "The interval's lower end.", null=True),
        column("high", pa.float64(), "Its upper end.", null=True),
        column("baseline", pa.string(), "The variant that this one is compared with.", null=True),
        column("gain", pa.float64(), "`value` less the baseline's.", null=True),
        column("gain_low", pa.float64(), "Lower end of its paired interval.", null=True),
        column("gain_high", pa.float64(), "Upper end of its paired interval.", null=True),
    ],
)
