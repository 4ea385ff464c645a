from lexitone.io.files import read_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.scoring.loading import open_context_model
from lexitone.subjectivity.context_ratings import rate_terms
from lexitone.subjectivity.evidence import merge_evidence
from lexitone.subjectivity.expressions import expression_table
from lexitone.workflow.job import running

with running() as job:
    evidence = merge_evidence(job.input.evidence, list(read_frame(job.input.terms)["term"]))
    rated = rate_terms(open_context_model(), evidence.words)
    variance = read_json(job.input.fit)["weight_variance"]
    table = expression_table(evidence, read_frame(job.input.estimates), rated, read_frame(job.input.lexicon), variance)
    write_frame(table, job.output.expressions)
    write_frame(rated, job.output.rated)
