"""The rule graph as SVG, with no need for Graphviz. It is drawn like a transit map: a row a rule, a lane a product."""

import html
from collections.abc import Sequence
from graphlib import TopologicalSorter

ROW, LANE, LABEL_WIDTH = 19, 13, 175
COLOURS = ("#1f5fa8", "#d9730d", "#2a8c5a", "#8e44ad", "#b03a48", "#0f8b99", "#7a6a1f")
# Nearly every rule reads a resource, and drawing that would hide the rest.
LEFT_OUT = ("fetch_package", "find_resource")


def _order(edges: Sequence[Sequence[str]], rules: Sequence[str]) -> list[str]:
    """As close to the order of the rule files as the dependencies allow."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for producer, consumer in edges:
        sorter.add(consumer, producer)
    sorter.prepare()
    ready: list[str] = []
    order = []
    while sorter.is_active():
        ready = sorted(
            [*ready, *sorter.get_ready()], key=lambda rule: rules.index(rule) if rule in rules else len(rules)
        )
        order.append(ready.pop(0))
        sorter.done(order[-1])
    return order


def rule_graph_svg(edges: Sequence[Sequence[str]], rules: Sequence[str]) -> str:
    edges = [edge for edge in edges if not edge[0].endswith(LEFT_OUT) and edge[0] != edge[1]]
    row = {rule: number for number, rule in enumerate(_order(edges, rules))}
    busy_until: list[int] = []
    lines, labels = [], []
    for rule, number in row.items():
        y, colour = ROW * number + ROW, COLOURS[number % len(COLOURS)]
        consumers = [row[consumer] for producer, consumer in edges if producer == rule]
        labels.append(f'<text x="{LABEL_WIDTH - 10}" y="{y + 4}" fill="{colour}">{html.escape(rule)}</text>')
        if not consumers:
            continue
        lane = next((lane for lane, until in enumerate(busy_until) if until < number), len(busy_until))
        busy_until[lane : lane + 1] = [max(consumers)]
        x = LABEL_WIDTH + LANE * (lane + 1)
        lines.append(
            f'<path d="M{LABEL_WIDTH - 4} {y}H{x}V{ROW * max(consumers) + ROW}" stroke="{colour}" fill="none"/>'
        )
        lines.append(f'<rect x="{x - 3}" y="{y - 3}" width="6" height="6" fill="#fff" stroke="{colour}"/>')
        lines += [f'<circle cx="{x}" cy="{ROW * each + ROW}" r="3.5" fill="{colour}"/>' for each in consumers]
    width, height = LABEL_WIDTH + LANE * (len(busy_until) + 2), ROW * (len(row) + 1)
    stripes = [
        f'<rect y="{ROW * number + ROW / 2}" width="{width}" height="{ROW}" fill="#f1f3f6"/>'
        for number in range(0, len(row), 2)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img" '
        'font-family="sans-serif" font-size="12" text-anchor="end"><title>The rule graph</title>'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join([*stripes, *lines, *labels])}</svg>\n'
    )
