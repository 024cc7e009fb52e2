import { KEYS } from "./lib/config/state.ts";
import { type Context, emitOutput, type Outcome, SAVE_PROPOSAL, type StopEvent, skipHook } from "./lib/context.ts";
import type { Step } from "./lib/hosts/transcript.ts";
import type { Notes } from "./lib/notes.ts";
import { formatAsData } from "./lib/text.ts";

const LONG_RUN_CALL_COUNT = 12;
const MAX_FILES_CHECKED = 200;
const MAX_NOTES_NAMED = 5;

/** The two kinds of reminder, in order of precedence. */
const REMINDERS = [
  {
    kind: "notes",
    reason: "reminded of unsaved notes",
    subject: "Memory notes from this session are still local only",
  },
  {
    kind: "work",
    reason: "reminded after a long run",
    subject: "A long stretch of work has ended with nothing saved to Patricia. Look back for lasting facts",
  },
];
const PENDING_NOTICE =
  "Patricia: some of this work may be worth saving. The agent will raise it after your next prompt.";

/** Stems for saving and remembering, in the languages that agents most often answer in. */
const SAVING =
  /\b(?:sav(?:e|ing)|remember|stor(?:e|ing)|push|record|keep|shar(?:e|ing)|add|sync|send|guard|salv|enregistr|sauvegard|(?:ge)?speicher|opsla|zapis|kayde|simpan)|lưu|сохран|запомн|зберег|保存|儲存|储存|存[到入進进]|記[住錄録憶]|记[住录]|저장|기억|حفظ|सहेज|सेव|บันทึก/i;
/** A question, or a request for a decision that has no question mark. */
const ASKING =
  /\?(?=[\s"'”)*_]|$)|[？؟]|\b(?:y(?:es)?\/no?|please (?:confirm|choose|pick)|reply (?:with|["“]?yes)|say the word|(?:let me know|tell me) (?:which|whether|how|if (?:you(?: want|'d like) me|I should))|confirm,? and I|you to (?:choose|decide|confirm)|your (?:go-ahead|approval|confirmation))\b|[请請](?:确认|確認|选择|選擇)|ますか|ですか|까요/i;

/** Has the agent propose saving what would otherwise stay on this machine. */
export function remindToPush(event: StopEvent, context: Context & Notes & { listSteps(): Step[] }): Outcome {
  const { credential, session, settings, state } = context;
  if (credential.token === undefined) return skipHook(credential.reason);
  if (credential.summary.kind !== "personal token") return skipHook("not a personal token");
  if (event.isHookTurn) return skipHook("a turn that a hook started");
  if (session.isScripted) return skipHook("a scripted run");
  if (event.hasRunningSubagent) return skipHook("a subagent is still running");
  if (raisesSaving(event.lastMessage)) return skipHook("the agent has just raised it");
  // A second question would make the user's "yes" ambiguous.
  if (isAsking(event.lastMessage)) return skipHook("the agent is waiting for an answer");

  const steps = context.listSteps();
  const recentSteps = steps.slice(steps.findLastIndex(isPushOrProposal) + 1);
  const notes = settings.disabledHooks.has("memory_bridge") ? [] : listUnsavedNotes(recentSteps, context);
  const isLongRun = recentSteps.filter(({ kind }) => kind === "call").length >= LONG_RUN_CALL_COUNT;
  // A long run is raised once per session, and notes once after each push.
  const lastPushId = steps.findLast((step) => step.kind === "push")?.id;
  const getKey = (kind: string): string => KEYS.reminder(kind, kind === "notes" ? lastPushId : undefined);
  const [first, second] = REMINDERS.filter(
    ({ kind }) => (kind === "notes" ? notes.length > 0 : isLongRun) && state.session.count(getKey(kind)) === 0,
  );
  if (!first) return skipHook("nothing new is waiting to be saved");

  // Racing hooks all claim the first reminder that is due, so that one of them emits for both.
  const claim = state.session.claim(getKey(first.kind));
  if (claim !== "claimed") return skipHook(claim);
  if (second) state.session.claim(getKey(second.kind));
  if (!session.canRewake) {
    state.session.add(KEYS.pendingReminder(first.kind));
    return emitOutput(first.reason, { toUser: PENDING_NOTICE });
  }
  const paths = first.kind === "notes" ? `: ${notes.map((path) => formatAsData("path", path)).join(" ")}` : ".";
  return emitOutput(first.reason, {
    toAgent: `${first.subject}${paths}\n${SAVE_PROPOSAL} If nothing is worth keeping, say so in one line.`,
  });
}

/** Where the host cannot give the agent another turn, a stop leaves its reminder for the next prompt. */
export function findPendingReminder({ state }: Context): (() => Outcome) | undefined {
  for (const { kind, subject } of REMINDERS) {
    const pendingCount = state.session.count(KEYS.pendingReminder(kind));
    const key = KEYS.deliveredReminder(kind, pendingCount - 1);
    if (pendingCount === 0 || state.session.count(key) > 0) continue;
    const toAgent = `${subject}. Answer this prompt first.\n${SAVE_PROPOSAL}`;
    return () => {
      const claim = state.session.claim(key);
      return claim === "claimed" ? emitOutput("reminded with the next prompt", { toAgent }) : skipHook(claim);
    };
  }
}

/** A proposal counts like a push, since a user who said no is not asked again. */
function isPushOrProposal(step: Step): boolean {
  return step.kind === "push" || (step.kind === "message" && /[?？؟]/.test(step.text) && raisesSaving(step.text));
}

function raisesSaving(message: string): boolean {
  return message
    .slice(-20_000)
    .split(/[.!?]\s|[。！？\n]/)
    .some((sentence) => /(?<![\w/.-])patricia(?![\w/-]|\.\w)/i.test(sentence) && SAVING.test(sentence));
}

/** A question stands near the end of a message, though a list of choices may follow it. */
function isAsking(message: string): boolean {
  const prose = message.slice(-20_000).replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  return ASKING.test(prose.slice(-1000));
}

function listUnsavedNotes(steps: Step[], { readNote }: Notes): string[] {
  const writtenPaths = new Set(steps.flatMap((step) => (step.kind === "write" ? step.path : [])).reverse());
  const notes: string[] = [];
  for (const path of [...writtenPaths].slice(0, MAX_FILES_CHECKED)) {
    if (notes.length < MAX_NOTES_NAMED && readNote(path).skipReason === undefined) notes.push(path);
  }
  return notes;
}
