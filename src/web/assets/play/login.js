// The forms: logging in, signing up, and any single question such as a sign-up code or a new password.
//
// Every secret is typed here, into a password field, and never into the text menu.

/** @import { Question, Said } from "../shapes.js" */

import { byId, element, fill } from "../shared/dom.js";
import { draw, hasRealKeyboard, sentence } from "./dom.js";
import { icon } from "./drawings.js";
import { hall } from "./hall.js";
import { toast } from "./notices.js";
import { announceName, answer, command, eventIn, listen, TAKEN_OVER, wake } from "./session.js";
import { change, isFormOpen, onChange, state } from "./state.js";

/** @type {Record<string, {title: string, autocomplete: AutoFill}>} */
const QUESTIONS = {
  password: { title: "Log in", autocomplete: "current-password" },
  old_password: { title: "Change your password", autocomplete: "current-password" },
  new_password: { title: "A new password", autocomplete: "new-password" },
  repeat_password: { title: "A new password", autocomplete: "new-password" },
  signup_code: { title: "Your teacher has a code for this class", autocomplete: "one-time-code" },
  signup_answer: { title: "Your teacher asks", autocomplete: "off" },
  admin_key: { title: "For teachers", autocomplete: "off" },
};

/**
 * The forms' own words for refusals that tell a terminal what to type.
 * @type {Record<string, string>}
 */
const PROBLEMS = {
  name_taken: "That name is taken. Choose another, or log in if it is yours.",
  wrong_key: "That is not the key.",
  signups_closed: "No account has that name. Check the name on your slip.",
};
/**
 * The command that starts each form again.
 * @type {Record<string, string>}
 */
const RESTARTS = {
  old_password: "password",
  new_password: "password",
  repeat_password: "password",
  admin_key: "admin",
};

const logInForm = /** @type {HTMLFormElement} */ (byId("log-in"));
const signUpForm = /** @type {HTMLFormElement} */ (byId("sign-up"));
const questionForm = /** @type {HTMLFormElement} */ (byId("question"));

let invitation = hall.invitation;
let isSigningUp = false;
let isSubmitting = false;
/** The form that was last shown, or the number of its question. */
let shown = "";

export function startLogin() {
  listen({
    onTakenOver(name) {
      field(logInForm, "username").value = name;
    },
  });
  byId("login-kinds").hidden = !hall.takes_signups;
  byId("unencrypted").hidden = location.protocol === "https:";
  byId("new-password-label").textContent = `Password, ${hall.shortest_password} characters or more`;
  byId("choose-log-in").addEventListener("click", () => choose(false));
  byId("choose-sign-up").addEventListener("click", () => choose(true));
  byId("as-guest").addEventListener("click", playAsGuest);
  byId("question-cancel").addEventListener("click", cancelQuestion);
  onSubmit(logInForm, () => sendNameAndPassword("connect", logInForm));
  onSubmit(signUpForm, signUp);
  onSubmit(questionForm, answerQuestion);
  listen({ onFrame: afterFrame, onLogOut: clearForms });
  onChange(drawEntrance);
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} handle
 */
function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {boolean} wantsSignUp */
function choose(wantsSignUp) {
  if (wantsSignUp === isSigningUp) return;
  const [from, to] = wantsSignUp ? [logInForm, signUpForm] : [signUpForm, logInForm];
  field(to, "username").value = field(from, "username").value;
  isSigningUp = wantsSignUp;
  change({ loginProblem: "" });
}

function playAsGuest() {
  const isAskedForName = state.question?.event.prompt === "name";
  if (!state.player || isAskedForName) submit("");
  clearForms();
  change({ wantsAccount: false });
}

function signUp() {
  if (field(signUpForm, "password").value === field(signUpForm, "repeat").value) {
    sendNameAndPassword("create", signUpForm);
  } else {
    change({ loginProblem: "The two passwords differ." });
  }
}

/**
 * @param {"connect" | "create"} verb
 * @param {HTMLFormElement} form
 */
function sendNameAndPassword(verb, form) {
  const nameParts = field(form, "username").value.trim().split(/\s+/);
  const password = field(form, "password").value;
  // In one line, the second word of a name would be taken as the start of the password.
  if (nameParts.length > 1) {
    change({ loginProblem: `A name has no spaces. Try ${nameParts.join("_")}` });
  } else if (nameParts[0] === "" || password.trim() === "") {
    change({ loginProblem: "Type both a name and a password." });
  } else {
    submit(`${verb} ${nameParts[0]} ${password}`, nameParts[0]);
  }
}

/**
 * The server refuses a staff name on a connection in clear, and must get the chance to before the
 * password is sent.
 * @param {string} line
 * @param {string | undefined} name The account whose password is in the line.
 * @returns {Promise<Said[] | null>}
 */
async function send(line, name) {
  if (name === undefined) return answer(line, "form");
  const verdict = await announceName(name);
  return verdict && !eventIn(verdict, "error") ? answer(line, "form") : verdict;
}

function answerQuestion() {
  if (state.interrupted) return startAgain(state.interrupted);
  const typed = field(questionForm, "answer").value;
  // An empty line would mean Cancel.
  if (typed.trim() !== "") submit(typed);
}

function cancelQuestion() {
  if (state.interrupted) change({ interrupted: null });
  else submit("");
}

/** @param {NonNullable<typeof state.interrupted>} interrupted */
async function startAgain(interrupted) {
  const line = RESTARTS[interrupted.question.event.prompt];
  const isWanted = line && state.player && !hasPasswordChanged(interrupted);
  if (!isWanted || (await command(line))) change({ interrupted: null });
}

