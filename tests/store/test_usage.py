from skill_workshop_mcp.store import usage as outcomes
from skill_workshop_mcp.store.usage import UsageLog

DAY = 86_400_000


def test_idle_days_count_only_days_of_use_since_a_skill_was_seen_or_used(open_workshop, monkeypatch):
    ledger = UsageLog(open_workshop().store)
    for day, skills in [(1, ["old", "used"]), (2, ["old", "used"]), (300, ["old", "used", "new"]), (301, ["old"])]:
        monkeypatch.setattr(outcomes, "now_ms", lambda day=day: day * DAY)
        ledger.observe(skills)
        if day == 2:
            ledger.add("read", "used")
    assert [ledger.idle_days(path) for path in ("old", "used", "new", "unknown")] == [3, 2, 1, 0]
