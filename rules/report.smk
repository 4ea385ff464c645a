# Figures and report.html.

from lexitone.workflow.graph import rule_edges

REPORT_INPUTS = {
    "tables": OUTPUTS.metrics + OUTPUTS.rankings + OUTPUTS.study_tables,
    "figures": OUTPUTS.figures,
    "studies": OUTPUTS.studies,
    "priors": PRIORS,
    "receipts": OUTPUTS.receipts(),
    "lexicon": [f"{OUT}/lexicon.tsv"],
    "corpus": [f"{WORK}/corpus.json"],
    "tally": [f"{WORK}/lexicon.json"],
    "fit": [f"{WORK}/fit.json"],
    "examples": [f"{WORK}/examples.tsv"],
}
# These do not shape any result, and may be private.
UNREPORTED = {"outdir", "contact", "dump_server", "mirrors", "shard_mb"}


localrules:
    draw_rule_graph,


rule draw_figure:
    """One figure."""
    input:
        tables=lambda w: OUTPUTS.figure_data[w.name],
    output:
        figure=report(f"{OUT}/figures/{{name}}.png", caption="captions/figure.rst", category="Figures"),
    log:
        f"{OUT}/logs/draw_figure/{{name}}.log",
    benchmark:
        f"{OUT}/benchmarks/draw_figure/{{name}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, 300),
        runtime=MINUTES(0),
    params:
        settings=step("draw_figure"),
    script:
        "../scripts/draw_figure.py"


rule draw_rule_graph:
    """The rules behind the report."""
    output:
        figure=f"{OUT}/figures/rule_graph.svg",
    log:
        f"{OUT}/logs/draw_rule_graph.log",
    benchmark:
        f"{OUT}/benchmarks/draw_rule_graph.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "draw_rule_graph",
            edges=lambda w: rule_edges(workflow.rules, flatten(REPORT_INPUTS.values())),
            rules=lambda w: [rule.name for rule in workflow.rules],
        ),
    script:
        "../scripts/draw_rule_graph.py"


rule write_report:
    """Everything, in one offline page."""
    input:
        **REPORT_INPUTS,
        graph=f"{OUT}/figures/rule_graph.svg",
    output:
        page=report(f"{OUT}/report.html", caption="captions/report.rst", category="Report"),
    log:
        f"{OUT}/logs/write_report.log",
    benchmark:
        f"{OUT}/benchmarks/write_report.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500, 300),
        runtime=MINUTES(0),
    params:
        settings=step(
            "write_report",
            settings=SETTINGS.model_dump(exclude=UNREPORTED) | {"language": PLAN.code},
            left_out=PLAN.left_out(),
        ),
    script:
        "../scripts/write_report.py"