/** @param {NonNullable<typeof state.interrupted>} interrupted */
function hasPasswordChanged({ passwordStamp }) {
  return state.overview !== null && state.overview.password_stamp !== passwordStamp;
}

/** @param {NonNullable<typeof state.interrupted>} interrupted */
function interruptionWords(interrupted) {
  if (state.isResuming) return "The connection dropped. Coming back…";
  if (RESTARTS[interrupted.question.event.prompt] !== "password")
    return "The connection ended before that was finished. Continue to start again.";
  if (!state.player)
    return "The connection dropped, and your login has ended. If you had repeated the new password, try that one first.";
  if (hasPasswordChanged(interrupted))
    return "The connection dropped, but your password was changed.";
  return "The connection dropped, and your password was not changed. Continue to start again.";
}

/**
 * @param {string} line
 * @param {string} [name] The account whose password is in the line.
 */
async function submit(line, name) {
  if (isSubmitting) return;
  isSubmitting = true;
  change({ loginProblem: "" });
  const reply = (await wake()) ? await send(line, name) : null;
  isSubmitting = false;
  // A goodbye may have said more already.
  const problem = state.loginProblem || problemIn(reply);
  const isStillAsking = !byId("entrance").hidden;
  change({ loginProblem: isStillAsking ? problem : "" });
  if (problem && !isStillAsking) toast("problem", sentence(problem));
}

/** @param {Said[] | null} reply */
function problemIn(reply) {
  if (!reply) return "The server could not be reached. Try again.";
  const error = eventIn(reply, "error");
  if (!error) return "";
  const isLogin = state.question?.event.prompt === "name" || state.wantsAccount;
  const mayBeNew = isLogin && !isSigningUp && hall.takes_signups;
  const isUnknown = error.code === "wrong_password" || error.code === "unknown_player";
  const words = PROBLEMS[error.code] ?? error.message;
  return mayBeNew && isUnknown ? `${words} New here? Choose Sign up.` : words;
}

/** @param {Said[]} said */
function afterFrame(said) {
  if (eventIn(said, "logged_in") && !state.interrupted) clearForms();
  if (invitation && state.player?.isGuest === false && !state.question?.is_form) {
    command(`join ${invitation}`);
    invitation = null;
    // Or a reload would join again for someone who has left.
    history.replaceState(history.state, "", location.pathname);
  }
}

function clearForms() {
  for (const form of [logInForm, signUpForm, questionForm]) form.reset();
  isSigningUp = false;
}

function drawEntrance() {
  const { player, question, interrupted } = state;
  const isOpen = player || interrupted ? isFormOpen() : !state.isResuming;
  const asking = question?.is_form && question.event.prompt !== "name" ? question : null;
  const asked = interrupted?.question ?? asking;
  field(questionForm, "answer").required = !interrupted;
  byId("entrance").hidden = !isOpen;
  byId("entrance").classList.toggle("submitting", isSubmitting);
  byId("hall").hidden = isOpen || !player;
  byId("login").hidden = asked !== null;
  questionForm.hidden = asked === null;
  logInForm.hidden = isSigningUp;
  signUpForm.hidden = !isSigningUp;
  byId("choose-log-in").setAttribute("aria-pressed", String(!isSigningUp));
  byId("choose-sign-up").setAttribute("aria-pressed", String(isSigningUp));
  byId("as-guest").textContent = player ? "Stay a guest" : "Play as a guest";
  draw(byId("greeting"), [invitation, player], greeting);
  const problem = byId(asked ? "question-problem" : "login-problem");
  const words = interrupted ? interruptionWords(interrupted) : state.loginProblem;
  problem.classList.toggle("calm", words === TAKEN_OVER);
  const isNewProblem = draw(problem, words, () => sentence(words));
  // With a phone's keyboard up, the top of the form is out of view.
  if (isNewProblem && words) problem.scrollIntoView({ block: "nearest" });

  const form = isSigningUp ? signUpForm : logInForm;
  const showing = isOpen ? (asked ? `${asked.event.prompt} ${asked.number}` : form.id) : "";
  // A new connection numbers its questions afresh, so the next may have the same number as this.
  if (interrupted) {
    shown = "interrupted";
    return;
  }
  if (showing === shown) return;
  shown = showing;
  if (asked) prepareQuestion(asked);
  else if (isOpen && hasRealKeyboard()) field(form, "username").focus();
}

function greeting() {
  if (invitation) {
    const how = hall.takes_signups ? "Log in or sign up" : "Log in";
    return [
      icon("cup"),
      element("h2", "", "Tournament ", element("em", "", invitation)),
      element("p", "", `${how}, and you are in.`),
    ];
  }
  const title = state.player ? "Play under your own name" : "Ready to play?";
  const why = "An account keeps your record, and lets you chat, duel and enter tournaments.";
  return [element("h2", "", title), element("p", "", why)];
}

/** @param {Question} question */
function prepareQuestion(question) {
  const known = QUESTIONS[question.event.prompt];
  const input = field(questionForm, "answer");
  fill(byId("question-title"), known?.title ?? "One more thing");
  fill(byId("question-label"), question.text.replace(/: $/, "") || "Answer");
  // A password manager files a new password under this name.
  field(questionForm, "username").value = state.player?.name ?? "";
  input.value = "";
  input.type = question.is_secret ? "password" : "text";
  input.autocomplete = known?.autocomplete ?? "off";
  input.focus();
}
