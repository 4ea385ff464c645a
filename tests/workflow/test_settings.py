import re

import pytest
import yaml
from helpers import ROOT

from lexitone.errors import LexitoneError
from lexitone.workflow.settings import Settings, parse_settings

DEFAULTS = (ROOT / "config.yaml").read_text()


def test_config_yaml_has_every_setting_with_its_default_and_a_comment():
    assert list(yaml.safe_load(DEFAULTS)) == list(Settings.model_fields)
    assert parse_settings(yaml.safe_load(DEFAULTS)) == Settings()
    assert all(" # " in line for line in DEFAULTS.splitlines() if line[:1].isalpha())


def test_the_reference_has_every_setting_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", (ROOT / "docs" / "config.md").read_text(), re.M)
    assert {key: yaml.safe_load(value) for key, value in rows} == yaml.safe_load(DEFAULTS)


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_example_is_valid(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    assert parse_settings(yaml.safe_load(example.read_text())) != Settings()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"treshold": 5}, "unknown key 'treshold'; did you mean 'threshold'"),
        ({"sample": 2}, "sample cannot be 2"),
        ({"method": "theses"}, "method cannot be 'theses'"),
        ({"data": "nowhere"}, "data: nowhere does not exist"),
        ({"languages": {"de": {"mark": []}}}, "did you mean 'marks'"),
        ({"stop_words": ["de", False]}, "put them in quotes"),
        ({"ranking_overlap": 5}, "must be less than ranking_window"),
        ({"polarity_training": __file__, "polarity_benchmarks": [__file__]}, "cannot be both"),
    ],
)
def test_a_wrong_setting_gets_one_line(config, message):
    with pytest.raises(LexitoneError, match=f"^config: .*{message}[^\n]*$"):
        parse_settings(config)


def test_norwegian_is_not_false():
    assert parse_settings(yaml.safe_load("language: no")).language == "no"


def test_the_conda_environment_has_the_same_pins():
    conda = yaml.safe_load((ROOT / "envs" / "lexitone.yaml").read_text())["dependencies"][-1]["pip"]
    run, develop = ((ROOT / "envs" / f"requirements{end}.txt").read_text().splitlines() for end in ("", "-dev"))
    run, conda, develop = ({line.split()[0] for line in lines} for lines in (run, conda, develop))
    assert run < conda < develop


def test_a_config_that_an_earlier_init_wrote_still_opens():
    assert parse_settings({"context_teacher": None}) == parse_settings({})
