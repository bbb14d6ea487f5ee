"""A bare MCP client over real stdio. It shares no code with the SDK, and can answer as badly as real hosts do."""

import itertools
import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

Json = dict[str, Any]
Answerer = Callable[[Json], Json | None]
"""Takes a request's params. Returns the result, `{"error": ...}`, or None to stay silent."""

LEGACY, MODERN = ERAS = ("2025-11-25", "2026-07-28")
SERVE = (sys.executable, "-m", "skill_workshop_mcp", "serve")
PATIENCE = 60.0


class ProtocolError(Exception):
    pass


class Peer:
    def __init__(
        self,
        command: Sequence[str],
        era: str = LEGACY,
        *,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        model: Answerer | None = None,
        person: Answerer | None = None,
        name: str = "peer",
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, env=env)
        self.era = era
        self._identity = {"name": name, "version": "1"}
        self.asked: list[Json] = []
        """The server's sampling and elicitation requests."""
        self.notifications: list[Json] = []
        self.log: list[str] = []
        self._answerers = {"sampling/createMessage": model, "elicitation/create": person}
        self._capabilities = {name: {} for name, offer in (("sampling", model), ("elicitation", person)) if offer}
        self._ids = itertools.count(1)
        self._incoming: queue.Queue[bytes] = queue.Queue()
        self._readers = [
            _read_lines(self.process.stdout, self._incoming.put),
            _read_lines(self.process.stderr, lambda line: line and self.log.append(line.decode().rstrip())),
        ]

    def __enter__(self) -> Self:
        try:
            if self.era == MODERN:
                self.greeting = self.request("server/discover")
            else:
                offer = {"protocolVersion": LEGACY, "capabilities": self._capabilities, "clientInfo": self._identity}
                self.greeting = self.request("initialize", **offer)
                self.send({"method": "notifications/initialized"})
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> int:
        """Close stdin, and return the server's exit code."""
        try:
            self.process.stdin.close()
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            for reader in self._readers:
                reader.join()

    def send(self, message: Json) -> None:
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def begin(self, method: str, /, **params: Any) -> int:
        """Send a request without waiting, and return its id."""
        if self.era == MODERN:
            envelope = {
                "protocolVersion": MODERN,
                "clientCapabilities": self._capabilities,
                "clientInfo": self._identity,
            }
            params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in envelope.items()}
        self.send({"id": (number := next(self._ids)), "method": method, "params": params})
        return number

    def request(self, method: str, /, **params: Any) -> Json:
        number = self.begin(method, **params)
        message = self.receive(lambda message: message.get("id") == number and "method" not in message)
        if "error" in message:
            raise ProtocolError(message["error"]["message"])
        return message["result"]

    def pages(self, method: str, key: str, **params: Any) -> Iterator[Json]:
        """Yield the items of every page of a list."""
        while True:
            result = self.request(method, **params)
            yield from result[key]
            if not result.get("nextCursor"):
                return
            params["cursor"] = result["nextCursor"]

    def call_once(self, arguments: Json, **retry: Any) -> Json:
        return self.request("tools/call", name="skill_workshop", arguments=arguments, **retry)

    def call_raw(self, **arguments: Any) -> Json:
        """Return the tool's result, after as many rounds of questions as it takes."""
        result, state = self.call_once(arguments), None
        while result.get("resultType") == "input_required":
            # A question that it failed to answer, it fails to answer again.
            requests = result["inputRequests"] if result["requestState"] != state else {}
            state = result["requestState"]
            answers = {key: self._answer(request) for key, request in requests.items()}
            given = {key: answer for key, answer in answers.items() if answer and "error" not in answer}
            result = self.call_once(arguments, requestState=state, inputResponses=given)
        return result

    def call(self, action: str, **arguments: Any) -> Json:
        result = self.call_raw(action=action, **arguments)
        if result.get("isError"):
            raise ProtocolError(result["content"][0]["text"])
        return result["structuredContent"]

    def read(self, uri: str) -> str:
        return self.request("resources/read", uri=uri)["contents"][0]["text"]

    def subscribe(self, *uris: str) -> None:
        if self.era == MODERN:
            wanted = {"resourcesListChanged": True, "resourceSubscriptions": list(uris)}
            self.begin("subscriptions/listen", notifications=wanted)
            self.receive(lambda message: message.get("method") == "notifications/subscriptions/acknowledged")
            self.notifications.pop()
        else:
            for uri in uris:
                self.request("resources/subscribe", uri=uri)

    def await_notice(self, kind: str, uri: str | None = None) -> None:
        """Wait for a resource notification that has not been awaited before, such as `updated`."""

        def fits(message: Json) -> bool:
            is_kind = message.get("method") == f"notifications/resources/{kind}"
            return is_kind and uri in (None, message.get("params", {}).get("uri"))

        self.notifications.remove(next(filter(fits, self.notifications), None) or self.receive(fits))

    def receive(self, is_wanted: Callable[[Json], bool]) -> Json:
        """Read messages, answering the server's requests, until the wanted one."""
        deadline = time.monotonic() + PATIENCE
        while line := self._incoming.get(timeout=max(0, deadline - time.monotonic())):
            message = json.loads(line)
            if "id" not in message:
                self.notifications.append(message)
            elif "method" in message and (answer := self._answer(message)):
                self.send({"id": message["id"], **(answer if "error" in answer else {"result": answer})})
            if is_wanted(message):
                return message
        self._readers[1].join()
        raise ProtocolError(f"the server ended: {self.log}")

    def _answer(self, request: Json) -> Json | None:
        self.asked.append(request)
        return self._answerers[request["method"]](request["params"])


def _read_lines(stream: Any, take: Callable[[bytes], object]) -> threading.Thread:
    def read() -> None:
        with stream:
            for line in stream:
                take(line)
        take(b"")

    (thread := threading.Thread(target=read, daemon=True)).start()
    return thread
