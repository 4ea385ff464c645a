from lexitone.analysis.comparison import Request
from lexitone.analysis.table_pieces import read_shards
from lexitone.io.frames import write_frame
from lexitone.report.comparison_page import write_report
from lexitone.scoring.loading import load_model
from lexitone.studies.corrected import Labelling, compare_with_labels
from lexitone.workflow.job import naming_settings, running, tell

with running() as job, naming_settings():
    model = load_model(job.model["folder"], job.own_words, job.model["fast"])
    texts, request = read_shards(job.input.shards), Request(*job.request)
    comparison = compare_with_labels(texts, request, Labelling(*job.labelling), lambda: model)
    comparison.notes.remove(comparison.source.note)
    for name in ("groups", "differences", "trend", "agreement"):
        write_frame(getattr(comparison, name), job.output[name])
    for note in comparison.notes + write_report(comparison, job.output.page, model):
        tell(note)
