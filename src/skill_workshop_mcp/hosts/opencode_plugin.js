// Passes opencode's events to Skill Workshop's hook. `skill-workshop setup opencode` writes this file.
import { spawnSync } from "node:child_process"

const SKILL_WORKSHOP_HOOK = ["skill-workshop", "hook"]
const TIMEOUT_MS = 10_000
const TOAST_MS = 30_000 // Long enough to read a rule and copy its id.
const IS_HEADLESS = process.argv[2] === "run"
const ACTING_TOOLS = new Set(["bash", "write", "edit", "multiedit", "patch", "apply_patch"])

// Synchronous, because `opencode run` exits without waiting for an event's handler.
function runHook(event) {
  const [program, ...args] = SKILL_WORKSHOP_HOOK
  const options = { input: JSON.stringify(event), encoding: "utf8", timeout: TIMEOUT_MS, windowsHide: true }
  try {
    return JSON.parse(spawnSync(program, args, options).stdout) ?? {}
  } catch {
    return {}
  }
}

export const SkillWorkshop = async ({ client, directory }) => {
  // The user's plugin and the project's may both be loaded. The first one serves.
  const served = (globalThis.skillWorkshopFolders ??= new Set())
  if (served.has(directory)) return {}
  served.add(directory)

  const parents = new Map()
  const turns = new Map()
  const standing = new Map()
  let told = new Set()
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id)

  // A toast replaces the one before, so it keeps this turn's lines under its own.
  function tell(message) {
    if (IS_HEADLESS) return console.error(message)
    told = new Set([...message.split(/\n(?=skill-workshop: )/), ...told])
    client.tui.showToast({ body: { message: [...told].join("\n"), variant: "info", duration: TOAST_MS } }).catch(() => {})
  }

  // A subagent has a session of its own here, and shares the person's conversation for the hook.
  function ask(name, sessionID, fields = {}) {
    const whose = { session_id: rootOf(sessionID), agent_id: parents.has(sessionID) ? sessionID : "" }
    const { systemMessage: message, hookSpecificOutput } = runHook({ hook_event_name: name, cwd: directory, ...whose, ...fields })
    if (message) tell(message)
    return hookSpecificOutput ?? {}
  }

  // If the hook fails, the last set stands. With none, the next request asks again.
  function readStandingSet(sessionID) {
    const text = ask("experimental.chat.system.transform", sessionID).additionalContext
    if (text !== undefined) standing.set(sessionID, text)
  }

  return {
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (sessionID && !standing.has(sessionID)) readStandingSet(sessionID)
      if (standing.get(sessionID)) system.push(standing.get(sessionID))
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (!parents.has(sessionID)) told = new Set()
      readStandingSet(sessionID)
      if (parents.has(sessionID)) return
      turns.set(sessionID, { turn_id: message.id, reply: "", tool_calls: 0, status: "completed", commands: [] })
      const output = { message, parts: parts.filter((part) => part.type === "text") }
      const text = ask("chat.message", sessionID, { output }).additionalContext
      // Parts are ordered by id, so this one follows the person's.
      const id = `${parts.at(-1)?.id ?? "prt_"}sw`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },

    "tool.execute.before": async (input, output) => {
      if (turns.has(input.sessionID)) turns.get(input.sessionID).tool_calls += 1
      if (!ACTING_TOOLS.has(input.tool)) return
      const answer = ask("tool.execute.before", input.sessionID, { input, output })
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
    },

    "tool.execute.after": async (input, output) => {
      if (!ACTING_TOOLS.has(input.tool)) return
      const command = input.args?.command
      if (command) turns.get(input.sessionID)?.commands.push({ command, failed: output.metadata?.exit !== 0 })
      const text = ask("tool.execute.after", input.sessionID, { input }).additionalContext
      if (text) output.output += `\n\n${text}`
    },

    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) parents.set(properties.info.id, properties.info.parentID)
      const part = properties?.part
      const sessionID = properties?.sessionID ?? part?.sessionID
      if (type === "session.compacted") {
        ask(type, sessionID)
        readStandingSet(sessionID)
      }
      const turn = turns.get(sessionID)
      if (!turn) return
      if (part?.type === "text" && part.messageID !== turn.turn_id) turn.reply = part.text
      if (type === "session.error") turn.status = "error"
      if (type !== "session.idle") return
      turns.delete(sessionID)
      ask(type, sessionID, turn)
    },
  }
}
