"""dvc.yaml against the code that it names, and the direction of imports."""

import pytest
from ruamel.yaml import YAML

from tests.imports import ROOT, code_of, imported, modules, own_imports

STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
TORCH, TENSORFLOW = {"torch", "transformers", "accelerate"}, {"tensorflow", "keras", "ltn"}
FRAMEWORKS = {"spacy", "benepar", "dvc", "prefect", *TORCH, *TENSORFLOW}
ALLOWED_FRAMEWORKS = {
    "parse": {"spacy", "benepar", *TORCH},
    "build_negatives": {"spacy", "benepar", *TORCH},  # it parses each edited sentence again
    "fine_tune": TORCH,
    "evaluate": TORCH,
    "encode": TORCH,
    "train_ltn": TENSORFLOW,
}
# Each package of the library, and the others that it may import. Schemas and the top level's
# modules are open to all.
BUILDS_ON = {
    "schemas": set(),
    "corpora": set(),
    "syntax": {"corpora"},
    "logic": {"corpora", "syntax"},
    "reader": {"corpora", "syntax", "logic"},
    "arguments": {"corpora", "syntax"},
    "report": {"corpora", "syntax", "logic", "reader", "arguments"},
    "workspace": {"corpora"},
}


def libraries(files):
    return {name.partition(".")[0] for file in files for name in imported(file)}


def test_every_stage_module_is_in_the_graph():
    assert {f"stages/{name}.py" for name in [*STAGES, "common"]} == set(modules("stages"))


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_exactly_the_code_that_it_imports(name):
    deps = STAGES[name].get("do", STAGES[name])["deps"]
    declared = {
        module
        for dep in deps
        if dep.startswith(("stages/", "tollens/"))
        for module in ([dep] if dep.endswith(".py") else modules(dep))
    }
    assert declared == code_of(f"stages/{name}.py")


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_imports_no_framework_that_it_does_not_use(name):
    used = libraries(code_of(f"stages/{name}.py") | code_of("tollens/params.py"))
    assert used & FRAMEWORKS <= ALLOWED_FRAMEWORKS.get(name, set())


@pytest.mark.parametrize("package", BUILDS_ON)
def test_imports_point_one_way(package):
    found = {
        (module, other)
        for module in modules(f"tollens/{package}")
        for other in own_imports(module)
        if other.count("/") > 1
        and other.split("/")[1] not in {package, "schemas", *BUILDS_ON[package]}
    }
    assert not found


def test_the_library_knows_no_stage_and_only_its_workspace_knows_dvc():
    library = modules("tollens")
    assert not libraries(library) & {"stages", "flows", "prefect", "tests", "benchmarks"}
    assert "dvc" not in libraries(set(library) - set(modules("tollens/workspace")))
    assert not libraries(modules("tollens/logic")) & (TORCH | TENSORFLOW)
