from skill_workshop_mcp.capture.corrections.finder import find_corrections


def rules(message):
    return [correction.rule for correction in find_corrections(message)]
