import { call, startModel } from "../../stand-ins/model";
import { startWebSite } from "../../stand-ins/web-site";
import { startSetUpStripe } from "../../support/billing";
import { TAG } from "./records";

const PACE_MS = 15;

export const EFFECTS_FILE = "effects.txt";
/** It lingers after its effect, so that a fault often finds it done but not yet recorded. */
export const commandFor = (tag: string) => `echo ${tag} >> ${EFFECTS_FILE} && sleep 0.2`;
export const answerFor = (tag: string) =>
  `This is the whole answer to ${tag}, from its first word to its last.`;

/** The model provider, a site that takes an approval to reach, and Stripe. Each keeps its own count. `price` is in micro-dollars a token. */
export async function startOutside(records, people, price: { input: number; output: number }) {
  const site = await startWebSite(({ url }, response) => {
    const tag = url.slice(1);
    records.visits.push({ tag, approved: records.decisions.get(tag) === true });
    setTimeout(() => response.end("noted"), 200);
  });

  function replyTo({ said, round }) {
    const [, verb, tag] = [...said.matchAll(/(Answer|Run|Visit) (p\d+w\d+)/g)].at(-1) ?? [];
    if (round === 0 && verb === "Run") return call("run_command", { command: commandFor(tag) });
    if (round === 0 && verb === "Visit")
      return call("run_command", { command: `curl -s ${site.url}/${tag}`, hosts: [site.host] });
    return { text: answerFor(tag), paceMs: PACE_MS };
  }

  /** Bills as dearly as a provider can: a token for each byte that it is told. */
  function billed({ body }, reply) {
    const told = JSON.stringify([body.messages, body.tools]);
    const usage = { prompt_tokens: told.length, completion_tokens: Math.min(body.max_tokens, 500) };
    const person = people.find(({ name }) => name === TAG.exec(told)?.[1]);
    if (person) {
      person.billedMicros += usage.prompt_tokens * price.input + usage.completion_tokens * price.output;
      const limitMicros = Math.min(person.limitMicros, person.fundsMicros);
      if (person.billedMicros > limitMicros)
        records.overruns.push({ person: person.name, billedMicros: person.billedMicros, limitMicros });
    }
    return { ...reply, usage };
  }

  const cuts = [];
  let onRequest;
  const model = await startModel(
    (request) => {
      onRequest?.(request);
      const reply = replyTo(request);
      const cut = reply.text && cuts.shift();
      if (!cut) return billed(request, reply);
      cut.done();
      return billed(request, { ...reply, text: reply.text.slice(0, 20), breaks: cut.breaks });
    },
    { keep: false },
  );
  model.plain = (request) => billed(request, { text: "A title" });
  const stripe = await startSetUpStripe();

  return {
    stripe,
    env: {
      ...model.env,
      ...stripe.env,
      A0P_MODEL_PRICE: `${price.input},${price.output}`,
      A0P_ALLOW_HOSTS: site.host,
      A0P_RATE_LIMIT: "0",
    },
    /** Resolves once an answer is being broken off in its middle. */
    cutNextStream: (breaks: "drop" | "end") => new Promise((done) => cuts.push({ breaks, done })),
    /** Does `act` as the model is first asked about this tag, before it replies. */
    whenAskedAbout: (tag: string, act: () => void) =>
      new Promise((done) => {
        onRequest = ({ said }) => {
          if (!new RegExp(`${tag}\\b`).test(said)) return;
          onRequest = undefined;
          done(act());
        };
      }),
    stop: () => Promise.all([model.stop(), site.close(), stripe.close()]),
  };
}
