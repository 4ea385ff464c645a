"""Which rule feeds which."""

from collections.abc import Iterable
from typing import Any


def rule_edges(rules: Iterable[Any], targets: Iterable[str]) -> list[tuple[str, str]]:
    """(producer, consumer) for the rules behind `targets`. Snakemake's graph is incomplete while params are made."""
    rules = list(rules)
    edges, seen = set(), set()
    queue = [(str(path), "") for path in targets]
    while queue:
        path, consumer = queue.pop()
        if rule := next((rule for rule in rules if rule.is_producer(path)), None):
            edges.add((rule.name, consumer or "write_report"))
            if path not in seen:
                seen.add(path)
                queue += [(str(each), rule.name) for each in rule.expand_input(rule.get_wildcards(path))[0]]
    return sorted(edges)
