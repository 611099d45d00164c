"""`pocketmino run`, as a function."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, overload

from core.rules import RuleSet
from sim.files import scenario as scenarios
from sim.files.scenario import BadScenario
from sim.library.own_rules import offer

__all__ = ["BadScenario", "UnexpectedResult", "check_expectations", "run", "with_rules_offered"]


class UnexpectedResult(AssertionError):
    """A scenario's `expect` differs from its `result`. The text has a line for each key."""

    result: dict[str, Any]


@overload
def run(scenario: Mapping[str, Any]) -> dict[str, Any]: ...
@overload
def run(scenario: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]: ...


def run(scenario: Any) -> Any:
    """Play a scenario, or a list of them, and return what the command would print.

    Raises BadScenario where the command's exit status would be 2, and UnexpectedResult where it would be 1.
    """
    __tracebackhide__ = True  # so that pytest points at the test
    return [_run_one(each) for each in scenario] if isinstance(scenario, (list, tuple)) else _run_one(scenario)


def _run_one(scenario: object) -> dict[str, Any]:
    __tracebackhide__ = True
    if not isinstance(scenario, Mapping):
        raise BadScenario(scenarios.brief(scenario), "a scenario is a dict")
    keys = with_rules_offered(dict(scenario))
    _, result = scenarios.play(keys)
    check_expectations(keys, result)
    return result


def check_expectations(scenario: dict[str, Any], result: dict[str, Any]) -> None:
    __tracebackhide__ = True
    if differences := scenarios.differences(scenario, result):
        error = UnexpectedResult("\n".join(differences))
        error.result = result
        raise error


def with_rules_offered(scenario: dict[str, Any]) -> dict[str, Any]:
    """If the key `rules` holds a rule set, add that to the catalog and put its name there instead."""
    rules = scenario.get("rules")
    if isinstance(rules, type) and issubclass(rules, RuleSet):
        raise BadScenario("rules", f"{rules.__name__} is a class; give an instance, {rules.__name__}()")
    if isinstance(rules, type):
        raise BadScenario("rules", f"{rules.__name__} is neither the name of a rule set nor a RuleSet")
    if not isinstance(rules, RuleSet):
        return scenario
    try:
        return scenario | {"rules": offer(rules)}
    except ValueError as error:
        raise BadScenario("rules", str(error)) from error
