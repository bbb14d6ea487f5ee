import base64
import hashlib
import json
import os
import sys

import pytest

from qa.peer import ProtocolError
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.usage import UsageLog
from tests.hosts.shapes import claude_user, write_jsonl
from tests.samples import CORRECTION, RULE, UNSAFE

ODD = {
    "bom/SKILL.md": b"\xef\xbb\xbf---\r\nname: bom\r\ndescription: Has a BOM.\r\n---\r\nText\r\n",
    "colon/SKILL.md": b"---\nname: colon\ndescription: Use when: always\n---\n",
    "bare/SKILL.md": b"No frontmatter.",
    "latin/SKILL.md": b"---\nname: latin\ndescription: caf\xe9\n---\n",
    "lower/skill.md": b"---\nname: lower\ndescription: Lower case.\n---\n",
    "ทดสอบ a#b/SKILL.md": b"---\nname: other\ndescription: Thai.\n---\n",
    "team/good/SKILL.md": b"---\nname: good\ndescription: Conforms.\n---\n",
    "team/good/assets/logo.png": b"\x89PNG\x00\xff",
    "team/good/references/deep/50% off.md": b"Deep.\n",
}


def write(workspace, files):
    for path, content in files.items():
        (file := workspace / "skills" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def files_of(server):
    return [
        resource for resource in server.pages("resources/list", "resources") if resource["uri"].startswith("skill:")
    ]


def bytes_of(server, uri):
    [content] = server.request("resources/read", uri=uri)["contents"]
    return content["text"].encode() if "text" in content else base64.b64decode(content["blob"])


def test_every_file_is_served_byte_for_byte(era, start, workspace):
    write(workspace, ODD)
    server = start()
    resources = files_of(server)
    assert sorted(bytes_of(server, resource["uri"]) for resource in resources) == sorted(ODD.values())
    assert {r["name"]: r.get("description") for r in resources}["colon"] == "Use when: always"


def test_the_extension_serves_the_conforming_skills_and_their_folders(era, start, workspace):
    write(workspace, ODD)
    server = start()
    skills = {skill["uri"]: skill for skill in server.pages("skills/list", "skills")}
    assert skills.keys() - {"skill://bom/SKILL.md"} == {"skill://team/good/SKILL.md"}
    good = server.request("skills/get", uri="skill://team/good/SKILL.md")["skill"]
    assert (good, len(good["resources"])) == (skills[good["uri"]], 3)
    for file in good["resources"]:
        assert file["digest"] == f"sha256:{hashlib.sha256(bytes_of(server, file['uri'])).hexdigest()}"
    children = server.request("resources/directory/read", uri="skill://team/good")["resources"]
    assert [(child["name"], child["mimeType"]) for child in children] == [
        ("good", "text/markdown"),
        ("assets", "inode/directory"),
        ("references", "inode/directory"),
    ]
    with pytest.raises(ProtocolError, match="plain resource"):
        server.request("skills/get", uri="skill://colon/SKILL.md")
    with pytest.raises(ProtocolError, match="Unknown directory"):
        server.request("resources/directory/read", uri="skill://team/go")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_what_is_not_a_skills_own_file_is_not_served(start, workspace, add_skill):
    folder = add_skill("release").parent
    (workspace / "private.txt").write_text("private")
    (folder / "link.txt").symlink_to(workspace / "private.txt")
    (folder / ".env").write_text("private")
    os.mkfifo(folder / "pipe")
    with (folder / "big.bin").open("wb") as file:
        file.truncate(16 * 1024 * 1024 + 1)
    server = start()
    assert [r["uri"] for r in files_of(server)] == ["skill://release/SKILL.md", "skill://release/big.bin"]
    for path in ("link.txt", ".env", "pipe", "../../private.txt", "%2e%2e/%2e%2e/private.txt", "%00", ""):
        with pytest.raises(ProtocolError, match="not found"):
            server.read(f"skill://release/{path}")
    with pytest.raises(ProtocolError, match="16 MiB"):
        server.read("skill://release/big.bin")


def test_lists_are_paged_and_completions_capped(era, start, add_skill):
    for number in range(520):
        add_skill(f"skill-{number:03}")
    server = start()
    first = server.request("resources/list")
    add_skill("a-newcomer")
    server.call("read", skillName="a-newcomer")
    second = server.request("resources/list", cursor=first["nextCursor"])
    assert [r["name"] for r in second["resources"]] == [f"skill-{number}" for number in range(500, 520)]
    assert len(list(server.pages("skills/list", "skills"))) == 521
    with pytest.raises(ProtocolError, match="Invalid cursor"):
        server.request("resources/list", cursor="junk")

    template = server.request("resources/templates/list")["resourceTemplates"][0]["uriTemplate"]
    reference = {"type": "ref/resource", "uri": template}
    found = server.request("completion/complete", ref=reference, argument={"name": "name", "value": "SKILL"})
    assert (len(found["completion"]["values"]), found["completion"]["total"]) == (100, 520)
    assert "Run the tests." in server.read(template.format(name=found["completion"]["values"][0]))


def test_the_snapshot_proposals_and_audit_are_resources(era, start, add_skill):
    file = add_skill("release", "See [the list](references/list.md).\n")
    server = start()
    before = json.loads(server.read("skill-workshop://snapshot"))
    assert before == json.loads(server.read("skill-workshop://snapshot"))
    applied = server.call("suggest", skillName="release", body="- Tag from main.", apply=True)["proposal"]
    after = json.loads(server.read("skill-workshop://snapshot"))
    assert after["revision"] > before["revision"]
    assert after["skills"][0]["digest"] == f"sha256:{hashlib.sha256(file.read_bytes()).hexdigest()}"

    server.call("suggest", skillName="release", body=UNSAFE)
    quarantined, shown = json.loads(server.read("skill-workshop://proposals"))["proposals"]
    assert quarantined["scanFindings"][0]["ruleId"] == "shell-pipe-to-shell"
    assert "+- Tag from main." in shown["diff"]
    assert json.loads(server.read(f"skill-workshop://proposals/{applied['id']}")) == shown
    assert [f["kind"] for f in json.loads(server.read("skill-workshop://audit"))["findings"]] == ["broken-reference"]


def test_the_mine_prompt_hands_over_this_projects_corrections_and_queues_nothing(start, workspace, home):
    server = start()

    def text():
        return server.request("prompts/get", name="mine")["messages"][0]["content"]["text"]

    assert "no new correction" in text()
    said = [claude_user(words, workspace) for words in ("no, use pnpm", CORRECTION, "Add a footer.")]
    write_jsonl(home / ".claude/projects/p/here.jsonl", *said)
    write_jsonl(home / ".claude/projects/q/elsewhere.jsonl", claude_user("no, use yarn", home))
    brief = text()
    assert [words in brief for words in ("remember", "no, use pnpm", CORRECTION)] == [True] * 3
    assert ("footer" in brief, "yarn" in brief, server.call("status")["pending"]) == (False, False, 0)
    server.call("remember", rule=RULE)
    assert CORRECTION not in text()
    with pytest.raises(ProtocolError, match="page must be a number"):
        server.request("prompts/get", name="mine", arguments={"page": "0"})


def test_the_prompts(era, start, add_skill):
    add_skill("release")
    server = start()

    def text(prompt, **arguments):
        return server.request("prompts/get", name=prompt, arguments=arguments)["messages"][0]["content"]["text"]

    assert [p["name"] for p in server.request("prompts/list")["prompts"]] == [
        "learn",
        "use_skill",
        "review_proposals",
        "mine",
    ]
    assert "the deploy" in text("learn", focus="the deploy")
    assert "- Run the tests." in text("use_skill", name="Release")
    assert server.call("suggest", skillName="release", body="- Tag it.")["proposal"]["id"] in text("review_proposals")
    with pytest.raises(ProtocolError, match="skill does not exist"):
        text("use_skill", name="nothing")


def test_reading_a_skill_as_a_resource_is_counted(start, add_skill, settings):
    add_skill("release")
    server = start()
    server.read("skill://release/SKILL.md")
    server.close()
    store = Store(settings.state_file(".db"), 5)
    assert UsageLog(store).usage_of("release").reads == 1
    store.close()


def test_calls_are_answered_while_the_folder_loads_and_lists_wait(era, start, add_skill, tmp_path):
    add_skill("release")
    gate = tmp_path / "gate"
    slow_load = f"""
import os, time
from skill_workshop_mcp.skills.catalog import Catalog
load = Catalog._load
def wait_then_load(self):
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.01)
    return load(self)
Catalog._load = wait_then_load
import skill_workshop_mcp.__main__
"""
    server = start(command=[sys.executable, "-c", slow_load, "serve"])
    number = server.begin("resources/list")
    assert server.call("suggest", skillName="deploy", body="- Watch the graphs.", apply=True)["status"] == "applied"
    gate.touch()
    listed = server.receive(lambda message: message.get("id") == number)["result"]["resources"]
    assert [resource["name"] for resource in listed[:2]] == ["deploy", "release"]
