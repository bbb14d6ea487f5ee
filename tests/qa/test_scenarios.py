import pytest

from qa.scenarios.run import ERAS, SCENARIOS, run_scenario


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_scenario_passes(name, era):
    assert run_scenario(SCENARIOS[name], era) is None


def test_a_wrong_expectation_fails(tmp_path):
    (scenario := tmp_path / "wrong.md").write_text("```yaml\ncall: {action: status}\nexpect: {pending: 1}\n```\n")
    assert run_scenario(scenario, "legacy").startswith("step 1 (call): expected {'pending': 1}")
