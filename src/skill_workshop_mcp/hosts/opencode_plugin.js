// Passes prompts and finished turns to Skill Workshop. `skill-workshop setup opencode` writes this file.
import { spawnSync } from "node:child_process"

const SKILL_WORKSHOP_HOOK = ["skill-workshop", "hook"]
const TIMEOUT_MS = 10_000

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
  const subagents = new Set()
  const turns = new Map()

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (subagents.has(sessionID)) return
      turns.set(sessionID, { turn_id: message.id, reply: "", tool_calls: 0, status: "completed" })
      const output = { message, parts: parts.filter((part) => part.type === "text") }
      const answer = runHook({ hook_event_name: "chat.message", cwd: directory, input: { sessionID }, output })
      const text = answer.hookSpecificOutput?.additionalContext
      // Parts are ordered by id, so this one follows the person's.
      const id = `${parts.at(-1)?.id ?? "prt_"}sw`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },

    "tool.execute.before": async ({ sessionID }) => {
      if (turns.has(sessionID)) turns.get(sessionID).tool_calls += 1
    },

    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id)
      const part = properties?.part
      const sessionID = properties?.sessionID ?? part?.sessionID
      const turn = turns.get(sessionID)
      if (!turn) return
      if (part?.type === "text" && part.messageID !== turn.turn_id) turn.reply = part.text
      if (type === "session.error") turn.status = "error"
      if (type !== "session.idle") return
      turns.delete(sessionID)
      const { systemMessage } = runHook({ hook_event_name: type, cwd: directory, properties, ...turn })
      if (systemMessage) await client.tui.showToast({ body: { message: systemMessage, variant: "info" } }).catch(() => {})
    },
  }
}
