from qa.evaluations.capture import CASE_FILES, read_lines
from skill_workshop_mcp.capture.corrections.finder import find_corrections

CASES = [case for path in CASE_FILES for case in read_lines(path)]
STATED_RULES = [case["text"] for case in CASES if case["expect"] == "capture"]


def rules(message):
    return [correction.rule for correction in find_corrections(message)]
